//! However a pack is spelt or wrapped, it gives the same digests.

use std::io::{Cursor, Write};

use retick_store::Digest;

use crate::support::session;

type Files = Vec<(String, Vec<u8>)>;

const HEN: &str = r#"{"format_version": "1.21.50", "minecraft:entity": {
  "description": {"identifier": "t:hen", "animations": {"mood": "controller.animation.hen"}, "scripts": {"animate": ["mood"]}
  },
  "components": {
    "minecraft:type_family": {"family": ["hen"]}, "minecraft:health": {"value": 4}, "minecraft:movement": {"value": 0.2},
    "minecraft:physics": {}, "minecraft:movement.basic": {}, "minecraft:navigation.walk": {},
    "minecraft:behavior.random_stroll": {"interval": 10}, "minecraft:loot": {"table": "loot_tables/hen.json"}
  },
  "component_groups": {"old": {"minecraft:timer": {"time": [1, 2], "time_down_event": "die"}}, "young": {}
  },
  "events": {
    "minecraft:entity_spawned": {"randomize": [{"add": {"component_groups": ["old"]}}, {"add": {"component_groups": ["young"]}}]},
    "die": {"queue_command": {"command": "kill @s"}}
  }}}"#;
const CONTROLLER: &str = r#"{"format_version": "1.10.0", "animation_controllers": {"controller.animation.hen": {"states": {
  "default": {"transitions": [{"busy": "math.random(0, 1) < 0.1"}]}, "busy": {"on_entry": ["/tag @s add busy"]}
  }}}}"#;
const LOOT: &str = r#"{"pools": [{"rolls": {"min": 1, "max": 3}, "entries": [{"type": "item", "name": "feather"}]}]
  }"#;
const SCENE: &str = r#"{"ticks": 60, "ground": {"y": 0, "block": "stone"}, "entities": [{"type": "t:hen", "at": [0, 1, 0], "count": 12, "spread": 8}]}"#;

fn pack(prefix: &str) -> Files {
    let files = [
        ("manifest.json", r#"{"modules": [{"type": "data"}]}"#),
        ("entities/hen.json", HEN),
        ("animation_controllers/hen.json", CONTROLLER),
        ("loot_tables/hen.json", LOOT),
    ];
    files
        .into_iter()
        .map(|(path, text)| (format!("{prefix}{path}"), text.into()))
        .collect()
}

fn resources(prefix: &str) -> Files {
    vec![(
        format!("{prefix}manifest.json"),
        br#"{"modules": [{"type": "resources"}]}"#.into(),
    )]
}

fn archive(name: &str, files: Files) -> Files {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        writer
            .start_file(path, zip::write::SimpleFileOptions::default())
            .unwrap();
        writer.write_all(&bytes).unwrap();
    }
    vec![(name.to_owned(), writer.finish().unwrap().into_inner())]
}

/// Of the scene, on the file or folder that the first path starts with.
fn digests(files: Files) -> Vec<Digest> {
    let folder = tempfile::tempdir().unwrap();
    let top = folder.path().join(files[0].0.split('/').next().unwrap());
    for (path, bytes) in files {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    let session = session(SCENE, &[top]);
    assert_eq!(session.game.diagnostics(), []);
    let worlds: Vec<_> = session
        .plan
        .run(&*session.game)
        .map(|step| step.world)
        .collect();
    let last = worlds.last().unwrap();
    assert!(
        last.entities()
            .any(|entity| entity.kind() == "minecraft:item")
    );
    assert!(
        last.entities()
            .any(|entity| entity.get(retick_store::name!("tag.busy")).is_some())
    );
    worlds.iter().map(|world| world.digest()).collect()
}

#[test]
fn every_form_gives_the_same_digests() {
    let from_windows = |(path, text): (String, Vec<u8>)| {
        let text = String::from_utf8(text)
            .unwrap()
            .replace("\n  }", ", // the last\n  }")
            .replace('\n', "\r\n");
        (
            path.replace("entities", "Entities")
                .replace("loot_t", "Loot_T")
                .replace("mani", "Mani")
                .replace("anim", "ANIM"),
            format!("\u{feff}{text}").into_bytes(),
        )
    };
    let plain = digests(pack("bp/"));
    for (form, files) in [
        ("flat", archive("a.zip", pack(""))),
        ("wrapped", archive("a.mcpack", pack("wrapper/"))),
        (
            "folders",
            archive("a.mcaddon", [resources("rp/"), pack("bp/")].concat()),
        ),
        (
            "archives",
            archive(
                "a.mcaddon",
                [
                    archive("rp.mcpack", resources("")),
                    archive("bp.mcpack", pack("")),
                ]
                .concat(),
            ),
        ),
        (
            "windows",
            pack("BP/").into_iter().map(from_windows).collect(),
        ),
    ] {
        assert!(digests(files) == plain, "{form}");
    }
}

#[test]
fn an_unrelated_entity_changes_no_digest() {
    let first = (
        "bp/entities/aardvark.json".to_owned(),
        HEN.replace("t:hen", "a:aardvark")
            .replace("young", "new")
            .into_bytes(),
    );
    assert!(digests([vec![first], pack("bp/")].concat()) == digests(pack("bp/")));
}
