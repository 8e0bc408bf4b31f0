mod command_blocks;
mod cooking;
mod dispensers;
mod holders;
mod hoppers;
mod rails;

use retick_entities::harness::{Run, Scene};

use crate::prelude::*;
use crate::testing::{laid, place};

type At = [i32; 3];

const HERE: At = [0, 1, 0];
const EAST: At = [1, 1, 0];
const WEST: At = [-1, 1, 0];
const ABOVE: At = [0, 2, 0];

/// Writes the block entity of a cell, given the members of a JSON object.
fn write(run: &mut Run, [x, y, z]: At, members: &str) {
    run.input(&format!(
        r#"{{"do": "set", "field": "blockEntity.overworld.{x}.{y}.{z}", "value": {{{members}}}}}"#
    ));
}

/// Fills a container. Each stack is its slot, its item and its count.
fn stock(run: &mut Run, at: At, stacks: &[(u8, &str, u32)]) {
    let entry = |(slot, item, count): &(u8, &str, u32)| {
        format!(r#""{slot}": {}"#, ItemStack::new(item, *count).to_value())
    };
    let entries: Vec<String> = stacks.iter().map(entry).collect();
    write(run, at, &format!(r#""items": {{{}}}"#, entries.join(",")));
}

fn member(run: &Run, [x, y, z]: At, key: &str) -> Option<Value> {
    let place = retick_store::Place::new(Dimension::Overworld, BlockPos::new(x, y, z));
    let own = run
        .world()
        .placed(retick_store::Table::block_entities(), place)?;
    own.get(key).cloned()
}

fn stack(run: &Run, at: At, slot: u8) -> Option<ItemStack> {
    member(run, at, "items")?.get(&slot.to_string())?.to()
}

/// A container's stacks, as `SLOT:ITEM*COUNT`.
fn contents(run: &Run, at: At) -> String {
    let show =
        |slot| stack(run, at, slot).map(|it| format!("{slot}:{}*{}", it.short_name(), it.count));
    (0..27).filter_map(show).collect::<Vec<_>>().join(" ")
}

fn pulse(run: &mut Run, at: At) -> &mut Run {
    place(run, at, "redstone_block").ticks(4);
    place(run, at, "air").ticks(4)
}

fn is_asleep(run: &Run) -> bool {
    run.world()
        .placed_in(retick_store::Table::scheduled_ticks())
        .next()
        .is_none()
}

fn with_type(scene: Scene, name: &str, components: &str) -> Scene {
    scene.file(
        &format!("entities/{name}.json"),
        &format!(
            r#"{{"format_version": "1.21.0", "minecraft:entity": {{"description":
            {{"identifier": "minecraft:{name}"}}, "components": {{{components}}}}}}}"#
        ),
    )
}

fn with_recipe(scene: Scene, kind: &str, name: &str, body: &str) -> Scene {
    scene.file(
        &format!("recipes/{name}.json"),
        &format!(
            r#"{{"format_version": "1.20.10", "minecraft:recipe_{kind}":
            {{"description": {{"identifier": "test:{name}"}}, {body}}}}}"#
        ),
    )
}

const CART: &str = r#""minecraft:rail_movement": {}, "minecraft:physics": {},
    "minecraft:collision_box": {"width": 0.98, "height": 0.7},
    "minecraft:inventory": {"inventory_size": 5, "can_be_siphoned_from": true}"#;

/// A comparator that reads the cell to the west of it.
const GAUGE: &str = r#"unpowered_comparator {"minecraft:cardinal_direction": "west"}"#;

fn reading(run: &mut Run, comparator: At) -> i64 {
    let signal = member(run.ticks(4), comparator, "outputSignal");
    signal.and_then(|signal| signal.as_i64()).unwrap_or(0)
}

/// The player `p` does something to a cell.
fn play<'r>(run: &'r mut Run, verb: &str, at: At) -> &'r mut Run {
    run.input(&format!(
        r#"{{"do": "{verb}", "entity": "p", "at": {at:?}}}"#
    ))
    .ticks(1)
}

fn with_player(scene: Scene, held: &str) -> Run {
    scene.player("p", held).at([0.5, 1.0, 2.5]).start()
}
