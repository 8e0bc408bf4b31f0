//! A run that meets a limit goes on, and logs an occurrence. This tells the user of it.

use std::collections::BTreeSet;

use retick_store::{Change, TickLog, Value, name};

use crate::output::warn;

/// Warns once of each limit, and of each event that triggers itself.
#[derive(Default)]
pub struct LimitWarnings(BTreeSet<String>);

impl LimitWarnings {
    pub fn observe(&mut self, log: &TickLog) {
        log.visit(|entry| {
            let Change::Occurrence { name, data } = &entry.change else {
                return;
            };
            let text = |key| data.get(key).and_then(Value::as_str).unwrap_or_default();
            let what = if *name == name!("limit") {
                format!(
                    "the limit on {} was reached, and the rest left out",
                    text("what")
                )
            } else if *name == name!("event_cycle") {
                format!(
                    "the event `{}` was left out: it triggers itself, or its chain is past the limit",
                    text("event")
                )
            } else {
                return;
            };
            if self.0.insert(what.clone()) {
                let whose = entry.entity.map(|id| format!(", entity {}", id.0));
                warn(format_args!(
                    "tick {}{}: {what}",
                    log.tick(),
                    whose.unwrap_or_default()
                ));
            }
        });
    }
}
