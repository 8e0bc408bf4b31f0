//! Persistent snapshots, logged setters, digests and keyed random streams.
