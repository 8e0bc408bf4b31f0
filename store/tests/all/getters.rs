//! What is written can be read back, during its tick and after it.

use retick_store::*;

const FEET: Vec3 = Vec3::new(1.5, 2.0, -3.5);
const SPEED: Vec3 = Vec3::new(0.25, -0.5, 0.75);

fn spawn_cow(tick: &mut Transaction) -> EntityMut<'_> {
    tick.spawn("cow".into(), StreamKey(0), None)
}

#[test]
fn an_entity_gives_back_what_was_set() {
    let mut tick = Snapshot::default().next_tick();
    let mut cow = spawn_cow(&mut tick);
    let facing = Rotation::new(90.0, -10.0);
    cow.set_position(FEET);
    cow.set_velocity(SPEED);
    cow.set_rotation(facing);
    cow.set_attribute("health", 7.5);
    cow.set_property("farm:mood", "calm");
    cow.set_slot("mainhand", Some("stick".into()));
    cow.set_slot("offhand", Some("shield".into()));
    cow.set_slot("offhand", None);
    let body = (FEET, SPEED, facing);
    assert_eq!((cow.position(), cow.velocity(), cow.rotation()), body);

    let (world, _) = tick.commit();
    let cow = world.entity(EntityId(1)).unwrap();
    assert_eq!((cow.position(), cow.velocity(), cow.rotation()), body);
    assert_eq!(
        ["health", "luck"].map(|name| cow.attribute(name)),
        [Some(7.5), None]
    );
    assert_eq!(
        ["property.farm:mood", "slot.mainhand", "slot.offhand"]
            .map(|path| cow.get(path.into()).and_then(Value::as_str)),
        [Some("calm"), Some("stick"), None]
    );
}

#[test]
fn a_transaction_shows_its_writes_so_far() {
    let mut tick = Snapshot::default().amend();
    tick.skip_to(7);
    for _ in 0..3 {
        spawn_cow(&mut tick);
    }
    assert!(tick.remove(EntityId(2), name!("sold")));
    assert!(!tick.remove(EntityId(2), name!("sold")));
    tick.set_world(name!("rain"), Some(true.into()));
    assert_eq!((tick.tick(), tick.population()), (7, 2));
    assert_eq!(tick.world(name!("rain")), Some(&true.into()));

    let (world, _) = tick.commit();
    assert_eq!((world.len(), world.is_empty()), (2, false));
    assert!(Snapshot::default().is_empty());
    assert!(world.is_same(&world.clone()) && !world.is_same(&Snapshot::default()));
}

#[test]
fn each_line_of_the_log_has_the_cause_of_its_time() {
    let mut tick = Snapshot::default().next_tick();
    tick.set_cause(Cause::input("spawn"));
    assert_eq!(tick.cause(), Cause::input("spawn"));
    let mut cow = spawn_cow(&mut tick);
    let outer = cow.set_cause(Cause::goal("panic"));
    cow.set_position(FEET);
    cow.set_cause(Cause::component("timer"));
    cow.set(name!("due"), 4);
    cow.set_cause(Cause::event("grow_up"));
    cow.set_group("adult", true);
    cow.set_cause(outer);
    cow.set(name!("fed"), true);
    tick.set_cause(Cause::system("weather"));
    tick.occur(None, name!("thunder"), 3.into());

    let (_, log) = tick.commit();
    let causes: Vec<String> = log.entries().map(|line| line.cause.to_string()).collect();
    assert_eq!(
        causes.join(", "),
        "input spawn, goal panic, component timer, event grow_up, input spawn, system weather"
    );
}

#[test]
fn a_move_reads_as_a_write_to_a_field() {
    let (old, new) = (FEET, SPEED);
    for (change, path) in [
        (Change::Position { old, new }, name!("position")),
        (Change::Velocity { old, new }, name!("velocity")),
    ] {
        assert_eq!(
            change.as_field(),
            Some((path, Some(old.into()), Some(new.into())))
        );
    }
}

#[test]
fn logs_are_equal_only_in_tick_and_entries() {
    let mut tick = Snapshot::default().next_tick();
    spawn_cow(&mut tick);
    let (_, log) = tick.commit();
    let entries: Vec<Entry> = log.entries().collect();
    assert_eq!(log, TickLog::new(1, entries.clone()));
    assert_ne!(log, TickLog::new(2, entries));
    let empty = TickLog::new(1, Vec::new());
    assert_ne!(log, empty);
    assert_eq!([log.is_empty(), empty.is_empty()], [false, true]);
}

#[test]
fn the_ground_fills_its_dimension_up_to_its_height() {
    let (block, air) = (Block::named("test:rock"), Block::air());
    let mut tick = Snapshot::default().amend();
    tick.set_ground(Dimension::Nether, Some(Ground { y: 3, block }));
    let (world, _) = tick.commit();
    let column = |dimension| {
        let blocks = world.blocks(dimension);
        assert!(blocks.is_bare() && blocks.dimension() == dimension);
        [-50, 3, 4].map(|y| blocks.get(BlockPos::new(9, y, -9)))
    };
    assert_eq!(column(Dimension::Nether), [block, block, air]);
    assert_eq!(column(Dimension::Overworld), [air; 3]);
}

#[test]
fn a_block_survives_as_a_value() {
    let plain = Block::named("test:door");
    let open = plain.with_state("open", true);
    assert_eq!(
        [plain, open].map(|door| door.state("open")),
        [None, Some(&true.into())]
    );
    assert_ne!(plain.index(), open.index());
    for (door, text) in [(plain, "test:door"), (open, r#"test:door{"open":true}"#)] {
        assert_eq!(door.to_string(), text);
        assert_eq!(door.to_value().to::<Block>(), Some(door));
    }
}

#[test]
fn an_optional_member_is_stored_only_when_present() {
    state! {
        struct Chase {
            prey: Option<EntityId>,
        }
    }
    for (prey, text) in [(None, "{}"), (Some(EntityId(4)), r#"{"prey":4}"#)] {
        let value = Chase { prey }.to_value();
        assert_eq!(value.to_string(), text);
        assert_eq!(value.to::<Chase>(), Some(Chase { prey }));
    }
}

#[test]
fn a_digest_survives_as_text() {
    let digest = Snapshot::default().digest();
    assert_eq!(digest.to_string().parse::<Digest>().ok(), Some(digest));
}
