use std::fmt;
use std::sync::Arc;

use crate::digest::{Hash, Memo, Preimage};
use crate::fields::Fields;
use crate::key::KeyRef;
use crate::name::{Class, HOT_PATHS};
use crate::{Field, Key, Name, Rotation, Stored, StreamKey, Value, Vec3};

/// An entity's id: issued once, and never again in that world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(pub u64);

impl EntityId {
    /// The largest id, so that every id is a signed 64-bit number too.
    pub const MAX: Self = Self(i64::MAX as u64 - 1);
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

/// The hot row: position, velocity and rotation, as the bytes that are hashed. An absent column is zero.
pub(crate) type Body = [[u8; 4]; 8];
pub(crate) const HOT_COLUMNS: [std::ops::Range<usize>; 3] = [0..3, 3..6, 6..8];

#[inline(always)]
pub(crate) fn column_of<const N: usize>(body: &Body, column: usize) -> [f32; N] {
    std::array::from_fn(|part| f32::from_le_bytes(body[HOT_COLUMNS[column].start + part]))
}

/// What an entity is, and the fields that rarely change. Entities that spawn alike share one.
#[derive(Clone)]
pub(crate) struct Stable {
    pub(crate) kind: Name,
    pub(crate) label: Option<Arc<str>>,
    pub(crate) group_order: Vec<Name>,
    pub(crate) fields: Fields,
}

/// All of an entity but its hot row.
pub(crate) struct Cold {
    pub(crate) key: StreamKey,
    pub(crate) stable: Arc<Stable>,
    pub(crate) running: Fields,
    pub(crate) has_column: [bool; 3],
    pub(crate) stable_hash: Memo,
    pub(crate) hash: Memo,
}

impl Clone for Cold {
    fn clone(&self) -> Self {
        Self {
            stable: self.stable.clone(),
            running: self.running.clone(),
            stable_hash: self.stable_hash.kept(),
            hash: Memo::default(),
            ..*self
        }
    }
}

impl Stable {
    /// Equal for those that are identical, and seldom for others.
    pub(crate) fn outline(&self) -> u64 {
        let mut out = Preimage::with_capacity(512);
        out.name(self.kind);
        self.group_order.iter().for_each(|group| out.name(*group));
        self.fields.feed(&mut out);
        out.quick_hash()
    }

    pub(crate) fn is_identical(&self, other: &Self) -> bool {
        (self.kind, &self.label, &self.group_order)
            == (other.kind, &other.label, &other.group_order)
            && self.fields.is_identical(&other.fields)
    }
}

impl Cold {
    pub(crate) fn new(kind: Name, key: StreamKey, label: Option<Arc<str>>) -> Self {
        let stable = Stable {
            kind,
            label,
            group_order: Vec::new(),
            fields: Fields::default(),
        };
        Self {
            key,
            stable: Arc::new(stable),
            running: Fields::default(),
            has_column: [false; 3],
            stable_hash: Memo::default(),
            hash: Memo::default(),
        }
    }

    fn stable_hash(&self) -> &Hash {
        self.stable_hash.get_or(|| {
            let (mut out, stable) = (Preimage::with_capacity(512), &*self.stable);
            out.name(stable.kind);
            out.word(self.key.0);
            out.count(stable.group_order.len() as u64);
            stable.group_order.iter().for_each(|group| out.name(*group));
            stable.fields.feed(&mut out);
            out.hash()
        })
    }

    #[inline]
    pub(crate) fn hash(&self) -> &Hash {
        self.hash.get_or(|| {
            let mut out = Preimage::with_capacity(320);
            out.bytes(self.stable_hash());
            out.byte(
                self.has_column
                    .iter()
                    .rev()
                    .fold(0, |bits, has| bits << 1 | u8::from(*has)),
            );
            self.running.feed(&mut out);
            out.hash()
        })
    }
}

/// One entity, to read.
#[derive(Clone, Copy)]
pub struct EntityRef<'a> {
    pub(crate) id: EntityId,
    pub(crate) body: &'a Body,
    pub(crate) cold: &'a Arc<Cold>,
}

impl<'a> EntityRef<'a> {
    /// The id.
    #[inline]
    pub fn id(self) -> EntityId {
        self.id
    }

    /// The type, such as `minecraft:cow`.
    #[inline]
    pub fn kind(self) -> Name {
        self.cold.stable.kind
    }

    /// The key of this entity's random streams.
    #[inline]
    pub fn key(self) -> StreamKey {
        self.cold.key
    }

    /// Begins to load what leads to its fields.
    #[doc(hidden)]
    #[inline]
    pub fn prefetch(self) {
        crate::prefetch_line(&self.cold.running);
    }

    /// Begins to load its fields, some time after [`Self::prefetch`].
    #[doc(hidden)]
    #[inline]
    pub fn prefetch_fields(self) {
        self.cold.running.prefetch();
    }

    /// Begins to load the members of those fields, some time after [`Self::prefetch_fields`].
    #[doc(hidden)]
    #[inline]
    pub fn prefetch_members(self) {
        self.cold.running.prefetch_members();
    }

    /// The name that a scenario gave it. Not part of the digest.
    pub fn name(self) -> Option<&'a str> {
        self.cold.stable.label.as_deref()
    }

    /// The `position` field: the feet. Zero while absent.
    #[inline]
    pub fn position(self) -> Vec3 {
        column_of(self.body, 0).into()
    }

    /// The `velocity` field, in blocks a tick. Zero while absent.
    #[inline]
    pub fn velocity(self) -> Vec3 {
        column_of(self.body, 1).into()
    }

    /// The `rotation` field. Zero while absent.
    #[inline]
    pub fn rotation(self) -> Rotation {
        let [yaw, pitch] = column_of(self.body, 2);
        Rotation::new(yaw, pitch)
    }

    /// Borrows a field's value. It does not see the three hot columns; [`Self::field`] does.
    #[inline]
    pub fn get(self, path: Name) -> Option<&'a Value> {
        self.find(KeyRef::Interned(path))
    }

    /// [`Self::get`], for a path that need not be interned.
    #[inline]
    pub fn value(self, path: &Key) -> Option<&'a Value> {
        self.find(path.borrowed())
    }

    #[inline]
    pub(crate) fn find(self, path: KeyRef<'_>) -> Option<&'a Value> {
        match path.class() {
            Class::Stable | Class::Group => self.cold.stable.fields.get(path),
            Class::Hot(_) | Class::Running => self.cold.running.get(path),
        }
    }

    /// The value under any path.
    pub fn field(self, path: Name) -> Option<Value> {
        self.field_by_key(&path.into())
    }

    /// [`Self::field`], for a path that need not be interned.
    pub fn field_by_key(self, path: &Key) -> Option<Value> {
        match path.borrowed().class() {
            Class::Hot(column) if self.cold.has_column[column] => Some(Value::list(
                self.body[HOT_COLUMNS[column].clone()]
                    .iter()
                    .copied()
                    .map(f32::from_le_bytes),
            )),
            _ => self.value(path).cloned(),
        }
    }

    /// A typed field, if it is present and has that shape.
    #[inline]
    pub fn state<T: Stored>(self, field: &Field<T>) -> Option<T> {
        self.get(field.path()).and_then(T::from_value)
    }

    /// The current value of `attribute.NAME`.
    pub fn attribute(self, name: &str) -> Option<f32> {
        self.value(&Key::new(&format!("attribute.{name}")))?
            .as_f32()
    }

    /// The paths of the active groups (`group.NAME`), oldest first.
    #[inline]
    pub fn groups(self) -> &'a [Name] {
        &self.cold.stable.group_order
    }

    #[inline]
    fn cold_refs(self) -> impl Iterator<Item = (KeyRef<'a>, &'a Value)> {
        self.cold
            .running
            .iter()
            .chain(self.cold.stable.fields.iter())
    }

    /// Borrows every field but the hot columns, in a fixed but meaningless order.
    #[inline]
    pub fn entries(self) -> impl Iterator<Item = (Key, &'a Value)> {
        self.cold_refs().map(|(path, value)| (path.to_key(), value))
    }

    /// Those of [`Self::entries`] that are no attribute, property, slot, record or group.
    #[doc(hidden)]
    #[inline]
    pub fn running_entries(self) -> impl Iterator<Item = (Key, &'a Value)> {
        let running = self.cold.running.iter();
        running.map(|(path, value)| (path.to_key(), value))
    }

    /// Those of [`Self::entries`] whose path begins with `prefix`, each with the rest of its path.
    #[inline]
    pub fn under(self, prefix: &str) -> impl Iterator<Item = (&'a str, &'a Value)> {
        self.cold_refs()
            .filter_map(move |(path, value)| Some((path.as_str().strip_prefix(prefix)?, value)))
    }

    /// [`Self::entries`], with every path interned.
    #[inline]
    pub fn cold_fields(self) -> impl Iterator<Item = (Name, &'a Value)> {
        self.cold_refs().map(|(path, value)| (path.intern(), value))
    }

    /// Every field: the hot columns, the rest by path, then the groups oldest first. Writing them
    /// in this order to a new entity rebuilds this one.
    pub fn keyed_fields(self) -> Vec<(Key, Value)> {
        let hot = [
            crate::name!(HOT_PATHS[0]),
            crate::name!(HOT_PATHS[1]),
            crate::name!(HOT_PATHS[2]),
        ];
        let mut plain: Vec<(Key, Value)> = self
            .cold_refs()
            .filter(|(path, _)| matches!(path.class(), Class::Stable | Class::Running))
            .map(|(path, value)| (path.to_key(), value.clone()))
            .collect();
        plain.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let read = |path: &Name| Some((Key::from(*path), self.field(*path)?));
        let groups = self.groups().iter().filter_map(read);
        hot.iter()
            .filter_map(read)
            .chain(plain)
            .chain(groups)
            .collect()
    }

    /// [`Self::keyed_fields`], with every path interned.
    pub fn fields(self) -> Vec<(Name, Value)> {
        let fields = self.keyed_fields().into_iter();
        fields.map(|(path, value)| (path.intern(), value)).collect()
    }
}

impl fmt::Debug for EntityRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {} {}",
            self.kind(),
            self.id,
            Value::keyed_map(self.keyed_fields())
        )
    }
}
