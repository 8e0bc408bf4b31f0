use retick_codec::recording::Reader;
use retick_replay::*;
use retick_store::{
    Block, BlockPos, Dimension, EntityId, Ground, Snapshot, StreamKey, Value, name,
};

use crate::{ANTS, game, list_of, options, recorded};

fn ingested(text: &str) -> (Ingested, Option<Reader>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.rtk");
    let outcome = ingest(text.as_bytes(), &path, options(), || ()).unwrap();
    (
        outcome,
        std::fs::read(path)
            .ok()
            .map(|bytes| Reader::from_bytes(bytes).unwrap()),
    )
}

#[test]
fn a_log_ingested_has_the_same_digests() {
    let mut base = Snapshot::empty_at(0, EntityId(50)).amend();
    base.set_ground(
        Dimension::Nether,
        Some(Ground {
            y: 3,
            block: Block::named("rock"),
        }),
    );
    base.set_block(
        Dimension::Overworld,
        BlockPos::new(-1, 2, 3),
        Block::named("slab").with_state("top", true),
    );
    base.set_world(name!("weather"), Some("rain".into()));
    let mut queen = base
        .spawn_as(EntityId(7), name!("queen"), StreamKey(u64::MAX), None)
        .unwrap();
    queen.set(
        name!("record.nbt"),
        Value::map([("raw", Value::list([Value::Bytes([0, 255].into())]))]),
    );
    queen.set_group("b", true);
    queen.set_group("a", true);
    let mut plan = game::plan(3, 1, 30);
    plan.base = base.commit().0;
    let original = recorded(&ANTS, &plan);

    let mut text = String::new();
    read_log::<Error>(&original, &LogFilter::default(), |line| {
        text += &(serde_json::to_string(line).unwrap() + "\n");
        Ok(())
    })
    .unwrap();
    let (outcome, copy) = ingested(&text);
    assert_eq!((outcome.bad_line, outcome.unknown_keys.len()), (None, 0));
    let copy = copy.unwrap();
    assert_eq!(list_of(&copy), list_of(&original));
    assert!(matches!(
        verify(&ANTS, &copy, VerifyOptions::default(), || ()),
        Err(Error::Ingested)
    ));
}

#[test]
fn a_bad_line_is_named_and_the_ticks_before_it_are_kept() {
    let good = "{\"tick\":0,\"entity\":1,\"spawn\":\"cow\"}\n\n{\"tick\":3,\"entity\":1,\"field\":\"x\",\"new\":1}\n";
    let deep = format!(
        r#"{{"tick":4,"field":"x","new":{}1{}}}"#,
        "[".repeat(40),
        "]".repeat(40)
    );
    for (line, cause, last_tick) in [
        (r#"{"tick":3,"entity":1,"fie"#, "column 25: EOF", 2),
        (
            r#"{"tick":5,"entity":2,"field":"x","new":1}"#,
            "entity 2 does not exist",
            4,
        ),
        (
            r#"{"tick":4,"entity":1,"field":"x"}"#,
            "\"new\" is missing",
            3,
        ),
        (
            r#"{"tick":4,"entity":1,"feild":"x","new":1}"#,
            "the line has none of the keys",
            3,
        ),
        (
            r#"{"tick":4,"block":[0,999999,0],"new":"stone"}"#,
            "the block is too far",
            3,
        ),
        (r#"{"tick":2}"#, "tick 2 follows tick 3", 3),
        (r#"{"tick":99999999999}"#, "the limit on a jump", 3),
        (&deep, "nested deeper", 3),
        ("Server stopped", "expected one JSON object", 3),
    ] {
        let (outcome, recording) = ingested(&format!("{good}{line}"));
        let error = outcome.bad_line.unwrap();
        assert!(error.line == 4 && error.cause.contains(cause), "{error}");
        assert_eq!(recording.unwrap().last_tick(), Some(last_tick), "{line}");
    }
    assert!(ingested("").1.is_none());
}
