//! The navigator: from the path to this tick's effort.

use retick_store::cause;

use super::{PATH, Path};
use crate::body::{Effort, Gait, yaw_of};
use crate::prelude::*;

/// How near a waypoint must be, seen from above.
const WAYPOINT_BLOCKS: f32 = 0.25;
pub(super) const ARRIVAL_BLOCKS: f32 = 0.1;
/// Farther than any body moves in a tick.
pub(super) const FAR_BLOCKS: f32 = 64.0;
const PROGRESS_TICKS: u32 = 60;
/// A slime may sit for seconds between two jumps.
const JUMPER_PROGRESS_TICKS: u32 = 200;
const PROGRESS_BLOCKS: f32 = 0.1;

/// The front of the `path` field, as it is needed in every tick.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    pub(super) waypoint: Vec3,
    pub(super) destination: Vec3,
    pub(super) speed: f32,
    pub(super) fresh: Tick,
    check: Tick,
    is_last: bool,
}

impl Actor<'_> {
    #[inline]
    pub(super) fn leg(&self) -> Option<Leg> {
        if self.is_walking() && self.memo.leg.get().is_none() {
            let path = self.get(&PATH)?;
            self.memo.leg.set(Some(Leg {
                waypoint: *path.via.first()?,
                destination: path.to,
                speed: path.speed,
                fresh: path.fresh,
                check: path.check,
                is_last: path.via.len() == 1,
            }));
        }
        self.memo.leg.get()
    }

    /// Stores a path whose first waypoint is new.
    pub(super) fn take_path(&mut self, mut path: Path) {
        let Some(first) = path.via.first() else {
            return self.stop_walking();
        };
        let is_jumper = matches!(self.physique().gait, Gait::Jump(_));
        path.gap =
            libm::ceilf(self.position().distance(*first) / PROGRESS_BLOCKS) * PROGRESS_BLOCKS;
        path.check = self.now()
            + if is_jumper {
                JUMPER_PROGRESS_TICKS
            } else {
                PROGRESS_TICKS
            };
        self.set(&PATH, path);
    }

    /// What it does in this tick to get along: under a driver, at a goal's word, or on its path.
    #[inline]
    pub(crate) fn effort(&mut self) -> Option<Effort> {
        if self.is(Facts::RIDDEN)
            && let Some(effort) = self.driven_effort()
        {
            return Some(effort);
        }
        if self.turn.effort.is_none() && !self.facts().intersects(Facts::PATH | Facts::ORDERED) {
            return None;
        }
        self.because(cause!("system navigation"), |me| {
            me.obey_order();
            let effort = me.turn.effort.or_else(|| me.follow_path())?;
            me.face_along(effort.way);
            me.in_its_gait(effort)
        })
    }

    fn follow_path(&mut self) -> Option<Effort> {
        let Some(mut leg) = self.leg() else {
            self.stop_walking();
            return None;
        };
        let is_passed = self.has_reached(&leg);
        if is_passed || self.now() >= leg.check {
            let mut path = self.get(&PATH)?;
            if is_passed {
                path.via.remove(0);
            } else if self.position().distance(leg.waypoint) > path.gap - 2.0 * PROGRESS_BLOCKS
                && !self.is_breaking_door()
            {
                path.via.clear();
            }
            self.take_path(path);
            leg = self.leg()?;
        }
        let way = leg.waypoint - self.position();
        if self.physique().uses_doors && self.waits_at_door() {
            return None;
        }
        self.rise_towards(way);
        Some(Effort {
            way,
            speed: leg.speed,
            vaults: way.y > -1.0,
        })
    }

    fn has_reached(&self, leg: &Leg) -> bool {
        let (way, physique) = (leg.waypoint - self.position(), self.physique());
        let is_loose = !matches!(physique.gait, Gait::Steady);
        let near = match (is_loose, leg.is_last) {
            (true, _) => 2.0 * WAYPOINT_BLOCKS,
            (false, true) => ARRIVAL_BLOCKS,
            (false, false) => WAYPOINT_BLOCKS,
        };
        if way.flat().dot(way) > near * near {
            return false;
        }
        let around = self.surroundings();
        if physique.flies() || (physique.can_swim && around.in_water) {
            way.y.abs() <= max(near, WAYPOINT_BLOCKS)
        } else if around.in_water || around.in_lava {
            way.y.abs() < 1.0 || (way.y < 0.0 && !self.is(Facts::ON_GROUND))
        } else {
            way.y <= WAYPOINT_BLOCKS && way.y > -1.0
        }
    }

    /// Jumps early for a ledge, which may overhang, and swims up for a waypoint above.
    fn rise_towards(&mut self, way: Vec3) {
        let physique = self.physique();
        if way.y <= 0.0 || physique.flies() {
            return;
        }
        let around = self.surroundings();
        let is_ledge =
            way.y > physique.step_blocks[0] && way.flat().length() < 0.7 + self.width() / 2.0;
        let is_afloat = (around.in_water && !physique.can_swim) || around.in_lava;
        if is_afloat || (is_ledge && self.is(Facts::ON_GROUND)) {
            self.vault();
        }
    }

    fn face_along(&mut self, way: Vec3) {
        if self.turn.has_looked || way.flat().dot(way) < WAYPOINT_BLOCKS * WAYPOINT_BLOCKS {
            return;
        }
        let (physique, yaw) = (self.physique(), self.rotation().yaw);
        let wrapped = |degrees: f32| {
            degrees - 360.0 * retick_store::math::floor((degrees + 180.0) / 360.0) as f32
        };
        let turn = wrapped(physique.aligned(yaw_of(way)) - yaw);
        let limit = if physique.is_axis_aligned {
            180.0
        } else {
            physique.turn_degrees
        };
        self.set_rotation(Rotation::new(
            wrapped(yaw + clamp(turn, -limit, limit)),
            0.0,
        ));
    }
}
