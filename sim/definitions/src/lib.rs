//! The files of a behaviour pack, parsed into plain data.
