//! Logic that several families of goals have in common.

mod entity_types;

pub(crate) use entity_types::{EntityTypes, Entry, Scope};
