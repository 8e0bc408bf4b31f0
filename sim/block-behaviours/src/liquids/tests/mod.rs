mod burning;
mod flowing;
mod portals;
mod using;

use retick_entities::harness::{Run, Scene};

use crate::prelude::*;
use crate::testing::{laid, place, scene};

fn name(run: &Run, at: [i32; 3]) -> &'static str {
    run.block(at).short_name()
}

fn depth(run: &Run, at: [i32; 3]) -> Option<u8> {
    let facts = info(run.block(at));
    facts.liquid.map(|_| facts.liquid_depth)
}

fn is_idle(run: &Run) -> bool {
    run.world()
        .placed_in(retick_store::Table::scheduled_ticks())
        .next()
        .is_none()
}

/// Random ticks come to every cell around the origin about once in 16 ticks.
fn hastened(scene: Scene) -> Scene {
    scene
        .world_field("gameRule.randomtickspeed", "256")
        .world_field("tickingAreas", r#"[{"from": [0, 0, 0], "to": [1, 1, 1]}]"#)
}

fn use_on<'r>(run: &'r mut Run, item: &str, at: [i32; 3]) -> &'r mut Run {
    run.set("p", "slot.inventory.0", &format!("\"{item}\""));
    run.input(&format!(
        r#"{{"do": "useOn", "entity": "p", "at": {at:?}}}"#
    ))
    .ticks(1)
}

fn use_block(run: &mut Run, at: [i32; 3]) -> &mut Run {
    run.input(&format!(
        r#"{{"do": "useBlock", "entity": "p", "at": {at:?}}}"#
    ))
    .ticks(1)
}

fn held(run: &Run) -> ItemStack {
    run.field("p", "slot.inventory.0").unwrap().to().unwrap()
}

fn with_player(scene: Scene) -> Scene {
    let player = r#"{"format_version": "1.21.0", "minecraft:entity": {"description": {"identifier": "minecraft:player"},
        "components": {"minecraft:health": {"value": 20}, "minecraft:physics": {},
        "minecraft:collision_box": {"width": 0.6, "height": 1.8}}}}"#;
    scene.file("entities/player.json", player).player("p", "")
}
