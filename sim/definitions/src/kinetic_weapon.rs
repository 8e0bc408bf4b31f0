use retick_content::{Params, Range};

/// An item's `minecraft:kinetic_weapon`: a spear, which does harm by the speed of its wielder.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KineticWeapon {
    /// From when it is lowered until it takes effect.
    pub delay_ticks: u32,
    /// The distances at which it hits.
    pub reach_blocks: Range,
    /// Added to the reach.
    pub margin_blocks: f32,
    /// Damage for each block a second of relative speed.
    pub damage_multiplier: f32,
    /// Added to that damage.
    pub damage_modifier: f32,
    /// When it hurts.
    pub damage: Option<KineticCondition>,
    /// When it knocks back.
    pub knockback: Option<KineticCondition>,
    /// When it unseats a rider.
    pub dismount: Option<KineticCondition>,
}

/// When a kinetic weapon has one of its effects.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KineticCondition {
    /// For how long after the delay.
    pub longest_ticks: u32,
    /// The wielder's, in blocks a second.
    pub least_speed: f32,
    /// The wielder's less the target's.
    pub least_relative_speed: f32,
}

impl KineticWeapon {
    pub(crate) fn read(params: &Params<'_>) -> Self {
        let condition = |key: &str| {
            params.child(key).map(|condition| KineticCondition {
                longest_ticks: condition
                    .integer("max_duration", -1)
                    .try_into()
                    .unwrap_or(u32::MAX),
                least_speed: condition.number("min_speed", 0.0),
                least_relative_speed: condition.number("min_relative_speed", 0.0),
            })
        };
        Self {
            delay_ticks: params.integer("delay", 0).max(0) as u32,
            reach_blocks: params.range("reach", (0.0, 3.0)),
            margin_blocks: params.number("hitbox_margin", 0.0),
            damage_multiplier: params.number("damage_multiplier", 1.0),
            damage_modifier: params.number("damage_modifier", 0.0),
            damage: condition("damage_conditions"),
            knockback: condition("knockback_conditions"),
            dismount: condition("dismount_conditions"),
        }
    }

    /// For how long after the delay it has any effect.
    pub fn longest_ticks(&self) -> u32 {
        let conditions = [&self.damage, &self.knockback, &self.dismount]
            .into_iter()
            .flatten();
        conditions
            .map(|condition| condition.longest_ticks)
            .max()
            .unwrap_or(0)
    }
}
