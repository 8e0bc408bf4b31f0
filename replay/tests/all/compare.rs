use retick_codec::recording::{Reader, Source};
use retick_replay::*;
use retick_store::cause;

use crate::faulty::{Fault, VICTIM};
use crate::{ANTS, KEYFRAME_TICKS, game, list_of, recorded};

pub fn diffed(a: &Reader, b: &Reader, set: impl FnOnce(&mut DiffOptions)) -> Report {
    let mut options = DiffOptions::default();
    set(&mut options);
    diff(
        &Operand::Recording(a.clone()),
        &Operand::Recording(b.clone()),
        &options,
    )
    .unwrap()
}

pub fn verified(simulation: &impl Simulation, recording: &Reader) -> Report {
    verify(simulation, recording, VerifyOptions::default(), || ()).unwrap()
}

#[test]
fn one_float_bit_at_tick_5000_costs_one_keyframe_interval() {
    let (plan, fault) = (game::plan(2, 1, 5050), Fault::FloatBit(5000));
    let (good, bad) = (recorded(&ANTS, &plan), recorded(&fault, &plan));
    let report = diffed(&good, &bad, |_| ());
    for side in [&good, &bad] {
        assert!(
            side.decoded().keyframes == 1 && side.decoded().ticks <= KEYFRAME_TICKS + 4,
            "{:?}",
            side.decoded()
        );
    }
    for report in [report, verified(&fault, &good)] {
        let first = report.first().unwrap();
        let [finding] = &first.findings[..] else {
            panic!("{report}")
        };
        assert_eq!(
            (
                first.tick,
                finding.entity.as_ref().unwrap().id,
                &*finding.field
            ),
            (5000, VICTIM, "position")
        );
        assert_eq!(
            finding.causes,
            [Some(cause!("system wander")), Some(cause!("system fault"))]
        );
        assert_eq!(first.history[0].tick, 4997);
    }
}

#[test]
fn an_extra_draw_and_a_skipped_write() {
    let plan = game::plan(2, 1, 250);
    let good = recorded(&ANTS, &plan);
    for (fault, is_written) in [
        (Fault::ExtraDraw(101), true),
        (Fault::SkippedWrite(101), false),
    ] {
        let live = diff_runs(plan.run(&ANTS), plan.run(&fault), &DiffOptions::default());
        for report in [
            verified(&fault, &good),
            diffed(&good, &recorded(&fault, &plan), |_| ()),
            live,
        ] {
            let first = report.first().unwrap();
            let finding = first
                .findings
                .iter()
                .find(|finding| finding.field == "position")
                .unwrap();
            assert_eq!(
                (first.tick, finding.entity.as_ref().unwrap().id),
                (101, VICTIM)
            );
            assert_eq!(finding.causes[1].is_some(), is_written);
        }
    }
}

#[test]
fn hash_map_order() {
    let report = verified(
        &Fault::HashOrder,
        &recorded(&Fault::HashOrder, &game::plan(200, 1, 2)),
    );
    let first = report.first().unwrap();
    assert_eq!((first.tick, &*first.findings[0].field), (1, "crumbs"));
}

#[test]
fn verify_decodes_no_change_while_it_agrees_and_goes_on_from_keyframes() {
    let recording = recorded(&ANTS, &game::plan(2, 1, 450));
    assert_eq!(verified(&ANTS, &recording).compared, Some(0..=450));
    assert!(verified(&ANTS, &recording).is_same());
    assert!(recording.decoded().ticks <= 2, "{:?}", recording.decoded());

    let mut options = VerifyOptions::default();
    options.next = 2;
    let report = verify(
        &game::Ants { stride_blocks: 0.6 },
        &recording,
        options,
        || (),
    )
    .unwrap();
    let ticks: Vec<u64> = report.divergences.iter().map(|each| each.tick).collect();
    let keyframes: Vec<u64> = recording
        .keyframes()
        .into_iter()
        .filter(|tick| *tick > 0)
        .collect();
    assert_eq!(ticks, [1, keyframes[0] + 1, keyframes[1] + 1]);
}

#[test]
fn prefixes_occurrences_and_digest_lists() {
    let plan = game::plan(2, 1, 30);
    let (good, short) = (
        recorded(&ANTS, &plan),
        recorded(&ANTS, &game::plan(2, 1, 20)),
    );
    let headline = |report: Report| report.first().map(|first| (first.tick, first.kind.clone()));
    assert_eq!(headline(diffed(&good, &good, |_| ())), None);
    assert_eq!(
        headline(diffed(&good, &short, |_| ())),
        Some((21, Kind::Prefix(Side::B)))
    );
    assert_eq!(
        headline(verified(&Fault::Sound(7), &good)),
        Some((7, Kind::Occurrences))
    );

    let noisy = recorded(&Fault::Sound(7), &plan);
    assert_eq!(
        diffed(&good, &noisy, |_| ()).first().unwrap().findings[0].field,
        "occurrence.chirp"
    );
    let lists = diff(
        &Operand::Digests(list_of(&good)),
        &Operand::Recording(noisy),
        &DiffOptions::default(),
    );
    assert_eq!(headline(lists.unwrap()), Some((7, Kind::Occurrences)));
}

#[test]
fn values_instead_of_digests() {
    let plan = game::plan(2, 1, 30);
    let (good, bad) = (recorded(&ANTS, &plan), recorded(&Fault::FloatBit(5), &plan));
    assert!(diffed(&good, &bad, |options| options.tolerance = Some(1e-4)).is_same());
    assert!(diffed(&good, &bad, |options| options.ignore = vec!["pos*".into()]).is_same());
    assert_eq!(
        diffed(&good, &bad, |options| options.tolerance = Some(1e-12))
            .first()
            .unwrap()
            .tick,
        5
    );
    let spread = &diffed(&good, &bad, |options| options.all = true).spread[0];
    assert_eq!(
        (&*spread.field, *spread.ticks.start(), spread.entities),
        ("position", 5, 1)
    );
}

#[test]
fn what_differed_going_in() {
    let report = diffed(
        &recorded(&ANTS, &game::plan(2, 1, 5)),
        &recorded(&ANTS, &game::plan(3, 2, 5)),
        |_| (),
    );
    let premises: Vec<&str> = report
        .going_in
        .iter()
        .map(|premise| &*premise.what)
        .collect();
    assert_eq!(premises, ["seed", "input 3 of tick 0"]);

    let cow = |pack: &str, text: &str| {
        [Source {
            pack: pack.into(),
            path: "cow.json".into(),
            text: text.into(),
        }]
    };
    assert_eq!(
        differing_sources(&cow("old", "{\n10\n}"), &cow("new", "{\r\n10\r\n}")),
        []
    );
    let edits = differing_sources(&cow("old", "{\n10\n}"), &cow("new", "{\n11\n}"));
    assert_eq!(
        edits,
        [Premise::between("file cow.json, line 2", 10, 11).unwrap()]
    );
}

#[test]
fn a_tolerance_reaches_into_lists_and_maps_and_no_further() {
    let with = |value: &str| {
        let line = format!(r#"{{"tick":0,"field":"a","new":{value}}}"#);
        crate::lines::ingested(&line).1.unwrap()
    };
    let reference = with(r#"{"k":[4,"t"]}"#);
    for (value, is_near) in [
        (r#"{"k":[4.5,"t"]}"#, true),
        (r#"{"k":[3.5,"t"]}"#, true),
        (r#"{"k":[4.75,"t"]}"#, false),
        (r#"{"k":[4,"u"]}"#, false),
        (r#"{"k":[4]}"#, false),
        (r#"{"j":[4,"t"]}"#, false),
        (r#"{"k":[4,"t"],"l":0}"#, false),
    ] {
        let report = diffed(&reference, &with(value), |options| {
            options.tolerance = Some(0.5)
        });
        assert_eq!(report.is_same(), is_near, "{value}");
    }
}

#[test]
fn a_later_start_is_no_difference_and_a_gap_is_one() {
    let whole = list_of(&recorded(&ANTS, &game::plan(2, 1, 9)));
    let part = |keeps: fn(u64) -> bool| {
        Operand::Digests(
            whole
                .ticks()
                .iter()
                .copied()
                .filter(|each| keeps(each.tick))
                .collect(),
        )
    };
    let compare = |a, b| {
        let report = diff(&part(a), &part(b), &DiffOptions::default()).unwrap();
        (
            report.first().map(|first| (first.tick, first.kind.clone())),
            report.compared,
        )
    };
    assert_eq!(compare(|tick| tick > 3, |_| true), (None, Some(4..=9)));
    assert_eq!(compare(|_| true, |tick| tick > 3), (None, Some(4..=9)));
    assert_eq!(
        compare(|tick| tick != 5, |_| true).0,
        Some((5, Kind::Missing(Side::A)))
    );
    assert_eq!(
        compare(|_| true, |tick| tick != 5).0,
        Some((5, Kind::Missing(Side::B)))
    );
    assert_eq!(
        compare(|tick| tick < 3, |tick| tick > 6),
        (Some((7, Kind::Missing(Side::A))), None)
    );
}

#[test]
fn a_repaired_recording_verifies_on_both_sides_of_its_gap() {
    let (folder, plan) = (tempfile::tempdir().unwrap(), game::plan(2, 1, 250));
    let [broken, mended] = ["broken.rtk", "mended.rtk"].map(|name| folder.path().join(name));
    let header = retick_codec::recording::Header::new("ants");
    let recorder = Recorder::create(&broken, plan, header, &[], crate::options()).unwrap();
    recorder
        .run(&ANTS, |_, _| std::ops::ControlFlow::Continue(()))
        .unwrap();
    let mut bytes = std::fs::read(&broken).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    std::fs::write(&broken, bytes).unwrap();
    assert!(
        verify(
            &ANTS,
            &Reader::open(&broken).unwrap(),
            VerifyOptions::default(),
            || ()
        )
        .is_err()
    );

    retick_codec::recording::repair(&broken, &mended).unwrap();
    let recording = Reader::open(&mended).unwrap();
    assert_eq!(*recording.gaps()[0].end(), 200);
    assert!(verified(&ANTS, &recording).is_same());
    assert_eq!(
        verified(&Fault::FloatBit(230), &recording)
            .first()
            .unwrap()
            .tick,
        230
    );
    let mut filter = LogFilter::default();
    filter.since = Some(201);
    let last = read_log::<Error>(&recording, &filter, |_| Ok(()));
    assert_eq!(last.unwrap(), Some(250));
}

#[test]
fn a_run_from_a_save_is_not_faulted_for_what_happened_before_it() {
    let whole = recorded(&Fault::Sound(4), &game::plan(2, 1, 9));
    let resumed = recorded(&ANTS, &Plan::new(whole.state_at(4).unwrap(), 1, 9));
    let report = diffed(&whole, &resumed, |_| ());
    assert_eq!((report.is_same(), report.compared), (true, Some(4..=9)));
}
