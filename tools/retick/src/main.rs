//! The `retick` program. Each command is a file in `commands`; the logic lives in the libraries.

mod commands;
mod game;
mod limits;
mod output;
mod paths;
mod progress;
mod source;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use output::{Closed, Out};

// What one thread allocates in a tick another frees, at which the system's allocator is slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Records, replays, compares and explains Minecraft Bedrock simulations.
#[derive(Parser)]
#[command(
    name = "retick",
    version = game::BUILD,
    after_help = "Exit status: 0 same or passed; 1 a difference or a failure; 2 wrong usage or unreadable input."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Worker threads [default: one per core]. No result depends on it
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

/// The outcome of a command that ran. One that could not run returns an error, and exits with 2.
#[derive(Clone, Copy)]
enum Status {
    /// Same, or passed.
    Passed = 0,
    /// A difference, a failed expectation or a pack with errors.
    Failed = 1,
}

fn main() -> ExitCode {
    let mut out = Out::new();
    let outcome = run(Cli::parse(), &mut out);
    let flushed = out.flush();
    match outcome.and_then(|status| flushed.map(|()| status)) {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) if error.is::<Closed>() => ExitCode::SUCCESS,
        Err(error) => {
            output::error(&error);
            ExitCode::from(2)
        }
    }
}

fn run(cli: Cli, out: &mut Out) -> anyhow::Result<Status> {
    if let Some(threads) = cli.threads {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build_global()?;
    }
    cli.command.run(out)
}
