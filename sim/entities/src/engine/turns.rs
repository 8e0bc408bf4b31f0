//! The turns of one shard's entities.

use std::cell::RefCell;

use retick_store::{Dimension, Draws, EntityId, Shard, Tick};

use crate::engine::actor::Turn;
use crate::engine::memo::{Brief, Memo, MemoShard};
use crate::engine::stage::Intent;
use crate::engine::tick::ENTITY_LANE;
use crate::engine::world::{Listing, share_a_column};
use crate::{Actor, Meter, World};

const MEMO_TURNS_AHEAD: usize = 7;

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
    let (now, rows) = (world.now(), rows_awake(world, briefs, accompanied));
    shard.prefetch_rows();
    rows.iter()
        .take(MEMO_TURNS_AHEAD)
        .for_each(|row| memos[*row].prefetch());
    for (turn, &row) in rows.iter().enumerate() {
        prefetch(&rows[turn..], shard, memos, now);
        let (memo, brief) = (&mut memos[row], &mut briefs[row]);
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
        if is_indexed && (!brief.is_listed_as(&after) || !share_a_column(from, to)) {
            relisted.push((me.memo.id, Listing::of(after, to)));
        }
        *brief = Brief {
            rest: me.turn.rest,
            ..after
        };
        laps = me.turn.laps;
    }
    meter.zip(laps).inspect(|(meter, laps)| meter.add(laps));
    Turns { intents, relisted }
}

/// The rows whose turns are not known to do nothing.
fn rows_awake(world: &World<'_>, briefs: &[Brief], accompanied: &[bool]) -> Vec<usize> {
    let shared = Dimension::ALL.map(|dimension| world.facts(dimension));
    let (now, is_traced) = (world.now(), world.tracer.is_some());
    let (mut rows, mut count) = (vec![0; briefs.len()], 0);
    // A branch here would be mispredicted for every other row.
    for (row, (brief, has_company)) in briefs.iter().zip(accompanied).enumerate() {
        let rests = brief.rest.lasts(now, shared[brief.dimension as usize]);
        rows[count] = row;
        count += usize::from(is_traced | has_company | !rests);
    }
    rows.truncate(count);
    rows
}

/// A turn follows pointers from its memo to its fields. Each step is begun some turns before the next.
#[inline]
fn prefetch(coming: &[usize], shard: &Shard, memos: &[Memo], now: Tick) {
    let ahead = |turns: usize| coming.get(turns).map(|row| (*row, &memos[*row]));
    if let Some((_, memo)) = ahead(MEMO_TURNS_AHEAD) {
        memo.prefetch();
    }
    if let Some((row, memo)) = ahead(5) {
        memo.whereabouts.prefetch();
        if memo.will_read_fields(now) {
            memo.agenda.prefetch();
            shard.entity(row).prefetch();
        }
    }
    if let Some((row, _)) = ahead(3).filter(|(_, memo)| memo.will_read_fields(now)) {
        shard.entity(row).prefetch_fields();
    }
    if let Some((row, _)) = ahead(1).filter(|(_, memo)| memo.has_busy_goal()) {
        shard.entity(row).prefetch_members();
    }
}
