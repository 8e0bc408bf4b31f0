#![no_main]

use std::sync::LazyLock;

use retick_content::Pack;
use retick_sim::{Games, Options, Scenario, Start};

const TICKS: usize = 12;
static GAMES: LazyLock<Games> = LazyLock::new(Games::default);
static MEADOW: LazyLock<Start> = LazyLock::new(|| {
    let text = r#"{"ground": {"y": 0, "block": "stone"}}"#;
    let scenario = Scenario::parse(text, "ground.json").unwrap();
    Start::restored(
        &scenario
            .prepare(&GAMES, Options::default())
            .unwrap()
            .plan
            .base,
    )
});

/// Two of the file's entity, and a player who uses and then hits one.
fn scene(identifier: &str) -> String {
    format!(
        r#"{{"inputs": [
            {{"tick": 0, "do": "spawn", "name": "a", "type": "{identifier}", "at": [0.5, 1, 0.5]}},
            {{"tick": 0, "do": "spawn", "type": "{identifier}", "at": [1.5, 2, 0.5]}},
            {{"tick": 0, "do": "spawn", "name": "p", "type": "player", "at": [0.5, 1, 2.5]}},
            {{"tick": 2, "do": "interact", "entity": "p", "target": "a"}},
            {{"tick": 4, "do": "attack", "entity": "p", "target": "a"}},
            {{"tick": 9, "do": "kill", "entity": "a"}}
        ]}}"#
    )
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut start = MEADOW.clone();
    start.packs = vec![Pack::from_files("fuzz", [("entities/fuzz.json", text)])];
    let mut options = Options::default();
    options.start = Some(start);
    // A wrong guess at the identifier costs only the run: the file is loaded either way.
    let identifier = text
        .split_once("\"identifier\"")
        .and_then(|(_, rest)| rest.split('"').nth(1));
    let scenario = Scenario::parse(&scene(identifier.unwrap_or("player")), "fuzz.json");
    if let Ok(session) = scenario.and_then(|scenario| scenario.prepare(&GAMES, options)) {
        retick_fuzz::run_briefly(&session, TICKS);
    }
});
