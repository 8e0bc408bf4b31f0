use std::path::PathBuf;

use anyhow::Result;
use retick_replay::{DiffOptions, Operand};

use crate::Status;
use crate::output::{Out, warn};

/// Find the first difference between two recordings or digest lists
#[derive(clap::Args)]
pub struct Args {
    /// A recording or a digest list
    a: PathBuf,
    /// Another
    b: PathBuf,
    /// Compare values, and pass over these fields, such as 'goal.*' (repeatable)
    #[arg(long, value_name = "GLOB")]
    ignore: Vec<String>,
    /// Compare values, and let numbers be this far apart
    #[arg(long, value_name = "X", value_parser = parse_tolerance)]
    tolerance: Option<f64>,
    /// Go on to the end, and sum up by type and field how the difference spreads
    #[arg(long)]
    all: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, out: &mut Out) -> Result<Status> {
    let (a, b) = (Operand::open(&args.a)?, Operand::open(&args.b)?);
    for recording in [&a, &b].into_iter().filter_map(Operand::recording) {
        recording.warnings().iter().for_each(warn);
    }
    let mut options = DiffOptions::default();
    (options.ignore, options.tolerance, options.all) = (args.ignore, args.tolerance, args.all);
    let mut report = retick_replay::diff(&a, &b, &options)?;
    report.names = [args.a, args.b].map(|path| path.display().to_string());
    out.report(&report, args.json)
}

fn parse_tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|tolerance| *tolerance >= 0.0)
        .ok_or("expected a number from 0 up, such as 0.001")
}
