//! Dying, and the totem that prevents it.

use crate::fields::LastHurt;
use crate::prelude::*;

/// Name, ticks and amplifier.
const TOTEM_EFFECTS: [(&str, u32, u8); 3] = [
    ("regeneration", 800, 1),
    ("fire_resistance", 800, 0),
    ("absorption", 100, 1),
];

const HEADS: [(&str, &str); 5] = [
    ("minecraft:creeper", "creeper_head"),
    ("minecraft:piglin", "piglin_head"),
    ("minecraft:skeleton", "skeleton_skull"),
    ("minecraft:wither_skeleton", "wither_skeleton_skull"),
    ("minecraft:zombie", "zombie_head"),
];

impl Actor<'_> {
    /// Dies at once, whatever protects it. Something without health is removed.
    pub fn kill(&mut self) {
        if self.get(&fields::HEALTH).is_none() {
            return self.remove("death");
        }
        if self.is_alive() {
            let damage = Damage::new(self.health(), "self_destruct");
            let last_hurt = LastHurt {
                at: self.now(),
                by: None,
                cause: damage.cause.to_string(),
                amount: damage.amount,
            };
            self.set(&fields::LAST_HURT, last_hurt);
            self.lose_health(&damage);
            self.die(&damage);
        }
    }

    pub(super) fn use_totem(&mut self, damage: &Damage) -> bool {
        let hand = self.hand_with("totem_of_undying");
        let Some(hand) = hand.filter(|_| !damage.is_absolute()) else {
            return false;
        };
        self.take_from(hand, 1);
        self.clear_effects();
        self.set_attribute(fields::HEALTH.path(), 1.0);
        for (effect, ticks, amplifier) in TOTEM_EFFECTS {
            self.add_effect(effect, ticks, amplifier);
        }
        self.occur("totem", damage.described());
        true
    }

    pub(super) fn die(&mut self, damage: &Damage) {
        self.occur("death", damage.described());
        self.stop_goals();
        // Loot is rolled first, since it asks whether the entity burns and what it rides.
        if !self.is_player() {
            self.drop_loot(damage);
        }
        self.effects_on_death();
        self.drop_head(damage);
        self.dismount();
        self.eject_riders();
        let flag = if self.is_player() {
            &fields::PLAYER_DEAD
        } else {
            &fields::DEAD
        };
        self.set_flag(flag, true);
        self.notify(&Notice::Died(damage));
        if self.is_player() {
            self.clear_effects();
            self.extinguish();
            self.unset(&fields::AIR);
            self.unset(&fields::FROZEN_TICKS);
        }
        let victim = self.id();
        if let Some(killer) = damage.source.filter(|killer| *killer != victim) {
            self.affect(killer, move |killer| killer.notify(&Notice::Killed(victim)));
        }
    }

    /// A charged creeper's blast leaves its victim's head.
    fn drop_head(&mut self, damage: &Damage) {
        let killer = damage.source.and_then(|id| self.world().entity(id));
        if damage.is_explosion()
            && killer.is_some_and(|killer| killer.has(name!("minecraft:is_charged")))
            && self.world().rule("domobloot")
            && let Some((_, head)) = HEADS.iter().find(|(kind, _)| self.kind() == *kind)
        {
            self.drop_item(ItemStack::new(head, 1));
        }
    }

    /// A dead mob has one more turn, in which the events of its death are applied. If they leave
    /// it with `dragondeath`, that goal alone runs on, and removes it.
    pub(crate) fn leave_if_dead(&mut self) {
        if self.is_leaving || !self.flag(&fields::DEAD) {
            return;
        }
        let mut goals = self.profile.goals.iter();
        match goals.position(|goal| goal.name == name!("minecraft:behavior.dragondeath")) {
            Some(index) => self.run_goals(1 << index),
            None => self.remove("death"),
        }
    }
}
