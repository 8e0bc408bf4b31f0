//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};
use retick_store::{EntityId, Name, Snapshot};

use crate::nbt::{Compound, Encoding};

pub(crate) const ENCODINGS: [Encoding; 3] = [Encoding::Binary, Encoding::Snbt, Encoding::Json];

pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

pub(crate) fn binary(snbt: &str) -> Vec<u8> {
    Encoding::Binary
        .write(&Encoding::Snbt.read(snbt.as_bytes()).unwrap())
        .unwrap()
}

pub(crate) fn compound(snbt: &str) -> Compound {
    Encoding::Snbt
        .read(snbt.as_bytes())
        .unwrap()
        .remove(0)
        .tag
        .into_compound()
        .unwrap()
}

/// A field as JSON, or `absent`.
pub(crate) fn shown(world: &Snapshot, id: u64, path: &str) -> String {
    let value = world.entity(EntityId(id)).unwrap().field(Name::new(path));
    value.map_or("absent".into(), |value| value.to_string())
}
