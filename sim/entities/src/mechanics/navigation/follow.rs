//! The navigator: from the path to this tick's effort.

use retick_store::cause;

use super::doors::{is_breaking_door, waits_at_door};
use super::hops::{in_its_gait, vault};
use super::order::obey_order;
use super::{PATH, Path, Waypoints};
use crate::mechanics::body::yaw_near;
use crate::mechanics::riding::driven_effort;
use crate::model::{Effort, Gait, Leg};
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

#[inline(always)]
pub(super) fn current_leg(me: &Actor<'_>) -> Option<Leg> {
    if me.is_walking() && me.memo.leg.get().is_none() {
        me.memo.leg.set(read_leg(me));
    }
    me.memo.leg.get()
}

#[inline(never)]
fn read_leg(me: &Actor<'_>) -> Option<Leg> {
    let path = me.get(&PATH)?;
    Some(Leg {
        waypoint: path.via.first()?,
        destination: path.to,
        speed: path.speed,
        fresh: path.fresh,
        check: path.check,
        is_last: path.via.is_only_one(),
    })
}

/// Stores a path whose first waypoint is new.
pub(super) fn take_path(me: &mut Actor<'_>, mut path: Path) {
    let Some(first) = path.via.first() else {
        return me.stop_walking();
    };
    let is_jumper = matches!(me.physique().gait, Gait::Jump(_));
    path.gap = libm::ceilf(me.position().distance(first) / PROGRESS_BLOCKS) * PROGRESS_BLOCKS;
    path.check = me.now()
        + if is_jumper {
            JUMPER_PROGRESS_TICKS
        } else {
            PROGRESS_TICKS
        };
    me.set(&PATH, path);
}

/// What it does in this tick to get along: under a driver, at a goal's word, or on its path.
#[inline]
pub(crate) fn effort(me: &mut Actor<'_>) -> Option<Effort> {
    if me.is(Facts::RIDDEN)
        && let Some(effort) = driven_effort(me)
    {
        return Some(effort);
    }
    if me.turn.effort.is_none() && !me.facts().intersects(Facts::PATH | Facts::ORDERED) {
        return None;
    }
    me.because(cause!("system navigation"), |me| {
        obey_order(me);
        let effort = me.turn.effort.or_else(|| follow_path(me))?;
        face_along(me, effort.way);
        in_its_gait(me, effort)
    })
}

#[inline(always)]
fn follow_path(me: &mut Actor<'_>) -> Option<Effort> {
    let Some(mut leg) = current_leg(me) else {
        me.stop_walking();
        return None;
    };
    let is_passed = has_reached(me, leg.waypoint, leg.is_last);
    if is_passed || me.now() >= leg.check {
        review_path(me, leg, is_passed)?;
        leg = current_leg(me)?;
    }
    let way = leg.waypoint - me.position();
    if me.physique().uses_doors && waits_at_door(me) {
        return None;
    }
    rise_towards(me, way);
    Some(Effort {
        way,
        speed: leg.speed,
        vaults: way.y > -1.0,
    })
}

/// Goes on to the next waypoint, or gives up a path on which it is stuck.
#[inline(never)]
fn review_path(me: &mut Actor<'_>, leg: Leg, is_passed: bool) -> Option<()> {
    let mut path = me.get(&PATH)?;
    if is_passed {
        path.via = path.via.after_first();
    } else if me.position().distance(leg.waypoint) > path.gap - 2.0 * PROGRESS_BLOCKS
        && !is_breaking_door(me)
    {
        path.via = Waypoints::default();
    }
    take_path(me, path);
    Some(())
}

#[inline]
pub(super) fn has_reached(me: &Actor<'_>, waypoint: Vec3, is_last: bool) -> bool {
    let (way, physique) = (waypoint - me.position(), me.physique());
    let is_loose = !matches!(physique.gait, Gait::Steady);
    let near = match (is_loose, is_last) {
        (true, _) => 2.0 * WAYPOINT_BLOCKS,
        (false, true) => ARRIVAL_BLOCKS,
        (false, false) => WAYPOINT_BLOCKS,
    };
    if way.flat().dot(way) > near * near {
        return false;
    }
    let around = me.surroundings();
    if physique.flies() || (physique.can_swim && around.in_water) {
        way.y.abs() <= max(near, WAYPOINT_BLOCKS)
    } else if around.in_water || around.in_lava {
        way.y.abs() < 1.0 || (way.y < 0.0 && !me.is(Facts::ON_GROUND))
    } else {
        way.y <= WAYPOINT_BLOCKS && way.y > -1.0
    }
}

/// Jumps early for a ledge, which may overhang, and swims up for a waypoint above.
fn rise_towards(me: &mut Actor<'_>, way: Vec3) {
    let physique = me.physique();
    if way.y <= 0.0 || physique.flies() {
        return;
    }
    let around = me.surroundings();
    let is_ledge = way.y > physique.step_blocks[0] && way.flat().length() < 0.7 + me.width() / 2.0;
    let is_afloat = (around.in_water && !physique.can_swim) || around.in_lava;
    if is_afloat || (is_ledge && me.is(Facts::ON_GROUND)) {
        vault(me);
    }
}

#[inline(always)]
fn face_along(me: &mut Actor<'_>, way: Vec3) {
    if me.turn.has_looked || way.flat().dot(way) < WAYPOINT_BLOCKS * WAYPOINT_BLOCKS {
        return;
    }
    let (physique, yaw) = (me.physique(), me.rotation().yaw);
    let wanted = physique.aligned(yaw_near(way, yaw));
    if wanted == yaw && yaw < 180.0 {
        return me.set_rotation(Rotation::new(yaw, 0.0));
    }
    let wrapped = |degrees: f32| {
        degrees - 360.0 * retick_store::math::floor((degrees + 180.0) / 360.0) as f32
    };
    let turn = wrapped(wanted - yaw);
    let limit = if physique.is_axis_aligned {
        180.0
    } else {
        physique.turn_degrees
    };
    me.set_rotation(Rotation::new(
        wrapped(yaw + clamp(turn, -limit, limit)),
        0.0,
    ));
}
