//! The cold data of a page's entities, copied at a cost that follows what has changed.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::entity::Cold;

/// A plain clone would touch every entity's reference count, and so would its drop. Instead a
/// version that is dropped waits as the spare, and the next clone mends only the rows that differ.
#[derive(Default)]
pub(crate) struct Rows {
    rows: Vec<Arc<Cold>>,
    /// Shared by all versions of one page.
    spare: Arc<Mutex<Vec<Arc<Cold>>>>,
}

impl Rows {
    pub(crate) fn of_one(cold: Arc<Cold>) -> Self {
        Self {
            rows: vec![cold],
            spare: Arc::default(),
        }
    }

    fn spare(&self) -> MutexGuard<'_, Vec<Arc<Cold>>> {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Rows {
    fn clone(&self) -> Self {
        let mut rows = std::mem::take(&mut *self.spare());
        rows.truncate(self.rows.len());
        for (stale, row) in rows.iter_mut().zip(&self.rows) {
            if !Arc::ptr_eq(stale, row) {
                *stale = row.clone();
            }
        }
        rows.extend_from_slice(&self.rows[rows.len()..]);
        Self {
            rows,
            spare: self.spare.clone(),
        }
    }
}

impl Drop for Rows {
    fn drop(&mut self) {
        if Arc::strong_count(&self.spare) > 1 {
            let rows = std::mem::take(&mut self.rows);
            let _freed_outside_the_lock = std::mem::replace(&mut *self.spare(), rows);
        }
    }
}

impl Deref for Rows {
    type Target = Vec<Arc<Cold>>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.rows
    }
}

impl DerefMut for Rows {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.rows
    }
}
