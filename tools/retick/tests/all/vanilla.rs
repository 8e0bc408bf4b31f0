//! On Mojang's pack.

use std::path::Path;

use serde_json::json;

use crate::Scratch;

#[test]
#[ignore = "needs ../shared"]
fn an_edit_to_the_cow_is_found_where_the_first_cow_spawns() {
    let vanilla =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/vanilla/1.26.40");
    let scratch = Scratch::new();
    for entry in walkdir::WalkDir::new(&vanilla)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.path().is_file())
    {
        let name = entry.path().strip_prefix(&vanilla).unwrap().display();
        scratch.write(
            &format!("copy/{name}"),
            std::fs::read(entry.path()).unwrap(),
        );
    }
    scratch.write(
        "scene.json",
        r#"{"ticks": 60, "ground": {"block": "grass_block"},
            "entities": [{"type": "sheep", "at": [0, 1, 0], "count": 5, "spread": 9}],
            "inputs": [{"tick": 30, "do": "spawn", "type": "cow", "name": "daisy", "at": [2, 1, 2]}]}"#,
    );
    scratch.expect(0, "record scene.json --pack copy -o a.rtk");
    let record_with_more_health = |mob: &str| {
        let path = format!("copy/entities/{mob}.json");
        let text = String::from_utf8(scratch.read(&path)).unwrap();
        let (head, tail) = text.split_once("\"minecraft:health\"").unwrap();
        scratch.write(
            &path,
            format!("{head}\"minecraft:health\"{}", tail.replacen("10", "11", 2)),
        );
        scratch.expect(0, "record scene.json --pack copy -o b.rtk");
    };
    record_with_more_health("pig");
    assert!(
        scratch
            .expect(0, "diff a.rtk b.rtk")
            .contains("entities/pig.json")
    );
    record_with_more_health("cow");
    let report = scratch.json(1, "diff a.rtk b.rtk");
    let found = ["name", "field", "a", "b"].map(|key| &report["differences"][0][key]);
    assert_eq!(
        json!([report["tick"], found]),
        json!([30, ["daisy", "attribute.health", 10, 11]])
    );
}
