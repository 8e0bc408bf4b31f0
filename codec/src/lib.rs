//! Recordings, NBT, records, structures and worlds as bytes.
