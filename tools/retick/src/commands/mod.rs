//! The commands. A new one is a file with `Args` and `run`, a `mod` line and a line in the list.

mod completions;
mod diff;
mod digests;
mod ingest;
mod log;
#[cfg(feature = "parquet")]
mod log_parquet;
mod repair;
mod state;

use crate::Status;
use crate::output::Out;

macro_rules! commands {
    ($($variant:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($variant($module::Args),)*
        }

        impl Command {
            pub fn run(self, out: &mut Out) -> anyhow::Result<Status> {
                match self {
                    $(Self::$variant(args) => $module::run(args, out),)*
                }
            }
        }
    };
}

// In the order of `--help`.
commands! {
    Digests => digests,
    State => state,
    Log => log,
    Diff => diff,
    Ingest => ingest,
    Repair => repair,
    Completions => completions,
}
