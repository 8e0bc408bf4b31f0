//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

use crate::nbt::Encoding;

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
    Encoding::Binary.write(&Encoding::Snbt.read(snbt.as_bytes()).unwrap()).unwrap()
}
