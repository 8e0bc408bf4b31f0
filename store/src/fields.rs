use std::sync::Arc;

use crate::digest::{Memo, Preimage};
use crate::tree::{Leaf, Tree};
use crate::{Name, Value};

/// A short list of fields, in order of fingerprint. A scan by address beats any search here.
#[derive(Clone, Default)]
pub(crate) struct Fields(Box<[(Name, Value)]>);

impl Fields {
    #[inline]
    pub(crate) fn get(&self, path: Name) -> Option<&Value> {
        self.0
            .iter()
            .find(|(name, _)| *name == path)
            .map(|(_, value)| value)
    }

    /// Returns the value that was there.
    pub(crate) fn set(&mut self, path: Name, value: Option<Value>) -> Option<Value> {
        match (self.0.iter().position(|(name, _)| *name == path), value) {
            (Some(index), Some(value)) => Some(std::mem::replace(&mut self.0[index].1, value)),
            (Some(index), None) => Some(self.resize(|fields| fields.remove(index).1)),
            (None, Some(value)) => {
                let index = self.0.partition_point(|(name, _)| {
                    (name.fingerprint(), *name) < (path.fingerprint(), path)
                });
                self.resize(|fields| {
                    fields.reserve_exact(1);
                    fields.insert(index, (path, value));
                });
                None
            }
            (None, None) => None,
        }
    }

    /// No spare room is kept: doubling would waste half the memory of a typical entity.
    fn resize<R>(&mut self, edit: impl FnOnce(&mut Vec<(Name, Value)>) -> R) -> R {
        let mut fields = std::mem::take(&mut self.0).into_vec();
        let result = edit(&mut fields);
        self.0 = fields.into();
        result
    }

    #[inline]
    pub(crate) fn entries(&self) -> &[(Name, Value)] {
        &self.0
    }
}

/// The world's fields whose paths share a fingerprint: in practice, one.
#[derive(Clone, Default)]
pub(crate) struct Bucket {
    pub(crate) fields: Fields,
    hash: Memo,
}

impl Leaf for Arc<Bucket> {
    fn feed(&self, out: &mut Preimage) {
        out.bytes(self.hash.get_or(|| {
            let mut out = Preimage::with_capacity(64);
            out.entries(self.fields.entries());
            out.hash()
        }));
    }
}

impl Tree<Arc<Bucket>> {
    pub(crate) fn field(&self, path: Name) -> Option<&Value> {
        self.get(path.fingerprint())?.fields.get(path)
    }

    pub(crate) fn set_field(&mut self, path: Name, value: Option<Value>) -> Option<Value> {
        let mut bucket = self
            .get(path.fingerprint())
            .map(|bucket| Bucket::clone(bucket))
            .unwrap_or_default();
        let old = bucket.fields.set(path, value);
        self.set(
            path.fingerprint(),
            (!bucket.fields.entries().is_empty()).then(|| Arc::new(bucket)),
        );
        old
    }
}
