//! Tables keyed by identifier, with a dense id per entry.

use std::collections::BTreeMap;
use std::ops::{Bound, Index};
use std::sync::Arc;

/// Values by key and by dense id. Ids run from 0 in insertion order and belong to one build:
/// store and hash keys, never ids.
#[derive(Clone, Debug)]
pub struct Registry<T> {
    entries: Vec<(Arc<str>, T)>,
    ids: BTreeMap<Arc<str>, u32>,
}

impl<T> Registry<T> {
    /// An empty registry.
    pub fn new() -> Self {
        Self {
            entries: Vec::new(),
            ids: BTreeMap::new(),
        }
    }

    /// Adds an entry and returns its id. A key that is present keeps its id and takes the value.
    pub fn insert(&mut self, key: impl Into<Arc<str>>, value: T) -> u32 {
        let key = key.into();
        let id = *self
            .ids
            .entry(key.clone())
            .or_insert(self.entries.len() as u32);
        match self.entries.get_mut(id as usize) {
            Some(entry) => entry.1 = value,
            None => self.entries.push((key, value)),
        }
        id
    }

    /// Replaces every entry, numbering from 0 again.
    pub fn rebuild(&mut self, entries: impl IntoIterator<Item = (impl Into<Arc<str>>, T)>) {
        *self = entries.into_iter().collect();
    }

    /// The key's id in this build.
    pub fn id(&self, key: &str) -> Option<u32> {
        self.ids.get(key).copied()
    }

    /// The key's value.
    pub fn get(&self, key: &str) -> Option<&T> {
        self.by_id(self.id(key)?)
    }

    /// The id's value, in constant time.
    pub fn by_id(&self, id: u32) -> Option<&T> {
        self.entries.get(id as usize).map(|(_, value)| value)
    }

    /// The id's key.
    pub fn key(&self, id: u32) -> Option<&Arc<str>> {
        self.entries.get(id as usize).map(|(key, _)| key)
    }

    /// The keys in order of id.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &str> {
        self.iter().map(|(key, _)| key)
    }

    /// The values in order of id.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &T> {
        self.iter().map(|(_, value)| value)
    }

    /// The entries in order of id.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &T)> {
        self.entries.iter().map(|(key, value)| (&**key, value))
    }

    /// The keys that start with `prefix`, in alphabetical order.
    pub fn keys_with_prefix(&self, prefix: &str) -> impl Iterator<Item = &str> {
        let from_prefix = self
            .ids
            .range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
        from_prefix
            .map(|(key, _)| &**key)
            .take_while(move |key| key.starts_with(prefix))
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

impl<T> Default for Registry<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Index<u32> for Registry<T> {
    type Output = T;

    fn index(&self, id: u32) -> &T {
        &self.entries[id as usize].1
    }
}

impl<K: Into<Arc<str>>, T> FromIterator<(K, T)> for Registry<T> {
    fn from_iter<I: IntoIterator<Item = (K, T)>>(entries: I) -> Self {
        let mut registry = Self::new();
        for (key, value) in entries {
            registry.insert(key, value);
        }
        registry
    }
}

/// A reference to an entry that outlives any one build. It is unbound while its key is absent.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Holder(Arc<str>);

impl Holder {
    /// A holder for a key, which no build need have yet.
    pub fn new(key: impl Into<Arc<str>>) -> Self {
        Self(key.into())
    }

    /// The key.
    pub fn key(&self) -> &str {
        &self.0
    }

    /// The entry's id in the registry's present build.
    pub fn id<T>(&self, registry: &Registry<T>) -> Option<u32> {
        registry.id(&self.0)
    }

    /// The entry's value in the registry's present build.
    pub fn get<'a, T>(&self, registry: &'a Registry<T>) -> Option<&'a T> {
        registry.get(&self.0)
    }
}
