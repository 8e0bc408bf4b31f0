use retick_entities::harness::{Run, Scene};

use crate::prelude::*;
use crate::testing::{laid, place};

const EAR: [i32; 3] = [0, 1, 0];
const ACTOR_EVENTS: &str = r#""events": {
    "act": {"emit_vibration": {"vibration": "entity_act"}},
    "die": {"emit_vibration": {"vibration": "entity_die"}}}"#;

fn with_actor(scene: Scene, name: &str, x: f32) -> Scene {
    scene.mob_with(name, "", ACTOR_EVENTS).at([x, 1.0, 0.5])
}

fn fire<'r>(run: &'r mut Run, name: &str, event: &str) -> &'r mut Run {
    run.input(&format!(
        r#"{{"do": "event", "entity": "{name}", "event": "{event}"}}"#
    ))
}

fn phase(run: &Run, at: [i32; 3]) -> i32 {
    run.block(at).number("sculk_sensor_phase")
}

fn signal(run: &Run, at: [i32; 3]) -> i32 {
    run.block(at).number("redstone_signal")
}

/// Dust at `0, 1, 1` carries its signal, and dust at `-2, 1, 0` its frequency.
fn wired_sensor() -> Scene {
    let comparator = r#"unpowered_comparator {"minecraft:cardinal_direction": "east"}"#;
    laid(&[
        (EAR, "sculk_sensor"),
        ([0, 1, 1], "redstone_wire"),
        ([-1, 1, 0], comparator),
        ([-2, 1, 0], "redstone_wire"),
    ])
}

#[test]
fn a_sensor_answers_later_and_more_weakly_from_afar_and_then_cools_down() {
    for (x, travel_ticks, strength) in [(2.5, 2, 12), (8.5, 8, 1)] {
        let mut run = with_actor(wired_sensor(), "a", x).start();
        fire(&mut run, "a", "act").ticks(1);
        assert_eq!(run.until(20, |run| phase(run, EAR) == 1), travel_ticks);
        run.ticks(4);
        assert_eq!(
            (signal(&run, [0, 1, 1]), signal(&run, [-2, 1, 0])),
            (strength, 4)
        );
        assert_eq!(run.until(50, |run| phase(run, EAR) == 2), 26);
        assert_eq!(
            fire(&mut run, "a", "act").until(50, |run| phase(run, EAR) == 0),
            10
        );
        assert_eq!((phase(run.ticks(10), EAR), signal(&run, [0, 1, 1])), (0, 0));
    }
}

#[test]
fn a_pack_for_the_scripts_of_1_19_gets_its_frequencies_and_timing() {
    let manifest = r#"{"format_version": 2, "dependencies": [{"module_name": "@minecraft/server", "version": "1.1.0-beta"}]}"#;
    let mut run = with_actor(wired_sensor().file("manifest.json", manifest), "a", 2.5).start();
    fire(&mut run, "a", "die").until(5, |run| phase(run, EAR) == 1);
    assert_eq!(signal(run.ticks(4), [-2, 1, 0]), 13);
    assert_eq!(run.until(50, |run| phase(run, EAR) == 0), 37);
}

#[test]
fn a_sensor_is_deaf_beyond_its_range_behind_wool_and_to_edits() {
    for (sensor, x, wall, wanted) in [
        ("sculk_sensor", 9.5, "air", 0),
        ("sculk_sensor", 5.5, "red_wool", 0),
        ("sculk_sensor", 5.5, "stone", 1),
        ("calibrated_sculk_sensor", 16.5, "air", 1),
        ("calibrated_sculk_sensor", 17.5, "air", 0),
    ] {
        let mut run = with_actor(laid(&[(EAR, sensor), ([2, 1, 0], wall)]), "a", x).start();
        place(fire(&mut run, "a", "act"), [0, 1, 2], "stone");
        assert_eq!(phase(run.ticks(18), EAR), wanted, "{sensor} {x} {wall}");
    }
}

#[test]
fn of_one_ticks_vibrations_the_nearest_wins_and_then_the_highest() {
    for (events, wanted) in [
        ([("far", "die"), ("near", "act")], 4),
        ([("near", "act"), ("near", "die")], 15),
    ] {
        let mut run = with_actor(with_actor(wired_sensor(), "far", 6.5), "near", 3.5).start();
        events
            .iter()
            .for_each(|(name, event)| _ = fire(&mut run, name, event));
        assert_eq!(signal(run.ticks(12), [-2, 1, 0]), wanted);
    }
}

#[test]
fn a_calibrated_sensor_hears_only_the_frequency_of_its_input() {
    for (event, wanted) in [("act", 0), ("die", 1)] {
        let sensor = r#"calibrated_sculk_sensor {"minecraft:cardinal_direction": "south"}"#;
        let mut run = with_actor(
            laid(&[(EAR, sensor), ([0, 1, -1], "redstone_block")]),
            "a",
            3.5,
        )
        .start();
        assert_eq!(phase(fire(&mut run, "a", event).ticks(6), EAR), wanted);
    }
}

#[test]
fn amethyst_passes_a_vibration_on() {
    for (beside, wanted) in [("amethyst_block", 1), ("stone", 0)] {
        let scene = laid(&[
            (EAR, "sculk_sensor"),
            ([-1, 1, 0], beside),
            ([-8, 1, 0], "sculk_sensor"),
        ]);
        let mut run = with_actor(scene, "a", 3.5).start();
        assert_eq!(
            phase(fire(&mut run, "a", "act").ticks(15), [-8, 1, 0]),
            wanted
        );
    }
}

#[test]
fn what_redstone_moves_is_heard() {
    for (machine, wanted) in [
        ("fence_gate", 10),
        ("piston", 10),
        ("dropper", 10),
        ("redstone_lamp", 0),
    ] {
        let mut run = wired_sensor().fill([4, 2, 0], [4, 2, 0], machine).start();
        assert_eq!(
            signal(
                place(&mut run, [5, 2, 0], "redstone_block").ticks(14),
                [-2, 1, 0]
            ),
            wanted,
            "{machine}"
        );
    }
}

#[test]
fn a_listener_that_is_gone_leaves_nothing_behind() {
    for block in ["sculk_sensor", "sculk_shrieker", "sculk_catalyst"] {
        let mut run = laid(&[(EAR, block)]).start();
        assert_ne!(run.ticks(1).world().all_placed().count(), 0);
        assert_eq!(
            place(&mut run, EAR, "air")
                .ticks(1)
                .world()
                .all_placed()
                .count(),
            0
        );
    }
}

#[test]
fn a_shrieker_answers_a_sensor_only_if_a_player_set_that_off() {
    let scene = laid(&[(EAR, "sculk_sensor"), ([-4, 1, 0], "sculk_shrieker")]);
    let mut run = with_actor(scene, "a", 3.5)
        .player("p", "")
        .at([0.5, 1.0, 3.5])
        .start();
    assert!(
        !fire(&mut run, "a", "act")
            .ticks(50)
            .block([-4, 1, 0])
            .flag("active")
    );
    run.input(r#"{"do": "move", "entity": "p", "to": [0.5, 1, 2.5]}"#);
    run.until(10, |run| run.block([-4, 1, 0]).flag("active"));
    assert_eq!(
        run.until(100, |run| !run.block([-4, 1, 0]).flag("active")),
        90
    );
    assert!(!run.has("p", "effect.darkness"));
}

#[test]
fn the_fourth_warning_brings_a_warden_and_then_the_shrieker_is_quiet() {
    let warden = r#"{"format_version": "1.21.0", "minecraft:entity": {"description": {"identifier": "minecraft:warden"},
        "components": {}, "events": {"minecraft:spawn_emerging": {}}}}"#;
    let scene = laid(&[(EAR, r#"sculk_shrieker {"can_summon": true}"#)])
        .file("entities/warden.json", warden);
    let scene = scene.world_field("gameRule.domobspawning", "true");
    let mut run = scene.player("p", "").at([0.5, 1.5, 0.5]).start();
    assert!(run.ticks(92).has("p", "effect.darkness"));
    assert_eq!(
        run.until(700, |run| !run.all_of("minecraft:warden").is_empty()),
        599
    );
    assert!(!run.ticks(150).block(EAR).flag("active"));
}

fn faces(run: &Run, at: [i32; 3]) -> i32 {
    run.block(at).number("multi_face_direction_bits")
}

#[test]
fn a_multiface_block_loses_each_face_with_its_support() {
    for (kind, is_wet, left) in [
        ("glow_lichen", false, "air"),
        ("resin_clump", false, "air"),
        ("sculk_vein", true, "water"),
    ] {
        let block =
            format!(r#"{kind} {{"multi_face_direction_bits": 33, "waterlogged": {is_wet}}}"#);
        let mut run = laid(&[(EAR, &block), ([1, 1, 0], "stone")]).start();
        assert_eq!(
            faces(place(&mut run, [1, 1, 0], "oak_slab").ticks(1), EAR),
            1
        );
        assert!(
            place(&mut run, [0, 0, 0], "oak_fence")
                .ticks(1)
                .block(EAR)
                .is(left)
        );
        assert_eq!(run.dropped(kind), 0);
    }
}

#[test]
fn bone_meal_spreads_lichen_to_one_more_face() {
    let scene = laid(&[(EAR, r#"glow_lichen {"multi_face_direction_bits": 1}"#)]);
    let mut run = scene.player("p", "bone_meal").at([2.5, 1.0, 2.5]).start();
    run.input(r#"{"do": "useOn", "entity": "p", "at": [0, 1, 0]}"#)
        .ticks(1);
    let around = [[1, 1, 0], [-1, 1, 0], [0, 1, 1], [0, 1, -1]];
    assert_eq!(around.map(|at| faces(&run, at)).iter().sum::<i32>(), 1);
    assert!(!run.has("p", "slot.inventory.0"));
}

#[test]
fn lichen_clings_to_the_face_that_it_is_put_on() {
    let scene = laid(&[([1, 1, 0], "stone")]).player("p", "glow_lichen");
    let mut run = scene.at([-1.5, 1.0, 0.5]).start();
    run.input(r#"{"do": "useOn", "entity": "p", "at": [1, 1, 0], "face": "west"}"#);
    assert_eq!(faces(run.ticks(1), EAR), 32);
}

fn count(run: &Run, name: &str) -> usize {
    let cells = cells_between(BlockPos::new(-20, -2, -20), BlockPos::new(20, 2, 20));
    cells
        .filter(|at| run.block([at.x, at.y, at.z]).is(name))
        .count()
}

fn death_near_catalyst(x: f32, reward: &str) -> Run {
    let reward = format!(r#""minecraft:experience_reward": {{"on_death": "{reward}"}}"#);
    let mut run = laid(&[(EAR, "sculk_catalyst")])
        .mob("a", &reward)
        .at([x, 1.0, 0.5])
        .start();
    run.input(r#"{"do": "kill", "entity": "a"}"#).ticks(1);
    run
}

#[test]
fn a_catalyst_turns_each_point_of_a_deaths_experience_into_sculk_and_then_rests() {
    let mut run = death_near_catalyst(5.5, "query.last_hit_by_player ? 5 : 1");
    assert_eq!(run.until(20, |run| !run.block(EAR).flag("bloom")), 8);
    assert_eq!(count(run.ticks(20), "sculk"), 5);
    assert!(count(&run, "sculk_vein") > 0 && run.all_of("minecraft:xp_orb").is_empty());
    assert_eq!(
        run.world()
            .placed_in(retick_store::Table::scheduled_ticks())
            .count(),
        0
    );
}

#[test]
fn experience_drops_as_usual_beyond_a_catalysts_range() {
    let mut run = death_near_catalyst(9.5, "1");
    assert!(!run.block(EAR).flag("bloom"));
    assert_eq!(
        (
            count(run.ticks(5), "sculk"),
            run.all_of("minecraft:xp_orb").len()
        ),
        (0, 1)
    );
}

#[test]
fn spare_charge_grows_sensors_away_from_the_catalyst() {
    let reward = r#""minecraft:experience_reward": {"on_death": "500"}"#;
    let scene = laid(&[(EAR, "sculk_catalyst")]).fill([-30, 0, -30], [30, 0, 30], "sculk");
    let mut run = scene.mob("a", reward).at([6.5, 1.0, 0.5]).start();
    run.input(r#"{"do": "kill", "entity": "a"}"#).ticks(300);
    let is_growth = |at: &BlockPos| {
        run.block([at.x, at.y, at.z])
            .short_name()
            .starts_with("sculk_s")
    };
    let grown = |reach: i32| {
        cells_between(
            BlockPos::new(-reach, 1, -reach),
            BlockPos::new(reach, 1, reach),
        )
        .filter(is_growth)
        .count()
    };
    assert!(grown(2) == 0 && grown(20) > 0);
}
