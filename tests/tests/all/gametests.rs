//! Mojang's GameTests, on the unedited vanilla pack.

use std::path::Path;

use rayon::prelude::*;
use retick_sim::{Options, Scenario};

use crate::support::{GAMES, shared, vanilla};

const SEEDS: u64 = 10;
const LEAST_PASSES: usize = 8;
/// docs/gametests.md gives the cause of each.
const KNOWN_TO_FAIL: [&str; 0] = [];

fn passes(scenario: &Scenario, seed: u64) -> bool {
    let mut options = Options::default();
    (options.packs, options.seed) = (vec![vanilla()], Some(seed));
    let session = scenario.prepare(&GAMES, options).unwrap();
    let mut judge = session.judge();
    for step in session.plan.run(&*session.game) {
        judge.observe(&step.world, &step.log);
    }
    judge.failures().is_empty()
}

/// Its name, and on how many seeds it passes.
fn score(path: &Path) -> (String, usize) {
    let scenario = Scenario::load(path).unwrap();
    let passed = (0..SEEDS)
        .into_par_iter()
        .filter(|seed| passes(&scenario, *seed));
    (
        path.file_stem().unwrap().to_string_lossy().into_owned(),
        passed.count(),
    )
}

#[test]
#[ignore = "needs ../shared"]
fn all_but_the_known_ones_pass_on_eight_seeds_of_ten() {
    let files = std::fs::read_dir(shared("scenarios/gametests"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut scores: Vec<_> = files
        .filter(|path| path.is_file())
        .map(|path| score(&path))
        .collect();
    assert_eq!(scores.len(), 71);
    scores
        .retain(|(name, passed)| *passed < LEAST_PASSES && !KNOWN_TO_FAIL.contains(&name.as_str()));
    scores.sort();
    assert!(
        scores.is_empty(),
        "too few of {SEEDS} seeds pass: {scores:?}"
    );
}
