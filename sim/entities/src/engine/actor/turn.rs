//! What an entity knows in the course of its turn.

use std::cell::Cell;

use retick_store::Vec3;

use crate::engine::meter::Laps;
use crate::engine::rest::Rest;
use crate::engine::scheduler::bits;
use crate::model::{Effort, Route};
use crate::{Actor, Facts, Observe};

/// What the steps of one turn tell each other.
#[derive(Default)]
pub(crate) struct Turn {
    /// The position and the profile with which it is known to touch nobody.
    pub(crate) alone: Option<(Vec3, u32)>,
    pub(crate) has_looked: bool,
    pub(crate) has_paddled: bool,
    /// It is coming to life.
    pub(crate) is_spawning: bool,
    /// Its reward is worked out as if a player had killed it.
    pub(crate) counts_as_hunted: bool,
    /// A player steers it.
    pub(crate) is_driven: bool,
    /// How long its turns after this one do nothing.
    pub(crate) rest: Rest,
    pub(crate) effort: Option<Effort>,
    pub(crate) route: Cell<Option<Box<Route>>>,
    pub(crate) laps: Option<Box<Laps>>,
}

impl Actor<'_> {
    /// The facts from its fields, its components, its surroundings and the world.
    #[inline(always)]
    pub fn all_facts(&self) -> Facts {
        let mut facts = self.facts() | self.world.facts(self.dimension());
        facts.set(Facts::BABY, self.is_baby());
        facts | self.facts_of_surroundings()
    }

    pub(crate) fn tick_components(&mut self, due: u64) {
        let cadences = &self.profile.cadences;
        for (_, part) in bits(due).map(|index| &cadences[index]) {
            if let Some(component) = part
                .component()
                .filter(|_| !self.is_leaving && self.is_alive())
            {
                self.acting_as(part, |me| component.tick(me));
                self.lap(|| part.cause);
            }
        }
    }
}
