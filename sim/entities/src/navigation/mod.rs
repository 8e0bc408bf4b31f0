//! Getting somewhere.

use crate::{Actor, fields};

impl Actor<'_> {
    /// Drops its path.
    pub fn stop_walking(&mut self) {
        self.unset(&fields::PATH);
    }
}
