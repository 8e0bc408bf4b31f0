//! Recordings, NBT, records, structures and worlds as bytes.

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
