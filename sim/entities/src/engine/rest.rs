//! Turns that are known to do nothing, and so are not taken.

use retick_store::Tick;

use crate::{Actor, Facts, Observe};

/// An entity's turns do nothing for as long as nobody touches it or acts on it, and no block near it changes.
/// The default has ended already.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rest {
    until: Tick,
    /// The facts of its dimension, which must stay as they are too.
    shared: Facts,
}

impl Rest {
    #[inline]
    pub(crate) fn lasts(self, now: Tick, shared: Facts) -> bool {
        (now < self.until) & (self.shared == shared)
    }
}

impl Actor<'_> {
    /// For a body that lies still at the end of its turn: how long nothing else is due either.
    pub(crate) fn rest(&self, facts: Facts) -> Option<Rest> {
        let memo = &*self.memo;
        let is_idle = !memo.has_busy_goal();
        let untried = if facts.contains(Facts::NO_AI) {
            u64::MAX
        } else {
            memo.running
        };
        let ignored = u128::from(untried) << self.profile.ticking_count();
        let wake = memo
            .agenda
            .quiet_until(facts, ignored)
            .filter(|_| is_idle)?;
        Some(Rest {
            until: if memo.running == 0 {
                wake
            } else {
                wake.min(memo.alarm)
            },
            shared: self.world.facts(self.dimension()),
        })
    }
}
