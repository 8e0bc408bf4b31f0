//! Bodies: what moves them, and what stops them.

mod buoyancy;
mod components;
mod escape;
mod fall;
mod fixed;
mod forces;
mod gliding;
mod motion;
pub(crate) mod moves;
mod platforms;
pub(crate) mod pushing;
mod rails;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_types;
mod trampling;

use std::sync::LazyLock;

pub(crate) use self::motion::{body, find_footing, move_body};
use crate::mechanics::riding::unseat;
use crate::model::Physique;
use crate::occurrences::{Knockback, Teleported};
use crate::prelude::*;

const SPRINT_JUMP_SPEED: f32 = 0.2;
const JUMP_BOOST_SPEED: f32 = 0.1;
const SWIM_UP_SPEED: f32 = 0.04;
/// In shallower liquid a jump pushes off the ground.
const WADING_BLOCKS: f32 = 0.4;

pub(crate) fn register(registry: &mut Registry) {
    components::register(registry);
    buoyancy::register(registry);
    fixed::register(registry);
    pushing::register(registry);
    rails::register(registry);
    moves::register(registry);
}

/// The level direction in which a yaw faces.
pub fn heading(yaw_degrees: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(yaw_degrees.to_radians());
    Vec3::new(-sin, 0.0, cos)
}

/// The direction in which a rotation faces.
pub fn gaze(rotation: Rotation) -> Vec3 {
    let (sin, cos) = libm::sincosf(rotation.pitch.to_radians());
    (heading(rotation.yaw) * cos).up(-sin)
}

/// The yaw that faces along `way`, in whole degrees, so that a steady course writes nothing.
pub fn yaw_of(way: Vec3) -> f32 {
    libm::roundf(libm::atan2f(-way.x, way.z).to_degrees())
}

/// [`yaw_of`], at a fraction of its cost if that is `likely`.
#[inline]
pub(crate) fn yaw_near(way: Vec3, likely: f32) -> f32 {
    /// A little less than the tangent of half a degree.
    const LEEWAY: f32 = 0.0086;
    static HEADINGS: LazyLock<[Vec3; 359]> =
        LazyLock::new(|| std::array::from_fn(|index| heading(index as f32 - 179.0)));
    let index = (likely + 179.0) as usize;
    let is_likely = HEADINGS.get(index).is_some_and(|ahead| {
        let aside = ahead.x * way.z - ahead.z * way.x;
        index as f32 - 179.0 == likely && aside.abs() < LEEWAY * ahead.dot(way)
    });
    if is_likely { likely } else { yaw_of(way) }
}

impl Actor<'_> {
    /// Faces a point, to the nearest degree. In this tick, walking does not turn it back.
    pub fn look_at(&mut self, point: Vec3) {
        let way = point - self.eyes();
        let level = way.flat().length();
        let yaw = if level > 0.0 {
            yaw_near(way, self.rotation().yaw)
        } else {
            self.rotation().yaw
        };
        let pitch = libm::roundf(libm::atan2f(-way.y, level).to_degrees());
        self.turn.has_looked = true;
        self.set_rotation(Rotation::new(self.physique().aligned(yaw), pitch));
    }

    /// Turns to a yaw, to the nearest degree, and looks level. In this tick, walking does not turn it back.
    pub fn face(&mut self, yaw_degrees: f32) {
        let yaw = libm::remainderf(libm::roundf(yaw_degrees), 360.0);
        self.turn.has_looked = true;
        self.set_rotation(Rotation::new(self.physique().aligned(yaw), 0.0));
    }

    /// Jumps if it stands on something, or swims up a little in a liquid.
    pub fn jump(&mut self) {
        jump_with(self, self.physique().jump_speed);
    }

    /// Adds to its velocity. A client moves its own player, so that is told by an occurrence.
    pub fn push(&mut self, impulse: Vec3) {
        if self.is_client_owned() {
            self.emit(Knockback { velocity: impulse });
        } else {
            self.set_velocity(self.velocity() + impulse);
        }
    }

    /// Puts its feet somewhere else, at rest, off its path and off any vehicle.
    pub fn teleport(&mut self, feet: Vec3) {
        if self.is(Facts::RIDING) {
            let rider = self.id();
            self.intend(move |stage| unseat(stage, rider));
        }
        self.stop_walking();
        self.set_position(feet);
        self.set_velocity(Vec3::ZERO);
        self.unset(&fields::FALL_DISTANCE);
        find_footing(self);
        self.emit(Teleported { to: feet });
    }

    #[inline]
    pub(crate) fn physique(&self) -> &Physique {
        &self.traits().physique
    }
}

pub(crate) fn jump_with(me: &mut Actor<'_>, speed: f32) {
    let (around, mut velocity) = (me.surroundings(), me.velocity());
    let is_in_liquid = around.in_water || around.in_lava;
    let is_wading = around.liquid_depth <= min(WADING_BLOCKS, me.eye_height() / 2.0);
    if me.is(Facts::ON_GROUND) && is_wading && speed > 0.0 {
        let grip = around.underfoot.map_or(1.0, |(_, block)| block.jump_factor);
        velocity.y = speed * grip + JUMP_BOOST_SPEED * level_of(me, "jump_boost");
        if me.flag(&fields::SPRINTING) {
            velocity += heading(me.rotation().yaw) * SPRINT_JUMP_SPEED;
        }
        me.set_velocity(velocity);
        me.notify(&Notice::TookOff);
    } else if is_in_liquid && !std::mem::replace(&mut me.turn.has_paddled, true) {
        me.set_velocity(velocity.up(SWIM_UP_SPEED));
    }
}

/// 0 without the effect, 1 for level I.
#[inline]
fn level_of(me: &Actor<'_>, name: &str) -> f32 {
    if !me.is(Facts::EFFECTS) {
        return 0.0;
    }
    me.effect_level(name) as f32
}
