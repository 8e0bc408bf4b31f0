//! Worlds for the tests that hold masks against boxes.

use crate::block;
use retick_store::{BlockPos, Dimension, Ground, Snapshot, Stream};

pub const SIDE: i32 = 12;

/// Hills, ponds and overhangs with a little clutter, across the borders of cubes.
pub fn landscape(random: &mut Stream) -> Snapshot {
    let [stone, water] = ["stone", "water"].map(block);
    let clutter = [
        "stone",
        "stone",
        "sand",
        "water",
        "air",
        "oak_fence",
        "oak_slab",
        "ladder",
        "magma",
        "lava",
        "short_grass",
        "scaffolding",
        "bubble_column",
        "seagrass",
        "wooden_pressure_plate",
        "flowing_water",
    ];
    let mut setup = Snapshot::default().amend();
    setup.set_ground(Dimension::Overworld, Some(Ground { y: 8, block: stone }));
    let (roughness, sea) = (random.integer(0, 8), random.integer(8, 18));
    let untidiness = random.between(0.0, 0.06);
    for (x, z) in (-SIDE..SIDE).flat_map(|x| (-SIDE..SIDE).map(move |z| (x, z))) {
        let top = 14 - random.integer(0, roughness) * i32::from(random.chance(0.5));
        for y in 9..22 {
            let cell = match random.chance(untidiness) {
                true if random.chance(0.1) => {
                    water.with_state("liquid_depth", random.integer(1, 9))
                }
                true => block(random.pick(&clutter).unwrap()),
                false if y <= top => stone,
                false if y <= sea => water,
                false => continue,
            };
            setup.set_block(Dimension::Overworld, BlockPos::new(x, y, z), cell);
        }
    }
    setup.commit().0
}
