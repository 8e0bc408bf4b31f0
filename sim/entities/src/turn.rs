//! One entity's turn, in order.

use std::cell::Cell;

use retick_store::{Vec3, cause};

use crate::body::Effort;
use crate::meter::Laps;
use crate::navigation::Route;
use crate::scheduler::bits;
use crate::{Actor, Facts, Observe, Trace};

/// What the steps of one turn tell each other.
#[derive(Default)]
pub(crate) struct Turn {
    /// The position and the profile with which it is known to touch nobody.
    pub(crate) alone: Option<(Vec3, u32)>,
    pub(crate) has_looked: bool,
    pub(crate) has_paddled: bool,
    /// A player steers it.
    pub(crate) is_driven: bool,
    pub(crate) effort: Option<Effort>,
    pub(crate) route: Cell<Option<Box<Route>>>,
    pub(crate) laps: Option<Box<Laps>>,
}

impl Actor<'_> {
    pub(crate) fn take_turn(&mut self) {
        if self.profile.kind().definition().is_none()
            || !self.world.is_loaded(self.dimension(), self.position())
        {
            return;
        }
        if self.is(Facts::RESTORED) {
            self.start_restored();
        }
        if self.is(Facts::EVENTS) {
            self.apply_events();
            self.lap(|| cause!("system events"));
        }
        if self.is_leaving || !self.is_alive() {
            return self.leave_if_dead();
        }
        let (facts, from) = (self.all_facts(), self.position());
        self.endure(facts);
        self.trace(|| Trace::Turn { facts });
        let due = self.memo.agenda.due(
            self.profile,
            self.writer.read(),
            facts,
            self.world.now().0,
            self.world.random,
        );
        self.lap(|| cause!("system senses"));
        let ticking = self.profile.ticking_count();
        self.tick_components((due & ((1 << ticking) - 1)) as u64);
        if self.is_leaving || !self.is_alive() {
            return;
        }
        if self.is(Facts::NO_AI) {
            self.stop_goals();
        } else {
            self.run_goals((due >> ticking) as u64);
        }
        if !self.is_leaving && self.is_alive() {
            if self.because(cause!("system physics"), Self::move_body) {
                self.memo.whereabouts.rest.set(self.rest());
            }
            if self.world.may_have_listeners() {
                self.vibrate_by_moving(from);
            }
            self.lap(|| cause!("system physics"));
        }
    }

    /// The facts from its fields, its components, its surroundings and the world.
    #[inline(always)]
    pub fn all_facts(&self) -> Facts {
        let mut facts = self.facts() | self.world.facts(self.dimension());
        facts.set(Facts::BABY, self.is_baby());
        if self.clearing().is_some() {
            facts
        } else {
            facts | self.facts_of_surroundings()
        }
    }

    fn facts_of_surroundings(&self) -> Facts {
        let (mut facts, around) = (Facts::empty(), self.surroundings());
        facts.set(Facts::IN_WATER, around.in_water);
        facts.set(Facts::TOUCHING_HARM, !around.harms.is_empty());
        let is_covered = around.eyes_in_water || around.eyes_in_lava || around.eyes_in_solid;
        facts.set(Facts::EYES_COVERED, is_covered);
        facts.set(Facts::IN_LAVA, around.in_lava);
        facts.set(Facts::IN_LIQUID, around.in_water || around.in_lava);
        facts
    }

    fn tick_components(&mut self, due: u64) {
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
