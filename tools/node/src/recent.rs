//! The steps whose digest and changes JavaScript may still ask for.
//!
//! Node frees a native object only when its event loop turns, so an object for each step would
//! pile up in a loop that never yields. The session keeps the recent ones instead, within a bound.

use std::collections::VecDeque;

use retick::host::{Changes, Step};

/// A step counts as one more than it has. The last is kept, however many that is.
const KEPT_CHANGES: usize = 200_000;

#[derive(Default)]
pub struct Recent {
    last: Option<Step>,
    changes: VecDeque<Changes>,
    /// The number of the oldest step in `changes`.
    oldest: i64,
    weight: usize,
}

impl Recent {
    /// Returns the step's number.
    pub fn push(&mut self, mut step: Step) -> i64 {
        while self.weight > KEPT_CHANGES
            && let Some(old) = self.changes.pop_front()
        {
            self.weight -= old.count() + 1;
            self.oldest += 1;
        }
        self.weight += step.changes.count() + 1;
        self.changes.push_back(std::mem::take(&mut step.changes));
        self.last = Some(step);
        self.oldest + self.changes.len() as i64 - 1
    }

    /// Of the last step; empty before the first.
    pub fn digest(&self) -> String {
        self.last.as_ref().map(Step::digest).unwrap_or_default()
    }

    pub fn changes(&self, step: i64) -> Option<&Changes> {
        self.changes
            .get(usize::try_from(step.checked_sub(self.oldest)?).ok()?)
    }
}
