//! Moves a box through blocks, one axis at a time.

use super::Terrain;
use crate::aabb::{Bounds, Point, X, Y, Z, cell_of, greater, lesser, point, slack};
use crate::limits::{MAX_BODY_BLOCKS, MAX_MOTION_BLOCKS};
use crate::{Aabb, BlockInfo, Climbable, Harm, Liquid};
use retick_store::{Vec3, math};
use std::ops::ControlFlow::{Break, Continue};

/// How far up its cell a liquid carries a body that walks on it.
pub(crate) const LIQUID_FLOOR_BLOCKS: f32 = 0.5;

/// What [`Terrain::sweep`] moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// Of the collision box.
    pub width: f32,
    /// Of the collision box.
    pub height: f32,
    /// The highest ledge that it walks up without a jump.
    pub step_height: f32,
    /// Powder snow carries it.
    pub stands_on_powder_snow: bool,
    /// Lava carries it, half a block up the top cell.
    pub stands_on_lava: bool,
}

impl Body {
    /// A body that only solid blocks and scaffolding carry.
    #[inline]
    pub fn new(width: f32, height: f32, step_height: f32) -> Self {
        Self {
            width,
            height,
            step_height,
            stands_on_powder_snow: false,
            stands_on_lava: false,
        }
    }

    /// The same within the limits, which bound the work of a query.
    #[inline]
    pub(crate) fn limited(self) -> Self {
        let limit = |size| math::min(math::max(size, 0.0), MAX_BODY_BLOCKS);
        Self {
            width: limit(self.width),
            height: limit(self.height),
            step_height: limit(self.step_height),
            ..self
        }
    }

    /// How far up its cell a block without collision holds this body when it comes from above.
    #[inline]
    pub(crate) fn platform(&self, block: &BlockInfo) -> Option<f32> {
        if block.climbable == Some(Climbable::Scaffolding)
            || (self.stands_on_powder_snow && block.harm == Some(Harm::PowderSnow))
        {
            return Some(1.0);
        }
        (self.stands_on_lava && block.liquid == Some(Liquid::Lava)).then_some(LIQUID_FLOOR_BLOCKS)
    }
}

/// Where a sweep ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Swept {
    /// The new position.
    pub feet: Vec3,
    /// A block cut the motion along x short.
    pub hit_x: bool,
    /// A floor or a ceiling cut the motion short.
    pub hit_y: bool,
    /// A block cut the motion along z short.
    pub hit_z: bool,
    /// It moved down and a floor stopped it.
    pub on_ground: bool,
}

/// A body on its way. Its position is always one that `f32` can hold.
#[derive(Clone, Copy)]
struct Mover<'a> {
    terrain: &'a Terrain<'a>,
    body: &'a Body,
    feet: Point,
    slack: Point,
    hit: [bool; 3],
}

impl Terrain<'_> {
    /// Moves a body by `motion`: along y, then along the longer of x and z, then the other. A body
    /// that lands and meets a ledge steps up. A block that it already overlaps does not hold it.
    ///
    /// A body that rests on a floor and is pulled down keeps its position bit for bit.
    pub fn sweep(&self, body: &Body, feet: Vec3, motion: Vec3) -> Swept {
        let motion =
            point(motion).map(|d| greater(lesser(d, MAX_MOTION_BLOCKS), -MAX_MOTION_BLOCKS));
        let (body, feet) = (&body.limited(), point(feet));
        self.sweep_in_the_open(body, feet, motion)
            .unwrap_or_else(|| self.sweep_among_boxes(body, feet, motion))
    }

    #[inline(never)]
    pub(super) fn sweep_among_boxes(&self, body: &Body, feet: Point, motion: Point) -> Swept {
        let mut mover = Mover {
            terrain: self,
            body,
            feet,
            slack: slack(feet),
            hit: [false; 3],
        };
        mover.slide(Y, motion[Y]);
        let (hit_y, on_ground) = (mover.hit[Y], mover.hit[Y] && motion[Y] < 0.0);
        if motion[X] != 0.0 || motion[Z] != 0.0 {
            mover = mover.walk([motion[X], 0.0, motion[Z]], on_ground);
        }
        Swept {
            feet: crate::aabb::vector(mover.feet),
            hit_x: mover.hit[X],
            hit_y,
            hit_z: mover.hit[Z],
            on_ground,
        }
    }

    /// Whether the box overlaps a block's collision box by more than rounding explains.
    pub fn collides(&self, aabb: Aabb) -> bool {
        !self.is_clear(&limited(aabb))
    }
}

/// The part of a caller's box that counts: within the size limit, and less the rounding slack.
#[inline]
pub(super) fn limited(aabb: Aabb) -> Bounds {
    let Bounds { min, max } = aabb.into();
    let max = [X, Y, Z].map(|axis| lesser(max[axis], min[axis] + f64::from(MAX_BODY_BLOCKS)));
    // Twice, because the box was rounded again when it was made from the feet.
    Bounds { min, max }.shrunk(slack(min).map(|slack| 2.0 * slack))
}

impl Mover<'_> {
    #[inline]
    fn bounds(&self) -> Bounds {
        Bounds::standing(self.feet, self.body.width, self.body.height)
    }

    fn walk(mut self, motion: Point, on_ground: bool) -> Self {
        if self.terrain.is_clear(
            &self
                .bounds()
                .shrunk([0.0, self.slack[Y], 0.0])
                .swept(motion),
        ) {
            for axis in [X, Z] {
                self.feet[axis] = f64::from((self.feet[axis] + motion[axis]) as f32);
            }
            return self;
        }
        let mut best = self.slid_sideways(motion);
        if !on_ground || self.body.step_height == 0.0 || !(best.hit[X] || best.hit[Z]) {
            return best;
        }
        // The lowest ledge is tried too, because a full step up may put the head against a lintel.
        let full_step = f64::from(self.body.step_height);
        for rise in [self.lowest_ledge(motion, full_step), Some(full_step)]
            .into_iter()
            .flatten()
        {
            let mut raised = self;
            raised.slide(Y, rise + self.slack[Y]);
            raised = raised.slid_sideways(motion);
            if raised.progress_from(&self) > best.progress_from(&self) {
                raised.slide(Y, self.feet[Y] - raised.feet[Y]);
                best = raised;
            }
        }
        best
    }

    fn lowest_ledge(&self, motion: Point, highest_rise: f64) -> Option<f64> {
        let mut lowest = highest_rise;
        let _ = self
            .terrain
            .each_box(&self.bounds().shrunk(self.slack).swept(motion), |solid| {
                lowest = lesser(lowest, solid.max[Y] - self.feet[Y]);
                Continue(())
            });
        (lowest < highest_rise).then_some(lowest)
    }

    fn progress_from(&self, start: &Self) -> f64 {
        let (x, z) = (self.feet[X] - start.feet[X], self.feet[Z] - start.feet[Z]);
        x * x + z * z
    }

    fn slid_sideways(mut self, motion: Point) -> Self {
        for axis in if motion[X].abs() < motion[Z].abs() {
            [Z, X]
        } else {
            [X, Z]
        } {
            self.slide(axis, motion[axis]);
        }
        self
    }

    #[inline(always)]
    fn slide(&mut self, axis: usize, distance: f64) {
        if distance == 0.0 {
            return;
        }
        let (bounds, slack, sign) = (self.bounds(), self.slack[axis], distance.signum());
        let front = if sign > 0.0 {
            bounds.max[axis]
        } else {
            bounds.min[axis]
        };
        let mut ahead = bounds.shrunk(self.slack);
        (ahead.min[axis], ahead.max[axis]) = (
            lesser(front, front + distance),
            greater(front, front + distance),
        );

        let falling = axis == Y && sign < 0.0;
        if falling && self.rests_on_a_cube() {
            self.hit[Y] = true;
            return;
        }
        let mut free = distance.abs();
        let mut stop_at = |face: f64| {
            let gap = (face - front) * sign;
            if gap >= -slack {
                free = lesser(free, greater(gap, 0.0));
            }
            if free == 0.0 { Break(()) } else { Continue(()) }
        };
        let _ = self.terrain.each_obstacle(&ahead, |cell, block| {
            if falling && let Some(top) = self.body.platform(block) {
                let carries =
                    block.liquid != Some(Liquid::Lava) || self.terrain.is_surface(cell, block);
                return if carries {
                    stop_at(f64::from(cell.y) + f64::from(top))
                } else {
                    Continue(())
                };
            }
            self.terrain
                .boxes_within(cell, block, &ahead)
                .try_for_each(|solid| {
                    stop_at(if sign > 0.0 {
                        solid.min[axis]
                    } else {
                        solid.max[axis]
                    })
                })
        });

        self.hit[axis] = free < distance.abs();
        let exact = self.feet[axis] + free * sign;
        let mut rounded = exact as f32;
        // Rounding away from the face keeps the body outside it, and at rest from then on.
        if self.hit[axis] && (f64::from(rounded) - exact) * sign > 0.0 {
            rounded = if sign > 0.0 {
                rounded.next_down()
            } else {
                rounded.next_up()
            };
        }
        self.feet[axis] = rounded.into();
    }

    #[inline]
    fn rests_on_a_cube(&self) -> bool {
        let mut cell = cell_of(self.feet);
        let is_level = f64::from(cell.y) == self.feet[Y];
        cell.y -= 1;
        is_level && self.terrain.info(cell).is_full_cube()
    }
}
