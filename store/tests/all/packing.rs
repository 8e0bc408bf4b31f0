//! The log and the entities of a crowd are kept packed. None of that may show.

use retick_store::*;

/// Equal values of different kinds print differently.
fn spelt(log: &TickLog) -> Vec<String> {
    log.entries().map(|entry| format!("{entry:?}")).collect()
}

/// Neighbours differ in one way at a time, some of which `==` does not see.
fn spawn(tick: &mut Transaction, id: u64) {
    let name = id.is_multiple_of(11).then(|| format!("cow {id}"));
    tick.set_cause(cause!("herd"));
    let mut cow = tick
        .spawn_as(EntityId(id), "cow".into(), StreamKey(id), name.as_deref())
        .unwrap();
    let five = |when: u64| match id.is_multiple_of(when) {
        true => Value::Tick(5),
        false => Value::Int(5),
    };
    cow.set(name!("age"), five(3));
    cow.set(name!("air"), five(5));
    cow.set(name!("air"), 300);
    cow.set_group("baby", id.is_multiple_of(7));
    cow.occur(name!("moo"), five(13));
    let sound = if id.is_multiple_of(23) {
        "cough"
    } else {
        "chew"
    };
    cow.occur(sound.into(), Value::empty_map());
    cow.set(name!("wet"), true);
    cow.unset(name!("wet"));
    if id.is_multiple_of(17) {
        cow.set_cause(cause!("farmer"));
    }
    cow.set(name!("fed"), true);
    cow.set_position(Vec3::new(id as f32, 0.0, 0.0));
    cow.set(name!("home"), 1);
    if id.is_multiple_of(19) {
        tick.remove(EntityId(id), name!("sold"));
    }
}

#[test]
fn a_crowd_is_logged_and_kept_as_its_members_are_alone() {
    let mut together = Snapshot::default().amend();
    (1..=900).for_each(|id| spawn(&mut together, id));
    let (crowd, log) = together.commit();

    let mut lines = Vec::new();
    for id in 1..=900 {
        let mut alone = Snapshot::default().amend();
        spawn(&mut alone, id);
        let (world, log) = alone.commit();
        lines.extend(spelt(&log));
        let cow = |world: &Snapshot| {
            let cow = world.entity(EntityId(id));
            cow.map(|cow| format!("{:?} {:?} {:?}", cow.name(), cow.key(), cow.fields()))
        };
        assert_eq!(cow(&crowd), cow(&world));
    }
    assert_eq!(spelt(&log), lines);
    assert_eq!(log.len(), lines.len());

    let mut visited = Vec::new();
    log.visit(|entry| visited.push(format!("{entry:?}")));
    assert_eq!(visited, lines);
    let unpacked = TickLog::new(0, log.entries().collect());
    assert_eq!(log.occurrence_hash(), unpacked.occurrence_hash());
}

#[test]
fn a_later_write_changes_neither_the_log_nor_a_neighbour() {
    let mut tick = Snapshot::default().amend();
    (1..=900).for_each(|id| spawn(&mut tick, id));
    tick.entity_mut(EntityId(1)).unwrap().set(name!("age"), 9);
    let (crowd, log) = tick.commit();
    let age = |id| crowd.entity(EntityId(id)).unwrap().field(name!("age"));
    assert_eq!([age(1), age(2)], [Some(9.into()), Some(5.into())]);
    let first_age = Change::Field {
        path: name!("age"),
        old: None,
        new: Some(5.into()),
    };
    assert_eq!(log.entries().nth(1).unwrap().change, first_age);
}

#[test]
fn motion_is_logged_under_an_id_of_any_size() {
    for id in [u32::MAX.into(), 1 << 32, (1 << 32) + 1].map(EntityId) {
        let mut tick = Snapshot::default().amend();
        let mut cow = tick.spawn_as(id, "cow".into(), StreamKey(0), None).unwrap();
        cow.set_position(Vec3::new(1.0, 2.0, 3.0));
        cow.set_velocity(Vec3::new(4.0, 5.0, 6.0));
        cow.set_rotation(Rotation::new(7.0, 8.0));
        let (_, log) = tick.commit();
        assert!(log.entries().all(|entry| entry.entity == Some(id)));
        let written = log.entries().filter_map(|entry| entry.change.as_field());
        let written = Value::map(written.map(|(path, _, new)| (path, new.unwrap())));
        let expected = [
            ("position", Value::list([1, 2, 3])),
            ("velocity", Value::list([4, 5, 6])),
            ("rotation", Value::list([7, 8])),
        ];
        assert_eq!(written, Value::map(expected));
    }
}

#[test]
fn a_cube_gives_back_its_cells_whatever_the_size_of_its_palette() {
    for count in [1, 2, 3, 4, 5, 16, 17, 256, 257, 4096] {
        let blocks: Vec<Block> = (0..count)
            .map(|number| Block::new("test:dye", [("shade", Value::Int(number as i64))]))
            .collect();
        let cube = Subchunk::from_fn(|index| blocks[index % count]);
        assert_eq!(cube.palette(), blocks);
        assert_eq!(cube, Subchunk::from_fn(|index| blocks[index % count]));
        assert!((0..Subchunk::CELLS).all(|index| cube.get(index) == blocks[index % count]));
        let places = std::array::from_fn(|index| (index % count) as u16);
        assert_eq!(cube.cells(), (count > 1).then_some(places));
    }
}
