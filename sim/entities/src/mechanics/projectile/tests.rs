use crate::harness::{Run, Scene};
use crate::prelude::*;

const AWAY: [f32; 3] = [10.5, 1.0, 0.5];
const DART: &str = r#""impact_damage": {"damage": 4, "knockback": true, "destroy_on_hit": true}, "arrow_effect": {}"#;

/// A mob `a` that shoots `test:shot` at `b` on the input `shoot`.
fn range(on_hit: &str, potion: i32, target: &str) -> Scene {
    let mut registry = Registry::default();
    registry.input("shoot", |stage, input| {
        let target = input.entity(stage, "target")?;
        input.act(stage, |me| {
            me.shoot_at(&me.other(target).ok_or("it is dead")?);
            Ok(())
        })
    });
    let shot = format!(
        r#""minecraft:health": null, "minecraft:collision_box": {{"width": 0.25, "height": 0.25}},
        "minecraft:projectile": {{"anchor": 1, "reflect_on_hurt": true, "on_hit": {{{on_hit}}}}}"#
    );
    let bare = |kind: &str| {
        format!(
            r#"{{"format_version": "1.21.0", "minecraft:entity": {{"description": {{"identifier": "{kind}"}}}}}}"#
        )
    };
    Scene::new(registry)
        .file("entities/cloud.json", &bare(super::cloud::TYPE))
        .file("entities/bolt.json", &bare(super::lightning::TYPE))
        .define("shot", &shot, "")
        .mob(
            "a",
            &format!(r#""minecraft:shooter": {{"def": "test:shot", "aux_val": {potion}}}"#),
        )
        .mob_with("b", target, r#""events": {"struck": {}}"#)
        .at(AWAY)
}

fn shoot(scene: Scene, ticks: u32) -> Run {
    let mut run = scene.start();
    run.input(r#"{"do": "shoot", "entity": "a", "target": "b"}"#)
        .ticks(ticks);
    run
}

#[test]
fn a_tipped_shot_arcs_to_its_target_and_is_blamed_on_the_shooter() {
    let run = shoot(range(DART, 19, ""), 20);
    assert_eq!(run.health("b"), 16.0);
    assert!(run.has("b", "effect.slowness") && run.position("b").x > 11.0);
    assert_eq!(
        run.occurrences("hurt")[0].get("source"),
        Some(&run.id("a").into())
    );
    assert!(run.all_of("test:shot").is_empty());
}

#[test]
fn it_sticks_in_a_wall_until_it_expires() {
    let mut run = shoot(range(DART, 0, "").fill([5, 1, -1], [5, 5, 1], "stone"), 20);
    assert_eq!(run.health("b"), 20.0);
    assert!((run.all_of("test:shot")[0].position().x - 5.0).abs() < 0.1);
    assert!(run.ticks(1200).all_of("test:shot").is_empty());
}

#[test]
fn it_hits_custom_hitboxes_and_not_the_body() {
    let aside = r#""minecraft:custom_hit_test": {"hitboxes": [{"width": 0.2, "height": 0.2, "pivot": [0, 1, 1.2]}]}"#;
    assert_eq!(shoot(range(DART, 0, aside), 20).health("b"), 20.0);
}

#[test]
fn a_mirror_or_a_blow_sends_it_back() {
    let mirror = r#""minecraft:reflect_projectiles": {"reflected_projectiles": ["test:shot"], "azimuth_angle": "90 + 90"}"#;
    let run = shoot(range(DART, 0, mirror), 12);
    assert_eq!(run.health("b"), 20.0);
    assert!(run.all_of("test:shot")[0].position().x < 9.0);

    let mut run = shoot(range(DART, 0, ""), 3);
    let shot = run.all_of("test:shot")[0].id().0;
    run.input(&format!(
        r#"{{"do": "attack", "entity": "b", "target": {shot}}}"#
    ))
    .ticks(8);
    assert_eq!((run.health("a"), run.health("b")), (16.0, 20.0));
}

#[test]
fn a_splash_weakens_with_distance() {
    let harming = range(r#""thrown_potion_effect": {}, "remove_on_hit": {}"#, 23, "");
    let run = shoot(harming.mob("near", "").at([10.5, 1.0, 2.5]), 20);
    assert_eq!((run.health("b"), run.health("a")), (14.0, 20.0));
    assert!((16.0..20.0).contains(&run.health("near")));
}

#[test]
fn a_cloud_lingers_and_shrinks_with_use() {
    let cloud = r#""spawn_aoe_cloud": {"duration": 30, "radius": 3, "radius_on_use": -1.5, "reapplication_delay": 20}, "remove_on_hit": {}"#;
    let run = shoot(range(cloud, 23, ""), 100);
    assert_eq!(run.health("b"), 14.0);
    assert!(run.all_of(super::cloud::TYPE).is_empty());
}

#[test]
fn a_cloud_past_the_limit_is_logged() {
    for (radius, is_cut) in [(32, false), (33, true)] {
        let cloud = format!(
            r#""spawn_aoe_cloud": {{"duration": 30, "radius": {radius}}}, "remove_on_hit": {{}}"#
        );
        let run = shoot(range(&cloud, 23, ""), 40);
        assert_eq!(!run.occurrences("limit").is_empty(), is_cut);
    }
}

#[test]
fn a_landing_can_teleport_hatch_and_announce() {
    let parts = r#""teleport_owner": {}, "remove_on_hit": {}, "grant_xp": {"minXP": 1, "maxXP": 1},
        "spawn_chance": {"first_spawn_percent_chance": 100, "first_spawn_count": 2, "spawn_definition": "test:b"},
        "definition_event": {"affect_target": true, "event_trigger": {"event": "struck"}}"#;
    let run = shoot(range(parts, 0, ""), 12);
    assert!(run.position("a").x > 8.0);
    assert_eq!(
        (
            run.health("a"),
            run.all_of("test:b").len(),
            run.fired("struck")
        ),
        (15.0, 3, 1)
    );
    assert_eq!(run.all_of("minecraft:xp_orb").len(), 1);
}

#[test]
fn channeling_needs_a_thunderstorm() {
    for (weather, left) in [(r#""rain""#, 19.0), (r#""thunder""#, 15.0)] {
        let trident = range(
            r#""impact_damage": {"damage": 1, "channeling": true}"#,
            0,
            "",
        );
        assert_eq!(
            shoot(trident.world_field("weather", weather), 14).health("b"),
            left
        );
    }
}

#[test]
fn a_gust_throws_and_does_no_harm() {
    let run = shoot(range(r#""wind_burst_on_hit": {}"#, 0, ""), 20);
    assert!(run.position("b").x > 11.0);
    assert_eq!(run.health("b"), 20.0);
}
