//! Who is where during the serial phases. It follows every write, lasts from tick to tick, and
//! answers in the same order as the census.

use std::collections::{BTreeMap, BTreeSet};

use retick_store::{Dimension, EntityId, Lookup, Snapshot, Vec3};

use super::census::{column, columns_around};
use super::presence::Presence;
use crate::engine::memo::{Brief, Memo};
use crate::{Content, Facts};

/// All that the index holds of an entity. Most ticks change none of it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Listing {
    pub(super) profile: u32,
    pub(super) facts: Facts,
    pub(super) dimension: Dimension,
    column: [i32; 2],
}

impl Listing {
    #[inline]
    pub(crate) fn of(brief: Brief, position: Vec3) -> Self {
        Self {
            profile: brief.profile,
            facts: brief.facts,
            dimension: brief.dimension,
            column: [column(position.x), column(position.z)],
        }
    }

    fn place(self, id: EntityId) -> (Dimension, [i32; 2], EntityId) {
        (self.dimension, self.column, id)
    }

    fn kind(self) -> (u32, Dimension) {
        (self.profile, self.dimension)
    }
}

#[derive(Default)]
pub(crate) struct Index {
    listings: Lookup<EntityId, Listing>,
    places: BTreeSet<(Dimension, [i32; 2], EntityId)>,
    pub(super) players: BTreeSet<EntityId>,
    /// How many entities of each profile each dimension has.
    counts: BTreeMap<(u32, Dimension), usize>,
    pub(super) presence: Presence,
}

impl Index {
    pub(super) fn of(content: &Content, snapshot: &Snapshot) -> Self {
        let brief = |entity| Memo::of(entity, content.profile_of(entity)).brief();
        Self::of_briefs(content, snapshot, snapshot.entities().map(brief))
    }

    /// `briefs` are those of the snapshot's entities, in order.
    pub(crate) fn of_briefs(
        content: &Content,
        snapshot: &Snapshot,
        briefs: impl Iterator<Item = Brief>,
    ) -> Self {
        let mut index = Self::default();
        let mut places = Vec::with_capacity(snapshot.len());
        for (entity, brief) in snapshot.entities().zip(briefs) {
            let (id, listing) = (entity.id(), Listing::of(brief, entity.position()));
            index.listings.insert(id, listing);
            places.push(listing.place(id));
            (index.players).extend(
                content
                    .profile(brief.profile)
                    .traits()
                    .is_player
                    .then_some(id),
            );
            index.recount(content, None, Some(listing.kind()));
        }
        index.places = places.into_iter().collect();
        index
    }

    pub(super) fn get(&self, id: EntityId) -> Option<Listing> {
        self.listings.get(&id).copied()
    }

    /// Takes note of what an entity is now, or for `None` that it is gone.
    pub(super) fn update(&mut self, content: &Content, id: EntityId, new: Option<Listing>) {
        let old = match new {
            Some(new) => self.listings.insert(id, new),
            None => self.listings.remove(&id),
        };
        let [old_place, new_place] = [old, new].map(|listing| Some(listing?.place(id)));
        if old_place != new_place {
            old_place.inspect(|place| _ = self.places.remove(place));
            self.places.extend(new_place);
        }
        if old.map(Listing::kind) != new.map(Listing::kind) {
            self.players.remove(&id);
            if new.is_some_and(|new| content.profile(new.profile).traits().is_player) {
                self.players.insert(id);
            }
            self.recount(content, old.map(Listing::kind), new.map(Listing::kind));
        }
    }

    fn recount(
        &mut self,
        content: &Content,
        left: Option<(u32, Dimension)>,
        came: Option<(u32, Dimension)>,
    ) {
        if let Some(kind @ (profile, dimension)) = came {
            *self.counts.entry(kind).or_default() += 1;
            self.presence
                .add(content.profile(profile).traits(), dimension);
        }
        let Some(kind) = left else { return };
        let count = self.counts.entry(kind).or_insert(1);
        *count -= 1;
        if *count == 0 {
            self.counts.remove(&kind);
            self.presence = Presence::default();
            for (profile, dimension) in self.counts.keys() {
                self.presence
                    .add(content.profile(*profile).traits(), *dimension);
            }
        }
    }

    /// Everybody in the columns that a square around `center` touches, by column and then by id.
    pub(super) fn around(
        &self,
        dimension: Dimension,
        center: Vec3,
        reach_blocks: f32,
    ) -> impl Iterator<Item = EntityId> {
        let [[first_x, first_z], [last_x, last_z]] = columns_around(center, reach_blocks);
        (first_x..=last_x).flat_map(move |x| {
            let strip = self.places.range((dimension, [x, first_z], EntityId(0))..);
            strip
                .take_while(move |(its, column, _)| (*its, *column) <= (dimension, [x, last_z]))
                .map(|(.., id)| *id)
        })
    }
}
