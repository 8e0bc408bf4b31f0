//! Components that act on whoever comes near.

use retick_entities::limits::MAX_NEIGHBOUR_BLOCKS;
use retick_entities::prelude::*;

use crate::goals::shared::{family_bits_needed, may_be_of};

/// A search costs much, and nothing crosses a body in less time.
const SEARCH_EVERY_TICKS: u32 = 2;

static ATTACKS_AT: Field<Tick> = Field::new("component.area_attack");
static CASTS_AT: Field<Tick> = Field::new("component.mob_effect");

/// Those who pass a filter within a distance of the entity's collision box.
struct Aura {
    reach_blocks: f32,
    filter: Option<Filter>,
    /// An entity with none of these cannot pass it.
    family_bits: Option<u128>,
}

impl Aura {
    fn read(params: &Params<'_>, reach_key: &str) -> Self {
        let filter = Filter::read(params, "entity_filter");
        Self {
            reach_blocks: max(
                limits::at_most(
                    params,
                    reach_key,
                    params.number(reach_key, 0.2),
                    MAX_NEIGHBOUR_BLOCKS,
                ),
                0.0,
            ),
            family_bits: filter.as_ref().and_then(family_bits_needed),
            filter,
        }
    }

    fn touched(&self, me: &Actor<'_>) -> Vec<EntityId> {
        let is_nobody_wanted = |bits: u128| {
            !me.world().may_hold_mobs_of(bits)
                && me.world().players(me.dimension()).next().is_none()
        };
        if self.family_bits.is_some_and(is_nobody_wanted) {
            return Vec::new();
        }
        let area = me.bounds().grown([self.reach_blocks; 3].into());
        let others = me.world().overlapping(me.dimension(), area);
        others
            .filter(|other| may_be_of(other, self.family_bits))
            .filter(|other| other.id() != me.id() && (other.is_attackable() || other.is_player()))
            .filter(|other| me.passes(&self.filter, &Parties::with_other(*other)))
            .map(|other| other.id())
            .collect()
    }
}

pub(super) struct AreaAttack {
    aura: Aura,
    damage: Damage,
    cooldown_ticks: u32,
    is_to_blame: bool,
}

impl FromParams for AreaAttack {
    fn read(params: &Params<'_>) -> Self {
        params.ignore(&["death_message_override", "play_attack_sound"]);
        Self {
            aura: Aura::read(params, "damage_range"),
            damage: Damage::new(
                params.number("damage_per_tick", 2.0),
                params.text("cause").unwrap_or("none"),
            ),
            cooldown_ticks: params.ticks("damage_cooldown", 0.0),
            is_to_blame: params.flag("use_self_as_damage_source", true),
        }
    }
}

impl Component for AreaAttack {
    fn hooks(&self) -> &'static [Hook] {
        &[Hook::Tick]
    }

    fn cadence(&self) -> Cadence {
        Cadence::every(SEARCH_EVERY_TICKS)
    }

    fn tick(&self, me: &mut Actor<'_>) {
        if me.get(&ATTACKS_AT).is_some_and(|tick| me.now() < tick) {
            return;
        }
        let mut damage = self.damage.clone();
        if self.is_to_blame {
            damage = damage.by(me.id()).knocking_from(me.position());
        }
        for victim in self.aura.touched(me) {
            me.harm(victim, damage.clone());
            if self.cooldown_ticks > 0 {
                me.set(&ATTACKS_AT, me.now() + self.cooldown_ticks);
            }
        }
    }
}

pub(super) struct MobEffect {
    aura: Aura,
    dose: Option<Dose>,
    cooldown_ticks: u32,
}

impl FromParams for MobEffect {
    fn read(params: &Params<'_>) -> Self {
        params.ignore(&["ambient"]);
        Self {
            aura: Aura::read(params, "effect_range"),
            dose: Dose::read(
                params,
                "mob_effect",
                Dose::read_ticks(params, "effect_time", 10.0),
                0,
            ),
            cooldown_ticks: params.ticks("cooldown_time", 0.0),
        }
    }
}

impl Component for MobEffect {
    fn hooks(&self) -> &'static [Hook] {
        &[Hook::Tick]
    }

    fn cadence(&self) -> Cadence {
        Cadence::every(SEARCH_EVERY_TICKS)
    }

    fn tick(&self, me: &mut Actor<'_>) {
        let is_ready = me.get(&CASTS_AT).is_none_or(|tick| me.now() >= tick);
        let Some(dose) = self.dose.filter(|_| is_ready) else {
            return;
        };
        for other in self.aura.touched(me) {
            me.affect(other, move |other| other.take_dose(dose));
        }
        if self.cooldown_ticks > 0 {
            me.set(&CASTS_AT, me.now() + self.cooldown_ticks);
        }
    }
}

#[cfg(test)]
mod tests {
    use retick_entities::harness::Run;

    use crate::components::scene;

    fn beside_two_players(component: &str) -> Run {
        let scene = scene()
            .mob("a", component)
            .player("near", "")
            .at([2.0, 1.0, 0.5]);
        scene.player("far", "").at([5.5, 1.0, 0.5]).start()
    }

    #[test]
    fn an_area_attack_hurts_those_in_reach_once_per_cooldown() {
        let mut run = beside_two_players(
            r#""minecraft:area_attack": {"cause": "contact", "damage_range": 1, "damage_per_tick": 3, "damage_cooldown": 1}"#,
        );
        assert_eq!(run.ticks(18).health("near"), 17.0);
        assert_eq!(run.ticks(6).occurrences("hurt").len(), 2);
        assert_eq!(run.health("far"), 20.0);
    }

    #[test]
    fn an_effect_reaches_those_in_range() {
        let mut run = beside_two_players(
            r#""minecraft:mob_effect": {"mob_effect": "darkness", "effect_range": 1, "effect_time": 1, "cooldown_time": 3}"#,
        );
        run.ticks(3);
        assert!(run.has("near", "effect.darkness") && !run.has("far", "effect.darkness"));
        assert!(!run.ticks(30).has("near", "effect.darkness"));
        assert!(run.ticks(35).has("near", "effect.darkness"));
    }
}
