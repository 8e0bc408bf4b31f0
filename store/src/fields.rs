//! The fields of one entity.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::digest::Preimage;
use crate::key::KeyRef;
use crate::{Key, Name, Value};

/// Past this many, a scan is slower than a search, and a copy costs more than a tree's path.
const MAX_LISTED: usize = 128;

/// Fields in order of fingerprint. Which of the two parts holds one reaches no result.
#[derive(Clone, Default)]
pub(crate) struct Fields {
    /// A scan by address beats any search here.
    listed: Box<[(Name, Value)]>,
    /// Those whose path is not interned, and those that came when the list was full.
    overflow: Option<Arc<im::OrdMap<Ranked, Value>>>,
}

#[derive(Clone, PartialEq, Eq)]
struct Ranked(Key);

impl Ord for Ranked {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.borrowed().rank().cmp(&other.0.borrowed().rank())
    }
}

impl PartialOrd for Ranked {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Fields {
    #[inline]
    pub(crate) fn get(&self, path: KeyRef<'_>) -> Option<&Value> {
        match self.position(path) {
            Some(index) => Some(&self.listed[index].1),
            None if self.overflow.is_none() => None,
            None => self.overflowing(path),
        }
    }

    #[inline]
    fn position(&self, path: KeyRef<'_>) -> Option<usize> {
        match path {
            KeyRef::Interned(path) => self.listed.iter().position(|(name, _)| *name == path),
            KeyRef::Counted(_) => self.search(path).ok(),
        }
    }

    #[inline]
    pub(crate) fn prefetch(&self) {
        crate::prefetch(&self.listed);
    }

    #[inline]
    pub(crate) fn prefetch_members(&self) {
        for (_, value) in &self.listed {
            if let Value::Map(members) = value {
                members
                    .first()
                    .inspect(|first| crate::prefetch_line(*first));
            }
        }
    }

    fn search(&self, path: KeyRef<'_>) -> Result<usize, usize> {
        self.listed
            .binary_search_by_key(&path.rank(), |(name, _)| KeyRef::Interned(*name).rank())
    }

    #[inline(never)]
    fn overflowing(&self, path: KeyRef<'_>) -> Option<&Value> {
        self.overflow.as_ref()?.get(&Ranked(path.to_key()))
    }

    /// Returns the value that was there.
    pub(crate) fn set(&mut self, path: KeyRef<'_>, value: Option<Value>) -> Option<Value> {
        match (self.position(path), value, path) {
            (Some(index), Some(value), _) => {
                Some(std::mem::replace(&mut self.listed[index].1, value))
            }
            (Some(index), None, _) => {
                let mut fields = std::mem::take(&mut self.listed).into_vec();
                let (_, old) = fields.remove(index);
                self.listed = fields.into();
                Some(old)
            }
            (None, Some(value), KeyRef::Interned(name))
                if self.listed.len() < MAX_LISTED && self.overflowing(path).is_none() =>
            {
                let (Ok(index) | Err(index)) = self.search(path);
                // No spare room is kept: doubling would waste half the memory of a typical entity.
                let mut fields = Vec::with_capacity(self.listed.len() + 1);
                fields.append(&mut std::mem::take(&mut self.listed).into_vec());
                fields.insert(index, (name, value));
                self.listed = fields.into();
                None
            }
            (None, Some(value), _) => Arc::make_mut(self.overflow.get_or_insert_default())
                .insert(Ranked(path.to_key()), value),
            (None, None, _) => {
                let overflow = Arc::make_mut(self.overflow.as_mut()?);
                let old = overflow.remove(&Ranked(path.to_key()));
                self.overflow.take_if(|overflow| overflow.is_empty());
                old
            }
        }
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (KeyRef<'_>, &Value)> {
        let mut listed = &self.listed[..];
        // Boxed, so that the many entities without an overflow move a small iterator.
        let mut overflow = self
            .overflow
            .as_ref()
            .map(|overflow| Box::new(overflow.iter().peekable()));
        std::iter::from_fn(move || {
            if let Some(overflow) = &mut overflow
                && let Some((key, value)) = overflow.next_if(|(key, _)| {
                    let first = listed.first().map(|(name, _)| KeyRef::Interned(*name));
                    first.is_none_or(|first| key.0.borrowed().rank() < first.rank())
                })
            {
                return Some((key.0.borrowed(), value));
            }
            let (name, value) = listed.split_off_first()?;
            Some((KeyRef::Interned(*name), value))
        })
    }

    pub(crate) fn is_identical(&self, other: &Self) -> bool {
        let mut pairs = self.iter().zip(other.iter());
        self.len() == other.len() && pairs.all(|(a, b)| a.0 == b.0 && a.1.is_identical(b.1))
    }

    fn len(&self) -> usize {
        self.listed.len() + self.overflow.as_ref().map_or(0, |overflow| overflow.len())
    }

    #[inline]
    pub(crate) fn feed(&self, out: &mut Preimage) {
        match self.overflow {
            None => out.entries(&self.listed),
            Some(_) => out.keyed_entries(self.len(), self.iter()),
        }
    }
}
