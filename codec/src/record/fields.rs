use std::collections::BTreeMap;

use retick_store::{Name, Stored, Value};

/// An entity's fields, outside a store.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Fields {
    values: BTreeMap<&'static str, Value>,
    /// The paths of the groups, oldest first.
    pub groups: Vec<&'static str>,
}

impl Fields {
    pub fn get(&self, path: &str) -> Option<&Value> {
        self.values.get(path)
    }

    pub fn typed<T: Stored>(&self, path: &str) -> Option<T> {
        self.get(path)?.to()
    }

    pub fn is_set(&self, path: &str) -> bool {
        self.typed(path) == Some(true)
    }

    /// The fields whose path starts with `prefix`, each with the rest of its path.
    pub fn under<'a>(
        &'a self,
        prefix: &'static str,
    ) -> impl Iterator<Item = (&'static str, &'a Value)> {
        self.values
            .range(prefix..)
            .map_while(move |(path, value)| Some((path.strip_prefix(prefix)?, value)))
    }

    /// Every field, with the groups last and in their order.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        let plain = self
            .values
            .keys()
            .filter(|path| !path.starts_with("group."));
        plain
            .chain(&self.groups)
            .map(|path| (*path, &self.values[path]))
    }

    pub fn set(&mut self, path: &str, value: impl Into<Value>) {
        let path = Name::new(path).as_str();
        if self.values.insert(path, value.into()).is_none() && path.starts_with("group.") {
            self.groups.push(path);
        }
    }

    pub fn remove(&mut self, path: &str) -> Option<Value> {
        self.groups.retain(|group| *group != path);
        self.values.remove(path)
    }

    /// Sets a field, or removes it for `None`.
    pub fn put(&mut self, path: &str, value: Option<impl Into<Value>>) {
        match value {
            Some(value) => self.set(path, value),
            None => _ = self.remove(path),
        }
    }
}
