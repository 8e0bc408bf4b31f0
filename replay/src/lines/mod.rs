//! The log as JSON lines, in both directions. `docs/ingest.md` describes the lines.

mod bytes;
mod ingest;
mod lookalikes;
mod parse;
mod select;
mod write;

pub use ingest::{Ingested, ingest};
pub use lookalikes::Lookalike;
pub use select::{LogFilter, read_log};
pub use write::LogLine;
pub(crate) use write::{describe, write_entry};
