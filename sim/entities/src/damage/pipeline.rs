//! The steps from a [`Damage`] to lost health.

use crate::fields::{LastAttack, LastHurt};
use crate::prelude::*;

/// After a hit, only a stronger one counts for so long, and only by what it is stronger.
const GRACE_TICKS: u32 = 10;
const RESISTANCE_PER_LEVEL: f32 = 0.2;

impl Actor<'_> {
    /// Takes damage. Returns whether it counted as a hit.
    pub fn hurt(&mut self, mut damage: Damage) -> bool {
        if !self.is_alive() || damage.amount.is_nan() || self.is_exempt_from(&damage) {
            return false;
        }
        damage.amount = max(self.scaled_by_difficulty(&damage), 0.0);
        let (incoming, now) = (damage.amount, self.now());
        let recent = self
            .get(&fields::LAST_HURT)
            .filter(|last| last.amount > 0.0 && now.since(last.at) < GRACE_TICKS);
        if let Some(last) = &recent {
            if incoming <= last.amount {
                return false;
            }
            (damage.amount, damage.knockback) = (incoming - last.amount, None);
        }
        self.each_handler(Hook::Damage, |component, me| {
            component.damage(me, &mut damage);
            false
        });
        if damage.lands == Lands::Not || self.is_immune_to(&damage) || self.blocks(&damage) {
            return false;
        }
        if self.get(&fields::HEALTH).is_none() {
            if matches!(&*damage.cause, "lava" | "void") {
                self.remove("destroyed");
            }
            return false;
        }
        if let Some(knockback) = damage.knockback {
            self.take_knockback(knockback);
        }
        if damage.lands == Lands::AsKnockback {
            return false;
        }
        let last_hurt = LastHurt {
            at: recent.map_or(now, |last| last.at),
            by: damage.source,
            cause: damage.cause.to_string(),
            amount: incoming,
        };
        self.set(&fields::LAST_HURT, last_hurt);
        damage.amount = match damage.lands {
            Lands::Fully => self.mitigated(&damage),
            _ => 0.0,
        };
        self.land(&damage);
        true
    }

    /// An intent to hurt another entity.
    pub fn harm(&mut self, other: EntityId, damage: Damage) {
        self.affect(other, move |victim| _ = victim.hurt(damage));
    }

    /// Gains health, up to its greatest.
    pub fn heal(&mut self, amount: f32) {
        if let Some(health) = self.get(&fields::HEALTH)
            && self.is_alive()
            && amount > 0.0
        {
            self.set_attribute(fields::HEALTH.path(), health + amount);
        }
    }

    /// Whether game mode or a game rule stops the damage before the entity knows of it.
    fn is_exempt_from(&self, damage: &Damage) -> bool {
        if damage.is_absolute() {
            return false;
        }
        let world = self.world();
        let source = damage.source.and_then(|id| world.entity(id));
        let source = source.filter(|source| source.id() != self.id());
        if self.is_player() {
            let rule = match &*damage.cause {
                "fall" => Some("falldamage"),
                "drowning" => Some("drowningdamage"),
                "freezing" => Some("freezedamage"),
                _ if damage.is_heat() => Some("firedamage"),
                _ => source.filter(Observe::is_player).map(|_| "pvp"),
            };
            return !self.is_attackable()
                || rule.is_some_and(|rule| !world.rule(rule))
                || (self.is_from_mob(damage) && world.difficulty() == Difficulty::Peaceful);
        }
        source.is_some_and(|source| {
            !super::melee::is_open_to(&self.as_seen(), &source, |filter| {
                self.passes(filter, &Parties::with_other(self.as_seen()))
            })
        })
    }

    fn is_from_mob(&self, damage: &Damage) -> bool {
        let source = damage.source.and_then(|id| self.world().entity(id));
        source.is_some_and(|source| !source.is_player() && source.get(&fields::HEALTH).is_some())
    }

    fn scaled_by_difficulty(&self, damage: &Damage) -> f32 {
        if !self.is_player() || !(self.is_from_mob(damage) || damage.is_explosion()) {
            return damage.amount;
        }
        match self.world().difficulty() {
            Difficulty::Peaceful => 0.0,
            Difficulty::Easy => min(damage.amount / 2.0 + 1.0, damage.amount),
            Difficulty::Hard => damage.amount * 1.5,
            _ => damage.amount,
        }
    }

    fn is_immune_to(&self, damage: &Damage) -> bool {
        match &*damage.cause {
            "freezing" => self.has(name!("minecraft:freezing_immune")),
            _ if damage.is_heat() => {
                self.is_fire_immune() || self.effect("fire_resistance").is_some()
            }
            // Blows and shots pass through what lies on the ground.
            "entity_attack" | "projectile" | "fall" => self.is_litter(),
            _ => false,
        }
    }

    /// What armour, resistance and absorption leave of the damage. They are used up as they work.
    fn mitigated(&mut self, damage: &Damage) -> f32 {
        if damage.is_absolute() {
            return damage.amount;
        }
        let resistance = self.effect_level("resistance") as f32 * RESISTANCE_PER_LEVEL;
        let amount = self.through_armor(damage) * max(1.0 - resistance, 0.0);
        let Some(absorption) = self.get(&fields::ABSORPTION) else {
            return amount;
        };
        let left = absorption - amount;
        self.write(fields::ABSORPTION.path(), (left > 0.0).then(|| left.into()));
        max(-left, 0.0)
    }

    fn land(&mut self, damage: &Damage) {
        self.lose_health(damage);
        let is_fatal = self.health() <= 0.0 && !self.use_totem(damage);
        self.notify(&Notice::Hurt(damage));
        self.effects_on_hurt();
        let victim = self.id();
        if let Some(source) = damage.source.filter(|source| *source != victim)
            && damage.cause != "thorns"
        {
            self.answer_with_thorns(damage, source);
            self.affect(source, move |attacker| {
                let (at, target) = (attacker.now(), victim);
                attacker.set(&fields::LAST_ATTACK, LastAttack { at, target });
                attacker.notify(&Notice::Attacked(victim));
            });
        }
        if is_fatal {
            self.die(damage);
        }
    }

    pub(super) fn lose_health(&mut self, damage: &Damage) {
        let before = self.health();
        self.set_attribute(fields::HEALTH.path(), before - damage.amount);
        let lost = before - self.health();
        if lost > 0.0 {
            self.occur("hurt", damage.described().chain([("amount", lost.into())]));
        }
    }
}

impl Damage {
    /// Its part of an occurrence's data.
    pub(super) fn described(&self) -> impl Iterator<Item = (&'static str, Value)> + use<> {
        let source = self.source.map(|source| ("source", source.into()));
        source
            .into_iter()
            .chain([("cause", Value::from(&*self.cause))])
    }
}
