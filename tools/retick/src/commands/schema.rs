use anyhow::Result;
use retick_sim::Scenario;

use crate::Status;
use crate::output::Out;

/// Print the JSON Schema of scenario files, for editors
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, out: &mut Out) -> Result<Status> {
    out.block(&format!("{:#}\n", Scenario::json_schema()))?;
    Ok(Status::Passed)
}
