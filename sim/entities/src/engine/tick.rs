//! The four phases of a tick: inputs, entities in parallel, intents, commit.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use retick_blocks::Clearing;
use retick_store::{
    BlockPos, Cause, Dimension, RandomSource, Snapshot, StreamKey, TickLog, Transaction, Value,
    cause,
};

use crate::engine::driver::{Drive, Moment};
use crate::engine::extension::Resource;
use crate::engine::memo::Memos;
use crate::engine::stage::Intent;
use crate::engine::turns::{Turns, run_shard};
use crate::engine::world::{Chunks, Index};
use crate::ops::Outcome;
use crate::{Content, Meter, Stage, Tracer, World};

const INPUT_LANE: u32 = 1;
pub(super) const ENTITY_LANE: u32 = 2;
const INTENT_LANE: u32 = 3;
/// Changed cells wake their surroundings by columns this wide, so that a flood searches each place once.
const WAKING_COLUMN_BLOCKS: i32 = 4;

/// What [`Content::step`] remembers between ticks. Dropping it at any tick changes no result, and
/// it rebuilds itself when it is given another snapshot than the one it last made.
/// A [`Driver`](crate::Driver) then starts afresh, unless the tick has its [tape](Self::tape).
#[derive(Default)]
pub struct Cache {
    made: Option<(Arc<()>, Snapshot)>,
    pub(crate) memos: Memos,
    index: OnceLock<Index>,
    chunks: Option<Arc<Chunks>>,
    pub(crate) results: Vec<Outcome<Value>>,
    pub(crate) drive: Drive,
    pub(crate) chunks_changed: bool,
    /// It was given a snapshot that it did not make.
    is_rebuilt: bool,
    pub(crate) changed_cells: Vec<(Dimension, BlockPos)>,
    pub(crate) blocks: Option<Resource>,
}

impl Cache {
    /// What became of each input of the last tick, in order: a map such as `{"entity": 7}`, or why it was ignored.
    pub fn results(&self) -> &[Outcome<Value>] {
        &self.results
    }
}

impl Content {
    /// Set-up: applies the first tick's inputs to `base`, within that same tick.
    pub fn start(
        &self,
        base: &Snapshot,
        inputs: &[Value],
        random: &dyn RandomSource,
    ) -> (Snapshot, TickLog) {
        self.start_traced(base, inputs, random, None)
    }

    /// [`Self::start`], telling `tracer` of its entity's decisions.
    pub fn start_traced(
        &self,
        base: &Snapshot,
        inputs: &[Value],
        random: &dyn RandomSource,
        tracer: Option<&Tracer>,
    ) -> (Snapshot, TickLog) {
        let mut cache = Cache::default();
        let mut stage = self.open_stage(&mut cache, base, base.amend(), random, tracer);
        stage.is_set_up = true;
        (self.mechanics.set_up)(&mut stage);
        stage.run_inputs(inputs);
        stage.world.transaction.commit()
    }

    /// Lends `look` the stage of the tick after `snapshot`, and throws away whatever it writes.
    pub(crate) fn rehearse<T>(
        &self,
        snapshot: &Snapshot,
        random: &dyn RandomSource,
        look: impl FnOnce(&mut Stage<'_>) -> T,
    ) -> T {
        let mut cache = Cache::default();
        let mut stage = self.open_stage(&mut cache, snapshot, snapshot.next_tick(), random, None);
        look(&mut stage)
    }

    /// One tick. The result is the same for every number of threads.
    pub fn step(
        &self,
        cache: &mut Cache,
        snapshot: &Snapshot,
        inputs: &[Value],
        random: &dyn RandomSource,
    ) -> (Snapshot, TickLog) {
        self.step_traced(cache, snapshot, inputs, random, None)
    }

    /// [`Self::step`], telling `tracer` of its entity's decisions.
    pub fn step_traced(
        &self,
        cache: &mut Cache,
        snapshot: &Snapshot,
        inputs: &[Value],
        random: &dyn RandomSource,
        tracer: Option<&Tracer>,
    ) -> (Snapshot, TickLog) {
        self.step_watched(cache, snapshot, inputs, random, tracer, None)
    }

    /// [`Self::step`], adding the time of each of its parts to `meter`.
    pub fn step_metered(
        &self,
        cache: &mut Cache,
        snapshot: &Snapshot,
        inputs: &[Value],
        random: &dyn RandomSource,
        meter: &Meter,
    ) -> (Snapshot, TickLog) {
        self.step_watched(cache, snapshot, inputs, random, None, Some(meter))
    }

    fn step_watched(
        &self,
        cache: &mut Cache,
        snapshot: &Snapshot,
        inputs: &[Value],
        random: &dyn RandomSource,
        tracer: Option<&Tracer>,
        meter: Option<&Meter>,
    ) -> (Snapshot, TickLog) {
        let mut laps = meter.map(Meter::start);
        let mut lap = |cause: Option<Cause>| match (&mut laps, cause) {
            (Some(laps), Some(cause)) => {
                laps.deduct(meter.map_or(0, Meter::take_charged));
                laps.end(None, cause);
            }
            (Some(laps), None) => laps.skip(),
            (None, _) => {}
        };
        let mut stage = self.open_stage(cache, snapshot, snapshot.next_tick(), random, tracer);
        stage.meter = meter;
        if std::mem::take(&mut stage.cache.is_rebuilt) {
            // Nearly every run comes to need it, and the briefs spare a second look at each entity.
            stage.world.index =
                Index::of_briefs(self, snapshot, stage.cache.memos.briefs().copied()).into();
            stage.because(cause!("system migration"), self.mechanics.migrate);
        }
        if let Some(rules) = self.block_rules() {
            let open = |stage: &mut Stage<'_>| rules.open_tick(stage);
            stage.settle(StreamKey::WORLD, cause!("system blocks"), open);
        }
        if self.is_driven() {
            let open = |stage: &mut Stage<'_>| stage.open_drive(inputs);
            stage.settle(StreamKey::WORLD, cause!("system scripts"), open);
            lap(Some(cause!("system scripts")));
        }
        stage.run_inputs(inputs);
        lap(Some(cause!("system inputs")));
        let frozen = stage.world.frozen(&stage.cache.memos);
        stage.forget_changed_surroundings(&frozen);
        lap(Some(cause!("system census")));
        let intents = stage.run_entities(frozen, meter);
        lap(None);
        stage.enter_lane(INTENT_LANE);
        for intent in intents.into_iter().flatten() {
            stage.settle(intent.source, intent.cause, |stage| (intent.act)(stage));
            lap(Some(intent.cause));
        }
        for (cause, rule) in &self.world_rules {
            stage.settle(StreamKey::WORLD, *cause, |stage| rule(stage));
            lap(Some(*cause));
        }
        if self.is_driven() {
            let close = |stage: &mut Stage<'_>| _ = stage.consult(Moment::CLOSE, Value::empty_map);
            stage.settle(StreamKey::WORLD, cause!("system scripts"), close);
            lap(Some(cause!("system scripts")));
        }
        let index = std::mem::take(&mut stage.world.index);
        let (next, log) = stage.world.transaction.commit();
        meter.zip(laps).inspect(|(meter, laps)| meter.add(laps));
        cache.index = index;
        cache.made = Some((self.identity.clone(), next.clone()));
        (next, log)
    }

    fn open_stage<'a>(
        &'a self,
        cache: &'a mut Cache,
        snapshot: &Snapshot,
        transaction: Transaction,
        random: &'a dyn RandomSource,
        tracer: Option<&'a Tracer>,
    ) -> Stage<'a> {
        let made = cache.made.take();
        let is_new = made.is_none();
        if !made.is_some_and(|(content, made)| {
            Arc::ptr_eq(&content, &self.identity) && made.is_same(snapshot)
        }) {
            *cache = Cache {
                memos: Memos::of(self, snapshot),
                chunks_changed: true,
                is_rebuilt: true,
                drive: match is_new {
                    true => std::mem::take(&mut cache.drive),
                    false => Drive::default(),
                },
                ..Cache::default()
            };
        }
        if std::mem::take(&mut cache.chunks_changed) {
            cache.chunks = Chunks::of(snapshot).map(Arc::new);
        }
        let mut world = World::live(self, transaction, cache.chunks.clone(), random, tracer);
        world.index = std::mem::take(&mut cache.index);
        cache.results.clear();
        Stage::new(world, cache, INPUT_LANE)
    }
}

impl Stage<'_> {
    /// Every entity's turn. Returns their intents, in order of id and then of issue.
    fn run_entities(&mut self, frozen: World<'_>, meter: Option<&Meter>) -> Vec<Vec<Intent>> {
        let accompanied = frozen.accompanied();
        let mut accompanied = &accompanied[..];
        let (is_indexed, mut shards) = (
            self.world.index.get().is_some(),
            self.cache.memos.shards_mut(),
        );
        let done = self.world.transaction.for_each_shard(
            |_| {
                let memos = shards.next().expect("the memos match the store's shards");
                (accompanied.split_off(..memos.memos.len()), memos)
            },
            |shard, (accompanied, memos)| {
                run_shard(
                    &frozen,
                    shard,
                    memos,
                    accompanied.unwrap_or_default(),
                    is_indexed,
                    meter,
                )
            },
        );
        self.world.transaction.flush();
        self.holders = Default::default();
        let take_in = |done: Turns| {
            for (id, listing) in done.relisted {
                self.world.follow_entity(id, Some(listing));
            }
            done.intents
        };
        done.into_iter().map(take_in).collect()
    }

    fn forget_changed_surroundings(&mut self, frozen: &World<'_>) {
        let column = |(dimension, cell): (Dimension, BlockPos)| {
            let [x, z] = [cell.x, cell.z].map(|at| at - at.rem_euclid(WAKING_COLUMN_BLOCKS));
            (dimension, x, z)
        };
        let columns: BTreeSet<_> = self.cache.changed_cells.drain(..).map(column).collect();
        let (memos, half) = (&mut self.cache.memos, WAKING_COLUMN_BLOCKS / 2);
        for (dimension, x, z) in columns {
            let reach = frozen.presence().widest_blocks / 2.0 + Clearing::REACH_BLOCKS;
            let middle = BlockPos::new(x + half, 0, z + half).center();
            let near = frozen.around(dimension, middle, reach + half as f32, |_| true);
            for resident in near {
                if let Some((memo, brief)) = memos.get_mut(resident.id) {
                    memo.whereabouts.forget();
                    *brief = memo.brief();
                }
            }
        }
    }
}
