use retick_content::{Pack, Severity};

use super::PackReport;
use crate::registry;

const FLAWED: &str = r#"{"format_version": "1.21.50", "minecraft:entity": {
"description": {"identifier": "t:a", "properties": {"t:mood": {"type": "bool", "default": false}}},
"components": {
  "minecraft:helth": {"value": 4},
  "minecraft:timer": {"tme": 1, "time_down_event": {"event": "rang", "filters": {"test": "bool_property", "domain": "t:mod"}}},
  "minecraft:loot": {"table": "loot_tables/none.json"},
  "minecraft:experience_reward": {"on_death": "q.property('t:gone') + q.camera_rotation(0)", "on_bred": "1 +"}},
"component_groups": {"used": {},
  "spare": {}},
"events": {"minecraft:entity_spawned": {"add": {"component_groups": ["used", "lost"]}, "trigger": "chained"},
  "chained": {"queue_command": {"command": ["say hi", "locate biome plains"]}}, "summoned": {},
  "lonely": {"trigger": "lonely"}}}}"#;

const BENEATH: &str = r#"{"format_version": "1.21.50", "minecraft:entity": {"description": {"identifier": "t:b"},
"components": {"t:unknown": {}, "minecraft:timer": {"time_down_event": "lonely"}},
"events": {"lonely": {"queue_command": {"command": "summon t:a ~ ~ ~ 0 0 summoned"}}}}}"#;

fn report() -> PackReport {
    let own = Pack::from_files(
        "own",
        [
            ("entities/a.json", FLAWED),
            ("entities/broken.json", "{\n["),
        ],
    );
    PackReport::new(
        vec![Pack::from_files("base", [("entities/b.json", BENEATH)])],
        vec![own],
        &registry(),
    )
}

#[test]
fn each_flaw_is_found_once_on_its_line() {
    let report = report();
    let found: Vec<_> = report
        .diagnostics
        .iter()
        .map(|found| (found.line, found.code))
        .collect();
    let wanted = [
        (4, "component.unknown"),
        (5, "parameter.unknown"),
        (5, "event.missing"),
        (5, "property.undeclared"),
        (6, "loot.missing"),
        (7, "property.undeclared"),
        (7, "molang.syntax"),
        (9, "group.unreached"),
        (10, "group.missing"),
        (11, "command.no_effect"),
        (12, "event.unreached"),
        (2, "json.syntax"),
    ];
    assert_eq!(found, wanted);
    assert_eq!(report.count(Severity::Error), 2);
    assert!(
        report.diagnostics[0]
            .render(report.stack(), false)
            .contains("did you mean `minecraft:health`?")
    );
}

#[test]
fn the_lists_speak_of_the_checked_packs_only() {
    let report = report();
    assert_eq!(report.entities, ["t:a"]);
    assert_eq!(
        Vec::from_iter(report.not_simulated.keys()),
        ["/locate", "minecraft:helth", "query.camera_rotation"]
    );
    assert_eq!(Vec::from_iter(report.client_only.keys()), ["/say"]);
}

#[test]
fn a_source_map_that_cannot_be_read_is_a_warning() {
    let manifest = r#"{"format_version": 2, "header": {"name": "own", "version": [1, 0, 0]},
        "modules": [{"type": "script", "entry": "scripts/main.js"}],
        "dependencies": [{"module_name": "@minecraft/server", "version": "2.0.0"}]}"#;
    let sound = r#"{"sources": ["main.ts"], "mappings": "AAAA"}"#;
    for (map, warnings) in [(sound, 0), (&sound[..20], 1), ("{}", 1)] {
        let files = [
            ("manifest.json", manifest),
            ("scripts/main.js", ""),
            ("scripts/main.js.map", map),
        ];
        let report = PackReport::new(
            Vec::new(),
            vec![Pack::from_files("own", files)],
            &registry(),
        );
        let found = report
            .diagnostics
            .iter()
            .filter(|it| it.code == "script.map");
        assert_eq!(found.count(), warnings, "{map}");
    }
}
