//! What the surroundings do to a body: fire, thorny blocks and cold.

use std::sync::LazyLock;

use retick_blocks::{Harm, Tier};
use retick_store::Cause;

use crate::prelude::*;

const BURN_EVERY_TICKS: u64 = 20;
const FIRE_BURNS_TICKS: u32 = 160;
const LAVA_BURNS_TICKS: u32 = 300;
const FROZEN_AFTER_TICKS: u32 = 140;
const FREEZE_EVERY_TICKS: u64 = 40;
const WITHER_ROSE_TICKS: u32 = 40;
/// The game keeps these in code.
const FROST_PROOF_FAMILIES: [&str; 4] = ["stray", "polarbear", "snowgolem", "wither"];
const FROST_WEAK_FAMILIES: [&str; 3] = ["blaze", "magmacube", "strider"];

/// What touching a block costs. Lava's own damage is in each type's `minecraft:hurt_on_condition`.
const TOUCHES: [(Harm, f32, &str); 7] = [
    (Harm::SoulFire, 2.0, "fire"),
    (Harm::SoulCampfire, 2.0, "soul_campfire"),
    (Harm::Fire, 1.0, "fire"),
    (Harm::Campfire, 1.0, "campfire"),
    (Harm::Magma, 1.0, "magma"),
    (Harm::Cactus, 1.0, "contact"),
    (Harm::BerryBush, 1.0, "contact"),
];

const BREATH: Facts = Facts::EYES_COVERED.union(Facts::SHORT_OF_AIR);
const ELEMENTS: Facts = Facts::TOUCHING_HARM
    .union(Facts::IN_LAVA)
    .union(Facts::ON_FIRE)
    .union(Facts::CHILLED);

static CAUSES: LazyLock<[Cause; 3]> =
    LazyLock::new(|| ["effects", "breath", "hazards"].map(Cause::system));

impl World<'_> {
    /// Whether an entity is in water or rain.
    pub fn is_wet(&self, entity: &Seen<'_>) -> bool {
        self.is_raining_at(entity.dimension(), entity.eyes().cell())
            || self.surroundings(entity).in_water
    }
}

impl Actor<'_> {
    /// Burns for at least so long, unless it is immune. Fire protection shortens it.
    pub fn ignite(&mut self, ticks: u32) {
        if ticks == 0 || self.is_fire_immune() || !self.is_alive() {
            return;
        }
        let levels = self.worn().map(|(_, it)| it.enchantment("fire_protection"));
        let share = 1.0 - 0.15 * levels.max().unwrap_or(0) as f32;
        let until = self.now() + (ticks as f32 * share) as u32;
        match self.get(&fields::FIRE_UNTIL) {
            // Standing in fire need not write in every tick.
            Some(old) if u64::from(until.since(old)) < BURN_EVERY_TICKS => {}
            Some(_) => self.set(&fields::FIRE_UNTIL, until),
            None => {
                self.set(&fields::FIRE_UNTIL, until);
                self.notify(&Notice::Ignited);
            }
        }
    }

    /// Stops burning.
    pub fn extinguish(&mut self) {
        self.unset(&fields::FIRE_UNTIL);
    }

    pub(super) fn is_fire_immune(&self) -> bool {
        let is_netherite = |stack: ItemStack| stack.item.contains("netherite");
        self.has(name!("minecraft:fire_immune"))
            || (self.is_player() && !self.is_attackable())
            || (self.traits().is_item && self.slot(Slot::Item).is_some_and(is_netherite))
    }

    /// Whether [`Self::endure`] has anything to do.
    #[inline]
    pub(crate) fn has_to_endure(&self, facts: Facts) -> bool {
        facts.intersects(Facts::EFFECTS | BREATH | ELEMENTS) || self.traits().chokes_in_the_open
    }

    /// Status effects, breath and hazards, each only if a fact calls for it.
    #[inline]
    pub(crate) fn endure(&mut self, facts: Facts) {
        let is_breath_due = facts.intersects(BREATH) || self.traits().chokes_in_the_open;
        if facts.contains(Facts::EFFECTS) {
            self.because(CAUSES[0], Self::tick_effects);
        }
        if is_breath_due {
            self.because(CAUSES[1], Self::breathe);
        }
        if facts.intersects(ELEMENTS) {
            self.because(CAUSES[2], |me| {
                me.touch_blocks();
                me.burn();
                me.freeze();
            });
        }
    }

    fn touch_blocks(&mut self) {
        let around = self.surroundings();
        if around.in_lava {
            self.ignite(LAVA_BURNS_TICKS);
        } else if !around.in_water
            && (around.harms.contains(Harm::Fire) || around.harms.contains(Harm::SoulFire))
        {
            self.ignite(FIRE_BURNS_TICKS);
        }
        if around.harms.contains(Harm::WitherRose) && self.effect("wither").is_none() {
            self.add_effect("wither", WITHER_ROSE_TICKS, 0);
        }
        let hurts =
            |(harm, ..): &(Harm, f32, &str)| around.harms.contains(*harm) && self.feels(*harm);
        if let Some((harm, amount, cause)) = TOUCHES.into_iter().find(hurts) {
            let mut damage = Damage::new(amount, cause);
            damage.block = self.cell_with(harm);
            self.hurt(damage);
        }
    }

    fn feels(&self, harm: Harm) -> bool {
        let walks_on_frost = |boots: ItemStack| boots.enchantment("frost_walker") > 0;
        match harm {
            Harm::Magma | Harm::Campfire | Harm::SoulCampfire => {
                let treads_lightly = harm == Harm::Magma && self.flag(&fields::SNEAKING);
                self.is_attackable()
                    && !treads_lightly
                    && !self.slot(Slot::Feet).is_some_and(walks_on_frost)
            }
            Harm::BerryBush => {
                let before = self.world().entity(self.id());
                let has_moved = before.is_some_and(|before| before.position() != self.position());
                self.is_attackable()
                    && (has_moved
                        || self.velocity().flat() != Vec3::default()
                        || self.is(Facts::PATH))
            }
            _ => true,
        }
    }

    /// A cell at or next to its feet that does this harm.
    fn cell_with(&self, harm: Harm) -> Option<BlockPos> {
        let (feet, terrain) = (self.position().cell(), self.terrain());
        let steps = || [0, -1, 1].into_iter();
        steps()
            .flat_map(|y| steps().flat_map(move |x| steps().map(move |z| feet.offset(x, y, z))))
            .find(|cell| terrain.info(*cell).harm == Some(harm))
    }

    fn burn(&mut self) {
        let Some(until) = self.get(&fields::FIRE_UNTIL) else {
            return;
        };
        let around = self.surroundings();
        let is_doused = around.in_water
            || around.in_powder_snow
            || self
                .world()
                .is_raining_at(self.dimension(), self.eyes().cell());
        if self.now() >= until || self.is_fire_immune() || (is_doused && !around.in_lava) {
            self.extinguish();
        } else if self.now().0.is_multiple_of(BURN_EVERY_TICKS) {
            self.hurt(Damage::new(1.0, "fire_tick"));
        }
    }

    fn is_of_any(&self, families: &[&str]) -> bool {
        let own = &self.traits().families;
        own.iter().any(|family| families.contains(&&**family))
    }

    fn can_freeze(&self) -> bool {
        let tier = |piece: &ItemStack| retick_blocks::item(&piece.item)?.tier;
        self.is_attackable()
            && !self.has(name!("minecraft:freezing_immune"))
            && !self.is_of_any(&FROST_PROOF_FAMILIES)
            && !self.worn().any(|(_, it)| tier(&it) == Some(Tier::Leather))
    }

    fn freeze(&mut self) {
        let before = self.get(&fields::FROZEN_TICKS).unwrap_or(0);
        let frozen = if self.surroundings().in_powder_snow && self.can_freeze() {
            before.saturating_add(1).min(FROZEN_AFTER_TICKS)
        } else {
            before.saturating_sub(2)
        };
        self.write(
            fields::FROZEN_TICKS.path(),
            (frozen > 0).then(|| frozen.to_value()),
        );
        if frozen == FROZEN_AFTER_TICKS && self.now().0.is_multiple_of(FREEZE_EVERY_TICKS) {
            let is_weak = self.is_of_any(&FROST_WEAK_FAMILIES);
            self.hurt(Damage::new(if is_weak { 5.0 } else { 1.0 }, "freezing"));
        }
    }
}
