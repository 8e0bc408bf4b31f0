use retick_store::*;

/// The fields of a cow at rest after `edit`, and what that logged.
fn edit(edit: impl FnOnce(&mut EntityMut<'_>)) -> (Value, Vec<Change>) {
    let mut tick = Snapshot::default().amend();
    let mut cow = tick.spawn("cow".into(), StreamKey(0), None);
    cow.set_position(Vec3::ZERO);
    cow.set(name!("air"), 0);
    tick.skip_to(1);
    edit(&mut tick.entity_mut(EntityId(1)).unwrap());
    let (state, log) = tick.commit();
    (
        Value::map(state.entity(EntityId(1)).unwrap().fields()),
        log.entries().map(|entry| entry.change).collect(),
    )
}

#[test]
fn an_equal_value_logs_nothing() {
    let written = edit(|cow| {
        cow.set_position(Vec3::new(-0.0, 0.0, 0.0));
        cow.set(name!("position"), Value::list([0, 0, 0]));
        for zero in [Value::Float(-0.0), Value::Double(0.0), Value::Tick(0)] {
            cow.set(name!("air"), zero);
        }
        cow.unset(name!("velocity"));
        cow.set_group("baby", false);
    });
    assert_eq!(written, edit(|_| {}));
}

#[test]
fn nan_and_infinity_are_refused_by_name() {
    let (fields, log) = edit(|cow| {
        cow.set_position(Vec3::new(1.0, f32::NAN, 0.0));
        cow.set(
            name!("air"),
            Value::map([("deep", Value::list([f64::INFINITY]))]),
        );
    });
    let refused = |path: &str| Change::Occurrence {
        name: "refused".into(),
        data: Value::map([("path", path.into())]),
    };
    assert_eq!(
        (fields, log),
        (edit(|_| {}).0, vec![refused("position"), refused("air")])
    );
}

#[test]
fn minus_zero_is_stored_as_zero() {
    edit(|cow| {
        cow.set_position(Vec3::new(-0.0, 1.0, 0.0));
        cow.set_velocity(Vec3::new(-0.0, 1.0, 0.0));
        assert_eq!(
            [
                cow.read().position().x.to_bits(),
                cow.read().velocity().x.to_bits()
            ],
            [0, 0]
        );
    });
}

#[test]
fn typed_state_keeps_unknown_keys() {
    state! { struct Walk { speed: u32, until: Tick } }
    static WALK: Field<Walk> = Field::new("goal.walk");
    let (fields, _) = edit(|cow| {
        cow.set(
            WALK.path(),
            Value::map([("speed", 2.into()), ("newer", true.into())]),
        );
        assert_eq!(
            cow.read().state(&WALK),
            Some(Walk {
                speed: 2,
                until: Tick(0)
            })
        );
        cow.set_state(
            &WALK,
            &Walk {
                speed: 0,
                until: Tick(5),
            },
        );
    });
    assert_eq!(
        fields.get("goal.walk").unwrap().to_string(),
        r#"{"newer":true,"until":5}"#
    );
}

#[test]
fn a_hot_path_holds_any_value() {
    let too_fine = Value::list([1.0f64 / 3.0, 0.0, 0.0]);
    for odd in [
        "here".into(),
        Value::list([1, 2]),
        Value::list([16_777_217, 0, 0]),
        too_fine,
    ] {
        let (fields, log) = edit(|cow| {
            cow.set(name!("position"), odd.clone());
            assert_eq!(
                (cow.read().field(name!("position")), cow.read().position()),
                (Some(odd.clone()), Vec3::ZERO)
            );
            cow.set_position(Vec3::ZERO);
        });
        assert_eq!(
            (fields, log[1].as_field().unwrap().1),
            (edit(|_| {}).0, Some(odd))
        );
    }
}

#[test]
fn ids_are_not_issued_twice_and_a_name_finds_the_living() {
    let mut tick = Snapshot::default().amend();
    let [first, second] =
        [0, 1].map(|key| tick.spawn("cow".into(), StreamKey(key), Some("daisy")).id());
    assert_eq!(
        tick.spawn_as(first, "pig".into(), StreamKey(0), None).err(),
        Some(SpawnError::Taken(first))
    );
    assert_eq!(tick.named("daisy").map(EntityRef::id), Some(second));
    assert!(tick.remove(second, "death".into()) && !tick.remove(second, "death".into()));
    assert_eq!(tick.named("daisy").map(EntityRef::id), Some(first));
    assert!(tick.named("dolly").is_none());
    assert_eq!(tick.next_id(), EntityId(3));
}

#[test]
fn cubes_beyond_the_range_are_refused() {
    let mut tick = Snapshot::default().amend();
    tick.set_block(
        Dimension::Overworld,
        BlockPos::new(i32::MAX, 0, 0),
        Block::named("stone"),
    );
    let at = SubchunkPos {
        dimension: Dimension::Overworld,
        x: 0,
        y: i32::MIN,
        z: 0,
    };
    tick.set_subchunk(at, Subchunk::from_fn(|_| Block::named("stone")));
    let (state, log) = tick.commit();
    assert_eq!(
        (state.digest(), log.len()),
        (Snapshot::default().digest(), 2)
    );
}
