//! Going back in a run, and loading a pack.

use std::hint::black_box;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use retick_codec::recording::Reader;
use retick_content::Pack;
use retick_replay::{DiffOptions, Operand, diff, seek};
use retick_sim::{Game, registry};
use retick_store::Snapshot;

use crate::measure::{best_seconds, row};
use crate::scenes::{Scenes, record};

const ROLLBACKS: u32 = 1_000_000;
/// How long after a keyframe the tick lies that is sought, or at which two runs part.
const LATE_TICKS: u64 = 200;

pub fn history(scenes: &Scenes) -> Result<()> {
    rollback(scenes)?;
    let runs = [
        parting_runs(scenes, 10_000)?,
        parting_runs(scenes, 100_000)?,
    ];
    let seek_late = |index: usize| {
        let (tick, [path, _]) = &runs[index];
        black_box(seek(&Reader::open(path)?, *tick)?);
        Ok(())
    };
    let compare = |index: usize| {
        let [a, b] = &runs[index].1;
        ensure!(
            !diff(
                &Operand::open(a)?,
                &Operand::open(b)?,
                &DiffOptions::default()
            )?
            .is_same()
        );
        Ok(())
    };
    let times = best_seconds([
        (1, &|| seek_late(0)),
        (1, &|| seek_late(1)),
        (1, &|| compare(0)),
        (1, &|| compare(1)),
    ])?;
    let [seek_short, seek_long, diff_short, diff_long] = times.map(|seconds| seconds * 1e3);
    row(
        "Opening and seeking late in 100,000 ticks, against 10,000",
        format_args!("{seek_long:.1} against {seek_short:.1} ms"),
    );
    row(
        "`diff` of runs that part late in 100,000 ticks, against 10,000",
        format_args!("{diff_long:.1} against {diff_short:.1} ms"),
    );
    Ok(())
}

fn parting_runs(scenes: &Scenes, ticks: u64) -> Result<(u64, [PathBuf; 2])> {
    let paths = ["a", "b"].map(|side| scenes.scratch(&format!("{side}{ticks}.rtk")));
    record(&scenes.pasture(ticks, None)?, &paths[0])?;
    let keyframes = Reader::open(&paths[0])?.keyframes();
    let keyframe = keyframes
        .iter()
        .rfind(|tick| **tick + LATE_TICKS < ticks)
        .context("no keyframe")?;
    record(
        &scenes.pasture(ticks, Some(keyframe + LATE_TICKS))?,
        &paths[1],
    )?;
    Ok((keyframe + LATE_TICKS, paths))
}

fn rollback(scenes: &Scenes) -> Result<()> {
    let kept = |scale: f64| -> Result<Snapshot> {
        let (session, _) = scenes.crowd(scale, Some(0))?;
        Ok(session
            .plan
            .run(&*session.game)
            .next()
            .context("no set-up")?
            .world)
    };
    let worlds = [kept(0.1)?, kept(10.0)?];
    let roll_back = |index: usize| {
        (0..ROLLBACKS).for_each(|_| _ = black_box(worlds[index].next_tick()));
        Ok(())
    };
    let times = best_seconds([(1, &|| roll_back(0)), (1, &|| roll_back(1))])?;
    let [small, large] = times.map(|seconds| seconds * 1e9 / f64::from(ROLLBACKS));
    row(
        "Rollback of 100,000 mobs, against 1,000",
        format_args!("{large:.0} against {small:.0} ns"),
    );
    Ok(())
}

pub fn load(scenes: &Scenes) -> Result<()> {
    let (packs, registry) = (Pack::open(&scenes.pack)?, registry());
    let parse = || {
        for file in packs.iter().flat_map(Pack::files) {
            _ = black_box(jsonc_parser::parse_to_ast(
                file.text(),
                &Default::default(),
                &Default::default(),
            ));
        }
        Ok(())
    };
    let load = || {
        black_box(Game::new(packs.clone(), &registry));
        Ok(())
    };
    let [parsed, loaded] = best_seconds([(1, &parse), (1, &load)])?;
    row(
        "Loading vanilla against the bare JSON parse, from memory",
        format_args!("{:.2}× ({:.0} ms)", loaded / parsed, loaded * 1e3),
    );
    Ok(())
}
