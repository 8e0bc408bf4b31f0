use std::ops::RangeInclusive;

use super::scene::{Run, header, options, records, sources};
use crate::recording::record::{BASE, END, FRAME, HEADER, INDEX, KEYFRAME, SOURCES};
use crate::recording::*;

#[test]
fn a_cut_or_zeroed_tail_at_every_byte_gives_exactly_the_whole_frames() {
    let run = Run::small();
    let bytes = run.record(options(2, 4, 4));
    let records = records(&bytes);
    for length in 0..bytes.len() {
        for zeroes in [0, bytes.len() - length] {
            let torn = [&bytes[..length], &vec![0; zeroes]].concat();
            let intact = torn.iter().zip(&bytes).take_while(|(a, b)| a == b).count();
            let whole = || {
                records
                    .iter()
                    .filter(|record| record.end() <= intact as u64)
            };
            let has = |kind| whole().any(|record| record.head.kind == kind);
            let Ok(reader) = Reader::from_bytes(torn) else {
                assert!(!has(BASE), "cut at {length}");
                continue;
            };
            let frames = whole().filter(|record| record.head.kind == FRAME);
            let expected: Vec<u64> = frames.flat_map(|frame| frame.ticks()).collect();
            assert_eq!(
                reader.last_tick(),
                expected.last().copied(),
                "cut at {length}"
            );
            assert_eq!(reader.warnings().len(), usize::from(!has(END)));
            if zeroes == 0 {
                assert_eq!(run.played(&reader).unwrap(), expected);
            }
        }
    }
}

#[test]
fn any_flipped_byte_gives_an_error_or_the_right_answer() {
    let run = Run::small();
    let bytes = run.record(options(2, 4, 4));
    for place in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[place] ^= 1 << (place % 8);
        let Ok(reader) = Reader::from_bytes(flipped) else {
            continue;
        };
        assert_eq!(
            (reader.header(), reader.last_tick()),
            (&header(), Some(12)),
            "byte {place}"
        );
        assert!(reader.sources().ok().is_none_or(|read| read == sources()));
        assert!(
            run.played(&reader)
                .ok()
                .is_none_or(|ticks| ticks.len() == 13)
        );
        assert!(
            reader
                .state_at(9)
                .ok()
                .is_none_or(|state| state.digest() == run.steps[9].state.digest())
        );
        // Only the index and the end, which a scan replaces, may be damaged unnoticed.
        let index = records(&bytes)
            .into_iter()
            .find(|record| record.head.kind == INDEX)
            .unwrap();
        assert!(
            reader.check().is_err() || place as u64 >= index.offset,
            "byte {place}"
        );
    }
}

#[derive(Debug, PartialEq)]
enum Outcome {
    Whole,
    EndsAt(u64),
    Damaged(RangeInclusive<u64>),
    NoStart,
}

#[test]
fn recovery_follows_the_table() {
    use Outcome::*;
    const HEAD: u64 = 9;
    const PAYLOAD: u64 = 49;
    let (finished, killed) = (true, false);
    // The file is synced after tick 6. A killed one stops after the frame of ticks 11 and 12.
    let table = [
        (finished, HEADER, 0, PAYLOAD, NoStart, vec![]),
        (finished, BASE, 0, PAYLOAD, NoStart, vec![]),
        (killed, BASE, 0, HEAD, NoStart, vec![]),
        (finished, SOURCES, 0, PAYLOAD, Damaged(0..=0), vec![(0, 12)]),
        (killed, SOURCES, 0, HEAD, Damaged(0..=0), vec![(0, 12)]),
        (finished, FRAME, 0, PAYLOAD, Damaged(0..=0), vec![(5, 12)]),
        (
            finished,
            FRAME,
            5,
            PAYLOAD,
            Damaged(5..=6),
            vec![(0, 4), (9, 12)],
        ),
        (
            finished,
            FRAME,
            5,
            HEAD,
            Damaged(5..=6),
            vec![(0, 4), (9, 12)],
        ),
        (
            finished,
            FRAME,
            11,
            PAYLOAD,
            Damaged(11..=12),
            vec![(0, 10)],
        ),
        (
            killed,
            FRAME,
            5,
            PAYLOAD,
            Damaged(5..=6),
            vec![(0, 4), (9, 12)],
        ),
        (
            killed,
            FRAME,
            5,
            HEAD,
            Damaged(5..=6),
            vec![(0, 4), (9, 12)],
        ),
        (killed, FRAME, 7, PAYLOAD, EndsAt(6), vec![(0, 6), (9, 12)]),
        (killed, FRAME, 7, HEAD, EndsAt(6), vec![(0, 6), (9, 12)]),
        (killed, FRAME, 11, PAYLOAD, EndsAt(10), vec![(0, 10)]),
        (
            finished,
            KEYFRAME,
            4,
            PAYLOAD,
            Damaged(4..=4),
            vec![(0, 12)],
        ),
        (killed, KEYFRAME, 4, HEAD, Damaged(4..=5), vec![(0, 12)]),
        (killed, KEYFRAME, 8, PAYLOAD, EndsAt(8), vec![(0, 12)]),
        (finished, INDEX, 0, PAYLOAD, Whole, vec![(0, 12)]),
        (finished, END, 0, HEAD, EndsAt(12), vec![(0, 12)]),
    ];
    let (run, folder) = (Run::small(), tempfile::tempdir().unwrap());
    let (from, to) = (folder.path().join("from.rtk"), folder.path().join("to.rtk"));
    let sound = run.record(options(2, 6, 4));
    let find = |kind, tick| {
        let mut records = records(&sound).into_iter();
        records
            .find(|record| record.head.kind == kind && (kind == END || record.head.tick == tick))
            .unwrap()
    };
    for (row, (is_finished, kind, tick, within, outcome, rescued)) in table.into_iter().enumerate()
    {
        let mut bytes = sound[..if is_finished {
            sound.len()
        } else {
            find(FRAME, 11).end() as usize
        }]
            .to_vec();
        bytes[(find(kind, tick).offset + within) as usize] ^= 0xff;
        std::fs::write(&from, &bytes).unwrap();
        let found = match Reader::open(&from).and_then(|reader| reader.check().map(|()| reader)) {
            Ok(reader) if reader.warnings().is_empty() => Whole,
            Ok(reader) => EndsAt(*run.played(&reader).unwrap().last().unwrap()),
            Err(error) => match error.problem() {
                Problem::Damaged { ticks, .. } => Damaged(ticks.clone()),
                Problem::NoStart => NoStart,
                other => panic!("row {row}: {other}"),
            },
        };
        assert_eq!(found, outcome, "row {row}");

        let rescued: Vec<_> = rescued
            .into_iter()
            .map(|(first, last)| first..=last)
            .collect();
        let repaired = repair(&from, &to);
        assert_eq!(std::fs::read(&from).unwrap(), bytes);
        if rescued.is_empty() {
            assert!(repaired.is_err());
            continue;
        }
        let (repaired, reader) = (repaired.unwrap(), Reader::open(&to).unwrap());
        assert_eq!(
            (&repaired.kept, repaired.lost_sources),
            (&rescued, kind == SOURCES),
            "row {row}"
        );
        let ticks: Vec<u64> = rescued.into_iter().flatten().collect();
        assert_eq!(run.played(&reader).unwrap(), ticks);
        assert_eq!(
            repaired.lost.iter().cloned().flatten().count() + ticks.len(),
            13,
            "row {row}"
        );
        assert!(
            repaired.lost.starts_with(&reader.gaps())
                && reader.warnings().len() == reader.gaps().len()
        );
        assert!(reader.state_at(*ticks.last().unwrap()).is_ok());
    }
    assert!(
        repair(&from, &from)
            .unwrap_err()
            .to_string()
            .contains("does not overwrite")
    );
}
