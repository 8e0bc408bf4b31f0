//! Tests that cross crates, a module for each topic.

mod determinism;
mod support;
