use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::output::Out;
use crate::{Cli, Status};

/// Print a completion script for a shell
#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: Args, out: &mut Out) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "retick", &mut script);
    out.block(&String::from_utf8(script)?)?;
    Ok(Status::Passed)
}
