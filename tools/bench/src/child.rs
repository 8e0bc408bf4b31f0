//! Jobs in a process of their own, whose peak memory or instruction count is the figure.

use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::measure::seconds;
use crate::scenes::{Scenes, record};

pub struct Cost {
    pub seconds: f64,
    pub peak_bytes: f64,
}

/// Records `crowd SCALE TICKS THREADS` or `churn 1 TICKS THREADS`, and prints what that cost.
pub fn run(scenes: &Scenes, job: &str) -> Result<()> {
    let [scene, scale, ticks, threads] = job.split(' ').collect::<Vec<_>>()[..] else {
        bail!("`{job}` is no job");
    };
    let session = match scene {
        "churn" => scenes.churn(ticks.parse()?)?,
        _ => scenes.crowd(scale.parse()?, Some(ticks.parse()?))?.0,
    };
    let seconds = seconds(threads.parse()?, &|| {
        record(&session, &scenes.scratch("job.rtk")).map(drop)
    })?;
    let status = std::fs::read_to_string("/proc/self/status")
        .context("peak memory is read on Linux only")?;
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    println!("{seconds} {}", peak.context("no VmHWM")?.trim());
    Ok(())
}

fn output(mut command: Command, scenes: &Scenes, job: &str) -> Result<(String, String)> {
    command
        .args(["--job", job, "--pack"])
        .arg(&scenes.pack)
        .arg("--crowd")
        .arg(&scenes.crowd_file);
    let output = command
        .output()
        .with_context(|| format!("cannot run {:?}", command.get_program()))?;
    let stderr = String::from_utf8(output.stderr)?;
    ensure!(output.status.success(), "`{job}` failed: {stderr}");
    Ok((String::from_utf8(output.stdout)?, stderr))
}

pub fn cost(scenes: &Scenes, job: &str) -> Result<Cost> {
    let (stdout, _) = output(Command::new(std::env::current_exe()?), scenes, job)?;
    let (seconds, kibibytes) = stdout
        .trim()
        .split_once(' ')
        .context("the job printed no cost")?;
    Ok(Cost {
        seconds: seconds.parse()?,
        peak_bytes: kibibytes.parse::<f64>()? * 1024.0,
    })
}

/// The instructions of all its threads.
pub fn instructions(scenes: &Scenes, job: &str) -> Result<f64> {
    let mut valgrind = Command::new("valgrind");
    let profile = format!(
        "--callgrind-out-file={}",
        scenes.scratch("callgrind.out").display()
    );
    valgrind
        .args(["--tool=callgrind", &profile])
        .arg(std::env::current_exe()?);
    let (_, stderr) = output(valgrind, scenes, job)?;
    let count = stderr
        .lines()
        .find_map(|line| line.split_once("Collected :"));
    Ok(count
        .context("callgrind printed no count")?
        .1
        .trim()
        .parse()?)
}
