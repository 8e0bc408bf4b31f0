//! `--block`: from a cell's last change back through the blocks that passed it on. It reads only the
//! log, in which a block that acts says what set it off.

use std::fmt;

use retick_block_behaviours::occurrences::BlockUpdate;
use retick_codec::recording::Reader;
use retick_entities::occurrences::Occurrence;
use retick_replay::{Label, playback};
use retick_store::{
    BlockPos, Cause, Change, Dimension, EntityId, Entry, Place, Stored, Table, Value,
};
use serde::Serialize;

use super::past::Moment;
use crate::styled::{ACCENT, BOLD, DIM, Out, PLAIN};
use crate::{Result, refused};

/// A clock has no first cause.
const MAX_LINKS: usize = 64;

/// Why a cell holds what it does. It prints as `retick why --block` does, and serialises as `--json` does.
#[derive(Serialize)]
pub struct BlockAnswer {
    tick: u64,
    dimension: &'static str,
    at: [i32; 3],
    block: Value,
    chain: Vec<Link>,
    /// What began the chain, or why it ends.
    origin: String,
    /// The entity that began it.
    #[serde(skip_serializing_if = "Option::is_none")]
    entity: Option<u64>,
    #[serde(skip)]
    shown: String,
}

/// One change, which the next link caused.
#[derive(Serialize)]
struct Link {
    tick: u64,
    at: [i32; 3],
    cause: String,
    change: String,
}

/// The entries about blocks, read back one keyframe span at a time.
struct History<'a> {
    recording: &'a Reader,
    /// Oldest first.
    entries: Vec<(Moment, Entry)>,
    /// The last tick that has yet to be read.
    unread: Option<u64>,
}

impl History<'_> {
    fn last(
        &mut self,
        before: Moment,
        is_wanted: impl Fn(&Entry) -> bool,
    ) -> Result<Option<(Moment, Entry)>> {
        loop {
            let earlier = &self.entries[..self.entries.partition_point(|(at, _)| *at < before)];
            let found = earlier.iter().rfind(|(_, entry)| is_wanted(entry));
            let Some(end) = self.unread.filter(|_| found.is_none()) else {
                return Ok(found.cloned());
            };
            self.read_span(end)?;
        }
    }

    /// Every search goes on from where the last one ended, so later spans are let go.
    fn read_span(&mut self, end: u64) -> Result<()> {
        let first = self.recording.first_tick();
        let starts = self.recording.keyframes().into_iter().map(|tick| tick + 1);
        let start = starts.filter(|start| *start <= end).max().unwrap_or(first);
        self.entries.clear();
        for step in playback(self.recording, start)? {
            let log = step?.log;
            let tick = log.tick();
            if tick > end {
                break;
            }
            let all = log.raw_entries().enumerate();
            let about_blocks = all.filter(|(_, entry)| {
                matches!(entry.change, Change::Block { .. } | Change::Placed { .. })
                    || BlockUpdate::of(&entry.change).is_some()
            });
            self.entries
                .extend(about_blocks.map(|(index, entry)| (Moment { tick, index }, entry)));
        }
        self.unread = (start > first).then(|| start - 1);
        Ok(())
    }

    /// The act of a block that an entry was part of.
    fn act_behind(&self, at: Moment, cause: Cause) -> Option<(Moment, BlockUpdate)> {
        let mut acts = self
            .earlier_in_tick(at)
            .filter(|(_, entry)| entry.cause == cause);
        acts.find_map(|(at, entry)| Some((*at, BlockUpdate::of(&entry.change)?)))
    }

    /// Latest first.
    fn earlier_in_tick(&self, before: Moment) -> impl Iterator<Item = &(Moment, Entry)> {
        let earlier = &self.entries[..self.entries.partition_point(|(at, _)| *at < before)];
        earlier
            .iter()
            .rev()
            .take_while(move |(at, _)| at.tick == before.tick)
    }

    /// The write that asked for the scheduled tick which a cell has just had.
    fn scheduling(&mut self, act: Moment, place: Place) -> Result<Option<(Moment, Entry)>> {
        let taken = self.earlier_in_tick(act).find_map(|(_, entry)| {
            let [old, new] = scheduled(entry, place)?;
            old.entries()
                .iter()
                .find(|(name, _)| new.member(*name).is_none())
                .cloned()
        });
        let Some((name, due)) = taken else {
            return Ok(None);
        };
        self.last(act, |entry| {
            scheduled(entry, place).is_some_and(|[old, new]| {
                new.member(name) == Some(&due) && old.member(name) != Some(&due)
            })
        })
    }
}

/// A cell's scheduled ticks before and after an entry that writes them.
fn scheduled(entry: &Entry, cell: Place) -> Option<[Value; 2]> {
    match &entry.change {
        Change::Placed {
            table,
            place,
            old,
            new,
        } if *table == Table::scheduled_ticks() && *place == cell => {
            Some([old, new].map(|side| side.clone().unwrap_or_else(Value::empty_map)))
        }
        _ => None,
    }
}

/// The members in which two maps differ, as `key old -> new`.
fn differences(old: Option<&Value>, new: Option<&Value>) -> String {
    let members = |side: Option<&Value>| side.map(Value::entries).unwrap_or_default().to_vec();
    let mut keys: Vec<_> = [members(old), members(new)]
        .concat()
        .into_iter()
        .map(|(key, _)| key)
        .collect();
    keys.sort();
    keys.dedup();
    let differing = keys
        .into_iter()
        .filter(|key| *key != "nbt")
        .filter_map(|key| {
            let [old, new] = [old, new].map(|side| side.and_then(|side| side.member(key)));
            let shown = |value: Option<&Value>| value.map_or("absent".to_owned(), Value::to_string);
            (old != new).then(|| format!("{key} {} -> {}", shown(old), shown(new)))
        });
    differing.collect::<Vec<_>>().join(", ")
}

/// What an entry did to a cell, in words. Its scheduled ticks do not count.
fn change_of(entry: &Entry, cell: Place) -> Option<String> {
    match &entry.change {
        Change::Block {
            dimension,
            at,
            old,
            new,
        } if Place::new(*dimension, *at) == cell => {
            let [from, to] =
                [old, new].map(|block| block.name().as_str().trim_start_matches("minecraft:"));
            let [old, new] = [old, new].map(|block| Value::map(block.states().iter().cloned()));
            Some(match from == to {
                true => format!("{to}: {}", differences(Some(&old), Some(&new))),
                false => format!("{from} -> {to}"),
            })
        }
        Change::Placed {
            table,
            place,
            old,
            new,
        } if *place == cell && *table != Table::scheduled_ticks() => {
            let number = |side: &Option<Value>| side.as_ref().and_then(Value::as_i64).unwrap_or(0);
            match *table == Table::block_entities() {
                true => Some(differences(old.as_ref(), new.as_ref()))
                    .filter(|_| old.is_some() && new.is_some()),
                false => (table.0 == "redstone")
                    .then(|| format!("power {} -> {}", number(old), number(new))),
            }
        }
        _ => None,
    }
}

struct Chain<'a> {
    history: History<'a>,
    dimension: Dimension,
    links: Vec<Link>,
    entity: Option<EntityId>,
}

impl Chain<'_> {
    /// Adds links until one has no cause among the blocks, and says what began that one.
    fn follow(&mut self, mut cell: BlockPos, mut before: Moment) -> Result<String> {
        while self.links.len() < MAX_LINKS {
            let place = Place::new(self.dimension, cell);
            // The question is about the block, though the power that it gets is a step on the way.
            let is_power = |entry: &Entry| matches!(entry.change, Change::Placed { table, .. } if table.0 == "redstone");
            let is_first = self.links.is_empty();
            let is_wanted =
                |entry: &Entry| change_of(entry, place).is_some() && !(is_first && is_power(entry));
            let Some((mut at, mut entry)) = self.history.last(before, is_wanted)? else {
                return Ok(format!(
                    "The block at {cell} has been so since the recording began."
                ));
            };
            self.links.push(Link {
                tick: at.tick,
                at: [cell.x, cell.y, cell.z],
                cause: entry.cause.to_string(),
                change: change_of(&entry, place).unwrap_or_default(),
            });
            (cell, before) = loop {
                let Some((acted, act)) = self.history.act_behind(at, entry.cause) else {
                    return self.outside_cause(at.tick, entry.cause);
                };
                match (act.by, act.tick.as_deref()) {
                    (Some(entity), _) => return self.entity_cause(at.tick, entity),
                    (_, Some("random")) => {
                        return Ok(format!("It began with a random tick at {}.", act.at));
                    }
                    (_, Some("laid")) => {
                        return Ok(format!(
                            "It began with the block at {}, as the run started.",
                            act.at
                        ));
                    }
                    (_, None) => break (act.from.unwrap_or(act.at), acted),
                    _ => match self
                        .history
                        .scheduling(acted, Place::new(self.dimension, act.at))?
                    {
                        Some(earlier) => (at, entry) = earlier,
                        None => {
                            return Ok(format!(
                                "The block at {} was due to tick before the recording began.",
                                act.at
                            ));
                        }
                    },
                }
            };
        }
        Ok(format!(
            "The chain goes on beyond {MAX_LINKS} links, as that of a clock does."
        ))
    }

    /// The one input of a tick that fits, if there is just one.
    fn input(&self, tick: u64, fits: impl Fn(&Value) -> bool) -> Result<Option<Value>> {
        let outline = self.history.recording.outlines(tick).next().transpose()?;
        let inputs = outline.iter().flat_map(|outline| outline.inputs.iter());
        let fitting: Vec<&Value> = inputs.filter(|input| fits(input)).collect();
        Ok((fitting.len() == 1).then(|| fitting[0].clone()))
    }

    fn is_here(&self, input: &Value) -> bool {
        let here = self.links.last().map(|link| BlockPos::from(link.at));
        input.get("at").and_then(Value::to::<BlockPos>) == here
    }

    fn outside_cause(&self, tick: u64, cause: Cause) -> Result<String> {
        let verb = cause.0.strip_prefix("input ");
        let has_verb =
            |input: &Value| verb.is_some() && input.get("do").and_then(Value::as_str) == verb;
        let here = self.input(tick, |input| has_verb(input) && self.is_here(input))?;
        Ok(match here.or(self.input(tick, has_verb)?) {
            Some(input) => format!("It began with the input {input} at tick {tick}."),
            None => format!("It began with {cause} at tick {tick}."),
        })
    }

    fn entity_cause(&mut self, tick: u64, entity: EntityId) -> Result<String> {
        self.entity = Some(entity);
        let world = self.history.recording.state_at(tick)?;
        let who = world
            .entity(entity)
            .map_or(format!("entity {entity}"), |it| Label::from(it).to_string());
        Ok(match self.input(tick, |input| self.is_here(input))? {
            Some(input) => format!("It began with {who}, by the input {input} at tick {tick}."),
            None => format!("It began with {who} at tick {tick}."),
        })
    }
}

pub fn explain(
    recording: &Reader,
    tick: Option<u64>,
    dimension: Dimension,
    at: BlockPos,
) -> Result<BlockAnswer> {
    let tick = (tick.or(recording.last_tick()))
        .ok_or_else(|| refused("the recording holds no whole tick"))?;
    let block = recording.state_at(tick)?.blocks(dimension).get(at);
    let mut chain = Chain {
        history: History {
            recording,
            entries: Vec::new(),
            unread: Some(tick),
        },
        dimension,
        links: Vec::new(),
        entity: None,
    };
    let origin = chain.follow(at, Moment::end_of(tick))?;
    Ok(BlockAnswer {
        tick,
        dimension: dimension.name(),
        at: [at.x, at.y, at.z],
        block: block.to_value(),
        chain: chain.links,
        origin,
        entity: chain.entity.map(|id| id.0),
        shown: block.to_string(),
    })
}

impl fmt::Display for BlockAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let out = &mut Out(f);
        out.line(&[
            (ACCENT, &format!("block {}  ", BlockPos::from(self.at))),
            (PLAIN, &format!("is {} at tick {}", self.shown, self.tick)),
        ])?;
        out.line(&[])?;
        for link in &self.chain {
            out.line(&[
                (DIM, &format!("  {:>11}  ", format!("tick {}", link.tick))),
                (
                    ACCENT,
                    &format!("{:<16} ", BlockPos::from(link.at).to_string()),
                ),
                (BOLD, &link.change),
                (DIM, &format!("  {}", link.cause)),
            ])?;
        }
        out.line(&[(PLAIN, &self.origin)])
    }
}
