//! Record, play back, verify, diff and audit any deterministic simulation. It knows no game.
//!
//! Implement [`Simulation`] over `retick_store`'s snapshots, describe a run as a [`Plan`], and:
//!
//! | To | Use |
//! |---|---|
//! | Write a recording, or continue one | [`Recorder`] |
//! | Read one, with no game code | [`playback`], [`seek`], [`read_log`] |
//! | Simulate one again | [`verify`] |
//! | Find where two runs part | [`diff`], [`diff_runs`] |
//! | Pin a run in a test | [`assert_golden`] |
//! | Find state that escapes the snapshot | [`audit`] |
//! | Cut a failure down | [`shrink`], [`shrink_plan`] |
//! | Record another program's JSON lines | [`ingest`] |
//!
//! `examples/toy` is a whole game and its use of these.
#![warn(missing_docs)]

mod audit;
mod diff;
mod digest_list;
mod error;
mod golden;
pub mod limits;
mod lines;
mod playback;
mod record;
mod report;
mod shrink;
mod simulation;
mod text;
mod verify;

pub use audit::{Audit, AuditOptions, Check, Failure, RoundTrip, audit, save_and_load};
pub use diff::{DiffOptions, Operand, diff, diff_runs, differing_sources};
pub use digest_list::{DigestList, TickDigest};
pub use error::Error;
pub use golden::{BLESS_VARIABLE, Golden, assert_golden};
pub use lines::{Ingested, LogFilter, LogLine, ingest, read_log};
pub use playback::{digests, find_entity, playback, seek};
pub use record::{End, Recorded, Recorder};
pub use report::{Divergence, Finding, Kind, Label, Moment, Premise, Report, Side, Spread};
pub use shrink::{shrink, shrink_plan};
pub use simulation::{Input, Plan, Run, Simulation, Step};
pub use text::{LineError, counted, printable};
pub use verify::{VerifyOptions, verify};
