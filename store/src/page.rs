//! The entities of one range of ids. A page holds rows for the living only.

use std::sync::Arc;

use crate::digest::{Hash, Memo, Preimage};
use crate::entity::{Body, Cold};
use crate::rows::Rows;
use crate::run::Run;
use crate::tree::Leaf;
use crate::{Cause, EntityId, EntityMut, EntityRef, prefetch, prefetch_line};

/// The width of the fixed id ranges that are stored, hashed and stepped together.
pub const IDS_PER_SHARD: u64 = 256;

#[derive(Clone, Default)]
pub(crate) struct Hot {
    pub(crate) rows: Vec<Body>,
    hash: Memo,
}

impl Hot {
    fn hash(&self) -> &Hash {
        let bytes = self.rows.as_flattened().as_flattened();
        self.hash.get_or(|| blake3::hash(bytes).into())
    }
}

#[derive(Clone, Default)]
pub(crate) struct Roster {
    /// The low byte of each row's id, ascending.
    slots: Vec<u8>,
    pub(crate) rows: Rows,
    hash: Memo,
}

impl Roster {
    #[inline]
    fn search(&self, id: EntityId) -> Result<usize, usize> {
        let slot = id.0 as u8;
        // Ids are issued in order, so until somebody is removed the first guess is right.
        let guess = usize::from(slot.wrapping_sub(self.slots.first().copied().unwrap_or(0)));
        if self.slots.get(guess) == Some(&slot) {
            Ok(guess)
        } else {
            self.slots.binary_search(&slot)
        }
    }

    #[inline]
    fn id(&self, number: u64, row: usize) -> EntityId {
        EntityId(number * IDS_PER_SHARD + u64::from(self.slots[row]))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Page {
    hot: Arc<Hot>,
    roster: Arc<Roster>,
}

impl Page {
    #[inline]
    pub(crate) fn find(&self, id: EntityId) -> Option<EntityRef<'_>> {
        let row = self.roster.search(id).ok()?;
        Some(EntityRef {
            id,
            body: &self.hot.rows[row],
            cold: &self.roster.rows[row],
        })
    }

    #[inline]
    pub(crate) fn entities(&self, number: u64) -> impl Iterator<Item = EntityRef<'_>> {
        let rows = self
            .roster
            .slots
            .iter()
            .zip(&self.hot.rows)
            .zip(self.roster.rows.iter());
        rows.map(move |((slot, body), cold)| EntityRef {
            id: EntityId(number * IDS_PER_SHARD + u64::from(*slot)),
            body,
            cold,
        })
    }

    pub(crate) fn hashes(&self) -> [&[u8; 32]; 2] {
        let cold = self.roster.hash.get_or(|| {
            let mut out = Preimage::with_capacity(self.roster.rows.len() * 33);
            let rows = &self.roster.rows;
            rows.iter().for_each(|cold| prefetch_line(&cold.hash));
            rows.iter().for_each(|cold| out.bytes(cold.hash()));
            // A full page's ids are implied, which keeps it at a whole number of blake3 chunks.
            if self.roster.slots.len() < IDS_PER_SHARD as usize {
                out.bytes(&self.roster.slots);
                out.byte(0);
            }
            out.hash()
        });
        [self.hot.hash(), cold]
    }

    /// A page of this one entity.
    pub(crate) fn copy_row(&self, id: EntityId) -> Option<OpenPage> {
        let row = self.roster.search(id).ok()?;
        let (hot, roster) = (
            Hot {
                rows: vec![self.hot.rows[row]],
                hash: Memo::default(),
            },
            Roster {
                slots: vec![id.0 as u8],
                rows: Rows::of_one(self.roster.rows[row].clone()),
                hash: Memo::default(),
            },
        );
        Some(OpenPage {
            hot: Held::Own(Box::new(hot)),
            roster: Held::Own(Box::new(roster)),
        })
    }

    /// Whether a page from [`Self::copy_row`] has not been written.
    pub(crate) fn holds_row(&self, id: EntityId, copy: &OpenPage) -> bool {
        self.roster.search(id).is_ok_and(|row| {
            self.hot.rows[row] == copy.hot.get().rows[0]
                && Arc::ptr_eq(&self.roster.rows[row], copy.cold(0))
        })
    }

    /// Takes in the halves of a page from [`Self::copy_row`] that have changed.
    pub(crate) fn replace_row(&mut self, id: EntityId, copy: OpenPage) {
        let Ok(row) = self.roster.search(id) else {
            return;
        };
        if self.hot.rows[row] != copy.hot.get().rows[0] {
            let hot = Arc::make_mut(&mut self.hot);
            hot.rows[row] = copy.hot.get().rows[0];
            hot.hash.forget();
        }
        if !Arc::ptr_eq(&self.roster.rows[row], copy.cold(0)) {
            let roster = Arc::make_mut(&mut self.roster);
            roster.rows[row] = copy.cold(0).clone();
            roster.hash.forget();
        }
    }

    pub(crate) fn open(&self) -> OpenPage {
        OpenPage {
            hot: Held::Shared(self.hot.clone()),
            roster: Held::Shared(self.roster.clone()),
        }
    }
}

impl Leaf for Page {
    fn feed(&self, out: &mut Preimage) {
        self.hashes().iter().for_each(|hash| out.bytes(*hash));
    }
}

/// Copied on the first write, after which writes cost no atomic operation.
pub(crate) enum Held<T> {
    Shared(Arc<T>),
    Own(Box<T>),
}

/// Half of a page, with a hash of its own.
pub(crate) trait Half: Clone + Default {
    fn forget_hash(&mut self);
}

impl Half for Hot {
    fn forget_hash(&mut self) {
        self.hash.forget();
    }
}

impl Half for Roster {
    fn forget_hash(&mut self) {
        self.hash.forget();
    }
}

impl<T: Half> Held<T> {
    #[inline]
    fn get(&self) -> &T {
        match self {
            Self::Shared(shared) => shared,
            Self::Own(own) => own,
        }
    }

    #[inline]
    pub(crate) fn own(&mut self) -> &mut T {
        if let Self::Shared(_) = self {
            self.copy();
        }
        match self {
            Self::Own(own) => own,
            Self::Shared(_) => unreachable!("copied above"),
        }
    }

    #[cold]
    fn copy(&mut self) {
        if let Self::Shared(shared) = self {
            let mut own = match Arc::get_mut(shared) {
                Some(unshared) => std::mem::take(unshared),
                None => T::clone(shared),
            };
            own.forget_hash();
            *self = Self::Own(Box::new(own));
        }
    }

    fn share(self) -> Arc<T> {
        match self {
            Self::Shared(shared) => shared,
            Self::Own(own) => own.into(),
        }
    }
}

pub(crate) struct OpenPage {
    pub(crate) hot: Held<Hot>,
    pub(crate) roster: Held<Roster>,
}

impl OpenPage {
    #[inline]
    pub(crate) fn row_of(&self, id: EntityId) -> Option<usize> {
        self.roster.get().search(id).ok()
    }

    #[inline]
    pub(crate) fn entity(&self, id: EntityId, row: usize) -> EntityRef<'_> {
        EntityRef {
            id,
            body: &self.hot.get().rows[row],
            cold: &self.roster.get().rows[row],
        }
    }

    #[inline]
    pub(crate) fn cold(&self, row: usize) -> &Arc<Cold> {
        &self.roster.get().rows[row]
    }

    /// Adds a row for an id that has none.
    pub(crate) fn insert(&mut self, id: EntityId, cold: Cold) -> usize {
        let roster = self.roster.own();
        let (Ok(row) | Err(row)) = roster.search(id);
        roster.slots.insert(row, id.0 as u8);
        roster.rows.insert(row, Arc::new(cold));
        self.hot.own().rows.insert(row, Body::default());
        row
    }

    pub(crate) fn remove(&mut self, row: usize) -> Arc<Cold> {
        self.hot.own().rows.remove(row);
        let roster = self.roster.own();
        roster.slots.remove(row);
        roster.rows.remove(row)
    }

    /// If digests are being taken, hashes what differs from the page that it was opened from. That
    /// is in the processor's cache now, and will not be later.
    pub(crate) fn hashed_ahead(self, before: &Page) -> Self {
        if let Held::Own(roster) = &self.roster
            && before.roster.hash.is_known()
        {
            let rows = roster.rows.iter().zip(before.roster.rows.iter());
            let changed = rows.filter(|(new, old)| !Arc::ptr_eq(new, old));
            changed.for_each(|(new, _)| _ = new.hash());
        }
        // Shared again, so that the next write forgets the hash.
        let hot = self.hot.share();
        if before.hot.hash.is_known() {
            hot.hash();
        }
        Self {
            hot: Held::Shared(hot),
            roster: self.roster,
        }
    }

    pub(crate) fn is_changed(&self) -> bool {
        matches!(self.hot, Held::Own(_)) || matches!(self.roster, Held::Own(_))
    }

    /// `None` if nobody lives here any more.
    pub(crate) fn close(self) -> Option<Page> {
        (!self.roster.get().rows.is_empty()).then(|| Page {
            hot: self.hot.share(),
            roster: self.roster.share(),
        })
    }
}

/// The entities of one id range, lent out by
/// [`Transaction::for_each_shard`](crate::Transaction::for_each_shard) to be written in parallel.
pub struct Shard {
    pub(crate) number: u64,
    pub(crate) page: OpenPage,
    pub(crate) log: Run,
    pub(crate) cause: Cause,
}

impl Shard {
    /// Which range this is: each id here, divided by [`IDS_PER_SHARD`].
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The rows of its entities, in order of id.
    pub fn rows(&self) -> std::ops::Range<usize> {
        0..self.page.roster.get().rows.len()
    }

    /// Begins to load the list of its entities.
    #[doc(hidden)]
    #[inline]
    pub fn prefetch_rows(&self) {
        prefetch(&self.page.roster.get().rows);
    }

    /// The entity in one of [`Self::rows`], to read.
    #[doc(hidden)]
    #[inline]
    pub fn entity(&self, row: usize) -> EntityRef<'_> {
        let id = self.page.roster.get().id(self.number, row);
        self.page.entity(id, row)
    }

    /// The entity in one of [`Self::rows`].
    #[inline]
    pub fn entity_mut(&mut self, row: usize) -> EntityMut<'_> {
        let id = self.page.roster.get().id(self.number, row);
        EntityMut::new(id, row, &mut self.page, &mut self.log, self.cause)
    }
}
