use std::collections::BTreeSet;

use retick_store::*;

#[test]
fn every_argument_gives_another_stream() {
    let mut starts = BTreeSet::new();
    for case in 0..4u64.pow(5) {
        let [seed, tick, key, purpose, lane] = [0, 2, 4, 6, 8].map(|shift| case >> shift & 3);
        let mut stream = Seeded(seed).stream(
            tick,
            StreamKey(key),
            Name::new(&purpose.to_string()),
            lane as u32,
        );
        assert!(starts.insert([stream.bits(), stream.bits()]));
    }
}

#[test]
fn neighbouring_streams_are_unrelated() {
    let heads = |tick, key| {
        Seeded(1)
            .stream(tick, StreamKey(key), name!("coin"), 0)
            .chance(0.5)
    };
    let by_key = (0..10_000)
        .filter(|key| heads(0, *key) == heads(0, key + 1))
        .count();
    let by_tick = (0..10_000)
        .filter(|tick| heads(*tick, 0) == heads(tick + 1, 0))
        .count();
    assert!(by_key.abs_diff(5000) < 200 && by_tick.abs_diff(5000) < 200);
}

#[test]
fn a_draw_continues_its_own_stream_and_shifts_no_other() {
    let (key, walk) = (StreamKey::named("daisy"), name!("walk"));
    let (mut draws, mut alone) = (
        Draws::new(&Seeded(3), 7, 1),
        Seeded(3).stream(7, key, walk, 1),
    );
    for _ in 0..3 {
        draws.stream(key, name!("moo")).bits();
        draws.stream(key.child(7, 0), walk).bits();
        assert_eq!(draws.stream(key, walk).bits(), alone.bits());
    }
}

#[test]
fn next_success_has_its_rate_and_one_answer_from_any_start() {
    let next = |now, chance, from| {
        Draws::new(&Seeded(9), now, 0).next_success(StreamKey(4), name!("stroll"), chance, from)
    };
    for chance in [0.9, 0.5, 0.02, 1.0 / 120.0, 1e-5] {
        let successes: Vec<u64> =
            std::iter::successors(next(0, chance, 0), |last| next(0, chance, last + 1))
                .take(4000)
                .collect();
        let rate = 4000.0 / successes[3999] as f32;
        assert!((rate / chance - 1.0).abs() < 0.06, "{rate} for {chance}");
        for pair in successes.windows(2).take(200) {
            for from in [(pair[0] + pair[1]) / 2 + 1, pair[1]] {
                assert_eq!(next(from, chance, from), Some(pair[1]));
            }
        }
    }
    assert_eq!(
        [1.0, 0.0, f32::NAN].map(|chance| next(0, chance, 5)),
        [Some(5), None, None]
    );
}

#[test]
fn a_script_repeats_and_leaves_other_purposes_to_the_seed() {
    let source = Scripted::new(2).with("roll", &[0.0, 0.5, 1.0]);
    let mut rolls = source.stream(0, StreamKey::WORLD, name!("roll"), 0);
    assert_eq!([(); 4].map(|()| rolls.integer(1, 6)), [1, 4, 6, 1]);
    assert_eq!(
        rolls.weighted(&[1.0, 0.0, 3.0], |weight| *weight),
        Some(&3.0)
    );
    assert!(rolls.unit() < 1.0);
    let other =
        |source: &dyn RandomSource| source.stream(0, StreamKey::WORLD, name!("other"), 0).bits();
    assert_eq!(other(&source), other(&Seeded(2)));
}

/// Every blessed digest depends on these. The numbers come from a separate SplitMix64 in Python.
#[test]
fn stream_keys_never_change() {
    let key = StreamKey::numbered(EntityId(7));
    assert_eq!(
        [key.0, key.child(20, 3).0],
        [0x62e2_7529_463d_57b9, 0xc79a_0021_ed66_4cb1]
    );
}

#[test]
fn each_kind_of_draw_covers_its_range_in_order() {
    let at = |unit: f32| {
        Scripted::new(0)
            .with("a", &[unit])
            .stream(0, StreamKey::WORLD, name!("a"), 0)
    };
    let units = [0.0, 0.25, 0.5, 0.875];
    assert_eq!(
        units.map(|unit| at(unit).chance(0.5)),
        [true, true, false, false]
    );
    assert_eq!(
        units.map(|unit| at(unit).between(2.0, 10.0)),
        [2.0, 4.0, 6.0, 9.0]
    );
    assert_eq!(units.map(|unit| at(unit).integer(2, -1)), [-1, 0, 1, 2]);
    assert_eq!(
        units.map(|unit| at(unit).pick(&[5, 6, 7]).copied()),
        [5, 5, 6, 7].map(Some)
    );
    let weights = [0.0, 1.0, -2.0, 2.5, 0.5, 0.0];
    let drawn = units.map(|unit| at(unit).weighted(&weights, |weight| *weight).copied());
    assert_eq!(drawn, [1.0, 2.5, 2.5, 0.5].map(Some));
    assert_eq!(at(0.5).weighted(&[0.0], |weight| *weight), None);
}
