use std::sync::{Mutex, PoisonError};

use retick_content::Place;
use retick_store::{Cause, EntityId, Name};

use crate::Controls;

/// A decision that leaves no mark in the log.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line covers its members")]
pub enum Trace {
    /// A goal began.
    GoalStarted { goal: Name },
    /// A goal was done, or another took its controls.
    GoalStopped { goal: Name, by: Option<Name> },
    /// A goal that is at least as urgent holds a control that this one needs.
    GoalBlocked {
        goal: Name,
        by: Name,
        controls: Controls,
    },
    /// A goal was asked and did not start.
    GoalRefused { goal: Name, reason: &'static str },
    /// A filter test was put, and saw this value.
    FilterTest {
        place: Place,
        test: &'static str,
        seen: String,
        passed: bool,
    },
    /// An event began to be determined.
    Event { name: String },
}

/// Collects one entity's decisions while a tick is simulated again. It changes no result.
#[derive(Debug)]
pub struct Tracer {
    pub(crate) entity: EntityId,
    notes: Mutex<Vec<(Cause, Trace)>>,
}

impl Tracer {
    /// A tracer for one entity.
    pub fn new(entity: EntityId) -> Self {
        Self {
            entity,
            notes: Mutex::default(),
        }
    }

    /// Each decision in order, with what was acting at the time.
    pub fn into_notes(self) -> Vec<(Cause, Trace)> {
        self.notes
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
    }

    #[cold]
    pub(crate) fn note(&self, cause: Cause, trace: Trace) {
        self.notes
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push((cause, trace));
    }
}
