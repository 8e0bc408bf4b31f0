//! `shrink`

use serde_json::{Value, json};

use crate::{BELL, Scratch};

fn written(scratch: &Scratch, name: &str) -> Value {
    serde_json::from_slice(&scratch.read(name)).unwrap()
}

#[test]
fn two_of_200_entities_and_one_of_100_inputs() {
    let idle = |tick: u64| json!({"tick": tick, "do": "set", "entity": format!("bell#{tick}"), "field": "color", "value": 1});
    let blow = json!({"tick": 60, "do": "damage", "entity": "bell#17", "amount": 2, "source": 163});
    let scene = json!({
        "ticks": 120, "packs": ["../pack"],
        "entities": [
            {"name": "bell", "type": "test:bell", "count": 120, "spread": 50},
            {"type": "test:bell", "count": 80, "spread": 50}
        ],
        "inputs": (1..100).map(idle).chain([blow]).collect::<Vec<_>>(),
        "expect": [
            {"at": 100, "all": [{"type": "test:bell", "count": 200}]},
            {"through": 120, "all": [{"entity": "bell#3", "exists": true}, {"entity": "bell#17", "field": "velocity", "is": [0, 0, 0]}]}
        ]
    });
    let scratch = Scratch::new();
    scratch.write("pack/entities/bell.json", BELL);
    scratch.write(
        "scenes/big.json",
        scene
            .to_string()
            .replace("\"amount\"", "\"cause\":\"entity_attack\",\"amount\""),
    );
    scratch.write("out/deep/.keep", "");
    let summary = scratch.json(0, "shrink scenes/big.json -o out/deep/small.json");
    assert_eq!(
        json!([summary["entities"], summary["inputs"], summary["ticks"]]),
        json!([[200, 2], [100, 1], [120, 60]])
    );
    let small = written(&scratch, "out/deep/small.json");
    assert_eq!(
        json!([
            small["entities"][0]["name"],
            small["entities"][1]["id"],
            small["packs"]
        ]),
        json!(["bell#17", 163, ["../../pack"]])
    );
    let found = |file: &str| {
        let message =
            scratch.json(1, &format!("test {file}"))["scenarios"][0]["failures"][0]["message"]
                .to_string();
        message.split_once("at tick 60").unwrap().1.to_owned()
    };
    assert_eq!(found("out/deep/small.json"), found("scenes/big.json"));
}

#[test]
fn a_difference_between_two_packs() {
    let scratch = Scratch::recorded(
        r#"{"ticks": 50, "entities": [{"type": "test:bell", "count": 5}],
            "fill": [{"from": [5, 0, 5], "to": [6, 0, 6], "block": "stone"}],
            "inputs": [{"tick": 3, "do": "spawn", "type": "test:bell", "name": "late", "count": 4, "spread": 9},
                       {"tick": 7, "do": "event", "entity": "late#2", "event": "arm"}]}"#,
    );
    scratch.write(
        "new/entities/bell.json",
        BELL.replace("\"time\": 0.5", "\"time\": 1"),
    );
    scratch.expect(
        0,
        "shrink scene.json --pack pack --against new -o small.json --keep 2",
    );
    let small = written(&scratch, "small.json");
    assert_eq!(
        json!([small["ticks"], small["fill"], small["entities"]]),
        json!([7, null, [{"type": "test:bell", "id": 2}]])
    );
    assert_eq!(
        json!([
            small["inputs"][0]["name"],
            small["inputs"][0]["id"],
            small["inputs"][2]
        ]),
        json!(["late#2", 8, null])
    );
    scratch.expect(0, "record small.json --pack pack -o small.rtk");
    scratch.expect(1, "verify small.rtk --pack new");

    for (words, cause) in [
        ("-o x.json", "has no `expect`"),
        ("-o x.json --audit", "passes its audit"),
        ("-o x.json --against pack", "runs the same"),
        ("-o scene.json --against new", "also an input"),
    ] {
        assert!(
            scratch
                .refusal(&format!("shrink scene.json --pack pack {words}"))
                .contains(cause),
            "{words}"
        );
    }
}

#[test]
fn a_check_does_not_come_to_fail_for_want_of_its_subject() {
    let scratch = Scratch::recorded(
        r#"{"entities": [{"type": "test:bell", "count": 3}],
            "inputs": [{"tick": 4, "do": "damage", "entity": 2, "amount": 6}],
            "expect": [{"at": 9, "all": [{"entity": 2, "field": "attribute.health", "is": 5}]}]}"#,
    );
    let summary = scratch.json(0, "shrink scene.json --pack pack -o small.json");
    assert_eq!(
        json!([
            summary["entities"][1],
            summary["inputs"][1],
            summary["ticks"][1]
        ]),
        json!([1, 1, 9])
    );
}
