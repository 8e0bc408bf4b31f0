//! The mobs that count towards caps and density limits.

use retick_definitions::{Population, SpawnRule};
use retick_store::Dimension;

use super::site::{Place, surface_y};
use crate::prelude::*;

/// With so many mobs in the world, none spawns.
const GLOBAL_CAP: usize = 200;
/// Caps and limits hold for the chunks this far around a site's: 9 by 9.
const NEARBY_CHUNKS: i32 = 4;

pub(super) static NATURAL_SPAWN: Field<NaturalSpawn> = Field::new("naturalSpawn");

state! {
    /// What a mob counts as for all its life, wherever it walks.
    pub(super) struct NaturalSpawn {
        /// The identifier of the spawn rule that brought it.
        pub(super) rule: String,
        pub(super) surface: bool,
    }
}

struct Member {
    kind: Name,
    /// The identifier of its rule, which differs from `kind` after a `permute_type`.
    rule: Name,
    population: Population,
    place: Place,
}

pub(super) struct Crowd(Vec<Member>);

impl Crowd {
    /// The living entities that were spawned by a rule or whose type has one. `None` at the global cap.
    pub(super) fn of<'w>(world: &'w World<'_>) -> Option<Self> {
        let rules = &world.content().catalogue().spawn_rules;
        let mobs = world.entities().filter(|mob| {
            mob.is_alive() && !mob.is_litter() && world.is_loaded(mob.dimension(), mob.position())
        });
        let with_rule = |mob: Seen<'w>| {
            let born = mob.get(&NATURAL_SPAWN);
            let rule = born.as_ref().and_then(|born| rules.get(&born.rule));
            Some((mob, rule.or_else(|| rules.get(&mob.kind()))?, born))
        };
        let counted: Vec<_> = mobs.filter_map(with_rule).take(GLOBAL_CAP).collect();
        let member = |(mob, rule, born): (Seen<'_>, &SpawnRule, Option<NaturalSpawn>)| {
            let cell = mob.position().cell();
            let is_above =
                || surface_y(world, mob.dimension(), [cell.x, cell.z]).is_some_and(|y| cell.y >= y);
            let on_surface = born.map_or_else(is_above, |born| born.surface);
            Member {
                kind: mob.kind(),
                rule: Name::new(&rule.identifier),
                population: rule.population,
                place: (mob.dimension(), cell, on_surface),
            }
        };
        (counted.len() < GLOBAL_CAP).then(|| Self(counted.into_iter().map(member).collect()))
    }

    pub(super) fn is_full(&self) -> bool {
        self.0.len() >= GLOBAL_CAP
    }

    pub(super) fn add(&mut self, kind: &str, rule: &SpawnRule, place: Place) {
        let (kind, population) = (Name::new(kind), rule.population);
        self.0.push(Member {
            kind,
            rule: Name::new(&rule.identifier),
            population,
            place,
        });
    }

    pub(super) fn has_room_for(&self, population: Population, place: Place) -> bool {
        let count = self
            .around(place)
            .filter(|member| member.population == population)
            .count();
        !self.is_full() && (count as u32) < population.cap(place.0, place.2)
    }

    pub(super) fn count_of(&self, kind: &str, place: Place) -> u32 {
        self.around(place)
            .filter(|member| member.kind == kind || member.rule == kind)
            .count() as u32
    }

    fn around(
        &self,
        (dimension, cell, on_surface): (Dimension, BlockPos, bool),
    ) -> impl Iterator<Item = &Member> {
        let is_near = |own: i32, other: i32| ((own >> 4) - (other >> 4)).abs() <= NEARBY_CHUNKS;
        self.0.iter().filter(move |Member { place, .. }| {
            (place.0, place.2) == (dimension, on_surface)
                && is_near(cell.x, place.1.x)
                && is_near(cell.z, place.1.z)
        })
    }
}
