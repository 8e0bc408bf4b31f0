#![no_main]

use std::sync::LazyLock;

use retick_sim::{Games, Options, Scenario};

const TICKS: usize = 12;
/// A larger crowd is within the limits, and only slow.
const MOST_SPAWNED: u64 = 200;
static GAMES: LazyLock<Games> = LazyLock::new(Games::default);

fn spawned(scenario: &Scenario) -> u64 {
    let lists = ["entities", "players", "inputs"].map(|key| scenario.json()[key].as_array());
    let entries = lists.into_iter().flatten().flatten();
    entries.filter_map(|entry| entry["count"].as_u64()).sum()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let session = Scenario::parse(text, "fuzz.json").and_then(|scenario| {
        // No made-up path is opened.
        let is_small_and_alone = scenario.files().len() == 1 && spawned(&scenario) <= MOST_SPAWNED;
        is_small_and_alone
            .then(|| scenario.prepare(&GAMES, Options::default()))
            .transpose()
    });
    match session {
        Ok(Some(session)) => retick_fuzz::run_briefly(&session, TICKS),
        Ok(None) => {}
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
