//! Tests that cross crates, a module for each topic.

mod coverage;
mod determinism;
mod drops;
mod gametests;
mod java_stats;
mod menagerie;
mod pack_forms;
mod real_packs;
mod records;
mod scenes;
mod simulated_page;
mod spawning;
mod support;
