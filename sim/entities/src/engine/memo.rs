//! What is remembered of each entity between ticks. All of it follows from the snapshot.

use std::collections::BTreeMap;

use retick_store::{Dimension, EntityId, EntityRef, IDS_PER_SHARD, Snapshot, Tick, prefetch_line};

use crate::engine::agenda::Agenda;
use crate::engine::rest::Rest;
use crate::engine::world::Whereabouts;
use crate::model::Leg;
use crate::{Content, Facts, Profile, fields};

// In this order it fills four cache lines, each of which `prefetch` names a member of.
#[repr(C, align(64))]
pub(crate) struct Memo {
    pub(crate) id: EntityId,
    pub(crate) profile: u32,
    /// A bit for each polled filter that fails for as long as no field is written.
    pub(crate) failing: u32,
    /// Only those that follow from fields.
    pub(crate) facts: Facts,
    /// Forgotten when a block near it changes.
    pub(crate) whereabouts: Whereabouts,
    /// A bit for each of the profile's goals.
    pub(crate) running: u64,
    /// Those of `running` that are not ticked before `alarm`, or until a field is written.
    pub(crate) waiting: u64,
    pub(crate) alarm: Tick,
    /// `attribute.movement`; dropped when that is written.
    pub(crate) pace: std::cell::Cell<Option<f32>>,
    pub(crate) dimension: Dimension,
    pub(crate) agenda: Agenda,
    /// Dropped when the path changes.
    pub(crate) leg: std::cell::Cell<Option<Leg>>,
}

const _: () = assert!(size_of::<Memo>() <= 256);

impl Memo {
    pub(crate) fn of(entity: EntityRef<'_>, profile: &Profile) -> Self {
        let running = profile
            .goals
            .iter()
            .enumerate()
            .filter(|(_, goal)| entity.get(goal.field).is_some());
        Self {
            id: entity.id(),
            profile: profile.number,
            dimension: entity.state(&fields::DIMENSION).unwrap_or_default(),
            facts: Facts::of(entity),
            running: running.fold(0, |bits, (index, _)| bits | 1 << index),
            waiting: 0,
            alarm: Tick(0),
            failing: 0,
            agenda: Agenda::default(),
            pace: None.into(),
            whereabouts: Whereabouts::default(),
            leg: None.into(),
        }
    }
}

/// What is read of every entity in every tick. Kept apart from the memos, many fit a cache line.
#[derive(Clone, Copy)]
pub(crate) struct Brief {
    pub(crate) facts: Facts,
    pub(crate) profile: u32,
    pub(crate) dimension: Dimension,
    pub(crate) rest: Rest,
}

impl Brief {
    #[inline]
    pub(crate) fn is_listed_as(&self, other: &Self) -> bool {
        (self.facts, self.profile, self.dimension) == (other.facts, other.profile, other.dimension)
    }
}

impl Memo {
    /// Begins to load its cache lines.
    #[inline]
    pub(crate) fn prefetch(&self) {
        prefetch_line(&self.id);
        prefetch_line(&self.running);
        prefetch_line(&self.agenda);
        prefetch_line(&self.leg);
    }

    #[inline]
    pub(crate) fn has_busy_goal(&self) -> bool {
        self.running & !self.waiting != 0
    }

    /// A guess, which only decides what is loaded ahead.
    #[inline]
    pub(crate) fn will_read_fields(&self, now: Tick) -> bool {
        self.has_busy_goal() | self.agenda.may_be_due(now.0)
    }

    /// Its brief, awake.
    #[inline]
    pub(crate) fn brief(&self) -> Brief {
        Brief {
            facts: self.facts,
            profile: self.profile,
            dimension: self.dimension,
            rest: Rest::default(),
        }
    }
}

/// Whoever changes a memo renews the brief in the same row.
#[derive(Default)]
pub(crate) struct MemoShard {
    pub(crate) memos: Vec<Memo>,
    pub(crate) briefs: Vec<Brief>,
}

/// One memo per entity, in shards and rows that match the store's.
#[derive(Default)]
pub(crate) struct Memos(BTreeMap<u64, MemoShard>);

impl Memos {
    pub(crate) fn of(content: &Content, snapshot: &Snapshot) -> Self {
        let mut memos = Self::default();
        let [mut ahead, mut farther] = [4, 8].map(|entities| snapshot.entities().skip(entities));
        for entity in snapshot.entities() {
            farther.next().inspect(|entity| entity.prefetch());
            ahead.next().inspect(|entity| entity.prefetch_fields());
            memos.insert(Memo::of(entity, content.profile_of(entity)));
        }
        memos
    }

    pub(crate) fn get(&self, id: EntityId) -> Option<&Memo> {
        let shard = &self.0.get(&(id.0 / IDS_PER_SHARD))?.memos;
        shard.get(row_of(shard, id)?)
    }

    pub(crate) fn get_mut(&mut self, id: EntityId) -> Option<(&mut Memo, &mut Brief)> {
        let shard = self.0.get_mut(&(id.0 / IDS_PER_SHARD))?;
        let row = row_of(&shard.memos, id)?;
        Some((&mut shard.memos[row], &mut shard.briefs[row]))
    }

    pub(crate) fn insert(&mut self, memo: Memo) {
        let shard = self.0.entry(memo.id.0 / IDS_PER_SHARD).or_default();
        let row = match shard.memos.last() {
            Some(last) if last.id < memo.id => shard.memos.len(),
            _ => shard.memos.partition_point(|other| other.id < memo.id),
        };
        shard.briefs.insert(row, memo.brief());
        shard.memos.insert(row, memo);
    }

    pub(crate) fn remove(&mut self, id: EntityId) {
        let number = id.0 / IDS_PER_SHARD;
        let Some(MemoShard { memos, briefs }) = self.0.get_mut(&number) else {
            return;
        };
        let Some(row) = row_of(memos, id) else { return };
        memos.remove(row);
        briefs.remove(row);
        if memos.is_empty() {
            self.0.remove(&number);
        } else if memos.len() * 4 < memos.capacity() {
            memos.shrink_to_fit();
            briefs.shrink_to_fit();
        }
    }

    /// In order of id.
    pub(crate) fn briefs(&self) -> impl Iterator<Item = &Brief> {
        self.0.values().flat_map(|shard| &shard.briefs)
    }

    /// Those of whom one of these facts holds, in order of id.
    pub(crate) fn with_any(&self, facts: Facts) -> Vec<EntityId> {
        let mut found = Vec::new();
        for MemoShard { memos, briefs } in self.0.values() {
            let rows = memos.iter().zip(briefs);
            let holding = rows.filter(|(_, brief)| brief.facts.intersects(facts));
            found.extend(holding.map(|(memo, _)| memo.id));
        }
        found
    }

    /// In order of id.
    pub(crate) fn shards_mut(&mut self) -> impl Iterator<Item = &mut MemoShard> {
        self.0.values_mut()
    }
}

fn row_of(shard: &[Memo], id: EntityId) -> Option<usize> {
    // Ids ascend by at least one, and most have no gap before them.
    let latest = id.0.checked_sub(shard.first()?.id.0)? as usize;
    let earlier = &shard[..shard.len().min(latest + 1)];
    let is_last = earlier.last()?.id == id;
    is_last
        .then(|| earlier.len() - 1)
        .or_else(|| earlier.binary_search_by_key(&id, |memo| memo.id).ok())
}
