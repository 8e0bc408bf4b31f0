//! The numbers of motion: thrust, gravity and drag, in each medium.

use retick_blocks::Surroundings;

use super::buoyancy::buoyed;
use super::gliding::glided;
use super::level_of;
use crate::mechanics::player::pose::{is_crawling, is_gliding, is_swimming};
use crate::model::{Effort, Gait};
use crate::prelude::*;

pub(super) const GRAVITY: f32 = 0.08;
const OBJECT_GRAVITY: f32 = 0.04;
const SLOW_FALL_GRAVITY: f32 = 0.01;
const LIQUID_GRAVITY: f32 = 0.02;
/// Against a drag of 0.8 it gives the half block a second that was measured on Bedrock clients.
const PLAYER_WATER_GRAVITY: f32 = 0.005;
/// With a rower's thrust it gives the 8 blocks a second of the wiki and of prismarine-physics.
const BOAT_DRAG: f32 = 0.9;
/// Of a player who sprints in water. Java Edition's, as are the four below.
const SWIMMING_DRAG: f32 = 0.9;
/// Depth Strider brings the drag and the thrust in water towards those on ordinary ground.
const LAND_DRAG: f32 = 0.546;
const SWIFT_SNEAK_PER_LEVEL: f32 = 0.15;
const SOUL_SPEED_FACTOR: f32 = 1.3;
const SOUL_SPEED_PER_LEVEL: f32 = 0.105;
const LEVITATION_SPEED: f32 = 0.05;
const FALL_DRAG: f32 = 0.98;
const AIR_DRAG: f32 = 0.91;
const FLUTTER_DRAG: f32 = 0.6;
const LAVA_DRAG: f32 = 0.5;
/// Divided by the cube of the ground's drag, it is 1 on ordinary blocks.
const GRIP: f32 = 0.162_771_36;
const INPUT: f32 = 0.98;
/// A walker's thrust with nothing to push against.
const PADDLE_THRUST: f32 = 0.02;
const SPRINT_FACTOR: f32 = 1.3;
const SNEAK_FACTOR: f32 = 0.3;
const WATER_CURRENT_THRUST: f32 = 0.014;
const LAVA_CURRENT_THRUST: f32 = 0.0023;
/// The share of its top speed that a swimmer or a flier gains in a tick.
const AGILITY: f32 = 0.25;

/// What a body moves through, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Medium {
    Ground,
    Air,
    /// Held up in the air.
    Flight,
    /// A walker in water.
    Water,
    /// A swimmer in water.
    Swim,
    Lava,
}

impl Medium {
    pub(super) fn is_liquid(self) -> bool {
        matches!(self, Self::Water | Self::Swim | Self::Lava)
    }
}

#[inline]
fn no_longer_than(vector: Vec3, limit: f32) -> Vec3 {
    let length = vector.length();
    if length > limit {
        vector * (limit / length)
    } else {
        vector
    }
}

#[inline]
pub(super) fn medium(me: &Actor<'_>, around: &Surroundings, is_exerting: bool) -> Medium {
    let (physique, on_ground) = (me.physique(), me.is(Facts::ON_GROUND));
    let is_flying = me.is_player() && me.flag(&fields::FLYING);
    if physique.hovers() || (physique.flies() && is_exerting) || is_flying {
        Medium::Flight
    } else if around.in_water && physique.can_swim {
        Medium::Swim
    } else if around.in_water {
        Medium::Water
    } else if around.in_lava && !(physique.walks_on_lava && on_ground) {
        Medium::Lava
    } else if on_ground {
        Medium::Ground
    } else {
        Medium::Air
    }
}

/// What an effort adds to a velocity. It brakes rather than overshoot.
#[inline(always)]
pub(super) fn thrust(
    me: &Actor<'_>,
    velocity: Vec3,
    effort: Effort,
    medium: Medium,
    around: &Surroundings,
) -> Vec3 {
    let attribute = |path: Name| me.entity().get(path).and_then(Value::as_f32);
    let haste = effort.speed * haste(me);
    let on_lava = around
        .in_lava
        .then(|| attribute(name!("attribute.lava_movement")))
        .flatten();
    let pace = on_lava.or(me.memo.pace.get()).unwrap_or_else(|| {
        let pace = attribute(fields::MOVEMENT.path()).unwrap_or(0.0);
        me.memo.pace.set(Some(pace));
        pace
    });
    let top_speed = match medium {
        Medium::Swim => attribute(name!("attribute.underwater_movement")).unwrap_or(pace),
        Medium::Flight => attribute(name!("attribute.flying_speed")).unwrap_or(if pace > 0.0 {
            clamp(pace / 2.0, 0.1, 0.6)
        } else {
            0.0
        }),
        _ => {
            let limit = stride(me, pace * haste, medium, around);
            return no_longer_than((effort.way - velocity).flat(), limit);
        }
    } * haste;
    // Under a driver the attribute is a thrust, and drag alone bounds the speed.
    if me.turn.is_driven {
        return effort.way.normalized() * top_speed;
    }
    let wanted = in_its_manner(me, no_longer_than(effort.way, top_speed), velocity);
    no_longer_than(wanted - velocity, top_speed * AGILITY)
}

/// A walker's greatest thrust. A mob's speed counts twice, as its input and as its speed.
fn stride(me: &Actor<'_>, speed: f32, medium: Medium, around: &Surroundings) -> f32 {
    let is_keyed = me.is_player() || me.turn.is_driven;
    let sneak = if me.is_player() && (me.flag(&fields::SNEAKING) || is_crawling(me)) {
        min(
            SNEAK_FACTOR + SWIFT_SNEAK_PER_LEVEL * worn_level(me, Slot::Legs, "swift_sneak"),
            1.0,
        )
    } else {
        1.0
    };
    let burden = || {
        let using = me.is_player().then(|| me.get(&fields::USING))??;
        me.content()
            .catalogue()
            .items
            .uses(&using.item)?
            .movement_factor
    };
    let input = INPUT
        * if is_keyed {
            sneak * burden().unwrap_or(1.0)
        } else {
            min(speed, 1.0)
        };
    if medium == Medium::Ground {
        let drag = around.friction() * AIR_DRAG;
        let boost = soul_speed(me, around).map_or(1.0, |level| {
            SOUL_SPEED_FACTOR + SOUL_SPEED_PER_LEVEL * level
        });
        speed * boost * input * (GRIP / (drag * drag * drag))
    } else if is_keyed {
        (PADDLE_THRUST + (speed - PADDLE_THRUST) * depth_strider_share(me, medium)) * input
    } else {
        PADDLE_THRUST * min(2.0 * input, 1.0)
    }
}

/// The level of an enchantment on what a player wears in a slot.
fn worn_level(me: &Actor<'_>, slot: Slot, enchantment: &str) -> f32 {
    let piece = me.is_player().then(|| me.slot(slot)).flatten();
    piece.map_or(0.0, |piece| piece.enchantment(enchantment) as f32)
}

/// How far its boots make water like land, from 0 to 1.
fn depth_strider_share(me: &Actor<'_>, medium: Medium) -> f32 {
    if medium != Medium::Water || !me.is_player() {
        return 0.0;
    }
    let share = min(worn_level(me, Slot::Feet, "depth_strider") / 3.0, 1.0);
    if me.is(Facts::ON_GROUND) {
        share
    } else {
        share / 2.0
    }
}

/// The level of Soul Speed, while that works.
fn soul_speed(me: &Actor<'_>, around: &Surroundings) -> Option<f32> {
    let (_, floor) = around.underfoot.filter(|_| me.is_player())?;
    let is_soul = floor.name == "minecraft:soul_sand" || floor.name == "minecraft:soul_soil";
    is_soul
        .then(|| worn_level(me, Slot::Feet, "soul_speed"))
        .filter(|level| *level > 0.0)
}

fn in_its_manner(me: &Actor<'_>, wanted: Vec3, velocity: Vec3) -> Vec3 {
    match me.physique().gait {
        Gait::Sway {
            amplitude,
            frequency,
        } if amplitude != 0.0 => {
            let phase = (me.now().0 % (1 << 16)) as f32 * frequency;
            let side = Vec3::new(wanted.z, 0.0, -wanted.x).normalized();
            wanted + side * (min(amplitude, wanted.length()) * libm::sinf(phase))
        }
        Gait::Glide {
            start_speed,
            turning_speed,
        } => {
            let is_turning = wanted.normalized().dot(velocity.normalized()) < 0.9;
            let speed = if is_turning {
                min(wanted.length(), turning_speed)
            } else {
                wanted.length()
            };
            wanted.normalized() * max(speed, start_speed)
        }
        _ => wanted,
    }
}

/// What effects and sprinting multiply its speed by.
#[inline]
fn haste(me: &Actor<'_>) -> f32 {
    let sprint = if me.is_player() && me.flag(&fields::SPRINTING) {
        SPRINT_FACTOR
    } else {
        1.0
    };
    let slowness = max(1.0 - 0.15 * level_of(me, "slowness"), 0.0);
    sprint * slowness * (1.0 + 0.2 * level_of(me, "speed"))
}

/// The velocity for the next tick.
#[inline(always)]
pub(super) fn after_forces(
    me: &Actor<'_>,
    velocity: Vec3,
    medium: Medium,
    around: &Surroundings,
    on_ground: bool,
) -> Vec3 {
    let physique = me.physique();
    let in_air = |drag: f32| clamp(1.0 - (1.0 - drag) * physique.air_drag_factor, 0.0, 1.0);
    let level_drag = if physique.is_boat {
        // On the ground only the block's friction holds it back, so ice gives 40 blocks a second.
        if medium == Medium::Ground {
            1.0
        } else {
            BOAT_DRAG
        }
    } else if physique.is_object {
        FALL_DRAG
    } else {
        AIR_DRAG
    };
    let mut next = match medium {
        Medium::Flight => velocity * in_air(AIR_DRAG),
        Medium::Air if is_gliding(me) => glided(velocity, me.rotation()),
        Medium::Ground | Medium::Air => {
            let ground = if medium == Medium::Ground {
                ground_drag(me, around)
            } else {
                1.0
            };
            let upright = in_air(if physique.has_uniform_drag {
                level_drag
            } else {
                FALL_DRAG
            });
            (velocity.flat() * (ground * in_air(level_drag))).up(fallen(me, velocity.y) * upright)
        }
        Medium::Water | Medium::Swim | Medium::Lava => in_liquid(me, velocity, medium, around),
    };
    if on_ground && next.y < 0.0 {
        next.y = 0.0;
    }
    next
}

fn ground_drag(me: &Actor<'_>, around: &Surroundings) -> f32 {
    let (physique, friction) = (me.physique(), around.friction());
    let kept = if physique.has_legacy_friction {
        friction * physique.friction_factor
    } else if physique.friction_factor == 1.0 {
        friction
    } else {
        1.0 - (1.0 - friction) * physique.friction_factor
    };
    clamp(kept, 0.0, 1.0)
        * around
            .underfoot
            .filter(|_| soul_speed(me, around).is_none())
            .map_or(1.0, |(_, block)| block.speed_factor)
}

fn fallen(me: &Actor<'_>, speed: f32) -> f32 {
    let (physique, levitation) = (me.physique(), level_of(me, "levitation"));
    if levitation > 0.0 {
        speed + (LEVITATION_SPEED * levitation - speed) * 0.2
    } else if speed <= 0.0 && level_of(me, "slow_falling") > 0.0 {
        speed - SLOW_FALL_GRAVITY
    } else if speed < 0.0 && (physique.flutters || physique.flies()) {
        speed * FLUTTER_DRAG - GRAVITY
    } else {
        speed
            - if physique.is_object {
                OBJECT_GRAVITY
            } else {
                GRAVITY
            }
    }
}

fn in_liquid(me: &Actor<'_>, velocity: Vec3, medium: Medium, around: &Surroundings) -> Vec3 {
    let physique = me.physique();
    let (drag, current) = match medium {
        Medium::Lava => (LAVA_DRAG, LAVA_CURRENT_THRUST),
        Medium::Swim => (physique.water_drag, 0.0),
        _ if physique.is_boat => (BOAT_DRAG, WATER_CURRENT_THRUST),
        _ if me.is_player() && me.flag(&fields::SPRINTING) => (SWIMMING_DRAG, WATER_CURRENT_THRUST),
        _ => (physique.water_drag, WATER_CURRENT_THRUST),
    };
    let level_drag = drag + (LAND_DRAG - drag) * depth_strider_share(me, medium);
    let mut next = (velocity.flat() * level_drag).up(velocity.y * min(drag, 0.8));
    if let Some(speed) = buoyed(me, velocity, around) {
        next.y = speed;
    } else if medium == Medium::Lava && physique.walks_on_lava {
        next.y += LIQUID_GRAVITY * 2.0;
    } else if medium == Medium::Water && me.is_player() {
        next.y -= if is_swimming(me) {
            0.0
        } else {
            PLAYER_WATER_GRAVITY
        };
    } else if medium == Medium::Lava || (medium == Medium::Water && physique.can_sink) {
        next.y -= LIQUID_GRAVITY;
    }
    next += around.current * current;
    match around.bubble_lift {
        1.. => next.y = min(next.y + 0.06 + LIQUID_GRAVITY, 0.7),
        0 => {}
        _ => next.y = max(next.y - 0.03, -0.3),
    }
    next
}
