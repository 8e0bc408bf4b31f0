//! What ten times as much costs.

use std::hint::black_box;

use anyhow::Result;

use crate::child::cost;
use crate::measure::{best_seconds, row};
use crate::scenes::Scenes;

const MEBIBYTE: f64 = 1024.0 * 1024.0;

pub fn scale(scenes: &Scenes) -> Result<()> {
    let (session, mobs) = scenes.crowd(1.0, None)?;
    let ticks = session.plan.last_tick;
    let crowd = |scale: u32, ticks: u64| cost(scenes, &format!("crowd {scale} {ticks} 2"));
    let (small, large, set_up) = (crowd(1, ticks)?, crowd(10, ticks)?, crowd(10, 0)?);
    row(
        "Ten times the mobs, two threads",
        format_args!("{:.1}× the time", large.seconds / small.seconds),
    );
    row(
        "Memory for each further mob, recording: in the last tick, and at the peak",
        format_args!(
            "{:.0} and {:.0} bytes",
            (large.steady_bytes - small.steady_bytes) / (9.0 * mobs),
            (large.peak_bytes - small.peak_bytes) / (9.0 * mobs)
        ),
    );
    row(
        "Ticks a second for ten times the crowd, recorded",
        format_args!("{:.1}", ticks as f64 / (large.seconds - set_up.seconds)),
    );
    Ok(())
}

pub fn churn(scenes: &Scenes) -> Result<()> {
    let (short, long) = (
        cost(scenes, "churn 1 200 2")?,
        cost(scenes, "churn 1 2000 2")?,
    );
    let peaks = [short.peak_bytes, long.peak_bytes].map(|bytes| bytes / MEBIBYTE);
    row(
        "A million entities spawned and removed, against 100,000",
        format_args!(
            "{:.2}× the time per tick; peak {:.0} against {:.0} MiB",
            long.seconds / short.seconds / 10.0,
            peaks[1],
            peaks[0]
        ),
    );
    Ok(())
}

pub fn pen(scenes: &Scenes) -> Result<()> {
    let pens = [scenes.pen(200)?, scenes.pen(2000)?];
    let run = |index: usize| {
        let session = &pens[index];
        session
            .plan
            .run(&*session.game)
            .for_each(|step| _ = black_box(step.world.digest()));
        Ok(())
    };
    let [few, many] = best_seconds([(1, &|| run(0)), (1, &|| run(1))])?;
    row(
        "2,000 cows in one pen, against 200",
        format_args!("{:.1}× the time", many / few),
    );
    Ok(())
}
