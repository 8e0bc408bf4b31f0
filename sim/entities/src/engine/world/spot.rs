use std::cell::{Cell, RefCell};

use retick_blocks::{Clearing, Surroundings, Terrain};
use retick_store::{BlockPos, Vec3, prefetch_line};

use crate::{Actor, Facts, Observe, Seen, World};

/// A few ticks of a walk.
const SHORT_WAY_BLOCKS: f32 = 0.5;

/// The blocks around a body and what follows from them, remembered for as long as they do not change.
#[derive(Default)]
pub(crate) struct Whereabouts {
    clearing: Cell<Option<Clearing>>,
    /// The cell from which it last found no clearing.
    cluttered: Cell<Option<BlockPos>>,
    /// Boxed, since bodies in a clearing need none.
    spot: RefCell<Option<Box<Spot>>>,
}

#[derive(Default)]
struct Spot {
    feet: Vec3,
    is_sleeping: bool,
    /// Those that follow from the surroundings.
    facts: Facts,
    surroundings: Surroundings,
}

impl Whereabouts {
    #[inline]
    pub(crate) fn prefetch(&self) {
        if let Some(spot) = &*self.spot.borrow() {
            prefetch_line(&spot.feet);
            prefetch_line(&spot.surroundings);
        }
    }

    pub(crate) fn forget(&self) {
        self.clearing.set(None);
        self.cluttered.set(None);
        self.spot.take();
    }
}

impl World<'_> {
    /// What the blocks around any entity are to it.
    pub fn surroundings(&self, entity: &Seen<'_>) -> Surroundings {
        self.terrain(entity.dimension())
            .surroundings(entity.bounds(), entity.eye_height())
    }
}

impl<'a> Actor<'a> {
    /// The blocks of its dimension.
    #[inline]
    pub fn terrain(&self) -> Terrain<'a> {
        self.world.terrain(self.dimension())
    }

    /// What the blocks around it are to it: liquid, ladders, harm, the block underfoot.
    #[inline]
    pub fn surroundings(&self) -> Surroundings {
        match self.clearing() {
            Some(clearing) => clearing.surroundings(self.position()),
            None => self.with_spot(|spot| spot.surroundings),
        }
    }

    /// The facts that follow from its surroundings.
    #[inline]
    pub(crate) fn facts_of_surroundings(&self) -> Facts {
        match self.clearing() {
            Some(_) => Facts::empty(),
            None => self.with_spot(|spot| spot.facts),
        }
    }

    #[inline]
    fn with_spot<T>(&self, read: impl FnOnce(&Spot) -> T) -> T {
        let (feet, is_sleeping) = (self.position(), self.is(Facts::SLEEPING));
        match &mut *self.memo.whereabouts.spot.borrow_mut() {
            Some(spot) if spot.feet == feet && spot.is_sleeping == is_sleeping => read(spot),
            known => read(self.survey_spot(known)),
        }
    }

    #[inline(never)]
    fn survey_spot<'s>(&self, known: &'s mut Option<Box<Spot>>) -> &'s Spot {
        // It hears only of the blocks that change near it, so a clearing that it has left may be none.
        self.memo.whereabouts.clearing.set(None);
        let around = self
            .terrain()
            .surroundings(self.bounds(), self.eye_height());
        let mut facts = Facts::empty();
        facts.set(Facts::IN_WATER, around.in_water);
        facts.set(Facts::TOUCHING_HARM, !around.harms.is_empty());
        let is_covered = around.eyes_in_water || around.eyes_in_lava || around.eyes_in_solid;
        facts.set(Facts::EYES_COVERED, is_covered);
        facts.set(Facts::IN_LAVA, around.in_lava);
        facts.set(Facts::IN_LIQUID, around.in_water || around.in_lava);
        let spot = known.get_or_insert_default();
        **spot = Spot {
            feet: self.position(),
            is_sleeping: self.is(Facts::SLEEPING),
            facts,
            surroundings: around,
        };
        spot
    }

    /// The clearing that it is known to stand in.
    #[inline]
    pub(crate) fn clearing(&self) -> Option<Clearing> {
        let known = self.memo.whereabouts.clearing.get();
        known.filter(|clearing| clearing.holds(self.position()) && !self.is(Facts::SLEEPING))
    }

    /// Whether it stands in a clearing that reaches to `feet`.
    #[inline]
    pub(crate) fn has_clearing_up_to(&self, feet: Vec3) -> bool {
        let reaches = || self.clearing().is_some_and(|clearing| clearing.holds(feet));
        reaches() || (self.find_clearing(feet) && reaches())
    }

    /// Looks far ahead and then near. It fails at most once in each cell, so that rough ground costs
    /// little more for it.
    #[inline(never)]
    fn find_clearing(&self, next: Vec3) -> bool {
        let (feet, known) = (self.position(), &self.memo.whereabouts);
        if known.cluttered.get() == Some(feet.cell()) || self.is(Facts::SLEEPING) {
            return false;
        }
        let (terrain, way) = (self.terrain(), (next - feet).normalized());
        let along =
            |blocks: f32| terrain.clearing_along(feet, way * blocks, self.width(), self.height());
        let found = along(Clearing::LONGEST_WAY_BLOCKS).or_else(|| along(SHORT_WAY_BLOCKS));
        match found {
            Some(_) => known.clearing.set(found),
            None => known.cluttered.set(Some(feet.cell())),
        }
        found.is_some()
    }

    /// Whether no block stands between its eyes and another's.
    pub fn can_see(&self, other: &Seen<'_>) -> bool {
        self.terrain().line_of_sight(self.eyes(), other.eyes())
    }
}

#[cfg(test)]
mod tests {
    use crate::harness::Scene;
    use crate::prelude::*;

    /// Shuffles, leaps far off at tick 30, and comes back at tick 40.
    struct Commuter;

    impl Component for Commuter {
        fn hooks(&self) -> &'static [Hook] {
            &[Hook::Tick]
        }

        fn tick(&self, me: &mut Actor<'_>) {
            match me.now().0 {
                5 => me.set_velocity(Vec3::new(0.02, 0.0, 0.0)),
                30 => me.set_position(Vec3::new(100.5, 1.0, 0.5)),
                40 => me.set_position(Vec3::new(0.6, 1.0, 0.5)),
                _ => {}
            }
        }
    }

    #[test]
    fn a_body_feels_what_was_built_where_it_stood_while_it_was_away() {
        let mut registry = Registry::default();
        registry.component_with("commuter", |_| Commuter);
        let mut run = Scene::new(registry)
            .mob("a", r#""minecraft:commuter": {}"#)
            .start();
        run.ticks(34)
            .input(r#"{"do": "setBlock", "at": [0, 1, 0], "block": "lava"}"#);
        assert!(run.ticks(10).has("a", "fireUntil"));
    }
}
