//! One tick of a body: it is pushed and exerts itself, it moves, and then forces act on it.

use retick_blocks::limits::MAX_MOTION_BLOCKS;
use retick_blocks::{Body, Climbable, Navigation, Surroundings};

use super::escape::escape_from_blocks;
use super::fall::mind_the_void;
use super::forces::{GRAVITY, Medium, after_forces, medium, thrust};
use super::gliding::hit_wall;
use super::level_of;
use super::platforms::meet_platforms;
use super::pushing::shove_from_others;
use super::rails::ride_rails;
use crate::mechanics::navigation::{effort, vault};
use crate::mechanics::player::pose::is_gliding;
use crate::model::Effort;
use crate::occurrences::Limit;
use crate::prelude::*;

/// Any slower, and a body that does not exert itself comes to rest.
const REST_SPEED: f32 = 0.003;
/// What a standing body would fall in a tick, by which it feels for the floor.
const FOOTING_BLOCKS: f32 = GRAVITY * 0.98;
const TOUCH_BLOCKS: f32 = 0.001;
/// No other block slows a body as much as a web.
const WEB_SPEED_SHARE: f32 = 0.25;
const CLIMB_SPEED: f32 = 0.2;
const LADDER_SLIP_SPEED: f32 = 0.15;
const CLAMBER_SPEED: f32 = 0.3;
const CLAMBER_BLOCKS: f32 = 0.6;
const LEAST_BOUNCE_SPEED: f32 = 0.15;

/// Where a move ended.
pub(super) struct Moved {
    pub(super) feet: Vec3,
    pub(super) hit: [bool; 3],
    pub(super) on_ground: bool,
}

impl Moved {
    /// Whether a block stands in this way, and was not merely grazed.
    fn is_stopped(&self, way: Vec3) -> bool {
        (self.hit[0] && 2.0 * way.x.abs() > way.z.abs())
            || (self.hit[2] && 2.0 * way.z.abs() > way.x.abs())
    }
}

/// Sets `onGround` for a body that has been put somewhere.
pub(crate) fn find_footing(me: &mut Actor<'_>) {
    let probe = Vec3::new(0.0, -TOUCH_BLOCKS, 0.0);
    let stands = me.physique().has_collision
        && me.velocity().y <= 0.0
        && me
            .terrain()
            .sweep(&body(me, false), me.position(), probe)
            .on_ground;
    me.set_flag(&fields::ON_GROUND, stands);
}

/// Returns whether it lies still, and would in the next tick if nothing changed.
pub(crate) fn move_body(me: &mut Actor<'_>) -> bool {
    let is_in_void = mind_the_void(me);
    let traits = me.traits();
    let physique = &traits.physique;
    let is_carried = me.is(Facts::RIDING) || me.is(Facts::SLEEPING);
    if !physique.has_physics || traits.moves_itself || is_carried || me.is_client_owned() {
        return false;
    }
    let shove = shove_from_others(me);
    if physique.is_on_rails && ride_rails(me, shove) {
        return false;
    }
    let stays_still = shove == Vec3::ZERO && !is_in_void && !physique.is_on_rails;
    let (effort, velocity) = (effort(me), me.velocity() + shove);
    let is_idle = effort.is_none() && me.is(Facts::ON_GROUND) && level_of(me, "levitation") == 0.0;
    if is_idle && velocity == Vec3::ZERO && me.clearing().is_some() {
        return stays_still;
    }
    let around = me.surroundings();
    let velocity = velocity + escape_from_blocks(me, &around);
    let is_held = around.underfoot.is_some() && !(around.in_water || around.in_lava);
    if is_idle && velocity == Vec3::ZERO && is_held {
        return stays_still;
    }
    travel(me, velocity, effort, &around);
    false
}

fn travel(me: &mut Actor<'_>, mut velocity: Vec3, effort: Option<Effort>, around: &Surroundings) {
    let was_on_ground = me.is(Facts::ON_GROUND);
    let medium = medium(me, around, effort.is_some());
    if let Some(effort) = effort {
        velocity += thrust(me, velocity, effort, medium, around);
    }
    let is_on_ladder = is_on_ladder(me, around);
    if is_on_ladder {
        let slip = |speed: f32| clamp(speed, -LADDER_SLIP_SPEED, LADDER_SLIP_SPEED);
        let lowest = if me.flag(&fields::SNEAKING) {
            0.0
        } else {
            -LADDER_SLIP_SPEED
        };
        velocity = Vec3::new(slip(velocity.x), max(velocity.y, lowest), slip(velocity.z));
    }
    let mut motion = velocity;
    if was_on_ground && motion.y == 0.0 {
        motion.y = if medium == Medium::Ground {
            -FOOTING_BLOCKS
        } else {
            -TOUCH_BLOCKS
        };
    }
    let is_caught = |(level, _): &(f32, f32)| {
        me.physique().has_collision && !(me.physique().ignores_webs && *level <= WEB_SPEED_SHARE)
    };
    if let Some((level, upright)) = around.sticky.filter(is_caught) {
        motion = Vec3::new(motion.x * level, motion.y * upright, motion.z * level);
        velocity = Vec3::ZERO;
    }
    let from = me.position();
    if f64::from(max(max(motion.x.abs(), motion.y.abs()), motion.z.abs())) > MAX_MOTION_BLOCKS {
        tell_of_speeding(me);
    }
    let moved = sweep(me, motion, around);
    me.set_position(moved.feet);
    if moved.on_ground != was_on_ground {
        me.set_flag(&fields::ON_GROUND, moved.on_ground);
    }
    if was_on_ground && !moved.hit[1] && velocity.y == 0.0 {
        velocity.y = motion.y;
    }
    let unhindered = velocity;
    velocity = rebound(me, velocity, &moved);
    if is_gliding(me) {
        hit_wall(me, unhindered, velocity);
    }
    let is_blocked = moved.hit[0] || moved.hit[2];
    let climbs = effort.is_some_and(|effort| {
        let climbs_walls = me.physique().navigation == Some(Navigation::Climb);
        (is_on_ladder && effort.way.y > 0.0) || (climbs_walls && is_blocked)
    });
    velocity = after_forces(me, velocity, medium, around, moved.on_ground);
    if climbs {
        velocity.y = CLIMB_SPEED;
    } else if is_blocked && medium.is_liquid() && effort.is_some() && can_clamber(me, motion) {
        velocity.y = CLAMBER_SPEED;
    }
    me.set_velocity(if effort.is_some() {
        velocity
    } else {
        settled(velocity, medium)
    });
    if climbs || is_on_ladder || around.sticky.is_some() {
        me.unset(&fields::FALL_DISTANCE);
    } else if !(was_on_ground && moved.on_ground) {
        me.track_fall(moved.feet.y - from.y, moved.on_ground);
    }
    if moved.on_ground && !was_on_ground {
        me.notify(&Notice::Landed);
    }
    if !climbs && effort.is_some_and(|effort| effort.vaults && moved.is_stopped(effort.way)) {
        vault(me);
    }
}

#[cold]
fn tell_of_speeding(me: &mut Actor<'_>) {
    if me.physique().has_collision {
        me.emit(Limit::of(format!(
            "motion, {MAX_MOTION_BLOCKS} blocks a tick,"
        )));
    }
}

#[inline]
fn sweep(me: &Actor<'_>, motion: Vec3, around: &Surroundings) -> Moved {
    let feet = me.position() + motion.flat();
    let glides = motion.y < 0.0
        && me.is(Facts::ON_GROUND)
        && me.physique().has_collision
        && me.has_clearing_up_to(feet)
        && meet_platforms(me, motion).is_none();
    if glides {
        Moved {
            feet,
            hit: [false, true, false],
            on_ground: true,
        }
    } else {
        sweep_among_blocks(me, motion, around)
    }
}

fn sweep_among_blocks(me: &Actor<'_>, motion: Vec3, around: &Surroundings) -> Moved {
    if !me.physique().has_collision || motion == Vec3::ZERO {
        return Moved {
            feet: me.position() + motion,
            hit: [false; 3],
            on_ground: false,
        };
    }
    let is_hindered = around
        .underfoot
        .is_some_and(|(_, block)| block.jump_factor < 1.0);
    let body = body(me, is_hindered);
    let sweep = |motion: Vec3| {
        let swept = me.terrain().sweep(&body, me.position(), motion);
        let hit = [swept.hit_x, swept.hit_y, swept.hit_z];
        Moved {
            feet: swept.feet,
            hit,
            on_ground: swept.on_ground,
        }
    };
    match meet_platforms(me, motion) {
        Some((motion, hit)) => {
            let moved = sweep(motion);
            Moved {
                hit: std::array::from_fn(|axis| hit[axis] || moved.hit[axis]),
                on_ground: moved.on_ground || hit[1],
                ..moved
            }
        }
        None => sweep(motion),
    }
}

/// What is left of a velocity after the blocks that stopped it.
fn rebound(me: &Actor<'_>, velocity: Vec3, moved: &Moved) -> Vec3 {
    let own = me.physique().bounciness;
    let back = |speed: f32, hit: bool, share: f32| match hit {
        false => speed,
        true if speed.abs() < LEAST_BOUNCE_SPEED => 0.0,
        true => -speed * share,
    };
    let springs = moved.on_ground && velocity.y < 0.0 && !me.flag(&fields::SNEAKING);
    let floor = springs.then(|| me.surroundings().underfoot).flatten();
    Vec3::new(
        back(velocity.x, moved.hit[0], own),
        back(
            velocity.y,
            moved.hit[1],
            floor.map_or(own, |(_, block)| max(own, block.bounce)),
        ),
        back(velocity.z, moved.hit[2], own),
    )
}

#[inline]
fn is_on_ladder(me: &Actor<'_>, around: &Surroundings) -> bool {
    around.climbable.is_some_and(|climbable| {
        let physique = me.physique();
        physique.can_climb && (climbable != Climbable::Scaffolding || physique.walks_on_powder_snow)
    })
}

/// Whether there is a bank to get out of a liquid onto.
fn can_clamber(me: &Actor<'_>, motion: Vec3) -> bool {
    let around = me.surroundings();
    let rise = around.liquid_depth + CLAMBER_BLOCKS;
    let has_room = |rise: f32| {
        !me.terrain()
            .collides(me.bounds().moved(motion.flat().up(rise)))
    };
    // Under a low ceiling there is room only right on the bank.
    let feet_y = me.position().y;
    let onto_bank = libm::floorf(feet_y + rise) - feet_y + TOUCH_BLOCKS;
    me.physique().can_walk
        && around.liquid_depth < 1.0
        && (has_room(rise) || (onto_bank > 0.0 && has_room(onto_bank)))
}

fn settled(velocity: Vec3, medium: Medium) -> Vec3 {
    let settle = |speed: f32| if speed.abs() < REST_SPEED { 0.0 } else { speed };
    let falls = matches!(medium, Medium::Ground | Medium::Air);
    let y = if falls {
        velocity.y
    } else {
        settle(velocity.y)
    };
    Vec3::new(settle(velocity.x), y, settle(velocity.z))
}

/// Its box, as blocks stop it.
#[inline]
pub(crate) fn body(me: &Actor<'_>, is_hindered: bool) -> Body {
    let physique = me.physique();
    let step = if is_hindered {
        2
    } else {
        usize::from(me.turn.is_driven)
    };
    let mut body = Body::new(me.width(), me.height(), physique.step_blocks[step]);
    body.stands_on_lava = physique.walks_on_lava;
    body.stands_on_powder_snow =
        physique.walks_on_powder_snow && (!me.is_player() || wears_leather_boots(me));
    body
}

fn wears_leather_boots(me: &Actor<'_>) -> bool {
    let boots = me.entity().get(name!("slot.armor.feet"));
    boots.and_then(|boots| boots.get("item")?.as_str()) == Some("minecraft:leather_boots")
}
