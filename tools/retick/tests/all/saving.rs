//! `save`, and `state` and `record --from` on what it writes.

use crate::recording::SCENE;
use crate::{BELL, Scratch};

#[test]
fn a_run_goes_on_from_each_kind_of_source_as_if_unbroken() {
    let scratch = Scratch::recorded(SCENE);
    let unbroken = scratch.expect(0, "digests a.rtk");
    // At tick 30 the timer is pending, and at 35 its event is.
    for (tick, file) in [
        (30, "s.nbt"),
        (35, "s.snbt"),
        (35, "s.json"),
        (20, "a.rtk@20"),
    ] {
        if !file.contains('@') {
            scratch.expect(0, &format!("save a.rtk --tick {tick} -o {file}"));
        }
        assert_eq!(
            scratch.json(0, &format!("state {file}")),
            scratch.json(0, &format!("state a.rtk --tick {tick}"))
        );
        scratch.expect(
            0,
            &format!("record scene.json --pack pack --from {file} -o b.rtk"),
        );
        let continued = scratch.expect(0, "digests b.rtk");
        assert!(continued.starts_with(&format!("{tick} ")));
        assert!(
            continued
                .lines()
                .skip(1)
                .eq(unbroken.lines().skip(tick + 1)),
            "{file}"
        );
        scratch.expect(0, "diff a.rtk b.rtk");
        scratch.expect(0, "verify b.rtk");
    }
}

#[test]
fn a_transient_entity_has_no_record() {
    let scratch = Scratch::new();
    let wisp = r#"{"format_version": "1.21.0", "minecraft:entity": {"description": {"identifier": "t:wisp"},
        "components": {"minecraft:transient": {}}}}"#;
    scratch.write("pack/entities/wisp.json", wisp);
    scratch.write("wisp.json", r#"{"ticks": 1, "packs": ["pack"], "entities": [{"name": "w", "type": "t:wisp", "at": [0, 1, 0]}]}"#);
    scratch.expect(0, "record wisp.json -o w.rtk");
    assert!(scratch.refusal("save w.rtk --entity w -o w.nbt").contains("is transient"));
}

#[test]
fn one_entity_is_one_record() {
    let scratch = Scratch::recorded(SCENE);
    scratch.expect(0, "save a.rtk --entity a -o a.snbt");
    let state = scratch.json(0, "state a.snbt");
    assert_eq!(state["entities"].as_array().unwrap().len(), 1);
    assert_eq!(state["entities"][0]["fields"]["attribute.health"], 10);
    for wrong in [
        "--entity nobody -o x.nbt",
        "--tick 61 -o x.nbt",
        "-o x.txt",
        "-o a.rtk",
    ] {
        scratch.refusal(&format!("save a.rtk {wrong}"));
    }
}

#[test]
fn a_changed_pack_is_reported_and_loses_nothing() {
    let scratch = Scratch::recorded(SCENE);
    scratch.expect(0, "save a.rtk --tick 30 -o s.nbt");
    scratch.write("on.json", r#"{"ticks": 50}"#);
    scratch.write("new/entities/bell.json", BELL.replace("armed", "cocked"));
    let renamed = scratch.run("record on.json --from s.nbt --pack new -o b.rtk");
    assert!(
        renamed.status == 0 && renamed.stderr.contains("no group `armed`"),
        "{}",
        renamed.stderr
    );
    let unknown = scratch.run("record on.json --from s.nbt -o b.rtk");
    assert!(
        unknown.stderr.contains("no pack defines `test:bell`"),
        "{}",
        unknown.stderr
    );
    let bell =
        |source: &str| scratch.json(0, &format!("state {source} --entity a"))["entities"].clone();
    assert_eq!(bell("b.rtk"), bell("s.nbt"));
}
