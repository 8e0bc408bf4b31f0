//! Tests that cross crates, a module for each topic.

mod determinism;
mod java_stats;
mod support;
