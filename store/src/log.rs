use std::fmt;
use std::sync::{Arc, Weak};

use crate::digest::Preimage;
use crate::key::KeyRef;
use crate::run::Run;
use crate::snapshot::State;
use crate::{
    Block, BlockPos, Dimension, EntityId, Ground, Key, Name, Place, Rotation, Snapshot, StreamKey,
    Subchunk, SubchunkPos, Table, Value, Vec3, name,
};

/// What made a write, such as `input attack` or `goal minecraft:behavior.panic`.
///
/// Making one takes a lock, so make it once, or use [`cause!`](crate::cause!).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cause(pub Name);

impl Cause {
    /// An input, by its verb.
    pub fn input(verb: &str) -> Self {
        Self::of("input", verb)
    }

    /// A rule of the engine.
    pub fn system(name: &str) -> Self {
        Self::of("system", name)
    }

    /// A component.
    pub fn component(name: &str) -> Self {
        Self::of("component", name)
    }

    /// A goal.
    pub fn goal(name: &str) -> Self {
        Self::of("goal", name)
    }

    /// An entity event.
    pub fn event(name: &str) -> Self {
        Self::of("event", name)
    }

    fn of(kind: &str, name: &str) -> Self {
        Self(Name::new(&format!("{kind} {name}")))
    }
}

/// No cause given: the empty text.
impl Default for Cause {
    fn default() -> Self {
        Self(name!(""))
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A [`Cause`] for a constant string, such as `cause!("system gravity")`, interned once.
#[macro_export]
macro_rules! cause {
    ($text:expr) => {
        $crate::Cause($crate::name!($text))
    };
}

/// One write or occurrence. Playback reads only the new side of a write.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line covers its members")]
pub enum Change {
    /// The entity appears, with no fields yet.
    Spawn {
        kind: Name,
        key: StreamKey,
        name: Option<Arc<str>>,
    },
    /// The entity leaves the store.
    Remove { reason: Name },
    /// A write to a `position` that was already there.
    Position { old: Vec3, new: Vec3 },
    /// A write to a `velocity` that was already there.
    Velocity { old: Vec3, new: Vec3 },
    /// A write to a `rotation` that was already there.
    Rotation { old: Rotation, new: Rotation },
    /// Any other write to a field of the entity, or of the world. `None` is absent.
    Field {
        path: Name,
        old: Option<Value>,
        new: Option<Value>,
    },
    /// One cell changes.
    Block {
        dimension: Dimension,
        at: BlockPos,
        old: Block,
        new: Block,
    },
    /// A whole subchunk is laid.
    Subchunk { at: SubchunkPos, new: Subchunk },
    /// The endless ground of a dimension changes.
    Ground {
        dimension: Dimension,
        new: Option<Ground>,
    },
    /// Something happened that changes no state: a sound, a hit, a death.
    Occurrence { name: Name, data: Value },
    /// A write to a value that is kept by position. `None` is absent.
    Placed {
        table: Table,
        place: Place,
        old: Option<Value>,
        new: Option<Value>,
    },
    /// A `Field` whose path is not interned. Only [`TickLog::raw_entries`] and
    /// [`TickLog::visit_raw`] give it. A write may come in either form, so read both through
    /// [`Change::as_write`].
    Keyed {
        path: Key,
        old: Option<Value>,
        new: Option<Value>,
    },
}

impl Change {
    /// The path and the old and new values, for any write to a field.
    pub fn as_field(&self) -> Option<(Name, Option<Value>, Option<Value>)> {
        let (path, old, new) = self.as_write()?;
        Some((path.intern(), old, new))
    }

    /// [`Self::as_field`], without interning the path.
    pub fn as_write(&self) -> Option<(Key, Option<Value>, Option<Value>)> {
        let hot = |path: Name, old: Value, new: Value| Some((path.into(), Some(old), Some(new)));
        match self {
            Self::Position { old, new } => hot(name!("position"), (*old).into(), (*new).into()),
            Self::Velocity { old, new } => hot(name!("velocity"), (*old).into(), (*new).into()),
            Self::Rotation { old, new } => hot(name!("rotation"), (*old).into(), (*new).into()),
            Self::Field { path, old, new } => Some(((*path).into(), old.clone(), new.clone())),
            Self::Keyed { path, old, new } => Some((path.clone(), old.clone(), new.clone())),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn write(path: KeyRef<'_>, old: Option<Value>, new: Option<Value>) -> Self {
        match path {
            KeyRef::Interned(path) => Self::Field { path, old, new },
            KeyRef::Counted(_) => Self::Keyed {
                path: path.to_key(),
                old,
                new,
            },
        }
    }

    pub(crate) fn occurrence(name: Name, data: Value) -> Self {
        data.canonical().map_or_else(
            || Self::refusal(&name),
            |data| Self::Occurrence { name, data },
        )
    }

    pub(crate) fn refusal(path: &str) -> Self {
        Self::Occurrence {
            name: name!("refused"),
            data: Value::map([("path", path.into())]),
        }
    }
}

/// A line of the log.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Whose it is; `None` for the world and its blocks.
    pub entity: Option<EntityId>,
    /// What made it.
    pub cause: Cause,
    /// What it is.
    pub change: Change,
}

impl Entry {
    /// This entry, with a [`Change::Keyed`] made a [`Change::Field`].
    #[inline]
    #[must_use]
    pub fn interned(self) -> Self {
        match self.change {
            Change::Keyed { path, old, new } => Self {
                change: Change::Field {
                    path: path.intern(),
                    old,
                    new,
                },
                ..self
            },
            _ => self,
        }
    }

    fn is_equivalent(&self, other: &Self) -> bool {
        match (&self.change, &other.change) {
            (Change::Keyed { .. }, Change::Field { .. })
            | (Change::Field { .. }, Change::Keyed { .. }) => {
                (self.entity, self.cause, self.change.as_write())
                    == (other.entity, other.cause, other.change.as_write())
            }
            _ => self == other,
        }
    }
}

/// Everything that happened in one tick, in order. Cloning is O(1).
#[derive(Clone, Default)]
pub struct TickLog {
    tick: u64,
    /// Each shard's entries stay where its thread wrote them.
    runs: Arc<[Run]>,
    /// The states that its transaction began from and made. It keeps neither alive.
    pub(crate) ends: [Weak<State>; 2],
}

impl TickLog {
    /// The log of `tick`, from entries made elsewhere: by a file reader, say.
    pub fn new(tick: u64, entries: Vec<Entry>) -> Self {
        let mut run = Run::default();
        entries.into_iter().for_each(|entry| run.push(entry));
        Self::from_runs(tick, vec![run])
    }

    pub(crate) fn from_runs(tick: u64, mut runs: Vec<Run>) -> Self {
        runs.retain(|run| !run.is_empty());
        Self {
            tick,
            runs: runs.into(),
            ends: Default::default(),
        }
    }

    /// Whether applying it to `before` gives `after`. That costs nothing if they are the snapshots
    /// that its transaction began from and made, and otherwise one playback of the tick.
    pub fn leads(&self, before: &Snapshot, after: &Snapshot) -> bool {
        let is_end =
            |end: usize, state: &Snapshot| self.ends[end].as_ptr() == Arc::as_ptr(&state.0);
        (is_end(0, before) && is_end(1, after))
            || before
                .apply(self)
                .is_ok_and(|applied| applied.digest() == after.digest())
    }

    /// The tick that these entries lead to.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The entries, in the order in which they apply. Each is made anew: the log is kept packed.
    ///
    /// This interns every path. A process that meets ever new ones uses [`Self::raw_entries`].
    pub fn entries(&self) -> impl Iterator<Item = Entry> + Clone {
        self.raw_entries().map(Entry::interned)
    }

    /// The entries as they were written, where a field's may be a [`Change::Keyed`].
    pub fn raw_entries(&self) -> impl Iterator<Item = Entry> + Clone {
        self.runs.iter().flat_map(Run::entries)
    }

    /// Lends each of [`Self::entries`] in turn, which costs a fraction of making them.
    #[inline]
    pub fn visit(&self, mut visit: impl FnMut(&Entry)) {
        self.visit_raw(
            #[inline(always)]
            |entry| match entry.change {
                Change::Keyed { .. } => visit(&entry.clone().interned()),
                _ => visit(entry),
            },
        );
    }

    /// Lends each of [`Self::raw_entries`] in turn.
    #[inline]
    pub fn visit_raw(&self, mut visit: impl FnMut(&Entry)) {
        for run in &*self.runs {
            run.visit(&mut visit);
        }
    }

    /// [`Self::visit_raw`], which may leave out positions, velocities and rotations. Those are most of a busy log.
    #[doc(hidden)]
    pub fn visit_but_motions(&self, mut visit: impl FnMut(&Entry)) {
        self.runs
            .iter()
            .for_each(|run| run.visit_others(&mut visit));
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.runs.iter().map(Run::len).sum()
    }

    /// Whether nothing happened.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// A short hash of the occurrences, without their causes; 0 if there are none.
    pub fn occurrence_hash(&self) -> u64 {
        let mut out = Preimage::with_capacity(0);
        for run in &*self.runs {
            run.visit_others(&mut |entry| {
                if let Change::Occurrence { name, data } = &entry.change {
                    out.word(entry.entity.map_or(u64::MAX, |id| id.0));
                    out.name(*name);
                    out.value(data);
                }
            });
        }
        out.short_hash()
    }
}

impl PartialEq for TickLog {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.raw_entries().zip(other.raw_entries());
        (self.tick, self.len()) == (other.tick, other.len())
            && pairs.all(|(a, b)| a.is_equivalent(&b))
    }
}

impl fmt::Debug for TickLog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TickLog(tick {}) ", self.tick)?;
        f.debug_list().entries(self.entries()).finish()
    }
}
