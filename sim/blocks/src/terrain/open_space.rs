//! Bodies among air, rock and still water alone, worked out on bit masks.
//!
//! Each answer is the one that the real boxes give. Where another block could matter there is none.

use super::Terrain;
use super::column::Layers;
use super::surroundings::{SOURCE_NINTHS, Surroundings, UNDERFOOT_BLOCKS};
use super::sweep::{Body, Swept};
use crate::aabb::{Bounds, Point, X, Y, Z, cell_of, floor, vector};
use retick_store::BlockPos;

/// Taller ranges do not fit the masks.
const MOST_LAYERS: i32 = 24;

/// The bits from `lowest` to `highest`.
#[inline]
fn bits(lowest: i32, highest: i32) -> u64 {
    (2 << highest) - (1 << lowest)
}

impl Terrain<'_> {
    /// [`Self::sweep`] for a body that meets nothing but the cube that it stands on.
    #[inline]
    pub(super) fn sweep_in_the_open(
        &self,
        body: &Body,
        feet: Point,
        motion: Point,
    ) -> Option<Swept> {
        let middle = cell_of(feet);
        let stands = motion[Y] < 0.0 && f64::from(middle.y) == feet[Y];
        let motion = [motion[X], if stands { 0.0 } else { motion[Y] }, motion[Z]];
        let way = Bounds::standing(feet, body.width, body.height).swept(motion);
        // A fence reaches up from the layer below.
        let (low, high) = (cell_of(way.min).offset(0, -1, 0), cell_of(way.max));
        let layers = (high.y - low.y < MOST_LAYERS).then(|| self.layers_within(low, high))?;
        let is_open = (layers.solid & !1 | layers.other) & bits(0, high.y - low.y) == 0;
        let is_carried = || {
            (layers.air | layers.water) & 1 == 0
                || self.info(middle.offset(0, -1, 0)).is_full_cube()
        };
        (is_open && (!stands || is_carried())).then(|| Swept {
            feet: vector([X, Y, Z].map(|axis| feet[axis] + motion[axis])),
            hit_x: false,
            hit_y: stands,
            hit_z: false,
            on_ground: stands,
        })
    }

    /// [`Self::surroundings`] for a body that touches nothing but air and still water.
    #[inline]
    pub(super) fn surroundings_in_the_open(
        &self,
        bounds: &Bounds,
        feet: Point,
        eye_height: f32,
    ) -> Option<Surroundings> {
        let (low, high) = (cell_of(bounds.min), cell_of(bounds.max));
        let bottom = floor(feet[Y] - UNDERFOOT_BLOCKS) - 1;
        if !(0..MOST_LAYERS).contains(&(high.y - low.y)) {
            return None;
        }
        let layers = self.layers_within(BlockPos { y: bottom, ..low }, high.offset(0, 1, 0));
        let body = bits(low.y - bottom, high.y - bottom);
        let (firm, is_thin) = (
            layers.solid | layers.other,
            low.x > high.x || low.z > high.z,
        );
        if firm & body != 0 || is_thin {
            return None;
        }
        let mut found = Surroundings::default();
        let wet = layers.water & body;
        if wet != 0 {
            let layer = wet.ilog2();
            let top = f64::from(bottom + layer as i32) + filled(&layers, layer)?;
            let corners = [(low, -1), (high, 1)].map(|(cell, aside)| cell.offset(aside, 0, aside));
            let banks = self.layers_within(
                BlockPos {
                    y: bottom,
                    ..corners[0]
                },
                corners[1],
            );
            // Water runs towards an edge.
            if (banks.air | banks.other) & wet != 0 {
                return None;
            }
            if top > feet[Y] {
                (found.in_water, found.liquid_depth) = (true, (top - feet[Y]) as f32);
            }
            self.look_around(feet, eye_height, &mut found);
        }
        if (layers.other | firm & !1) & bits(0, low.y - bottom) != 0 {
            found.stand_on(self.underfoot(bounds, feet));
        }
        Some(found)
    }
}

/// How much of its cells the water of a layer fills, if all columns agree.
#[inline]
fn filled(layers: &Layers, layer: u32) -> Option<f64> {
    let is_above = |mask: u64| mask >> (layer + 1) & 1 == 1;
    match (is_above(layers.water), is_above(layers.air | layers.solid)) {
        _ if is_above(layers.other) => None,
        (true, true) => None,
        (true, false) => Some(1.0),
        (false, _) => Some(f64::from(SOURCE_NINTHS) / 9.0),
    }
}

#[cfg(test)]
mod tests {
    use super::super::sweep::limited;
    use super::*;
    use crate::Aabb;
    use crate::aabb::point;
    use crate::testing::{SIDE, landscape};
    use retick_store::{Dimension, Stream, Vec3};

    #[test]
    fn the_masks_answer_for_many_bodies_and_always_as_the_boxes_do() {
        let (mut swept, mut felt, mut wet) = (0, 0, 0);
        for seed in 0..40 {
            let mut random = Stream::seeded(seed);
            let world = landscape(&mut random);
            let terrain = Terrain::new(world.blocks(Dimension::Overworld));
            for _ in 0..1000 {
                let sizes = [(0.6, 1.9), (0.25, 0.25), (1.0, 1.0), (1.4, 2.9), (0.0, 0.0)];
                let (width, height) = *random.pick(&sizes).unwrap();
                let mut coordinate = |low, high| {
                    let fractions = [0.0, 0.0, 0.5, 0.3, 0.02, 0.95, random.unit()];
                    random.integer(low, high) as f32 + random.pick(&fractions).unwrap()
                };
                let feet = [(-SIDE, SIDE), (10, 20), (-SIDE, SIDE)];
                let feet = Vec3::from(feet.map(|(low, high)| coordinate(low, high)));
                let motion = [0; 3].map(|_| random.between(-0.6, 0.6) * random.below(3) as f32);
                let (body, motion) = (Body::new(width, height, 0.6), point(motion.into()));
                if let Some(by_masks) = terrain.sweep_in_the_open(&body, point(feet), motion) {
                    let by_boxes = terrain.sweep_among_boxes(&body, point(feet), motion);
                    assert_eq!(by_masks, by_boxes, "{seed} {feet:?} {motion:?} {body:?}");
                    swept += 1;
                }
                let (bounds, eyes) = (limited(Aabb::standing(feet, width, height)), height * 0.85);
                if let Some(by_masks) = terrain.surroundings_in_the_open(&bounds, point(feet), eyes)
                {
                    let by_boxes = terrain.surroundings_among_boxes(&bounds, point(feet), eyes);
                    let [told, expected] = [by_masks, by_boxes].map(|it| format!("{it:?}"));
                    assert_eq!(told, expected, "{seed} {feet:?} {body:?}");
                    (felt, wet) = (felt + 1, wet + usize::from(by_masks.in_water));
                }
            }
        }
        assert!(
            swept > 8000 && felt > 8000 && wet > 500,
            "{swept} {felt} {wet}"
        );
    }
}
