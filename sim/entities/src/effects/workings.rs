//! What effects do of themselves. The others are read where they matter, such as strength in a blow.

use crate::prelude::*;

/// Of absorption and of health boost.
const HEALTH_PER_LEVEL: f32 = 4.0;
const INFESTED_CHANCE: f32 = 0.1;
const MAX_INSTANT_DOUBLINGS: u8 = 20;

impl Actor<'_> {
    pub(super) fn take_instant(&mut self, dose: Dose, share: f32, source: Option<EntityId>) {
        let strength = (1_u32 << dose.amplifier.min(MAX_INSTANT_DOUBLINGS)) as f32 * share;
        if (dose.effect == "instant_health") != self.is_family(name!("undead")) {
            self.heal(libm::roundf(4.0 * strength));
        } else {
            let mut damage = Damage::new(libm::roundf(6.0 * strength), "magic");
            damage.source = source;
            self.hurt(damage);
        }
    }

    /// Keeps attributes in step with an effect's level, which is 0 without it.
    pub(super) fn follow_level(&mut self, effect: &str, old: u32, new: u32) {
        match effect {
            "absorption" if old + new > 0 => {
                let hearts = (new > 0).then(|| (new as f32 * HEALTH_PER_LEVEL).into());
                self.write(fields::ABSORPTION.path(), hearts);
            }
            "health_boost" if old != new => {
                let most = self.max_health() + (new as f32 - old as f32) * HEALTH_PER_LEVEL;
                self.set(&fields::MAX_HEALTH, max(most, 1.0));
                self.set_attribute(fields::HEALTH.path(), self.health());
            }
            _ => {}
        }
    }

    /// One tick of a lasting effect. The beat is the world's, so renewing an effect does not delay it.
    pub(super) fn pulse(&mut self, effect: &str, amplifier: u8) {
        let now = self.now().0;
        let beats = |every_ticks: u64| now.is_multiple_of((every_ticks >> amplifier.min(8)).max(1));
        match effect {
            "regeneration" if beats(50) => self.heal(1.0),
            "poison" if beats(25) && self.health() > 1.0 => {
                self.hurt(Damage::new(1.0, "magic"));
            }
            "fatal_poison" if beats(25) => _ = self.hurt(Damage::new(1.0, "magic")),
            "wither" if beats(40) => _ = self.hurt(Damage::new(1.0, "wither")),
            _ => {}
        }
    }

    pub(crate) fn effects_on_hurt(&mut self) {
        if self.effect("infested").is_some() && self.chance(INFESTED_CHANCE) {
            for _ in 0..self.integer(1, 2) {
                self.spawn(Spawn::new("silverfish", self.dimension(), self.position()));
            }
        }
    }

    pub(crate) fn effects_on_death(&mut self) {
        let (dimension, at) = (self.dimension(), self.position());
        if self.effect("wind_charged").is_some() {
            self.burst();
        }
        if self.effect("oozing").is_some() {
            for _ in 0..2 {
                self.spawn(Spawn::new("slime<spawn_medium>", dimension, at));
            }
        }
        if self.effect("weaving").is_some() && self.world().rule("mobgriefing") {
            for _ in 0..self.integer(2, 3) {
                let cell = at
                    .cell()
                    .offset(self.integer(-1, 1), 0, self.integer(-1, 1));
                self.intend(move |stage| {
                    if retick_blocks::info(stage.block(dimension, cell)).is_air() {
                        stage.set_block(dimension, cell, Block::named("web"));
                    }
                });
            }
        }
    }
}
