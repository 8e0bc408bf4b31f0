use std::fmt;
use std::sync::{LazyLock, OnceLock, PoisonError, RwLock};

use crate::digest::{Hash, Preimage};
use crate::{Lookup, Name, Stored, Value};

/// A block with its states, interned: copying and comparing cost one word.
///
/// The store gives a name no meaning, except that an unwritten cell is [`Block::air`].
#[derive(Clone, Copy)]
pub struct Block(&'static Interned);

struct Interned {
    name: Name,
    states: Value,
    hash: Hash,
    index: usize,
}

static BLOCKS: LazyLock<RwLock<Lookup<Hash, Block>>> = LazyLock::new(RwLock::default);

impl Block {
    /// Interns a block. The order of `states` does not matter.
    pub fn new<K: Into<Name>>(name: &str, states: impl IntoIterator<Item = (K, Value)>) -> Self {
        let states = states
            .into_iter()
            .filter_map(|(key, value)| Some((key, value.canonical()?)));
        Self::intern(Name::new(name), Value::map(states))
    }

    /// A block with no states.
    pub fn named(name: &str) -> Self {
        Self::intern(Name::new(name), Value::empty_map())
    }

    fn intern(name: Name, states: Value) -> Self {
        let mut out = Preimage::with_capacity(64);
        out.name(name);
        out.entries(states.entries());
        let hash = out.hash();
        if let Some(known) = BLOCKS
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .get(&hash)
        {
            return *known;
        }
        let mut blocks = BLOCKS.write().unwrap_or_else(PoisonError::into_inner);
        let index = blocks.len();
        *blocks.get_or_insert_with(hash, || {
            Self(Box::leak(Box::new(Interned {
                name,
                states,
                hash,
                index,
            })))
        })
    }

    /// `minecraft:air`.
    #[inline]
    pub fn air() -> Self {
        static AIR: OnceLock<Block> = OnceLock::new();
        *AIR.get_or_init(|| Self::named("minecraft:air"))
    }

    /// The name, such as `minecraft:oak_slab`.
    #[inline]
    pub fn name(self) -> Name {
        self.0.name
    }

    /// The states, sorted by name.
    pub fn states(self) -> &'static [(Name, Value)] {
        self.0.states.entries()
    }

    /// One state.
    pub fn state(self, key: &str) -> Option<&'static Value> {
        self.0.states.get(key)
    }

    /// This block with one state set.
    #[must_use]
    pub fn with_state(self, key: &str, value: impl Into<Value>) -> Self {
        Self::new(
            &self.name(),
            self.states()
                .iter()
                .cloned()
                .chain([(Name::new(key), value.into())]),
        )
    }

    /// A small number for indexing tables. It differs between processes: never store or order by it.
    #[inline]
    pub fn index(self) -> usize {
        self.0.index
    }

    pub(crate) fn digest(self) -> &'static Hash {
        &self.0.hash
    }
}

impl PartialEq for Block {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Block {}

impl std::hash::Hash for Block {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_usize(self.index());
    }
}

/// The name alone, or `{"block": NAME, "states": {...}}` when there are states.
impl Stored for Block {
    fn from_value(value: &Value) -> Option<Self> {
        let states = value.get("states").map_or(&[][..], Value::entries);
        Some(Self::new(
            value.get("block").unwrap_or(value).as_str()?,
            states.iter().cloned(),
        ))
    }

    fn to_value(&self) -> Value {
        if self.states().is_empty() {
            return self.name().into();
        }
        Value::map([
            ("block", self.name().into()),
            ("states", self.0.states.clone()),
        ])
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.states().is_empty() {
            f.pad(&self.name())
        } else {
            write!(f, "{}{}", self.name(), self.0.states)
        }
    }
}

impl fmt::Debug for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
