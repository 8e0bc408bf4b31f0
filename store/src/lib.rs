//! Persistent snapshots, logged setters, digests and keyed random streams. No I/O, no game rules.
//!
//! A [`Snapshot`] never changes, and cloning one is O(1). A [`Transaction`] is the only way to make
//! the next one, and it logs every write with its [`Cause`].
//!
//! ```
//! use retick_store::{Cause, Name, Snapshot, StreamKey, Vec3};
//!
//! let empty = Snapshot::default();
//! let mut tick = empty.next_tick();
//! tick.set_cause(Cause::input("spawn"));
//! let mut cow = tick.spawn(Name::new("cow"), StreamKey::named("daisy"), Some("daisy"));
//! cow.set_position(Vec3::new(0.5, 1.0, 0.5));
//! cow.set_attribute("health", 10.0);
//! let (world, log) = tick.commit();
//!
//! assert_eq!(empty.len(), 0);
//! assert_eq!(empty.apply(&log)?.digest(), world.digest());
//! # Ok::<(), retick_store::ApplyError>(())
//! ```
//!
//! State cannot be written around a setter. A snapshot hands out no `&mut`:
//!
//! ```compile_fail,E0599
//! # use retick_store::{EntityId, Snapshot, Vec3};
//! fn cheat(world: &mut Snapshot) {
//!     world.entity(EntityId(1)).unwrap().set_position(Vec3::ZERO);
//! }
//! ```
//!
//! and neither does a transaction:
//!
//! ```compile_fail,E0594
//! # use retick_store::{EntityMut, Name, Value};
//! fn cheat(entity: &mut EntityMut<'_>) {
//!     *entity.read().get(Name::new("air")).unwrap() = Value::Int(0);
//! }
//! ```
#![warn(missing_docs)]

mod birth;
mod block;
mod block_entity_paths;
mod blocks;
mod cells;
mod column_notes;
mod decimal;
mod dictionary;
mod difference;
mod digest;
mod entity;
mod entity_mut;
mod fields;
mod geometry;
mod key;
mod log;
mod lookup;
pub mod math;
mod name;
mod page;
mod playback;
mod prefetch;
mod random;
mod rows;
mod run;
mod serde_state;
mod snapshot;
mod stored;
mod subchunk;
mod table;
mod transaction;
mod tree;
mod value;
mod value_serde;
mod world_fields;

pub use block::Block;
pub use blocks::{Blocks, Ground};
pub use dictionary::Dictionary;
pub use difference::Difference;
pub use digest::{Digest, ParseDigestError};
pub use entity::{EntityId, EntityRef};
pub use entity_mut::EntityMut;
pub use geometry::{BlockPos, Dimension, Rotation, Vec3};
pub use key::Key;
pub use log::{Cause, Change, Entry, TickLog};
pub use lookup::Lookup;
pub use name::Name;
pub use page::{IDS_PER_SHARD, Shard};
pub use playback::ApplyError;
pub use prefetch::{prefetch, prefetch_line};
pub use random::{Draws, RandomSource, Scripted, Seeded, Stream, StreamKey};
pub use serde_state::SerdeError;
pub use snapshot::Snapshot;
#[doc(hidden)]
pub use stored::Member;
pub use stored::{Field, Stored, Tick};
pub use subchunk::{Subchunk, SubchunkPos};
pub use table::{Place, Table};
pub use transaction::{SpawnError, Transaction};
pub use value::Value;
pub use value_serde::ExactNumbers;
