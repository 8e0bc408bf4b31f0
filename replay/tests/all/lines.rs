use retick_codec::recording::Reader;
use retick_replay::*;
use retick_store::{
    Block, BlockPos, Dimension, EntityId, Ground, Snapshot, StreamKey, Value, name,
};

use crate::{ANTS, game, list_of, options, recorded};

pub fn ingested(text: &str) -> (Ingested, Option<Reader>) {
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

#[test]
fn a_filter_takes_exactly_its_lines() {
    // The name `z` passes from one entity to the next, and the last one's name looks like an id.
    let lines = [
        r#"{"tick":2,"entity":1,"spawn":"cow","name":"z"}"#,
        r#"{"tick":2,"entity":2,"spawn":"cow"}"#,
        r#"{"tick":3,"entity":1,"field":"air","new":1}"#,
        r#"{"tick":3,"entity":2,"field":"air","new":1}"#,
        r#"{"tick":3,"block":[0,0,0],"new":"stone"}"#,
        r#"{"tick":4,"entity":1,"remove":"death"}"#,
        r#"{"tick":5,"entity":3,"spawn":"cow","name":"z"}"#,
        r#"{"tick":5,"entity":3,"remove":"death"}"#,
        r#"{"tick":6,"entity":4,"spawn":"cow","name":"2"}"#,
        r#"{"tick":6,"entity":2,"field":"age","new":1}"#,
    ];
    let (outcome, recording) = ingested(&lines.join("\n"));
    let recording = recording.unwrap();
    assert_eq!((outcome.ticks, outcome.last_tick_is_doubtful), (5, false));
    let taken = |entity: Option<&str>, fields: &[&str], since, until| {
        let mut filter = LogFilter::default();
        (filter.entity, filter.since, filter.until) = (entity.map(Into::into), since, until);
        filter.fields = fields.iter().map(ToString::to_string).collect();
        let mut taken = Vec::new();
        let last = read_log::<Error>(&recording, &filter, |line| {
            taken.push(format!(
                "{}:{}",
                line.tick(),
                line.entry().unwrap().entity.map_or(0, |id| id.0)
            ));
            Ok(())
        });
        (taken.join(" "), last.unwrap())
    };
    for (found, lines, last) in [
        (
            taken(Some("z"), &[], None, None),
            "2:1 3:1 4:1 5:3 5:3",
            Some(6),
        ),
        (taken(Some("2"), &[], None, None), "2:2 3:2 6:4", Some(6)),
        (
            taken(None, &["A?r", "block"], None, Some(99)),
            "3:1 3:2 3:0",
            Some(6),
        ),
        (taken(None, &[], Some(4), Some(5)), "4:1 5:3 5:3", Some(5)),
        (taken(Some("z"), &[], Some(4), Some(4)), "4:1", Some(4)),
        (taken(None, &[], Some(7), None), "", None),
    ] {
        assert_eq!(found, (lines.to_owned(), last));
    }
    let found = ["z", "3", "y", "9"].map(|name| find_entity(&recording, name).unwrap().is_some());
    assert_eq!(found, [true, true, false, false]);
}

#[test]
fn a_line_is_read_up_to_each_limit() {
    let is_read = |path_bytes: usize, depth: usize| {
        let (path, open, close) = ("a".repeat(path_bytes), "[".repeat(depth), "]".repeat(depth));
        let line = format!(r#"{{"tick":0,"field":"{path}","new":{open}1{close}}}"#);
        ingested(&line).0.bad_line.is_none()
    };
    let (bytes, depth) = (limits::MAX_NAME_BYTES, limits::MAX_VALUE_DEPTH);
    assert!(is_read(bytes, depth) && !is_read(bytes + 1, depth) && !is_read(bytes, depth + 1));
}

#[test]
fn what_cannot_be_made_out_is_reported() {
    let (outcome, _) = ingested("{\"tick\":0,\"field\":\"a\",\"new\":1,\"cuase\":\"b\"}\nnoise");
    assert!(outcome.last_tick_is_doubtful);
    assert_eq!(outcome.unknown_keys, [("cuase".to_owned(), 1)].into());
    for cells in ["[0]".to_owned(), format!("{:?}", [1; 4096])] {
        let line =
            format!(r#"{{"tick":0,"subchunk":[0,0,0],"palette":["stone"],"cells":{cells}}}"#);
        assert!(
            ingested(&line)
                .0
                .bad_line
                .unwrap()
                .cause
                .contains("4096 places")
        );
    }
}

#[test]
fn names_that_look_alike_are_kept_apart_and_reported_once() {
    let paths = [
        "café",
        "cafe",
        "Café",
        "Café",
        " café.",
        "cafe\u{301}",
        "ｃａｆé",
    ];
    let lines = paths.map(|path| format!(r#"{{"tick":0,"field":"{path}","new":1}}"#));
    let (outcome, _) = ingested(&lines.join("\n"));
    let found = outcome.lookalikes.iter();
    assert_eq!(
        Vec::from_iter(found.map(|found| (found.line, found.earlier.as_str()))),
        [3, 5, 6, 7].map(|line| (line, "café"))
    );
    let world = outcome.world.unwrap();
    assert!(
        paths
            .iter()
            .all(|path| world.world(retick_store::Name::new(path)).is_some())
    );
}

#[test]
fn a_line_in_words() {
    let lines = [
        r#"{"tick":0,"entity":1,"spawn":"cow"}"#,
        r#"{"tick":0,"entity":1,"field":"air","new":300}"#,
        r#"{"tick":1,"entity":1,"field":"air","new":299}"#,
        r#"{"tick":1,"entity":1,"occurrence":"moo"}"#,
        r#"{"tick":1,"entity":1,"occurrence":"hit","data":{"by":2}}"#,
        r#"{"tick":2,"entity":1,"remove":"death"}"#,
    ];
    let (recording, mut words) = (ingested(&lines.join("\n")).1.unwrap(), Vec::new());
    read_log::<Error>(&recording, &LogFilter::default(), |line| {
        assert_eq!(line.label().unwrap().kind, Some(name!("cow")));
        words.extend(line.in_words().map(|(what, how)| format!("{what} {how}")));
        Ok(())
    })
    .unwrap();
    assert_eq!(
        words.join("; "),
        r#"spawn cow; air = 300; air 300 -> 299; occurrence moo; occurrence hit {"by":2}; remove death"#
    );
}

#[test]
fn a_silent_start_is_marked_in_a_whole_log_alone() {
    let marks = |text: &str, entity: Option<&str>| {
        let mut filter = LogFilter::default();
        filter.entity = entity.map(Into::into);
        let mut marks = 0;
        read_log::<Error>(&ingested(text).1.unwrap(), &filter, |line| {
            marks += usize::from(line.entry().is_none());
            Ok(())
        })
        .unwrap();
        marks
    };
    let spawn = r#"{"tick":3,"entity":1,"spawn":"cow"}"#;
    let silent = format!("{{\"tick\":2}}\n{spawn}");
    assert_eq!(
        [
            marks(&silent, None),
            marks(&silent, Some("1")),
            marks(spawn, None)
        ],
        [1, 0, 0]
    );
}
