//! The ticks that a world or a structure was saved with. In a world they wait until their chunk ticks.

use std::collections::{BTreeMap, BTreeSet};

use retick_store::{Place, Snapshot, Table};

use super::random_ticks::{Chunk, ticking_chunks};
use super::site::is_restored;
use super::{memory, schedule};
use crate::prelude::*;

/// The table's cells by chunk.
pub(super) struct Waiting(BTreeMap<Chunk, Vec<BlockPos>>);

impl Waiting {
    fn of(snapshot: &Snapshot) -> Self {
        let mut chunks: BTreeMap<Chunk, Vec<BlockPos>> = BTreeMap::new();
        for (place, _) in snapshot.placed_in(Table::pending_ticks()) {
            if let Some(dimension) = place.vanilla() {
                let chunk = (dimension, place.at.x >> 4, place.at.z >> 4);
                chunks.entry(chunk).or_default().push(place.at);
            }
        }
        Self(chunks)
    }
}

/// Schedules those whose time has come to count down.
pub(super) fn wake(stage: &mut Stage<'_>) {
    let known = memory(stage).waiting.take();
    let Waiting(mut waiting) = known.unwrap_or_else(|| Waiting::of(stage.world().snapshot()));
    let awake = match waiting.is_empty() {
        true => BTreeSet::new(),
        false if is_restored(stage.world()) => ticking_chunks(stage.world()),
        false => waiting.keys().copied().collect(),
    };
    for chunk in awake {
        for at in waiting.remove(&chunk).unwrap_or_default() {
            wake_cell(stage, chunk.0, at);
        }
    }
    memory(stage).waiting = Some(Waiting(waiting));
}

fn wake_cell(stage: &mut Stage<'_>, dimension: Dimension, at: BlockPos) {
    let (place, present) = (Place::new(dimension, at), stage.block(dimension, at));
    let ticks = stage
        .world()
        .snapshot()
        .placed(Table::pending_ticks(), place)
        .cloned();
    stage.set_placed(Table::pending_ticks(), place, None);
    for entry in Behaviours::of(stage.content()).of_block(present) {
        let is_own = |tick: &&Value| {
            tick.get("block")
                .and_then(Value::to)
                .is_none_or(entry.applies)
        };
        let own = ticks.iter().flat_map(Value::items).filter(is_own);
        // This tick is the first of the delay.
        if let Some(delay) = own.filter_map(|tick| tick.get("delay")?.as_i64()).min() {
            let due = stage.now() + (delay.clamp(1, u32::MAX.into()) - 1) as u32;
            schedule::set_due(stage, dimension, at, entry.name, Some(due));
        }
    }
}

#[cfg(test)]
mod tests {
    use retick_entities::harness::Scene;

    use super::*;

    #[test]
    fn a_saved_tick_waits_for_its_chunk_and_is_only_for_its_own_block() {
        for (name, flows) in [("flowing_water", true), ("fire", false)] {
            let mut registry = Registry::default();
            crate::register(&mut registry);
            registry.verb("load", &[], |stage, _| {
                let block = stage.world_field(name!("saved")).and_then(Value::as_str);
                let block = retick_blocks::block(block.unwrap()).to_value();
                let tick = Value::map([("block", block), ("delay", Value::Int(3))]);
                let place = Place::new(Dimension::Overworld, BlockPos::new(5, 1, 5));
                stage.set_placed(Table::pending_ticks(), place, Some(Value::list([tick])));
                Ok(())
            });
            let mut run = Scene::new(registry)
                .fill([5, 1, 5], [5, 1, 5], "water")
                .world_field("saved", &format!("{name:?}"))
                .world_field("bounded", "true")
                .world_field("chunk.overworld.0.0", r#""plains""#)
                .input(r#"{"do": "load"}"#)
                .start();
            assert!(run.ticks(20).block([6, 1, 5]).is("air"));
            run.input(r#"{"do": "spawn", "type": "player", "at": [12, 1, 12]}"#);
            assert!(run.ticks(2).block([6, 1, 5]).is("air"));
            assert_eq!(run.ticks(2).block([6, 1, 5]).is("flowing_water"), flows);
            assert_eq!(run.world().placed_in(Table::pending_ticks()).count(), 0);
        }
    }
}
