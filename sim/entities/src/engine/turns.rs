//! The turns of one shard's entities.

use std::cell::RefCell;

use retick_store::{Dimension, Draws, EntityId, Shard, Tick};

use crate::engine::actor::Turn;
use crate::engine::memo::{Memo, MemoShard};
use crate::engine::rest::Rest;
use crate::engine::stage::Intent;
use crate::engine::tick::ENTITY_LANE;
use crate::engine::world::{Listing, share_a_column};
use crate::{Actor, Meter, World};

/// What they leave for the serial phases.
pub(super) struct Turns {
    pub(super) intents: Vec<Intent>,
    /// Those that the live world's index must take in anew.
    pub(super) relisted: Vec<(EntityId, Listing)>,
}

pub(super) fn run_shard(
    world: &World<'_>,
    shard: &mut Shard,
    MemoShard { memos, briefs }: &mut MemoShard,
    accompanied: &[bool],
    is_indexed: bool,
    meter: Option<&Meter>,
) -> Turns {
    let mut relisted = Vec::new();
    let streams = RefCell::new(Draws::new(world.random, world.now().0, ENTITY_LANE));
    let (mut intents, mut laps) = (Vec::new(), meter.map(Meter::start));
    let (now, rows) = (world.now(), rows_awake(world, memos, accompanied));
    for (turn, &row) in rows.iter().enumerate() {
        prefetch(&rows[turn..], shard, memos, now);
        let (memo, brief) = (&mut memos[row], &mut briefs[row]);
        *memo.whereabouts.rest.get_mut() = Rest::NONE;
        let (writer, profile) = (shard.entity_mut(row), world.content().profile(memo.profile));
        let from = writer.position();
        let alone = (!accompanied[row]).then_some((from, memo.profile));
        let mut me = Actor {
            writer,
            profile,
            memo,
            world,
            streams: &streams,
            intents: &mut intents,
            part: None,
            is_leaving: false,
            known_target: None.into(),
            turn: Turn {
                alone,
                laps,
                ..Turn::default()
            },
        };
        (world.content().mechanics.take_turn)(&mut me);
        let (after, to) = (me.memo.brief(), me.writer.position());
        if is_indexed && (*brief != after || !share_a_column(from, to)) {
            relisted.push((me.memo.id, Listing::of(after, to)));
        }
        *brief = after;
        laps = me.turn.laps;
    }
    meter.zip(laps).inspect(|(meter, laps)| meter.add(laps));
    Turns { intents, relisted }
}

/// The rows whose turns are not known to do nothing.
fn rows_awake(world: &World<'_>, memos: &[Memo], accompanied: &[bool]) -> Vec<usize> {
    let shared = Dimension::ALL.map(|dimension| world.facts(dimension));
    let (now, is_traced) = (world.now(), world.tracer.is_some());
    let (mut rows, mut count) = (vec![0; memos.len()], 0);
    // With no branch to wait for, the processor loads many memos at once.
    for (row, (memo, has_company)) in memos.iter().zip(accompanied).enumerate() {
        let rest = memo.whereabouts.rest.get();
        let rests = rest.lasts(now, shared[memo.dimension as usize]);
        rows[count] = row;
        count += usize::from(is_traced | has_company | !rests);
    }
    rows.truncate(count);
    rows
}

/// A turn follows pointers from its memo to its fields. Each step is begun a turn before the next.
#[inline]
fn prefetch(coming: &[usize], shard: &Shard, memos: &[Memo], now: Tick) {
    let &[_, next, second, third, _, fifth, ..] = coming else {
        return;
    };
    memos[fifth].prefetch();
    memos[third].whereabouts.prefetch();
    if memos[third].will_read_fields(now) {
        memos[third].agenda.prefetch();
        shard.prefetch_entity(third);
    }
    if memos[second].will_read_fields(now) {
        shard.prefetch_fields(second);
    }
    if memos[next].has_busy_goal() {
        shard.prefetch_members(next);
    }
}
