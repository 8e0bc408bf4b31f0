//! Level, empty ground, on which a body needs no look at the blocks for some ticks.

use super::Terrain;
use super::surroundings::Surroundings;
use crate::BlockInfo;
use retick_store::math::{floor, max, min};
use retick_store::{BlockPos, Vec3};
use std::ops::ControlFlow::{Break, Continue};

/// Kept between the body and the clearing's edge, for each block from the origin: more than rounding can take.
const VERGE_SHARE: f32 = 8.0 * f32::EPSILON;
const LEAST_VERGE_BLOCKS: f32 = 0.001;
const SMALLEST_BODY_BLOCKS: f32 = 0.25;
const FARTHEST_BLOCKS: f32 = 262_144.0;
const LARGEST_BODY_BLOCKS: f32 = 4.0;

/// Where one body stands on one kind of full cube and touches nothing else. While its feet stay
/// here, [`Terrain::sweep`] just adds the level part of a downward motion.
#[derive(Clone, Copy, Debug)]
pub struct Clearing {
    feet_y: f32,
    low: [f32; 2],
    high: [f32; 2],
    half_width: f32,
    floor: &'static BlockInfo,
}

impl Clearing {
    /// It depends on no cell whose middle is farther than this from the side of a body in it.
    pub const REACH_BLOCKS: f32 = 4.0;
    /// How far ahead [`Terrain::clearing_along`] looks.
    pub const LONGEST_WAY_BLOCKS: f32 = 2.0;

    /// Whether these feet are in it.
    #[inline]
    pub fn holds(&self, feet: Vec3) -> bool {
        feet.y == self.feet_y
            && (self.low[0]..=self.high[0]).contains(&feet.x)
            && (self.low[1]..=self.high[1]).contains(&feet.z)
    }

    /// What [`Terrain::surroundings`] gives for feet that it holds.
    #[inline]
    pub fn surroundings(&self, feet: Vec3) -> Surroundings {
        // The middle of the rounded box, which is not always where the feet are.
        let middle = |at: f32| floor(((at - self.half_width) + (at + self.half_width)) * 0.5);
        let below = BlockPos::new(middle(feet.x), feet.y as i32 - 1, middle(feet.z));
        Surroundings {
            underfoot: Some((below, self.floor)),
            ..Surroundings::default()
        }
    }
}

impl Terrain<'_> {
    /// The clearing of a body's cells and one more on each side, if they are one.
    pub fn clearing(&self, feet: Vec3, width: f32, height: f32) -> Option<Clearing> {
        self.clearing_within(feet, [[-1.0; 2], [1.0; 2]], width, height)
    }

    /// The clearing of the cells that a body covers on a level `way`, if they are one. It looks no
    /// farther than [`Clearing::LONGEST_WAY_BLOCKS`] along each axis.
    pub fn clearing_along(
        &self,
        feet: Vec3,
        way: Vec3,
        width: f32,
        height: f32,
    ) -> Option<Clearing> {
        let within = |low: f32, high: f32| [way.x, way.z].map(|blocks| max(low, min(high, blocks)));
        let longest = Clearing::LONGEST_WAY_BLOCKS;
        self.clearing_within(
            feet,
            [within(-longest, 0.0), within(0.0, longest)],
            width,
            height,
        )
    }

    /// `offsets` are the least and the most by which the feet may move, along x and z.
    fn clearing_within(
        &self,
        feet: Vec3,
        offsets: [[f32; 2]; 2],
        width: f32,
        height: f32,
    ) -> Option<Clearing> {
        let is_usual = [width, height]
            .iter()
            .all(|size| (SMALLEST_BODY_BLOCKS..=LARGEST_BODY_BLOCKS).contains(size))
            && [feet.x, feet.y, feet.z]
                .iter()
                .all(|at| at.abs() < FARTHEST_BLOCKS);
        let (half_width, level) = (width / 2.0, floor(feet.y));
        if !is_usual || level as f32 != feet.y {
            return None;
        }
        let corner = |[east, south]: [f32; 2], aside: f32, y: i32| {
            BlockPos::new(
                floor(feet.x + east + aside),
                y,
                floor(feet.z + south + aside),
            )
        };
        let low = corner(offsets[0], -half_width, level - 1);
        let high = corner(offsets[1], half_width, floor(feet.y + height));
        let ground = self.info(low);
        if !ground.is_full_cube() || ground.harm.is_some() || ground.senses_bodies {
            return None;
        }
        let mut missing = (high.x - low.x + 1) * (high.z - low.z + 1);
        let scan = self.each_cell(low, high, |cell, block| {
            missing -= 1;
            if cell.y == low.y && std::ptr::eq(block, ground) {
                Continue(())
            } else {
                Break(())
            }
        });
        let inset = half_width
            + LEAST_VERGE_BLOCKS
            + VERGE_SHARE * (max(feet.x.abs(), feet.z.abs()) + Clearing::REACH_BLOCKS);
        (scan.is_continue() && missing == 0).then(|| Clearing {
            feet_y: feet.y,
            low: [low.x, low.z].map(|cell| cell as f32 + inset),
            high: [high.x, high.z].map(|cell| (cell + 1) as f32 - inset),
            half_width,
            floor: ground,
        })
    }
}
