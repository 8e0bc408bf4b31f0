use std::hint::black_box;

use anyhow::{Result, ensure};
use retick_codec::recording::Reader;
use retick_replay::{VerifyOptions, playback, verify};

use crate::child;
use crate::measure::{best_seconds, row};
use crate::scenes::{Scenes, record};

pub fn speed_and_size(scenes: &Scenes) -> Result<()> {
    let (session, mobs) = scenes.crowd(1.0, None)?;
    let (mob_ticks, path) = (
        mobs * session.plan.last_tick as f64,
        scenes.scratch("crowd.rtk"),
    );
    let summary = record(&session, &path)?;
    let recording = Reader::open(&path)?;

    let simulate = || {
        session
            .plan
            .run(&*session.game)
            .for_each(|step| _ = black_box(step.world.digest()));
        Ok(())
    };
    let record_again = || record(&session, &scenes.scratch("again.rtk")).map(drop);
    let check = || {
        ensure!(verify(&*session.game, &recording, VerifyOptions::default(), || ())?.is_same());
        Ok(())
    };
    let play = || {
        playback(&recording, 0)?.try_for_each(|step| black_box(step).map(drop).map_err(Into::into))
    };
    let [unlogged, record_1, record_2, verify_1, verify_2, played] = best_seconds([
        (1, &simulate),
        (1, &record_again),
        (2, &record_again),
        (1, &check),
        (2, &check),
        (1, &play),
    ])?;

    let millions = |seconds: f64| mob_ticks / seconds / 1e6;
    row(
        "Mob-ticks a second, recorded, on one and two threads",
        format_args!(
            "{:.2} and {:.2} million",
            millions(record_1),
            millions(record_2)
        ),
    );
    row(
        "Recording against the same ticks and digests with the log thrown away",
        format_args!("{:.2}×", record_1 / unlogged),
    );
    row(
        "Two threads against one, `record` and `verify`",
        format_args!(
            "{:.2}× and {:.2}×",
            record_1 / record_2,
            verify_1 / verify_2
        ),
    );
    row(
        "Playback against `verify`, one thread",
        format_args!("{:.1}× faster", verify_1 / played),
    );
    row(
        "Bytes per position change",
        format_args!(
            "{:.2}",
            summary.position_bytes as f64 / summary.position_changes as f64
        ),
    );
    row(
        "Bytes per mob-tick, set-up and keyframes included",
        format_args!("{:.2}", summary.bytes as f64 / mob_ticks),
    );

    let idle_bytes =
        |ticks: u64| anyhow::Ok(record(&scenes.idle(ticks)?, &scenes.scratch("idle.rtk"))?.bytes);
    let per_tick = (idle_bytes(11_000)? - idle_bytes(1_000)?) as f64 / 10_000.0;
    row(
        "Bytes per tick of an idle world of 1,000 cows",
        format_args!("{per_tick:.1}"),
    );
    Ok(())
}

pub fn instructions(scenes: &Scenes) -> Result<()> {
    let (session, mobs) = scenes.crowd(1.0, None)?;
    let ticks = session.plan.last_tick;
    let count = |ticks: u64| child::instructions(scenes, &format!("crowd 1 {ticks} 1"));
    let per_mob_tick = (count(ticks)? - count(0)?) / (mobs * ticks as f64);
    row(
        "Instructions per mob-tick, recording included",
        format_args!("{per_mob_tick:.0}"),
    );
    Ok(())
}
