use retick_store::{Change, Seeded};

use crate::harness::{Run, Scene};
use crate::prelude::*;

fn scene() -> Scene {
    Scene::new(Registry::default())
}

fn dropped_from(height: f32, scene: Scene, components: &str) -> Run {
    let mut run = scene
        .mob("a", components)
        .at([0.5, 1.0 + height, 0.5])
        .start();
    run.until(400, |run| run.has("a", "onGround"));
    run
}

fn peak(run: &mut Run, ticks: u32) -> f32 {
    (0..ticks)
        .map(|_| run.ticks(1).position("a").y)
        .fold(0.0, max)
}

/// How far a shove carries a body.
fn slide(scene: Scene, components: &str) -> f32 {
    let mut run = scene.mob("a", components).start();
    run.set("a", "velocity", "[0.3, 0, 0]")
        .ticks(300)
        .position("a")
        .x
        - 0.5
}

#[test]
fn a_jump_peaks_at_the_games_height() {
    let mut run = scene().mob("a", r#""minecraft:jump.static": {}"#).start();
    run.input(r#"{"do": "jump", "entity": "a"}"#);
    assert!((peak(&mut run, 20) - 2.2522).abs() < 1e-4);
    assert_eq!((run.position("a").y, run.health("a")), (1.0, 20.0));
}

#[test]
fn a_fall_tends_to_its_terminal_speed() {
    let mut run = scene()
        .mob("a", r#""minecraft:physics": {}"#)
        .at([0.5, 5000.0, 0.5])
        .start();
    assert!((run.ticks(600).entity("a").velocity().y + 3.92).abs() < 1e-3);
}

#[test]
fn a_fall_costs_its_height_less_three_unless_something_breaks_it() {
    assert_eq!(dropped_from(10.0, scene(), "").health("a"), 13.0);
    assert_eq!(dropped_from(3.0, scene(), "").health("a"), 20.0);
    let floor = |block: &str| scene().fill([0, 0, 0], [0, 0, 0], block);
    assert_eq!(dropped_from(10.0, floor("hay_block"), "").health("a"), 18.0);
    let pool = scene().fill([0, 1, 0], [0, 2, 0], "water");
    assert_eq!(dropped_from(10.0, pool, "").health("a"), 20.0);
    let mut bouncing = dropped_from(10.0, floor("slime"), "");
    assert!(peak(&mut bouncing, 30) > 4.0 && bouncing.health("a") == 20.0);
}

#[test]
fn a_simulated_player_walks_at_the_games_speed() {
    let mut run = scene().spawn("a", "player", "").start();
    run.set("a", "player.simulated", "true");
    let before = run
        .input(r#"{"do": "walkTo", "entity": "a", "to": [60.5, 1, 0.5]}"#)
        .ticks(40)
        .position("a");
    assert!((run.ticks(20).position("a").distance(before) - 4.317).abs() < 1e-3);
}

#[test]
fn a_motion_past_the_limit_is_cut_and_logged() {
    for (speed, reached, limits) in [(256, 256.5, 0), (900, 256.5, 1)] {
        let mut run = scene().mob("a", "").start();
        run.set("a", "velocity", &format!("[{speed}, 0, 0]"))
            .ticks(1);
        assert_eq!(
            (run.position("a").x, run.occurrences("limit").len()),
            (reached, limits)
        );
    }
}

#[test]
fn resting_bodies_log_nothing() {
    let row = |x: u32| {
        format!(
            r#"{{"do": "spawn", "type": "test:a", "at": [{}, 1, {}]}}"#,
            x % 100 * 2,
            x / 100 * 2
        )
    };
    let scene = scene().define("a", r#""minecraft:pushable": {}"#, "");
    let mut run = (0..10_000)
        .fold(scene, |scene, x| scene.input(&row(x)))
        .start();
    assert_eq!(run.ticks(5).world().len(), 10_000);
    assert!(run.logs()[1..].iter().all(|log| log.is_empty()));
}

#[test]
fn a_body_falls_when_its_floor_goes_and_dies_in_the_void() {
    let mut run = scene().mob("a", "").start();
    run.ticks(5)
        .input(r#"{"do": "setBlock", "at": [0, 0, 0], "block": "air"}"#);
    assert_eq!(run.ticks(20).position("a").y, 0.0);
    run.set("a", "dimension", r#""the_end""#)
        .until(300, |run| !run.exists("a"));
    assert_eq!(run.occurrences("death").len(), 1);
}

#[test]
fn without_gravity_or_collision_a_body_hangs_or_passes() {
    let ghost = r#""minecraft:physics": {"has_gravity": false, "has_collision": false}"#;
    let mut run = scene()
        .fill([1, 1, 0], [1, 9, 0], "stone")
        .mob("a", ghost)
        .at([0.5, 4.0, 0.5])
        .start();
    let feet = run
        .set("a", "velocity", "[0.3, 0, 0]")
        .ticks(99)
        .position("a");
    assert!(feet.x > 3.0 && feet.y == 4.0);
}

#[test]
fn an_item_works_its_way_out_of_a_block_and_a_mob_off_its_edge() {
    let stuck =
        scene()
            .fill([0, 1, 0], [0, 1, 0], "stone")
            .spawn("a", "item", r#""item": "apple""#);
    let mut run = stuck.at([0.3, 1.2, 0.5]).start();
    assert!(run.ticks(40).position("a").x < 0.0);
    let mob_at = |x: f32| {
        let walled = scene().fill([0, 1, 0], [0, 1, 0], "stone").mob("a", "");
        walled.at([x, 1.0, 0.5]).start().ticks(20).position("a").x
    };
    assert!(mob_at(1.1) > 1.29 && mob_at(0.6) == 0.6);
}

#[test]
fn floors_and_modifiers_change_how_far_a_shove_carries() {
    let usual = slide(scene(), "");
    assert!(slide(scene().fill([0, 0, 0], [9, 0, 0], "ice"), "") > 3.0 * usual);
    assert!(slide(scene().fill([0, 1, 0], [9, 2, 0], "web"), "") < usual / 3.0);
    assert!(slide(scene(), r#""minecraft:friction_modifier": {"value": 0.2}"#) > 2.0 * usual);
    let legacy =
        r#""minecraft:friction_modifier": {"value": 0.2}, "minecraft:uses_legacy_friction": {}"#;
    assert!(slide(scene(), legacy) < usual);
    assert!(slide(scene(), r#""minecraft:air_drag_modifier": {"value": 3}"#) < usual);
    let pool = || scene().fill([-1, 1, -1], [30, 4, 1], "water");
    assert!(
        slide(
            pool(),
            r#""minecraft:water_movement": {"drag_factor": 0.98}"#
        ) > 5.0 * slide(pool(), "")
    );
}

#[test]
fn uniform_drag_slows_a_fall_and_bounciness_ends_it_in_a_bounce() {
    let ticks = |components: &str| dropped_from(15.0, scene(), components).world().tick();
    assert!(ticks(r#""minecraft:uses_uniform_air_drag": {}"#) > ticks("") + 4);
    assert!(
        peak(
            &mut dropped_from(3.0, scene(), r#""minecraft:bounciness": {"value": 0.9}"#),
            20
        ) > 2.0
    );
}

#[test]
fn powder_snow_carries_only_its_climbers() {
    let snow = || scene().fill([0, 1, 0], [0, 1, 0], "powder_snow");
    for component in [
        r#""minecraft:block_climber": {}"#,
        r#""minecraft:can_stand_on_powder_snow": {}"#,
    ] {
        assert_eq!(dropped_from(2.0, snow(), component).position("a").y, 2.0);
    }
    assert_eq!(dropped_from(2.0, snow(), "").position("a").y, 1.0);
}

#[test]
fn a_current_carries_a_body_downstream() {
    let stream = (0..6).fold(scene(), |scene, x| {
        scene.fill(
            [x, 1, 0],
            [x, 1, 0],
            &format!(r#"flowing_water {{"liquid_depth": {}}}"#, x + 1),
        )
    });
    let mut run = stream.mob("a", "").at([1.5, 1.0, 0.5]).start();
    assert!(run.ticks(60).position("a").x > 3.0);
}

#[test]
fn a_buoyant_body_comes_to_rest_at_the_surface() {
    let raft = r#""minecraft:buoyant": {"liquid_blocks": ["water"]}, "minecraft:collision_box": {"width": 1, "height": 0.5}"#;
    let mut run = scene()
        .fill([-3, 1, -3], [3, 4, 3], "water")
        .mob("a", raft)
        .start();
    assert!((4.5..4.9).contains(&run.ticks(200).position("a").y));
    assert!(run.ticks(1).logs().last().unwrap().is_empty());
}

#[test]
fn pushable_bodies_part_and_a_player_pushes_without_being_pushed() {
    let mut run = scene()
        .mob("a", r#""minecraft:pushable_by_entity": {}"#)
        .mob("b", r#""minecraft:pushable": {"is_pushable": false}"#)
        .player("p", "")
        .at([0.4, 1.0, 0.5])
        .start();
    assert!(run.ticks(40).position("a").x > 1.0);
    assert_eq!((run.position("b").x, run.position("p").x), (0.5, 0.4));
}

#[test]
fn a_preset_chooses_who_pushes() {
    let shy = r#""minecraft:pushable_by_entity": {"presets": [
        {"filters": {"test": "is_family", "subject": "other", "value": "player"}, "push_mode": "none"}]}"#;
    let pushed_by = |scene: Scene| {
        scene
            .at([0.4, 1.0, 0.5])
            .mob("a", shy)
            .start()
            .ticks(20)
            .position("a")
            .x
    };
    assert_eq!(pushed_by(scene().player("p", "")), 0.5);
    assert!(pushed_by(scene().mob("b", r#""minecraft:pushable": {}"#)) > 0.6);
}

#[test]
fn bodies_stand_on_collidable_and_stackable_entities() {
    let landing = |below: &str, above: &str| {
        dropped_from(3.0, scene().mob("b", below), above)
            .position("a")
            .y
    };
    assert!((landing(r#""minecraft:is_collidable": {}"#, "") - 2.8).abs() < 0.01);
    let stackable = r#""minecraft:is_stackable": {}"#;
    assert!((landing(stackable, stackable) - 2.8).abs() < 0.01);
    assert_eq!(landing(stackable, ""), 1.0);
}

#[test]
fn an_axis_aligned_body_faces_along_an_axis() {
    let mut run = scene()
        .mob("a", r#""minecraft:rotation_axis_aligned": {}"#)
        .start();
    run.input(r#"{"do": "walkTo", "entity": "a", "to": [-9, 1, 3]}"#)
        .ticks(20);
    assert_eq!(run.entity("a").rotation().yaw, 90.0);
}

#[test]
fn a_cart_follows_a_curve_and_an_activator_rail_throws_its_rider_off() {
    let cart = r#""minecraft:rail_movement": {"max_speed": 0.3}, "minecraft:rideable": {},
        "minecraft:rail_sensor": {"on_activate": {"event": "bump"}}"#;
    let mut run = scene()
        .fill(
            [0, 1, 0],
            [3, 1, 0],
            r#"golden_rail {"rail_direction": 1, "rail_data_bit": true}"#,
        )
        .fill([-1, 1, 0], [-1, 1, 0], "stone")
        .fill([4, 1, 0], [4, 1, 0], r#"rail {"rail_direction": 7}"#)
        .fill([4, 1, 1], [4, 1, 20], r#"rail {"rail_direction": 0}"#)
        .fill(
            [4, 1, 5],
            [4, 1, 5],
            r#"activator_rail {"rail_direction": 0, "rail_data_bit": true}"#,
        )
        .mob_with("a", cart, r#""events": {"bump": {}}"#)
        .mob("b", "")
        .input(r#"{"do": "mount", "entity": "b", "vehicle": "a"}"#)
        .start();
    run.until(100, |run| run.position("a").z > 4.0);
    assert!(run.position("a").x == 4.5 && run.has("b", "vehicle"));
    assert!(run.entity("a").velocity().length() <= 0.3);
    run.until(100, |run| !run.has("b", "vehicle"));
    assert_eq!(run.fired("bump"), 1);
}

#[test]
fn random_walkers_in_random_terrain_never_end_inside_a_block() {
    const BLOCKS: [&str; 9] = [
        "stone",
        "stone",
        "oak_slab",
        "oak_stairs",
        "oak_fence",
        "trapdoor",
        "white_carpet",
        "water",
        "ladder",
    ];
    for seed in 0..4 {
        let source = Seeded(seed);
        let mut draws = retick_store::Draws::new(&source, 0, 0);
        let random = draws.stream(retick_store::StreamKey::WORLD, name!("terrain"));
        let mut scene = scene();
        for _ in 0..250 {
            let cell = [
                random.integer(0, 15),
                random.integer(1, 3),
                random.integer(0, 15),
            ];
            scene = scene.fill(cell, cell, random.pick(&BLOCKS).unwrap());
        }
        for (index, size) in [0.3, 0.6, 0.9, 1.4].into_iter().cycle().take(8).enumerate() {
            let body = format!(
                r#""minecraft:collision_box": {{"width": {size}, "height": {}}}, "minecraft:pushable": {{}}"#,
                size * 1.7
            );
            scene = scene.mob(&format!("m{index}"), &body).at([
                random.between(0.0, 16.0),
                5.0,
                random.between(0.0, 16.0),
            ]);
        }
        let mut run = scene.start();
        let mut moves = 0;
        for tick in 0..300 {
            let (who, x, z) = (
                tick % 8,
                random.between(0.0, 16.0),
                random.between(0.0, 16.0),
            );
            match random.integer(0, 20) {
                0 => run.input(&format!(
                    r#"{{"do": "walkTo", "entity": "m{who}", "to": [{x}, 2, {z}], "speed": 1.5}}"#
                )),
                1 => run.set(
                    &format!("m{who}"),
                    "velocity",
                    &format!("[{}, 0.4, {}]", x / 8.0 - 1.0, z / 8.0 - 1.0),
                ),
                _ => &mut run,
            }
            .ticks(1);
            let terrain =
                retick_blocks::Terrain::new(run.world().blocks(retick_store::Dimension::Overworld));
            for entity in run.world().entities() {
                assert!(
                    !terrain.collides(run.content().see(entity).bounds()),
                    "seed {seed}, tick {tick}: {entity:?}"
                );
            }
            let entries = run.logs().last().unwrap().entries();
            moves += entries
                .filter(|entry| matches!(entry.change, Change::Position { .. }))
                .count();
        }
        assert!(moves > 500);
    }
}

#[test]
fn scale_decides_whether_a_body_fits_under_a_roof() {
    let passes = |components: &str| {
        let mut run = scene()
            .fill([2, 2, -9], [2, 2, 9], "stone")
            .mob("a", components)
            .start();
        run.set("a", "velocity", "[2, 0, 0]")
            .ticks(20)
            .position("a")
            .x
            > 3.0
    };
    assert!(passes(r#""minecraft:scale": {"value": 0.5}"#) && !passes(""));
}
