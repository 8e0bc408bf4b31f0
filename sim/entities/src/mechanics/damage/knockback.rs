//! Knockback, and `minecraft:apply_knockback_rules`.

use super::armor::knockback_resistance;
use crate::model::{BLOW_SPEED, Knockback};
use crate::occurrences::Limit;
use crate::prelude::*;

/// What a server sends to a player for an ordinary blow's lift.
const PLAYER_LIFT_SPEED: f32 = 0.3608;
const MAX_SPEED: f32 = 16.0;

pub(super) struct Rules(Vec<Preset>);

struct Preset {
    filter: Option<Filter>,
    needs_immersion: bool,
    scales_with_damage: bool,
    follows_hit: bool,
    multiplies_extra: bool,
    knockback: Knockback,
}

impl FromParams for Rules {
    fn read(params: &Params<'_>) -> Self {
        let modes = [("relative_horizontal", false), ("hit_direction", true)];
        let approaches = [("reapply_default", false), ("multiply_reduced", true)];
        let preset = |preset: &Params<'_>| Preset {
            filter: Filter::read(preset, "filter"),
            needs_immersion: preset.flag("check_if_target_is_immersed_in_water", false),
            scales_with_damage: preset.flag("scale_with_damage", false),
            follows_hit: preset.choice("knockback_mode", &modes) == Some(true),
            multiplies_extra: preset.choice("extra_knockback_approach", &approaches) == Some(true),
            knockback: Knockback {
                from: Vec3::default(),
                speed: BLOW_SPEED * preset.number("horizontal_power", 1.0),
                lift: preset.number("vertical_power", BLOW_SPEED),
                lift_cap: preset.number("vertical_velocity_cap", BLOW_SPEED),
                kept: preset.number("slowdown_scale", 0.5),
            },
        };
        Self(params.children("presets").iter().map(preset).collect())
    }
}

impl Component for Rules {}

impl Actor<'_> {
    /// Is thrown back from a point, at `strength` blocks a tick less its knockback resistance. An
    /// ordinary blow has 0.4.
    pub fn knock_back(&mut self, from: Vec3, strength: f32) {
        take_knockback(
            self,
            Knockback {
                speed: strength,
                ..Knockback::ordinary(from)
            },
        );
    }
}

/// The knockback of its hit on `victim`, with so many levels from enchantments and sprinting.
pub(crate) fn knockback_for(
    me: &Actor<'_>,
    victim: &Seen<'_>,
    damage: f32,
    extra: u32,
) -> Knockback {
    let fits = |preset: &&Preset| {
        me.passes(&preset.filter, &Parties::with_other(*victim))
            && (!preset.needs_immersion || me.world().surroundings(victim).eyes_in_water)
    };
    let rules = me.component::<Rules>();
    let (from, extra) = (me.position(), extra as f32);
    let mut knockback = Knockback::ordinary(from);
    if let Some(preset) = rules.and_then(|rules| rules.0.iter().find(fits)) {
        knockback = Knockback {
            from,
            ..preset.knockback
        };
        if preset.scales_with_damage {
            let scale = max(damage, 0.0).sqrt();
            knockback.speed *= scale;
            knockback.lift *= scale;
        }
        if preset.follows_hit {
            knockback.from = victim.position() - gaze(me.rotation());
        }
        if preset.multiplies_extra {
            knockback.speed *= 1.0 + extra / 2.0;
            return knockback;
        }
    }
    knockback.speed += extra * BLOW_SPEED;
    knockback
}

pub(super) fn take_knockback(me: &mut Actor<'_>, knockback: Knockback) {
    let share = 1.0 - knockback_resistance(me);
    if share <= 0.0 || me.is(Facts::RIDING) {
        return;
    }
    let mut away = (me.position() - knockback.from).flat().normalized();
    if away == Vec3::default() {
        away = heading(me.between(-180.0, 180.0));
    }
    if max(knockback.speed.abs(), knockback.lift.abs()) * share > MAX_SPEED {
        me.emit(Limit::of(format!(
            "the speed of a knockback, {MAX_SPEED} blocks a tick,"
        )));
    }
    let speed = clamp(knockback.speed * share, -MAX_SPEED, MAX_SPEED);
    let mut velocity = me.velocity() * clamp(knockback.kept, 0.0, 1.0) + away * speed;
    velocity.y += clamp(knockback.lift * share, -MAX_SPEED, MAX_SPEED);
    velocity.y = match knockback.lift_cap {
        cap if cap < 0.0 => max(velocity.y, cap),
        cap if cap == BLOW_SPEED && me.is_player() => min(velocity.y, PLAYER_LIFT_SPEED),
        cap => min(velocity.y, cap),
    };
    if !me.is_client_owned() {
        me.set_velocity(Vec3::ZERO);
    }
    me.push(velocity);
}
