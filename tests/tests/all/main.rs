//! Tests that cross crates, a module for each topic.

mod coverage;
mod determinism;
mod gametests;
mod java_stats;
mod menagerie;
mod pack_forms;
mod real_packs;
mod spawning;
mod simulated_page;
mod support;
