//! Whether a condition allows a place.

use super::{SpawnBlock, SpawnCondition, SpawnDelay, VillageProximity};
use crate::{Difficulty, Filter};

/// What fills the cell that an entity would spawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpawnMedium {
    /// Air, or a block that can be walked through.
    Air,
    /// Water.
    Water,
    /// Water in a bubble column.
    Bubbles,
    /// Lava.
    Lava,
}

/// A place where something might spawn. The dearer questions are asked last.
pub trait SpawnSite {
    /// Whether it is on the surface rather than under ground.
    fn on_surface(&self) -> bool;
    /// What fills its cell.
    fn medium(&self) -> SpawnMedium;
    /// Its y.
    fn height(&self) -> i32;
    /// The world's difficulty.
    fn difficulty(&self) -> Difficulty;
    /// The world's age.
    fn world_age_ticks(&self) -> u64;
    /// The distance to the nearest player.
    fn player_distance_blocks(&self) -> f32;
    /// Its light level, with or without the dimming of rain and thunder.
    fn brightness(&self, with_weather: bool) -> u8;
    /// Whether the block so far beneath it is this one; 1 is the block underfoot.
    fn has_block_below(&self, depth_blocks: u32, block: &SpawnBlock) -> bool;
    /// Whether its biome passes a filter.
    fn passes(&self, biome_filter: &Filter) -> bool;
    /// How many of a type are nearby, at its level: on the surface or under ground.
    fn nearby_count(&self, entity_type: &str) -> u32;
    /// Whether a mob event is enabled.
    fn mob_event_enabled(&self, event: &str) -> bool;
    /// Whether a wait is over and its chance has come up.
    fn delay_is_over(&self, delay: &SpawnDelay) -> bool;
    /// Whether a player near it is in a village, which rules the site out.
    fn player_in_village(&self, proximity: VillageProximity) -> bool;
}

/// No world is deeper.
const MAX_DEPTH_BLOCKS: u32 = 1024;

impl SpawnCondition {
    /// Whether every filter of the condition passes. Population caps are the caller's to keep.
    pub fn allows(&self, site: &dyn SpawnSite) -> bool {
        self.suits_level_and_medium(site)
            && !self.experimental
            && self.height.contains(site.height() as f32)
            && self.difficulty.contains(&site.difficulty())
            && self
                .world_age_seconds
                .contains(site.world_age_ticks() as f32 / 20.0)
            && self.distance_blocks.contains(site.player_distance_blocks())
            && self.suits_ground(site)
            && self
                .biome_filter
                .as_ref()
                .is_none_or(|filter| site.passes(filter))
            && self
                .brightness
                .contains(site.brightness(self.brightness_follows_weather).into())
            && self
                .mob_event
                .as_ref()
                .is_none_or(|event| site.mob_event_enabled(event))
            && self
                .village
                .is_none_or(|proximity| !site.player_in_village(proximity))
            && self.room(site) > 0
            && self
                .delay
                .as_ref()
                .is_none_or(|delay| site.delay_is_over(delay))
    }

    /// How many more of the type its density limit lets spawn at a site.
    pub fn room(&self, site: &dyn SpawnSite) -> u32 {
        let limit = if site.on_surface() {
            self.surface_limit
        } else {
            self.underground_limit
        };
        limit.map_or(u32::MAX, |limit| {
            limit.saturating_sub(site.nearby_count(&self.herds.entity_type))
        })
    }

    fn suits_level_and_medium(&self, site: &dyn SpawnSite) -> bool {
        let medium = match site.medium() {
            SpawnMedium::Air => !self.underwater && !self.in_lava,
            SpawnMedium::Water => self.underwater,
            SpawnMedium::Bubbles => self.underwater && !self.avoids_bubbles,
            SpawnMedium::Lava => self.in_lava,
        };
        medium
            && if site.on_surface() {
                self.on_surface
            } else {
                self.underground
            }
    }

    fn suits_ground(&self, site: &dyn SpawnSite) -> bool {
        let any_at = |depth_blocks, blocks: &[SpawnBlock]| {
            blocks
                .iter()
                .any(|block| site.has_block_below(depth_blocks, block))
        };
        let any_within = |(blocks, reach): &(Vec<SpawnBlock>, u32)| {
            (1..=MAX_DEPTH_BLOCKS.min(*reach)).any(|depth| any_at(depth, blocks))
        };
        (self.on_blocks.is_empty() || any_at(1, &self.on_blocks))
            && !any_at(1, &self.not_on_blocks)
            && self.above_blocks.as_ref().is_none_or(any_within)
    }
}
