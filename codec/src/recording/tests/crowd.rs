//! Sizes, on a made-up crowd of which a third walks at any time.

use retick_store::*;

use crate::recording::{Header, Memory, Options, Reader, Summary, Writer};

fn spawn(tick: &mut Transaction, dice: &mut Stream) {
    let key = StreamKey::numbered(tick.next_id());
    let mut mob = tick.spawn(name!("cow"), key, None);
    mob.set_position(Vec3::new(
        dice.between(-250.0, 250.0),
        1.0,
        dice.between(-250.0, 250.0),
    ));
    mob.set_velocity(Vec3::ZERO);
    mob.set_rotation(Rotation::new(dice.between(-180.0, 180.0), 0.0));
    mob.set_attribute("health", 10.0);
    mob.set_group("adult", true);
}

/// Steers afresh every tick, so that the velocity's low bits are noise, as in a game.
fn step(mob: &mut EntityMut<'_>, now: u64, dice: &mut Stream) {
    let at = mob.read().position();
    mob.set_cause(cause!("goal stroll"));
    match mob
        .read()
        .get(name!("goal.stroll"))
        .and_then(|goal| goal.get("to")?.to::<BlockPos>())
    {
        Some(to) if at.distance(to.bottom_center()) > 0.5 => {
            let velocity = mob.read().velocity() + (to.bottom_center() - at).normalized() * 0.06;
            mob.set_cause(cause!("system movement"));
            mob.set_position(at + velocity);
            mob.set_velocity(velocity * 0.546);
        }
        Some(_) => {
            mob.unset(name!("goal.stroll"));
            mob.set_velocity(Vec3::ZERO);
        }
        None if dice.chance(1.0 / 110.0) => {
            let (x, z) = (dice.integer(-10, 10), dice.integer(-10, 10));
            let path =
                Value::list((1..=8).map(|node| at.cell().offset(x * node / 8, 0, z * node / 8)));
            mob.set(
                name!("goal.stroll"),
                Value::map([("to", at.cell().offset(x, 0, z).into()), ("path", path)]),
            );
        }
        None => {}
    }
    if dice.chance(0.05) {
        mob.set_rotation(Rotation::new(dice.between(-180.0, 180.0), 0.0));
    }
    if dice.chance(0.055) {
        let until = Value::Tick(now + 20 + u64::from(dice.below(40)));
        mob.set(
            name!("goal.look"),
            Value::map([
                ("until", until),
                ("yaw", dice.between(-180.0, 180.0).into()),
            ]),
        );
    }
}

fn record(mobs: usize, ticks: u64, is_busy: bool) -> (Summary, Reader) {
    let (mut state, disk, dice) = (
        Snapshot::default(),
        Memory::default(),
        &mut Stream::seeded(1),
    );
    let mut writer = Writer::new(
        disk.clone(),
        &Header::new("crowd"),
        &[],
        &state,
        Options::default(),
    )
    .unwrap();
    for now in 0..ticks {
        let mut tick = if now == 0 {
            state.amend()
        } else {
            state.next_tick()
        };
        (state.len()..mobs).for_each(|_| spawn(&mut tick, dice));
        for mob in state.entities().filter(|_| is_busy) {
            step(&mut tick.entity_mut(mob.id()).unwrap(), now, dice);
        }
        let log;
        (state, log) = tick.commit();
        writer.append(&[], &state, &log).unwrap();
    }
    (
        writer.finish().unwrap(),
        Reader::from_bytes(disk.bytes()).unwrap(),
    )
}

#[test]
fn a_crowd_takes_few_bytes_and_a_seek_one_interval() {
    let (mobs, ticks) = (500, 600);
    let (summary, reader) = record(mobs, ticks, true);
    let mob_ticks = (mobs as u64 * ticks) as f64;
    let walking = summary.position_changes as f64 / mob_ticks;
    let per_position = summary.position_bytes as f64 / summary.position_changes as f64;
    let per_mob_tick = summary.bytes as f64 / mob_ticks;
    println!(
        "{walking:.2} walking, {per_position:.2} bytes a position, {per_mob_tick:.2} a mob-tick: {summary:?}"
    );
    assert!(walking > 0.3 && per_position <= 4.0 && per_mob_tick <= 6.0);
    assert_eq!(reader.keyframes(), [256, 512]);
    reader.state_at(590).unwrap();
    assert_eq!(
        (reader.decoded().keyframes, reader.decoded().ticks),
        (1, 590 - 512)
    );
    let costs = reader.cost_by_field().unwrap();
    let total: u64 = costs.values().map(|cost| cost.bytes).sum();
    assert!(
        (summary.frame_bytes * 9 / 10..summary.frame_bytes).contains(&total),
        "{costs:?}"
    );
    assert_eq!(
        costs[&name!("position")].changes,
        summary.position_changes + mobs as u64
    );
}

#[test]
fn an_idle_world_takes_under_64_bytes_a_tick() {
    for mobs in [0, 200, 2000] {
        let per_tick = (record(mobs, 7001, false).0.bytes - record(mobs, 1, false).0.bytes) / 7000;
        println!("{mobs} idle mobs: {per_tick} bytes a tick");
        assert!(per_tick < 64);
    }
}
