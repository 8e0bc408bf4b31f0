//! `demo`, `record`, `verify`, `diff` and `audit`, on the game.

use serde_json::json;

use crate::{BELL, Scratch};

pub const SCENE: &str = r#"{"seed": 3, "ticks": 60, "ground": {"block": "stone"},
  "entities": [{"name": "a", "type": "test:bell", "at": [0, 1, 0]},
               {"type": "retick:grazer", "at": [0, 1, 0], "count": 6, "spread": 8}],
  "players": [{"name": "p", "at": [4.5, 1, 4.5]}],
  "inputs": [{"tick": 25, "do": "event", "entity": "a", "event": "arm"}],
  "expect": [{"at": 1, "all": [{"entity": "a", "exists": false}]}]}"#;

#[test]
fn every_command_that_the_demo_suggests_works() {
    let scratch = Scratch::new();
    let text = scratch.expect(0, "demo");
    let commands: Vec<&str> = text
        .lines()
        .filter_map(|line| line.trim().strip_prefix("retick ")?.split("  #").next())
        .collect();
    assert!(commands.len() > 3, "{text}");
    for words in commands {
        assert_ne!(
            scratch.expect(words.starts_with("diff").into(), words.trim()),
            ""
        );
    }
}

#[test]
fn a_recording_carries_its_pack_and_depends_on_the_seed_alone() {
    let scratch = Scratch::recorded(SCENE);
    scratch.expect(0, "record scene.json --pack pack -o b.rtk --threads 1");
    scratch.expect(0, "record scene.json --pack pack -o c.rtk --seed 4");
    assert_eq!(
        scratch.json(0, "record scene.json --pack pack -o short.rtk --ticks 9")["tick"],
        9
    );
    std::fs::remove_dir_all(scratch.0.path().join("pack")).unwrap();
    assert_eq!(scratch.json(0, "verify a.rtk")["same"], true);
    assert_eq!(
        scratch.expect(0, "digests a.rtk"),
        scratch.expect(0, "digests b.rtk")
    );
    let text = scratch.expect(1, "diff a.rtk c.rtk --all");
    assert!(
        ["seed", "How it spreads", "position"]
            .iter()
            .all(|part| text.contains(part)),
        "{text}"
    );
    assert_eq!(scratch.json(1, "diff a.rtk short.rtk")["kind"], "prefix");
}

#[test]
fn a_pack_edit_shows_where_it_first_matters() {
    let scratch = Scratch::recorded(SCENE);
    scratch.write(
        "new/entities/bell.json",
        BELL.replace("{\"value\": 0.5}", "{\"value\": 0.75}"),
    );
    scratch.expect(0, "record scene.json --pack new -o b.rtk");
    for words in ["diff a.rtk b.rtk", "verify a.rtk --pack new"] {
        let report = scratch.json(1, words);
        let found = ["name", "field", "a", "b"].map(|key| &report["differences"][0][key]);
        assert_eq!(
            json!([report["tick"], found]),
            json!([25, ["a", "attribute.movement", 0.5, 0.75]])
        );
        let text = scratch.expect(1, words);
        assert!(
            text.contains("component minecraft:movement")
                && text.contains("entities/bell.json, line 16"),
            "{text}"
        );
    }
    scratch.expect(0, "diff a.rtk b.rtk --ignore attribute.*");
}

#[test]
fn a_bad_scenario_is_named_and_replaces_nothing() {
    let scratch = Scratch::recorded(SCENE);
    let before = scratch.read("a.rtk");
    for (text, message) in [
        ("{\n\"tikcs\": 5}", "did you mean `ticks`"),
        ("{\n\"entities\": [{\"type\": \"test:bel\"}]}", "test:bell"),
        ("{\n\"ticks\": }", ""),
    ] {
        scratch.write("bad.json", text);
        let error = scratch.refusal("record bad.json --pack pack -o a.rtk");
        assert!(
            error.contains("bad.json:2:") && error.contains(message),
            "{error}"
        );
    }
    scratch.refusal("record scene.json --pack none -o a.rtk");
    scratch.refusal("record scene.json --pack pack -o scene.json");
    scratch.refusal("record scene.json --pack pack -o pack/entities/bell.json");
    assert_eq!(
        [scratch.read("a.rtk"), scratch.read("scene.json")],
        [before, SCENE.into()]
    );
}

#[test]
fn the_game_passes_its_audit() {
    let audit = Scratch::recorded(SCENE).json(0, "audit scene.json --pack pack --every 7");
    assert_eq!(audit, json!({"passed": true, "ticks": 61, "failures": []}));
}

#[test]
fn the_log_of_a_run_ingested_is_that_run() {
    let scratch = Scratch::recorded(SCENE);
    scratch.write("a.jsonl", scratch.expect(0, "log a.rtk --json"));
    scratch.expect(0, "ingest a.jsonl -o b.rtk");
    assert_eq!(
        scratch.expect(0, "digests b.rtk"),
        scratch.expect(0, "digests a.rtk")
    );
    assert_eq!(
        scratch.json(0, "state b.rtk --tick 30"),
        scratch.json(0, "state a.rtk --tick 30")
    );
    assert!(scratch.refusal("verify b.rtk").contains("ingested"));
}

#[test]
fn a_run_names_the_fault_in_the_file_of_one_of_its_entities() {
    let scratch = Scratch::recorded(SCENE);
    for (value, status, cause) in [(r#""n/a""#, 0, "should be a number"), ("NaN", 2, "`NaN")] {
        scratch.write("pack/entities/bell.json", BELL.replace("0.1", value));
        let ran = scratch.run("record scene.json --pack pack -o a.rtk");
        let is_named = ran.stderr.contains("bell.json:11:") && ran.stderr.contains(cause);
        assert!(ran.status == status && is_named, "{}", ran.stderr);
    }
}

#[test]
fn a_profile_names_what_ran_and_changes_no_digest() {
    let scratch = Scratch::recorded(
        r#"{"ticks": 400, "ground": {"y": 0, "block": "stone"}, "entities": [{"type": "retick:grazer", "at": [0, 1, 0]}]}"#,
    );
    let report = scratch.json(0, "record scene.json --pack pack -o b.rtk --profile");
    let profile = report["profile"].to_string();
    for name in [
        "retick:grazer",
        "minecraft:behavior.random_stroll",
        "physics",
        "position",
    ] {
        assert!(
            profile.contains(&format!("\"{name}\"")),
            "{name} in {profile}"
        );
    }
    scratch.expect(0, "diff a.rtk b.rtk");
}
