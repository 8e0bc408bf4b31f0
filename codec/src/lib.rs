//! Recordings, NBT, records, structures and worlds as bytes.

pub mod limits;
pub mod nbt;
#[cfg(test)]
mod testing;
