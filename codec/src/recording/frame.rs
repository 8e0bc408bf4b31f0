//! What the writer and the reader of frames agree on.

use retick_store::{Cause, Digest, EntityId, Lookup, Name, Value};

/// A tick without its changes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// Its number.
    pub tick: u64,
    /// The inputs applied at its start.
    pub inputs: Vec<Value>,
    /// The digest of the state after it.
    pub digest: Digest,
    /// [`TickLog::occurrence_hash`](retick_store::TickLog::occurrence_hash) of its log.
    pub occurrence_hash: u64,
}

pub(super) mod verb {
    pub const POSITION: u8 = 0;
    pub const VELOCITY: u8 = 1;
    pub const ROTATION: u8 = 2;
    pub const FIELD: u8 = 3;
    pub const SPAWN: u8 = 4;
    pub const REMOVE: u8 = 5;
    pub const OCCURRENCE: u8 = 6;
    pub const BLOCK: u8 = 7;
    pub const SUBCHUNK: u8 = 8;
    pub const GROUND: u8 = 9;
}

/// What many entries have in common. A frame spells each out once, and then gives its number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Operation {
    pub(super) verb: u8,
    pub(super) has_entity: bool,
    pub(super) cause: Cause,
    /// The path, type, reason or occurrence; empty for the other verbs.
    pub(super) name: Name,
}

/// Each entity's last step in this frame, as differences of the floats' bits.
#[derive(Default)]
pub(super) struct Strides(Lookup<EntityId, [u32; 3]>);

impl Strides {
    #[inline]
    pub(super) fn of(&mut self, id: EntityId) -> &mut [u32; 3] {
        self.0.get_or_insert_with(id, Default::default)
    }
}
