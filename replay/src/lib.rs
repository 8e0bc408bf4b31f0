//! Record, play back, verify, diff and audit any deterministic simulation.
#![warn(missing_docs)]

mod simulation;

pub use simulation::{Input, Plan, Run, Simulation, Step};
