//! Golden replays, as a user's `#[test]` calls them.

use std::process::Command;

use retick_replay::*;

use crate::faulty::Fault;
use crate::{ANTS, game, list_of, recorded};

#[test]
fn a_golden_replay_shows_the_field_when_it_has_a_recording() {
    let (folder, plan) = (tempfile::tempdir().unwrap(), game::plan(2, 1, 30));
    let path = folder.path().join("ants.digests");
    let golden = Golden::at(&path);
    golden.bless(&list_of(&recorded(&ANTS, &plan))).unwrap();
    assert_golden(&ANTS, &plan, &path);

    let fault = Fault::FloatBit(9);
    let asserted = std::panic::AssertUnwindSafe(|| assert_golden(&fault, &plan, &path));
    assert!(std::panic::catch_unwind(asserted).is_err());
    let compare = || {
        golden
            .compare(list_of(&recorded(&fault, &plan)), &fault, &plan)
            .unwrap()
            .to_string()
    };
    assert!(compare().contains("tick 9") && !compare().contains("position"));
    let header = retick_codec::recording::Header::new("ants");
    let recorder = Recorder::create(
        &golden.recording_path(),
        plan.clone(),
        header,
        &[],
        crate::options(),
    )
    .unwrap();
    recorder
        .run(&ANTS, |_, _| std::ops::ControlFlow::Continue(()))
        .unwrap();
    assert!(compare().contains("position"));
}

/// The request comes from the environment, so the test runs itself again in a process of its own.
#[test]
fn blessing_writes_the_list_and_on_request_a_recording() {
    let plan = game::plan(2, 1, 30);
    if let Some(path) = std::env::var_os("ANTS_DIGESTS") {
        return assert_golden(&ANTS, &plan, path);
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/ants.digests");
    let run = |request: &str| {
        let output = Command::new(std::env::current_exe().unwrap())
            .arg("blessing_writes_the_list")
            .env("ANTS_DIGESTS", &path)
            .env("RETICK_BLESS", request)
            .output();
        let recording = Golden::at(&path).recording_path();
        [
            output.unwrap().status.success(),
            path.exists(),
            recording.exists(),
        ]
    };
    assert_eq!(run("0"), [false, false, false]);
    assert_eq!(run("1"), [true, true, false]);
    assert_eq!(run("recording"), [true, true, true]);
    assert_eq!(run(""), [true, true, true]);
}

#[test]
fn a_list_that_lacks_its_first_ticks_does_not_pass() {
    let (folder, plan) = (tempfile::tempdir().unwrap(), game::plan(2, 1, 9));
    let golden = Golden::at(folder.path().join("ants.digests"));
    let whole = list_of(&recorded(&ANTS, &plan));
    golden
        .bless(&whole.ticks()[3..].iter().copied().collect())
        .unwrap();
    let report = golden.compare(whole, &ANTS, &plan).unwrap();
    let first = report.first().unwrap();
    assert_eq!((first.tick, &first.kind), (0, &Kind::Missing(Side::A)));
}
