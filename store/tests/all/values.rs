//! The small types that all state is made of.

use retick_store::*;

#[test]
fn vectors_and_cells() {
    let (a, b) = (Vec3::new(2.0, -3.0, 6.0), Vec3::new(5.0, 7.0, -11.0));
    let mut sum = a;
    sum += b;
    assert_eq!(
        [sum, a - b, a * 3.0, -a, a.flat(), a.up(5.0)].map(<[f32; 3]>::from),
        [
            [7.0, 4.0, -5.0],
            [-3.0, -10.0, 17.0],
            [6.0, -9.0, 18.0],
            [-2.0, 3.0, -6.0],
            [2.0, 0.0, 6.0],
            [2.0, 2.0, 6.0]
        ]
    );
    assert_eq!(
        [
            a.dot(b),
            a.length(),
            sum.distance(b),
            sum.distance_squared(b)
        ],
        [-77.0, 7.0, 7.0, 49.0]
    );
    assert_eq!(
        Vec3::from([0.0, -4.0, 0.0]).normalized(),
        Vec3::new(0.0, -1.0, 0.0)
    );
    assert_eq!(Vec3::ZERO.normalized(), Vec3::ZERO);

    let cell = Vec3::new(-0.25, 2.75, -3.0).cell();
    assert_eq!(cell, BlockPos::from([-1, 2, -3]));
    assert_eq!(cell.offset(4, 5, 9).to_string(), "3,7,6");
    assert_eq!(
        [cell.bottom_center(), cell.center()],
        [Vec3::new(-0.5, 2.0, -2.5), Vec3::new(-0.5, 2.5, -2.5)]
    );
    let cube = SubchunkPos::of(Dimension::TheEnd, cell);
    assert_eq!(
        ([cube.x, cube.y, cube.z], Subchunk::index_of(cell)),
        ([-1, 0, -1], 15 * 256 + 13 * 16 + 2)
    );
    assert_eq!(cube.cell(Subchunk::index_of(cell)), cell);
    assert_eq!(
        Dimension::from_name("The_End").unwrap().to_string(),
        "the_end"
    );
}

#[test]
fn of_two_zeroes_the_first_is_kept() {
    for pick in [math::min, math::max] {
        assert!(pick(-0.0, 0.0).is_sign_negative() && pick(0.0, -0.0).is_sign_positive());
    }
    assert_eq!(
        [1.0, 3.0, 9.0].map(|value| math::clamp(value, 2.0, 5.0)),
        [2.0, 3.0, 5.0]
    );
    assert_eq!(math::clamp(3.0, 5.0, 2.0), 5.0);
}

#[test]
fn a_number_has_one_form_however_it_is_written() {
    let stored = |value: Value| {
        let mut tick = Snapshot::default().next_tick();
        tick.set_world(name!("a"), Some(value));
        format!("{:?}", tick.commit().0.world(name!("a")).unwrap())
    };
    for (written, form) in [
        (Value::Float(3.0), Value::Int(3)),
        (Value::Double(-3.0), Value::Int(-3)),
        (Value::Double(0.1), Value::Float(0.1)),
        (Value::Double(f64::from(0.1_f32)), Value::Float(0.1)),
        (Value::Double(1.0 / 3.0), Value::Double(1.0 / 3.0)),
        (
            Value::Double(9_007_199_254_740_992.0),
            Value::Float(9.007_199e15),
        ),
    ] {
        let within = |value: &Value| Value::map([("b", Value::list([value.clone()]))]);
        assert_eq!(stored(within(&written)), format!("{:?}", within(&form)));
        assert_eq!(stored(written), format!("{form:?}"));
    }
    let twice = [(name!("k"), Value::Int(1)), (name!("k"), Value::Int(2))];
    assert_eq!(
        stored(Value::Map(twice.into())),
        stored(Value::map([("k", Value::Int(2))]))
    );
}

#[test]
fn a_value_equals_only_itself_and_survives_json() {
    let texts = [
        "true",
        "false",
        "2",
        "-3",
        "0.5",
        "0.25",
        "0.3333333333333333",
        "0.6666666666666666",
        r#""a""#,
        r#""b""#,
        "[2]",
        "[-3]",
        r#"{"a":2}"#,
        r#"{"a":-3}"#,
    ];
    let values = || {
        let parsed = texts.map(|text| serde_json::from_str::<Value>(text).unwrap());
        parsed
            .into_iter()
            .chain([[2], [3]].map(|bytes| Value::Bytes(bytes.into())))
    };
    for (place, value) in values().enumerate() {
        assert!(
            values()
                .enumerate()
                .all(|(other_place, other)| (value == other) == (place == other_place))
        );
    }
    for (value, text) in values().zip(texts) {
        assert_eq!(value.to_string(), text);
        assert_eq!(value.as_f64(), text.parse().ok());
        assert_eq!(value.as_f32(), text.parse().ok());
        assert_eq!(value.as_bool(), text.parse().ok());
    }
    assert!(serde_json::from_str::<Value>("9223372036854775808").is_err());
    assert_eq!([Tick(9).since(Tick(2) + 3), Tick(2).since(Tick(9))], [4, 0]);
    assert_eq!(vec![Tick(4)].to_value().to(), Some(vec![4_u8]));
}

#[test]
fn identical_values_have_the_same_kinds_throughout() {
    let nested = |key: &str, five: Value| Value::map([(key, Value::list([five]))]);
    let values = [
        nested("due", Value::Int(5)),
        nested("due", Value::Tick(5)),
        nested("age", Value::Int(5)),
        Value::empty_map(),
        Value::list([5]),
        Value::list([5, 5]),
    ];
    for (a, left) in values.iter().enumerate() {
        for (b, right) in values.iter().enumerate() {
            assert_eq!(left.is_identical(right), a == b, "{left:?} {right:?}");
        }
    }
    assert_eq!(values[0], values[1]);
    assert_eq!(
        [values[0].items(), values[4].items()],
        [&[][..], &[5.into()]]
    );
}

#[test]
fn a_map_in_any_order_is_stored_sorted() {
    let entries = [(name!("b"), Value::Int(1)), (name!("a"), Value::Int(2))];
    let mut tick = Snapshot::default().amend();
    tick.set_world(name!("rules"), Some(Value::Map(entries.clone().into())));
    assert_eq!(tick.world(name!("rules")), Some(&Value::map(entries)));
}

#[test]
fn a_lookup_is_a_map() {
    let mut lookup: Lookup<u8, u8> = [(1, 10), (2, 20)].into_iter().collect();
    *lookup.get_mut(&1).unwrap() += 1;
    assert_eq!((lookup.len(), lookup.is_empty()), (2, false));
    assert_eq!(
        [
            lookup.insert(2, 21),
            lookup.remove(&1),
            lookup.get(&1).copied()
        ],
        [Some(20), Some(11), None]
    );
    lookup.clear();
    assert!(lookup.is_empty());
}
