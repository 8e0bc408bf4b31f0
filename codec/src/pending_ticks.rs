//! The block ticks that a world or a structure has yet to run, and the tables in which a state keeps them.

use std::collections::BTreeSet;

use retick_store::{Block, BlockPos, Place, Snapshot, Stored, Table, Tick, Transaction, Value};

use crate::export::block_at;
use crate::nbt::{Compound, List, Tag};
use crate::palette::{self, Spellings};
use crate::world::chunks::{compounds, position_of};

const CLOCK: &str = "currentTick";
const TICKS: &str = "tickList";
const TIME: &str = "time";
const BLOCK: &str = "blockState";
/// A structure's ticks, in the data of their cell.
pub(crate) const QUEUE: &str = "tick_queue_data";
const DELAY: &str = "tick_delay";
/// Scheduled ticks for which the game has none: it works a circuit out anew when it loads one.
const OURS_ALONE: [&str; 3] = ["redstone", "delay", "moving_block"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PendingTick {
    /// Whom it is for. Without one, it is for whatever is in the cell.
    pub block: Option<Block>,
    pub delay_ticks: i64,
}

impl PendingTick {
    fn from_value(value: &Value) -> Option<Self> {
        Some(Self {
            block: value.get("block").and_then(Value::to),
            delay_ticks: value.get("delay")?.as_i64()?,
        })
    }

    /// Adds it to those that wait in a cell.
    pub(crate) fn store(self, transaction: &mut Transaction, place: Place) {
        let block = self.block.map(|block| ("block", block.to_value()));
        let new = Value::map(
            block
                .into_iter()
                .chain([("delay", Value::Int(self.delay_ticks))]),
        );
        let old = transaction
            .placed(Table::pending_ticks(), place)
            .map_or(&[][..], Value::items);
        if !old.contains(&new) {
            let all = Value::list(old.iter().cloned().chain([new]));
            transaction.set_placed(Table::pending_ticks(), place, Some(all));
        }
    }
}

/// Every cell that has a tick.
pub(crate) fn places(world: &Snapshot) -> impl Iterator<Item = Place> {
    let both = world
        .placed_in(Table::pending_ticks())
        .chain(world.placed_in(Table::scheduled_ticks()));
    both.map(|(place, _)| place)
}

/// The ticks of a cell, as the game is to have them.
pub(crate) fn ticks_at(world: &Snapshot, place: Place) -> Vec<PendingTick> {
    let loaded = world
        .placed(Table::pending_ticks(), place)
        .map_or(&[][..], Value::items);
    let mut ticks: Vec<PendingTick> = loaded.iter().filter_map(PendingTick::from_value).collect();
    for (behaviour, due) in world
        .placed(Table::scheduled_ticks(), place)
        .map_or(&[][..], Value::entries)
    {
        let Some(Tick(due)) = due
            .to()
            .filter(|_| !OURS_ALONE.contains(&behaviour.as_str()))
        else {
            continue;
        };
        let [first, second] = palette::layers(block_at(world, place));
        let is_for_second = *behaviour == "water" && second.name().ends_with("water");
        let tick = PendingTick {
            block: Some(if is_for_second {
                flowing(second)
            } else {
                first
            }),
            delay_ticks: due.saturating_sub(world.tick()) as i64,
        };
        if !ticks.contains(&tick) {
            ticks.push(tick);
        }
    }
    ticks
}

/// Older versions of the game give a liquid its ticks only under its flowing name.
pub(crate) fn flowing(block: Block) -> Block {
    match block.name().as_str() {
        "minecraft:water" => Block::new("minecraft:flowing_water", block.states().iter().cloned()),
        "minecraft:lava" => Block::new("minecraft:flowing_lava", block.states().iter().cloned()),
        _ => block,
    }
}

/// Reads the value of a chunk's key.
pub(crate) fn parse(value: &[u8]) -> Result<Vec<(BlockPos, PendingTick)>, String> {
    let root = compounds(value)?.pop().unwrap_or_default();
    let clock = root.int(CLOCK).unwrap_or(0);
    let read = |entry: &Compound| {
        let tick = PendingTick {
            block: entry.get(BLOCK).map(palette::block).transpose()?,
            delay_ticks: entry.int(TIME).unwrap_or(0).saturating_sub(clock).max(0),
        };
        Ok((
            position_of(entry).ok_or("a pending tick has no position")?,
            tick,
        ))
    };
    root.compounds(TICKS).map(read).collect()
}

/// A chunk's record with other ticks for some cells. The rest keep their entries, and the chunk its clock.
pub(crate) fn replaced(
    old: Compound,
    cells: &[(BlockPos, Vec<PendingTick>)],
    spellings: &mut Spellings,
) -> Compound {
    let changed: BTreeSet<BlockPos> = cells.iter().map(|(at, _)| *at).collect();
    let is_kept = |entry: &&Compound| position_of(entry).is_none_or(|at| !changed.contains(&at));
    let mut entries: Vec<Compound> = old.compounds(TICKS).filter(is_kept).cloned().collect();
    let clock = old.int(CLOCK).unwrap_or(0);
    for (at, ticks) in cells {
        for tick in ticks {
            let mut entry = Compound::new();
            if let Some(block) = tick.block {
                entry.set(BLOCK, spellings.entry(block));
            }
            let entry = entry.with(TIME, clock.saturating_add(tick.delay_ticks));
            entries.push(entry.with("x", at.x).with("y", at.y).with("z", at.z));
        }
    }
    let mut root = old;
    if root.get(CLOCK).is_none() {
        root.set(CLOCK, Tag::Int(0));
    }
    root.with(TICKS, List::from_iter(entries))
}

/// The delays in a structure's data for one cell, each once.
pub(crate) fn queued(extra: &Compound) -> BTreeSet<i64> {
    let delays = extra.compounds(QUEUE).filter_map(|tick| tick.int(DELAY));
    delays.map(|delay| delay.max(0)).collect()
}

pub(crate) fn queue(delays: &BTreeSet<i64>) -> List {
    let entry =
        |delay: &i64| Compound::new().with(DELAY, i32::try_from(*delay).unwrap_or(i32::MAX));
    delays.iter().map(entry).collect()
}
