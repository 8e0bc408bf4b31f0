//! Behaviour packs, diagnostics, registries, tags and hook tables.
