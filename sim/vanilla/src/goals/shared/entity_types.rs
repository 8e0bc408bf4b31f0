//! A goal's `entity_types`: which other entities it cares about, and the search for the nearest.

use retick_definitions::{Operator, Test};
use retick_entities::prelude::*;

use crate::components::sensors::group_size;

/// One entry of the list.
pub(crate) struct Entry {
    filter: Option<Filter>,
    /// An entity with none of these bits cannot pass the filter. `None` rules nobody out.
    family_bits: Option<u128>,
    pub(crate) max_dist_blocks: f32,
    /// If the entry gives its own, which then stands for the goal's.
    pub(crate) must_see: Option<bool>,
    /// `must_see_forget_duration`, if the entry gives its own.
    pub(crate) forget_ticks: Option<u32>,
    /// The filter must go on passing after the entity is chosen.
    pub(crate) reevaluates: bool,
    pub(crate) walk_speed_multiplier: f32,
    pub(crate) sprint_speed_multiplier: f32,
    pub(crate) cooldown_ticks: u32,
    /// Lowest first.
    pub(crate) priority: i32,
    /// It counts only while more of its kind than of the searcher's are in range.
    needs_numbers: bool,
    /// Its place in the list, to keep in a goal's state.
    pub(crate) index: u32,
    cooldown_field: Name,
}

/// An entity, and the first entry that it fits.
#[derive(Clone, Copy)]
pub(crate) struct Match<'a, 't> {
    pub(crate) other: Seen<'a>,
    pub(crate) entry: &'t Entry,
}

/// The list. An empty one matches nobody.
pub(crate) struct EntityTypes {
    entries: Vec<Entry>,
    family_bits: Option<u128>,
    reach_blocks: f32,
}

/// The bits of the families of which `other` must have one for `filter` to pass, if it says.
pub(crate) fn family_bits_needed(filter: &Filter) -> Option<u128> {
    match filter {
        Filter::Test(test) => {
            let asks = (test.test, test.subject, test.operator);
            (asks == (Test::IsFamily, Subject::Other, Operator::Equal))
                .then(|| Traits::family_bit(Name::new(&test.text().to_ascii_lowercase())))
        }
        Filter::AllOf(members) => members
            .iter()
            .filter_map(family_bits_needed)
            .min_by_key(|bits| bits.count_ones()),
        Filter::AnyOf(members) => members
            .iter()
            .try_fold(0, |bits, member| Some(bits | family_bits_needed(member)?)),
        Filter::NoneOf(_) | Filter::Unreadable(_) => None,
    }
}

#[inline]
pub(crate) fn may_be_of(other: &Seen<'_>, family_bits: Option<u128>) -> bool {
    family_bits.is_none_or(|bits| other.traits().family_bits & bits != 0)
}

impl Entry {
    fn read(params: &Params<'_>, index: u32, max_dist_blocks: f32) -> Self {
        let filter = Filter::read(params, "filters");
        // Both size a random flight or a field of view that only the game's sensing component has.
        params.ignore(&["max_flee", "max_height"]);
        Self {
            family_bits: filter.as_ref().and_then(family_bits_needed),
            filter,
            max_dist_blocks: params.number("max_dist", max_dist_blocks),
            must_see: params.optional_flag("must_see"),
            forget_ticks: params
                .optional_number("must_see_forget_duration")
                .map(ticks),
            reevaluates: params.flag("reevaluate_description", false),
            walk_speed_multiplier: params.number("walk_speed_multiplier", 1.0),
            sprint_speed_multiplier: params.number("sprint_speed_multiplier", 1.0),
            cooldown_ticks: params.ticks("cooldown", 0.0),
            priority: params.integer("priority", 0),
            needs_numbers: params.flag("check_if_outnumbered", false),
            index,
            cooldown_field: Name::new(&format!("cooldown.entity_types.{index}")),
        }
    }

    /// Whether `other` passes the filter, at any distance.
    pub(crate) fn describes(&self, me: &Actor<'_>, other: &Seen<'_>) -> bool {
        may_be_of(other, self.family_bits) && me.passes(&self.filter, &Parties::with_other(*other))
    }

    /// Keeps this entry from matching for its `cooldown`.
    pub(crate) fn start_cooldown(&self, me: &mut Actor<'_>) {
        if self.cooldown_ticks > 0 {
            me.write(
                self.cooldown_field,
                Some((me.now() + self.cooldown_ticks).into()),
            );
        }
    }

    fn fits(&self, me: &Actor<'_>, other: &Seen<'_>, distance_squared: f32) -> bool {
        distance_squared <= self.max_dist_blocks * self.max_dist_blocks
            && self.describes(me, other)
            && !self.is_cooling_down(me)
            && (!self.needs_numbers || self.outnumbers(me, other))
    }

    fn is_cooling_down(&self, me: &Actor<'_>) -> bool {
        let until = || me.entity().get(self.cooldown_field)?.to::<Tick>();
        self.cooldown_ticks > 0 && until().is_some_and(|until| until > me.now())
    }

    fn outnumbers(&self, me: &Actor<'_>, other: &Seen<'_>) -> bool {
        if let Some((theirs, ours)) = group_size(me, other).zip(group_size(me, &me.as_seen())) {
            return theirs > ours;
        }
        let around = || me.nearby(self.max_dist_blocks);
        let allies = around().filter(|other| other.kind() == me.kind()).count();
        around().filter(|other| self.describes(me, other)).count() > allies + 1
    }
}

impl EntityTypes {
    /// The list under `entity_types`, with a `max_dist` of 16 where an entry gives none.
    pub(crate) fn read(params: &Params<'_>) -> Self {
        Self::read_key(params, "entity_types", 16.0)
    }

    /// The list under `key`, with this `max_dist` where an entry gives none.
    pub(crate) fn read_key(params: &Params<'_>, key: &str, max_dist_blocks: f32) -> Self {
        let entries: Vec<Entry> = (0..)
            .zip(params.children(key))
            .map(|(index, entry)| Entry::read(&entry, index, max_dist_blocks))
            .collect();
        Self {
            family_bits: entries
                .iter()
                .try_fold(0, |bits, entry| Some(bits | entry.family_bits?)),
            reach_blocks: entries
                .iter()
                .map(|entry| entry.max_dist_blocks)
                .fold(0.0, max),
            entries,
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The greatest `max_dist`.
    pub(crate) fn reach_blocks(&self) -> f32 {
        self.reach_blocks
    }

    /// The entry with this [`Entry::index`].
    pub(crate) fn entry(&self, index: u32) -> Option<&Entry> {
        self.entries.get(index as usize)
    }

    /// The first entry that `other` fits: distance, filter, cooldown and `must_see`.
    pub(crate) fn matching(&self, me: &Actor<'_>, other: &Seen<'_>) -> Option<&Entry> {
        let distance_squared = me.position().distance_squared(other.position());
        self.entries.iter().find(|entry| {
            entry.fits(me, other, distance_squared)
                && (entry.must_see != Some(true) || me.can_see(other))
        })
    }

    /// The nearest entity that fits an entry and that `accept`s. Put dear tests, such as a line of
    /// sight, in `accept`: it is asked nearest first, and only until it says yes.
    pub(crate) fn nearest<'a>(
        &self,
        me: &Actor<'a>,
        accept: impl FnMut(&Seen<'a>, &Entry) -> bool,
    ) -> Option<Match<'a, '_>> {
        self.search(me, Scope::within(self.reach_blocks), accept)
    }

    /// [`Self::nearest`], in a scope of the caller's.
    pub(crate) fn search<'a>(
        &self,
        me: &Actor<'a>,
        scope: Scope,
        mut accept: impl FnMut(&Seen<'a>, &Entry) -> bool,
    ) -> Option<Match<'a, '_>> {
        let mut candidates = self.candidates(me, scope);
        candidates
            .sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.id().cmp(&b.1.id())));
        let mut best: Option<Match<'a, '_>> = None;
        for (distance_squared, other) in candidates {
            let to_beat = best.map(|best| best.entry.priority);
            let entry = self.entries.iter().find(|entry| {
                to_beat.is_none_or(|priority| entry.priority < priority)
                    && entry.fits(me, &other, distance_squared)
                    && (entry.must_see != Some(true) || me.can_see(&other))
                    && accept(&other, entry)
            });
            best = entry.map(|entry| Match { other, entry }).or(best);
            if best.is_some() && !scope.by_priority {
                break;
            }
        }
        best
    }

    /// Whoever is in scope and may be of a wanted family, with the square of its distance.
    fn candidates<'a>(&self, me: &Actor<'a>, scope: Scope) -> Vec<(f32, Seen<'a>)> {
        let (here, radius) = (me.position(), min(scope.radius_blocks, self.reach_blocks));
        // A search that is taller than it is wide measures distance along the ground.
        let tall = scope.height_blocks.filter(|height| *height > radius);
        let mut found = Vec::new();
        let mut consider = |other: Seen<'a>| {
            if !may_be_of(&other, self.family_bits) {
                return;
            }
            let way = other.position() - here;
            let measured = if tall.is_some() { way.flat() } else { way };
            let distance_squared = measured.dot(measured);
            if distance_squared <= radius * radius
                && way.y.abs() <= tall.unwrap_or(radius)
                && other.id() != me.id()
                && !other.plays_in("spectator")
            {
                found.push((distance_squared, other));
            }
        };
        let (world, reach) = (me.world(), tall.map_or(radius, |height| height + radius));
        match self.family_bits {
            None => me.nearby(reach).for_each(&mut consider),
            Some(bits) if world.may_hold_mobs_of(bits) => world
                .near_of_families(me.dimension(), here, reach, bits)
                .for_each(&mut consider),
            Some(_) => world.players(me.dimension()).for_each(&mut consider),
        }
        found
    }
}

/// Where a search looks, and whom it prefers.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    /// Caps every entry's `max_dist`.
    pub(crate) radius_blocks: f32,
    /// How far up and down it looks, where that is more than the radius.
    pub(crate) height_blocks: Option<f32>,
    /// An entry's `priority` counts before distance.
    pub(crate) by_priority: bool,
}

impl Scope {
    pub(crate) fn within(radius_blocks: f32) -> Self {
        Self {
            radius_blocks,
            height_blocks: None,
            by_priority: false,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::scene;

    #[test]
    fn a_mob_is_outnumbered_by_the_sizes_of_the_two_groups() {
        let member = |family: &str, radius: u32| {
            format!(
                r#""minecraft:type_family": {{"family": ["{family}"]}},
            "minecraft:group_size": {{"radius": {radius}, "filters": {{"test": "is_family", "value": "{family}"}}}}"#
            )
        };
        let avoid = r#""minecraft:behavior.avoid_mob_type": {"entity_types": {"max_dist": 8, "check_if_outnumbered": true,
            "filters": {"test": "is_family", "subject": "other", "value": "boar"}}}"#;
        for (radius, flees) in [(32, true), (4, false)] {
            let scene = scene()
                .layers(&["a..b................c"])
                .mob("a", &format!("{avoid}, {}", member("pig", 32)));
            let mut run = scene
                .mob("b", &member("boar", radius))
                .spawn("c", "test:b", "")
                .start();
            assert_eq!(
                (0..40).any(|_| run.ticks(1).runs("a", "avoid_mob_type")),
                flees
            );
        }
    }
}
