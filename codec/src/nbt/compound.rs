use super::{Tag, Text};

/// Named tags in the order of the file. A key may repeat; look-ups take the last.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Compound(Vec<(Text, Tag)>);

impl Compound {
    /// A compound with no entries.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The entries in order.
    pub fn iter(&self) -> impl Iterator<Item = (&Text, &Tag)> {
        self.0.iter().map(|(key, tag)| (key, tag))
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.0.iter().rposition(|entry| entry.0.0 == key.as_bytes())
    }

    /// The tag under `key`, by a linear search.
    pub fn get(&self, key: &str) -> Option<&Tag> {
        self.position(key).map(|index| &self.0[index].1)
    }

    /// The integer of any width under `key`.
    pub fn int(&self, key: &str) -> Option<i64> {
        self.get(key)?.as_int()
    }

    /// The number of any type under `key`.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.as_number()
    }

    /// The UTF-8 string under `key`.
    pub fn str(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    /// The compound under `key`.
    pub fn compound(&self, key: &str) -> Option<&Compound> {
        self.get(key)?.as_compound()
    }

    /// The items of the list under `key`; none if there is no such list.
    pub fn list(&self, key: &str) -> &[Tag] {
        self.get(key).and_then(Tag::as_list).unwrap_or_default()
    }

    /// The items of the list of compounds under `key`; none if there is no such list.
    pub fn compounds<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a Compound> + use<'a> {
        self.list(key).iter().filter_map(Tag::as_compound)
    }

    /// Appends an entry, even if the key is present.
    pub fn push(&mut self, key: impl Into<Text>, tag: impl Into<Tag>) {
        self.0.push((key.into(), tag.into()));
    }

    /// Replaces the tag under `key` where it stands, or appends it.
    pub fn set(&mut self, key: &str, tag: impl Into<Tag>) {
        match self.position(key) {
            Some(index) => self.0[index].1 = tag.into(),
            None => self.push(key, tag),
        }
    }

    /// [`set`](Self::set), for chaining.
    #[must_use]
    pub fn with(mut self, key: &str, tag: impl Into<Tag>) -> Self {
        self.set(key, tag);
        self
    }

    /// Removes every entry under `key`, and returns the last.
    pub fn remove(&mut self, key: &str) -> Option<Tag> {
        let (_, tag) = self.0.remove(self.position(key)?);
        self.0.retain(|entry| entry.0.0 != key.as_bytes());
        Some(tag)
    }
}

impl FromIterator<(Text, Tag)> for Compound {
    fn from_iter<I: IntoIterator<Item = (Text, Tag)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl IntoIterator for Compound {
    type Item = (Text, Tag);
    type IntoIter = std::vec::IntoIter<(Text, Tag)>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
