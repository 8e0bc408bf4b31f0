//! What a body is in and on.

use super::Terrain;
use super::sweep::limited;
use crate::aabb::{Bounds, Point, X, Y, Z, cell_of, floor, greater, point, shifted};
use crate::{Aabb, BlockInfo, Climbable, Facing, Harm, Kind, Liquid, Portal};
use retick_store::{BlockPos, Vec3, math};
use std::ops::ControlFlow::{Break, Continue};

/// A floor this near below the feet is underfoot.
pub(super) const UNDERFOOT_BLOCKS: f64 = 0.05;
/// How much of its cell a source fills when no liquid lies above.
pub(super) const SOURCE_NINTHS: i32 = 8;

/// The kinds of harm that touch a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Harms(u16);

impl Harms {
    /// Whether nothing harms it.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether this one does.
    #[inline]
    pub fn contains(self, harm: Harm) -> bool {
        self.0 >> harm as u16 & 1 == 1
    }

    fn add(&mut self, harm: Option<Harm>) {
        self.0 |= harm.map_or(0, |harm| 1 << harm as u16);
    }
}

/// What a body is in and on.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Surroundings {
    /// Some of the box is under water.
    pub in_water: bool,
    /// Some of the box is in lava.
    pub in_lava: bool,
    /// How far the liquid stands above the feet, counted up to the top of the head's cell.
    pub liquid_depth: f32,
    /// The eyes are under water.
    pub eyes_in_water: bool,
    /// The eyes are in lava.
    pub eyes_in_lava: bool,
    /// The eyes are in a block that suffocates.
    pub eyes_in_solid: bool,
    /// A cell that the box touches holds something solid, which it may overlap.
    pub near_solid: bool,
    /// The way the liquid flows: of length 1, or zero.
    pub current: Vec3,
    /// 1 in a rising bubble column, -1 in a sinking one, else 0.
    pub bubble_lift: i8,
    /// What it can climb in the cell of its feet.
    pub climbable: Option<Climbable>,
    /// What hurts it, magma underfoot included.
    pub harms: Harms,
    /// The strongest [`BlockInfo::sticky`] among the blocks that it is in.
    pub sticky: Option<(f32, f32)>,
    /// Some of the box is in powder snow.
    pub in_powder_snow: bool,
    /// The portal that it touches.
    pub portal: Option<Portal>,
    /// It is in or on a block that [senses bodies](BlockInfo::senses_bodies).
    pub is_sensed: bool,
    /// The solid block that it stands on, which gives friction, bounce and softening.
    pub underfoot: Option<(BlockPos, &'static BlockInfo)>,
}

impl Surroundings {
    #[inline]
    pub(super) fn stand_on(&mut self, floor: Option<(BlockPos, &'static BlockInfo)>) {
        self.underfoot = floor;
        if let Some((_, block)) = floor {
            self.harms.add(block.harm);
            self.is_sensed |= block.senses_bodies;
        }
    }

    /// The friction of the block underfoot, or the usual 0.6.
    #[inline]
    pub fn friction(&self) -> f32 {
        self.underfoot.map_or(0.6, |(_, block)| block.friction)
    }
}

impl Terrain<'_> {
    /// Looks once at each cell that the box touches, and at the floor.
    pub fn surroundings(&self, aabb: Aabb, eye_height: f32) -> Surroundings {
        let bounds = limited(aabb);
        let middle = aabb.center();
        let feet = point(Vec3 {
            y: aabb.min.y,
            ..middle
        });
        self.surroundings_in_the_open(&bounds, feet, eye_height)
            .unwrap_or_else(|| self.surroundings_among_boxes(&bounds, feet, eye_height))
    }

    #[inline(never)]
    pub(super) fn surroundings_among_boxes(
        &self,
        bounds: &Bounds,
        feet: Point,
        eye_height: f32,
    ) -> Surroundings {
        let mut found = Surroundings::default();
        found.stand_on(self.underfoot(bounds, feet));
        let mut is_in_anything = false;
        let _ = self.each_cell(cell_of(bounds.min), cell_of(bounds.max), |cell, block| {
            is_in_anything = true;
            found.is_sensed |= block.senses_bodies;
            found.near_solid |= block.has_collision();
            self.feel(cell, block, feet[Y], &mut found);
            Continue(())
        });
        if !is_in_anything {
            return found;
        }
        found.current = found.current.normalized();
        found.in_powder_snow = found.harms.contains(Harm::PowderSnow);
        found.climbable = self.info(cell_of(feet)).climbable;
        self.look_around(feet, eye_height, &mut found);
        found
    }

    /// Notes what the eyes are in.
    pub(super) fn look_around(&self, feet: Point, eye_height: f32, found: &mut Surroundings) {
        let eye_y = feet[Y] + f64::from(eye_height);
        let eye_cell = cell_of([feet[X], eye_y, feet[Z]]);
        let at_eyes = self.info(eye_cell);
        let liquid = at_eyes
            .liquid
            .filter(|_| eye_y < self.liquid_top(eye_cell, at_eyes));
        found.eyes_in_water = liquid == Some(Liquid::Water);
        found.eyes_in_lava = liquid == Some(Liquid::Lava);
        found.eyes_in_solid = at_eyes.suffocating;
    }

    /// The height of the surface of the liquid in this cell; the cell's top if more lies above.
    pub fn liquid_surface(&self, cell: BlockPos) -> Option<f32> {
        let block = self.info(cell);
        block.liquid.map(|_| self.liquid_top(cell, block) as f32)
    }

    /// Whether the liquid in this cell has none of its kind above.
    pub(crate) fn is_surface(&self, cell: BlockPos, block: &BlockInfo) -> bool {
        self.info(shifted(cell, 0, 1, 0)).liquid != block.liquid
    }

    fn liquid_top(&self, cell: BlockPos, block: &BlockInfo) -> f64 {
        f64::from(cell.y)
            + if self.is_surface(cell, block) {
                f64::from(ninths(block)) / 9.0
            } else {
                1.0
            }
    }

    fn feel(&self, cell: BlockPos, block: &BlockInfo, feet_y: f64, found: &mut Surroundings) {
        if let Some(liquid) = block.liquid {
            let depth = self.liquid_top(cell, block) - feet_y;
            if depth <= 0.0 {
                return;
            }
            found.in_water |= liquid == Liquid::Water;
            found.in_lava |= liquid == Liquid::Lava;
            found.liquid_depth = math::max(found.liquid_depth, depth as f32);
            found.current += self.flow(cell, block);
        }
        found.harms.add(block.harm);
        if block
            .sticky
            .is_some_and(|new| found.sticky.is_none_or(|old| new.0 < old.0))
        {
            found.sticky = block.sticky;
        }
        match block.kind {
            Kind::Portal(portal) => found.portal = Some(portal),
            Kind::BubbleColumn { downward } => found.bubble_lift = if downward { -1 } else { 1 },
            _ => {}
        }
    }

    /// Liquid runs towards thinner liquid, and over edges into liquid below.
    fn flow(&self, cell: BlockPos, block: &BlockInfo) -> Vec3 {
        let mut flow = Vec3 {
            x: 0.0,
            y: if block.liquid_depth >= 8 { -6.0 } else { 0.0 },
            z: 0.0,
        };
        for (x, z) in Facing::ALL.map(Facing::offset) {
            let beside = self.info(shifted(cell, x, 0, z));
            let level = if beside.liquid == block.liquid {
                ninths(beside)
            } else {
                let below = self.info(shifted(cell, x, -1, z));
                if beside.has_collision() || below.liquid != block.liquid {
                    continue;
                }
                ninths(below) - 8
            };
            flow.x += (x * (ninths(block) - level)) as f32;
            flow.z += (z * (ninths(block) - level)) as f32;
        }
        flow
    }

    /// The block under the middle of the feet if it is a full cube, else the highest under any part.
    #[inline]
    pub(super) fn underfoot(
        &self,
        bounds: &Bounds,
        feet: [f64; 3],
    ) -> Option<(BlockPos, &'static BlockInfo)> {
        let below = BlockPos {
            y: floor(feet[Y] - UNDERFOOT_BLOCKS),
            ..cell_of(feet)
        };
        let block = self.info(below);
        if block.is_full_cube() {
            return Some((below, block));
        }
        let mut sole = *bounds;
        (sole.min[Y], sole.max[Y]) = (feet[Y] - UNDERFOOT_BLOCKS, feet[Y]);
        let (mut found, mut highest) = (None, f64::MIN);
        let _ = self.each_obstacle(&sole, |cell, block| {
            let top = self
                .boxes_within(cell, block, &sole)
                .fold(highest, |top, solid| greater(top, solid.max[Y]));
            if top > highest
                || (cell == below
                    && top == highest
                    && self.boxes_within(cell, block, &sole).next().is_some())
            {
                (found, highest) = (Some((cell, block)), top);
            }
            if found.is_some_and(|(cell, _)| cell == below) {
                Break(())
            } else {
                Continue(())
            }
        });
        found
    }
}

/// How much of its cell a liquid fills when none lies above.
fn ninths(block: &BlockInfo) -> i32 {
    if block.liquid_depth >= 8 {
        SOURCE_NINTHS
    } else {
        SOURCE_NINTHS - i32::from(block.liquid_depth)
    }
}
