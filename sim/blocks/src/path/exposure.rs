//! What a mob would touch in a place, and whether it minds.

use super::steps::Mob;
use crate::aabb::{Bounds, Y, cell_of, floor};
use crate::{BlockInfo, Harm, Kind, Liquid};
use std::ops::ControlFlow::Continue;

/// A set of the flags below.
pub(super) type Exposure = u8;
pub(super) const WATER: Exposure = 1;
pub(super) const HARM: Exposure = 1 << 1;
pub(super) const DOOR: Exposure = 1 << 2;
/// Something that this mob never enters, though it may find its way out.
pub(super) const SHUNNED: Exposure = 1 << 3;
pub(super) const LAVA: Exposure = 1 << 4;

const WATER_COST: f64 = 8.0;
const HARM_COST: f64 = 16.0;
pub(super) const SUN_COST: f64 = 8.0;
/// The floor is found this far below the feet.
pub(super) const SOLE_BLOCKS: f64 = 0.01;

impl Mob<'_> {
    /// What the blocks in and under `bounds` mean to the mob.
    pub fn exposure(&self, bounds: &Bounds) -> Exposure {
        let mut low = cell_of(bounds.min);
        let feet_y = low.y;
        low.y = floor(bounds.min[Y] - SOLE_BLOCKS);
        let mut found = 0;
        let _ = self
            .terrain
            .each_cell(low, cell_of(bounds.max), |cell, block| {
                let own = self.exposure_to(block);
                found |= if cell.y < feet_y {
                    own & !(WATER | DOOR)
                } else {
                    own
                };
                Continue(())
            });
        found
    }

    #[inline]
    pub fn exposure_to(&self, block: &BlockInfo) -> Exposure {
        let profile = self.profile;
        let harm = match block.harm {
            None => 0,
            Some(Harm::Lava) if profile.can_walk_in_lava || profile.can_path_over_lava => 0,
            Some(Harm::Lava) => LAVA,
            Some(Harm::PowderSnow) if profile.body.stands_on_powder_snow => 0,
            Some(harm) if harm.is_heat() && profile.fire_immune => 0,
            // In Mojang's tests a villager shuns magma and a zombie crosses fire, both without the flag.
            Some(Harm::Magma) => SHUNNED,
            Some(_) => HARM,
        };
        let kind = match block.kind {
            Kind::Door { .. } if !profile.can_pass_doors => SHUNNED,
            Kind::Door { .. } => DOOR,
            Kind::Portal(_) if profile.avoid_portals => SHUNNED,
            _ => 0,
        };
        let water = if block.liquid == Some(Liquid::Water) {
            WATER
        } else {
            0
        };
        harm | kind | water | if profile.shuns(block) { SHUNNED } else { 0 }
    }

    /// The extra cost of going from one exposure to another; `None` if the mob refuses. It accepts
    /// more of what it is already in, at a price, or it could never leave a pool.
    pub fn penalty(&self, from: Exposure, to: Exposure) -> Option<f64> {
        if to == 0 {
            return Some(0.0);
        }
        let profile = self.profile;
        let takes_to_water = profile.floats() || profile.can_swim || profile.is_amphibious;
        let refused = SHUNNED
            | LAVA
            | if profile.avoid_damage_blocks { HARM } else { 0 }
            | if profile.avoid_water && !takes_to_water {
                WATER
            } else {
                0
            };
        let harm = if to & (HARM | SHUNNED | LAVA) != 0 {
            HARM_COST
        } else {
            0.0
        };
        let water = if to & WATER != 0 && profile.avoid_water {
            WATER_COST
        } else {
            0.0
        };
        (to & refused & !from == 0).then_some(harm + water)
    }
}
