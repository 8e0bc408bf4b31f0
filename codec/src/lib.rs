//! Recordings, NBT, records, structures and worlds as bytes. It knows no game code.
//!
//! | To | Use |
//! |---|---|
//! | Write, read, follow or repair a recording | [`recording`] |
//! | Save a snapshot and load it again | [`save`] |
//! | Turn one entity into the game's NBT record, and back | [`record`] |
//! | Read the game's worlds and structures | [`world`], [`structure`] |
//! | Read and write NBT, SNBT and their JSON form | [`nbt`] |
//!
//! Bad input gives an error that names its place. [`limits`] bounds what is read.
#![warn(missing_docs)]

pub mod limits;
mod load_error;
pub mod nbt;
mod palette;
#[cfg(test)]
mod real_files;
pub mod record;
pub mod recording;
pub mod save;
pub mod structure;
#[cfg(test)]
mod testing;
pub mod world;

pub use load_error::LoadError;
