//! Finding entities. A frozen world asks its census, and a live one its index.

use rayon::iter::Either;
use retick_store::math::max;
use retick_store::{Dimension, EntityId, EntityRef, Vec3};

use super::census::{Among, Marker, Resident};
use crate::engine::observe::Source;
use crate::model::family_bits::folded;
use crate::{Facts, Observe, Seen, World};

impl World<'_> {
    /// Any entity in the store, alive or not.
    pub fn entity(&self, id: EntityId) -> Option<Seen<'_>> {
        Some(match &self.census {
            Some(census) => self.see(census.find(id)?),
            None => self.see_live(self.snapshot().entity(id)?),
        })
    }

    /// Every entity, in order of id. This costs in proportion to the whole world.
    pub fn entities(&self) -> impl Iterator<Item = Seen<'_>> {
        match &self.census {
            Some(census) => Either::Left(census.all().iter().map(|resident| self.see(resident))),
            None => Either::Right(
                self.snapshot()
                    .entities()
                    .map(|entity| self.see_live(entity)),
            ),
        }
    }

    /// False only if nobody but a player is of a family with one of these [bits](crate::Traits::family_bit).
    #[inline]
    pub fn may_hold_mobs_of(&self, family_bits: u128) -> bool {
        self.presence().mob_family_bits & family_bits != 0
    }

    /// Every player of a live world, the dead included, in order of id.
    pub(crate) fn player_ids(&self) -> impl Iterator<Item = EntityId> {
        self.index().players.iter().copied()
    }

    /// The living players of a dimension, in order of id.
    pub fn players(&self, dimension: Dimension) -> impl Iterator<Item = Seen<'_>> {
        let players = match &self.census {
            Some(census) => Either::Left(census.players().map(|player| self.see(player))),
            None => Either::Right(
                self.index()
                    .players
                    .iter()
                    .filter_map(|id| self.entity(*id)),
            ),
        };
        players.filter(move |player| player.dimension == dimension && player.is_alive())
    }

    /// The living entities whose feet are within `radius_blocks` of `center`, in a fixed order.
    #[inline]
    pub fn near(
        &self,
        dimension: Dimension,
        center: Vec3,
        radius_blocks: f32,
    ) -> impl Iterator<Item = Seen<'_>> {
        self.living_around(
            Among::Everybody,
            dimension,
            center,
            radius_blocks,
            move |marker| marker.position.distance_squared(center) <= radius_blocks * radius_blocks,
        )
    }

    /// Those of [`Self::near`] that may be of a family with one of these
    /// [bits](crate::Traits::family_bit). The others cost next to nothing.
    #[inline]
    pub fn near_of_families(
        &self,
        dimension: Dimension,
        center: Vec3,
        radius_blocks: f32,
        family_bits: u128,
    ) -> impl Iterator<Item = Seen<'_>> {
        let families = folded(family_bits);
        self.living_around(
            Among::Everybody,
            dimension,
            center,
            radius_blocks,
            move |marker| {
                marker.families & families != 0
                    && marker.position.distance_squared(center) <= radius_blocks * radius_blocks
            },
        )
    }

    /// The living entities whose collision boxes overlap `area`, in a fixed order.
    #[inline]
    pub fn overlapping(
        &self,
        dimension: Dimension,
        area: retick_blocks::Aabb,
    ) -> impl Iterator<Item = Seen<'_>> {
        self.overlapping_but(None, Among::Everybody, dimension, area)
    }

    /// [`Self::overlapping`], less one entity. It may leave out [debris](crate::Traits::is_debris).
    #[inline]
    pub(crate) fn overlapping_bodies(
        &self,
        but: Option<EntityId>,
        dimension: Dimension,
        area: retick_blocks::Aabb,
    ) -> impl Iterator<Item = Seen<'_>> {
        self.overlapping_but(but, Among::Bodies, dimension, area)
    }

    #[inline]
    fn overlapping_but(
        &self,
        own: Option<EntityId>,
        among: Among,
        dimension: Dimension,
        area: retick_blocks::Aabb,
    ) -> impl Iterator<Item = Seen<'_>> {
        let (center, size) = (area.center(), area.max - area.min);
        let reach = (max(size.x, size.z) + self.presence().widest_blocks) / 2.0;
        // One branch: in a crowd, a test of each axis is mispredicted far more often.
        let may_touch = move |marker: &Marker| {
            let apart = marker.position - center;
            max(apart.x.abs(), apart.z.abs()) <= reach
        };
        self.living_around(among, dimension, center, reach, may_touch)
            .filter(move |other| Some(other.id) != own && other.bounds().overlaps(area))
    }

    #[inline]
    fn living_around(
        &self,
        among: Among,
        dimension: Dimension,
        center: Vec3,
        reach_blocks: f32,
        wanted: impl Fn(&Marker) -> bool,
    ) -> impl Iterator<Item = Seen<'_>> {
        self.around_among(among, dimension, center, reach_blocks, wanted)
            .filter(|other| !other.facts.contains(Facts::DEAD))
    }

    /// Whoever `wanted` lets through, alive or not, in the columns that a square around `center` touches.
    #[inline]
    pub(crate) fn around(
        &self,
        dimension: Dimension,
        center: Vec3,
        reach_blocks: f32,
        wanted: impl Fn(&Marker) -> bool,
    ) -> impl Iterator<Item = Seen<'_>> {
        self.around_among(Among::Everybody, dimension, center, reach_blocks, wanted)
    }

    #[inline]
    fn around_among(
        &self,
        among: Among,
        dimension: Dimension,
        center: Vec3,
        reach_blocks: f32,
        wanted: impl Fn(&Marker) -> bool,
    ) -> impl Iterator<Item = Seen<'_>> {
        match &self.census {
            Some(census) => Either::Left(
                census
                    .around(among, dimension, center, reach_blocks, wanted)
                    .map(|resident| self.see(resident)),
            ),
            None => Either::Right(
                self.live_around(dimension, center, reach_blocks)
                    .filter(move |other| wanted(&Marker::of(other))),
            ),
        }
    }

    /// Boxed, so that the searches of the parallel turns carry none of its code.
    #[cold]
    fn live_around(
        &self,
        dimension: Dimension,
        center: Vec3,
        reach_blocks: f32,
    ) -> Box<dyn Iterator<Item = Seen<'_>> + Send + Sync + '_> {
        Box::new(
            self.index()
                .around(dimension, center, reach_blocks)
                .filter_map(|id| self.entity(id)),
        )
    }

    #[inline(never)]
    fn see_live<'w>(&'w self, entity: EntityRef<'w>) -> Seen<'w> {
        match self.index.get().and_then(|index| index.get(entity.id())) {
            Some(listing) => Seen::of(
                entity,
                self.content.profile(listing.profile),
                listing.facts,
                listing.dimension,
            ),
            None => self.content.see(entity),
        }
    }

    #[inline]
    fn see(&self, resident: &Resident) -> Seen<'_> {
        let Resident {
            id,
            position,
            dimension,
            facts,
            ..
        } = *resident;
        Seen {
            id,
            position,
            dimension,
            facts,
            profile: self.content.profile(resident.profile),
            source: Source::In(self.snapshot()),
        }
    }
}
