//! Record, play back, verify, diff and audit any deterministic simulation.
