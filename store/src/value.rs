use std::fmt;
use std::mem::discriminant;
use std::sync::Arc;

use crate::{EntityId, Name, Stored};

/// A self-describing value: what is stored, logged and hashed under a field path.
///
/// Every number has one canonical form, so values that print alike are equal: a whole number is an
/// `Int`, any other is a `Float` if an `f32` holds it, else a `Double`. The conversions and the
/// setters both produce that form. `Tick` and `Entity` equal and hash as the `Int` of the same
/// number; they only tell a record what to rebase when it enters another world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A fraction, as bodies and attributes hold them.
    Float(f32),
    /// A fraction that needs 64 bits, as another program's log may hold them.
    Double(f64),
    /// An absolute tick.
    Tick(u64),
    /// A reference to an entity.
    Entity(EntityId),
    /// Text.
    Text(Arc<str>),
    /// Bytes that we carry and do not read.
    Bytes(Arc<[u8]>),
    /// Values in order.
    List(Arc<[Value]>),
    /// Values by name, sorted by name. Build one with [`Value::map`].
    Map(Arc<[(Name, Value)]>),
}

/// Below this magnitude a whole `f64` is exactly an `i64`.
const EXACT_INTEGER_LIMIT: f64 = 9_007_199_254_740_992.0;

impl Value {
    /// A map from entries in any order; the last of a repeated key wins.
    pub fn map<K: Into<Name>>(entries: impl IntoIterator<Item = (K, Value)>) -> Self {
        let mut entries: Vec<(Name, Self)> = entries
            .into_iter()
            .map(|(key, value)| (key.into(), value))
            .collect();
        entries.reverse();
        entries.sort_by_key(|(key, _)| *key);
        entries.dedup_by_key(|(key, _)| *key);
        Self::Map(entries.into())
    }

    /// The map with no entry.
    pub fn empty_map() -> Self {
        Self::Map(Arc::default())
    }

    /// A list.
    pub fn list<V: Into<Value>>(items: impl IntoIterator<Item = V>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// The value as a `T`, if it has that shape.
    #[inline]
    pub fn to<T: Stored>(&self) -> Option<T> {
        T::from_value(self)
    }

    /// The truth value.
    #[inline]
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self {
            Some(*value)
        } else {
            None
        }
    }

    /// The number, if it is whole.
    #[inline]
    pub fn as_i64(&self) -> Option<i64> {
        match self {
            Self::Int(value) => Some(*value),
            Self::Tick(value) | Self::Entity(EntityId(value)) => Some(*value as i64),
            _ => None,
        }
    }

    /// Any number, rounded to 32 bits.
    #[inline]
    pub fn as_f32(&self) -> Option<f32> {
        match self {
            Self::Float(value) => Some(*value),
            Self::Double(value) => Some(*value as f32),
            other => other.as_i64().map(|value| value as f32),
        }
    }

    /// Any number.
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Float(value) => Some(f64::from(*value)),
            Self::Double(value) => Some(*value),
            other => other.as_i64().map(|value| value as f64),
        }
    }

    /// The text.
    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self {
            Some(text)
        } else {
            None
        }
    }

    /// The items of a list; none for any other value.
    #[inline]
    pub fn items(&self) -> &[Value] {
        if let Self::List(items) = self {
            items
        } else {
            &[]
        }
    }

    /// The entries of a map; none for any other value.
    #[inline]
    pub fn entries(&self) -> &[(Name, Value)] {
        if let Self::Map(entries) = self {
            entries
        } else {
            &[]
        }
    }

    /// A map's value under `key`.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.entries()
            .iter()
            .find(|(name, _)| *name == key)
            .map(|(_, value)| value)
    }

    /// Equal, and of the same kinds throughout: `==` takes a `Tick` or an `Entity` for an `Int`.
    pub fn is_identical(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(a), Self::List(b)) => {
                a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.is_identical(b))
            }
            (Self::Map(a), Self::Map(b)) => are_identical(a, b),
            (a, b) => discriminant(a) == discriminant(b) && a == b,
        }
    }

    /// The canonical form, or `None` if NaN or an infinity is anywhere in it.
    pub(crate) fn canonical(self) -> Option<Self> {
        if self.is_canonical() {
            return Some(self);
        }
        match self {
            Self::Float(value) => value.is_finite().then(|| value.into()),
            Self::Double(value) => value.is_finite().then(|| value.into()),
            Self::List(items) => items
                .iter()
                .cloned()
                .map(Self::canonical)
                .collect::<Option<_>>()
                .map(Self::List),
            Self::Map(entries) => {
                let entries = entries
                    .iter()
                    .map(|(key, value)| Some((*key, value.clone().canonical()?)));
                entries.collect::<Option<Vec<_>>>().map(Self::map)
            }
            other => Some(other),
        }
    }

    fn is_canonical(&self) -> bool {
        match self {
            Self::Float(value) => value.is_finite() && whole(f64::from(*value)).is_none(),
            Self::Double(value) => {
                value.is_finite() && matches!(Self::from(*value), Self::Double(_))
            }
            Self::List(items) => items.iter().all(Self::is_canonical),
            Self::Map(entries) => {
                entries.is_sorted_by(|a, b| a.0 < b.0)
                    && entries.iter().all(|(_, value)| value.is_canonical())
            }
            _ => true,
        }
    }
}

pub(crate) fn are_identical(a: &[(Name, Value)], b: &[(Name, Value)]) -> bool {
    let mut pairs = a.iter().zip(b);
    a.len() == b.len() && pairs.all(|(a, b)| a.0 == b.0 && a.1.is_identical(&b.1))
}

#[inline]
fn whole(value: f64) -> Option<i64> {
    (value.abs() < EXACT_INTEGER_LIMIT && value as i64 as f64 == value).then_some(value as i64)
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a == b,
            (Self::Double(a), Self::Double(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Bytes(a), Self::Bytes(b)) => a == b,
            (Self::List(a), Self::List(b)) => Arc::ptr_eq(a, b) || a == b,
            (Self::Map(a), Self::Map(b)) => Arc::ptr_eq(a, b) || a == b,
            (a, b) => a.as_i64().is_some() && a.as_i64() == b.as_i64(),
        }
    }
}

impl From<f32> for Value {
    #[inline]
    fn from(value: f32) -> Self {
        whole(f64::from(value)).map_or(Self::Float(value), Self::Int)
    }
}

/// A number typed as `0.1` becomes the `f32` that prints as `0.1`.
impl From<f64> for Value {
    fn from(value: f64) -> Self {
        if let Some(integer) = whole(value) {
            return Self::Int(integer);
        }
        let narrow = value as f32;
        if f64::from(narrow) == value || narrow.to_string().parse() == Ok(value) {
            narrow.into()
        } else {
            Self::Double(value)
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

macro_rules! value_from_stored {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Value {
            #[inline]
            fn from(value: $kind) -> Self {
                value.to_value()
            }
        }
    )*};
}

value_from_stored!(
    bool,
    u8,
    i32,
    u32,
    i64,
    String,
    Name,
    EntityId,
    crate::Tick,
    crate::Vec3,
    crate::Rotation,
    crate::BlockPos,
    crate::Dimension
);

/// Prints as JSON.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
