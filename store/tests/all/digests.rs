use std::collections::BTreeSet;

use retick_store::*;

use crate::oracle;
use crate::worlds::{PATHS, each_step, herd};

#[test]
fn the_incremental_digest_equals_the_oracle() {
    each_step(|_, after, _| assert_eq!(after.digest(), oracle::digest(after)));
    assert_eq!(herd().digest(), oracle::digest(&herd()));
}

fn with_cow(id: u64, kind: &str, key: u64, edit: impl FnOnce(&mut EntityMut<'_>)) -> Transaction {
    let mut tick = Snapshot::empty_at(0, EntityId(9)).amend();
    edit(
        &mut tick
            .spawn_as(EntityId(id), kind.into(), StreamKey(key), None)
            .unwrap(),
    );
    tick
}

#[test]
fn every_part_of_the_state_changes_the_digest() {
    let plain = || with_cow(1, "cow", 0, |_| {});
    let edited = |edit: &dyn Fn(&mut Transaction)| {
        let mut tick = plain();
        edit(&mut tick);
        tick
    };
    let mut variants = vec![
        plain(),
        with_cow(2, "cow", 0, |_| {}),
        with_cow(1, "pig", 0, |_| {}),
        with_cow(1, "cow", 1, |_| {}),
        with_cow(1, "cow", 0, |cow| {
            ["a", "b"]
                .into_iter()
                .for_each(|group| cow.set_group(group, true))
        }),
        with_cow(1, "cow", 0, |cow| {
            ["b", "a"]
                .into_iter()
                .for_each(|group| cow.set_group(group, true))
        }),
        plain().commit().0.next_tick(),
        edited(&|tick| {
            let id = tick.spawn("pig".into(), StreamKey(0), None).id();
            tick.remove(id, "death".into());
        }),
    ];
    let values = [
        false.into(),
        0.into(),
        0.5f32.into(),
        (1.0f64 / 3.0).into(),
        "".into(),
        Value::Bytes([].into()),
        Value::List([].into()),
        Value::empty_map(),
        Value::list([0, 0]),
        Vec3::ZERO.into(),
        Vec3::new(0.0, 0.0, f32::from_bits(1)).into(),
    ];
    for path in PATHS.map(Name::new) {
        for value in &values {
            variants.push(with_cow(1, "cow", 0, |cow| cow.set(path, value.clone())));
            variants.push(edited(&|tick| tick.set_world(path, Some(value.clone()))));
        }
    }
    for dimension in Dimension::ALL {
        for block in [
            Block::named("slab"),
            Block::named("slab").with_state("top", true),
        ] {
            for y in [0, 1, 16] {
                variants.push(edited(&|tick| {
                    tick.set_block(dimension, BlockPos::new(0, y, 0), block)
                }));
                variants.push(edited(&|tick| {
                    tick.set_ground(dimension, Some(Ground { y, block }))
                }));
            }
        }
    }
    let count = variants.len();
    let digests: BTreeSet<_> = variants
        .into_iter()
        .map(|tick| tick.commit().0.digest().0)
        .collect();
    assert_eq!(digests.len(), count);
}

#[test]
fn names_causes_occurrences_and_undone_writes_do_not() {
    let mut tick = Snapshot::empty_at(0, EntityId(9)).amend();
    tick.set_cause(Cause::input("spawn"));
    let mut cow = tick
        .spawn_as(EntityId(1), "cow".into(), StreamKey(0), Some("daisy"))
        .unwrap();
    cow.occur("moo".into(), Value::empty_map());
    cow.set(name!("air"), Value::Tick(3));
    cow.set_position(Vec3::new(1.0, 2.0, 3.0));
    cow.unset(name!("position"));
    tick.set_block(
        Dimension::Nether,
        BlockPos::default(),
        Block::named("stone"),
    );
    tick.view();
    tick.set_block(Dimension::Nether, BlockPos::default(), Block::air());
    let ((state, log), (plain, plain_log)) = (
        tick.commit(),
        with_cow(1, "cow", 0, |cow| cow.set(name!("air"), 3)).commit(),
    );
    assert_eq!(state.digest(), plain.digest());
    assert!(log.occurrence_hash() != 0 && plain_log.occurrence_hash() == 0);
}
