//! Logic that several families of goals have in common.

pub(crate) mod blocks;
mod declaring;
mod entity_types;
pub(crate) mod errand;
pub(crate) mod fright;
pub(crate) mod pose;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod wander;

pub(crate) use declaring::declaring;
pub(crate) use entity_types::{EntityTypes, Entry, Scope, family_bits_needed, may_be_of};
