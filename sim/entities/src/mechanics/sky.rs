//! Light, rain, the moon and the climate at a place.

use std::f32::consts::{PI, TAU};

use retick_definitions::Biome;
use retick_store::math::clamp;
use retick_store::{BlockPos, Dimension};

use crate::{DAY_TICKS, Weather, World};

const BRIGHTEST: u8 = 15;
/// What midnight takes from the sky's light.
const NIGHT_DIMMING: f32 = 11.0;
/// What rain, and thunder again, leave of the sun.
const SUN_THROUGH_CLOUDS: f32 = 11.0 / 16.0;
/// Of a biome that no pack defines: that of the plains.
const USUAL_TEMPERATURE: f32 = 0.8;
const SNOW_BELOW_TEMPERATURE: f32 = 0.15;
const SEA_LEVEL_BLOCKS: i32 = 64;
const COOLING_PER_BLOCK: f32 = 0.05 / 30.0;

impl World<'_> {
    /// How much the hour and the weather take from the sky's light: 0 to 11.
    pub fn sky_dimming(&self) -> u8 {
        self.sky_dimming_in(self.weather())
    }

    pub(crate) fn sky_dimming_in(&self, weather: Weather) -> u8 {
        let since_noon = self.clock_time();
        let angle = since_noon + ((1.0 - libm::cosf(since_noon * PI)) / 2.0 - since_noon) / 3.0;
        let sun = clamp(libm::cosf(angle * TAU) * 2.0 + 0.5, 0.0, 1.0);
        let clouds = match weather {
            Weather::Clear => 1.0,
            Weather::Rain => SUN_THROUGH_CLOUDS,
            Weather::Thunder => SUN_THROUGH_CLOUDS * SUN_THROUGH_CLOUDS,
        };
        ((1.0 - sun * clouds) * NIGHT_DIMMING) as u8
    }

    /// The fraction of a day since noon.
    pub fn clock_time(&self) -> f32 {
        (i64::from(self.time_of_day()) - DAY_TICKS / 4).rem_euclid(DAY_TICKS) as f32
            / DAY_TICKS as f32
    }

    /// The light in a cell now, 0 to 15. Quick under open sky and far from lamps.
    pub fn light(&self, dimension: Dimension, cell: BlockPos) -> u8 {
        self.terrain(dimension).light(cell, self.sky_dimming())
    }

    /// [`Self::light`] on the game's curve from 0 to 1, on which level 12 is a half.
    pub fn brightness(&self, dimension: Dimension, cell: BlockPos) -> f32 {
        let light = f32::from(self.light(dimension, cell));
        light / (4.0 * f32::from(BRIGHTEST) - 3.0 * light)
    }

    /// 0 for a full moon, to 7.
    pub fn moon_phase(&self) -> u8 {
        self.time().div_euclid(DAY_TICKS).rem_euclid(8) as u8
    }

    /// 1 for a full moon, and 0 for a new one.
    pub fn moon_intensity(&self) -> f32 {
        f32::from(self.moon_phase().abs_diff(4)) / 4.0
    }

    /// What the packs say of the biome at a cell.
    pub fn biome_definition(&self, dimension: Dimension, at: BlockPos) -> Option<&Biome> {
        self.content()
            .catalogue()
            .biomes
            .get(self.biome(dimension, at))
    }

    /// Whether the biome at a cell has a tag. One that no pack defines has its own name, its
    /// dimension's, `animal` and `monster`.
    pub fn has_biome_tag(&self, dimension: Dimension, at: BlockPos, tag: &str) -> bool {
        let usual = || {
            let name = self.biome(dimension, at).trim_start_matches("minecraft:");
            [name, dimension.name(), "animal", "monster"]
                .contains(&tag.trim_start_matches("minecraft:"))
        };
        self.biome_definition(dimension, at)
            .map_or_else(usual, |biome| biome.has_tag(tag))
    }

    /// The biome's temperature, which falls above the sea.
    pub fn temperature(&self, dimension: Dimension, at: BlockPos) -> f32 {
        let biome = self.biome_definition(dimension, at);
        let altitude_blocks = at.y.saturating_sub(SEA_LEVEL_BLOCKS).max(0);
        biome.map_or(USUAL_TEMPERATURE, |biome| biome.temperature)
            - altitude_blocks as f32 * COOLING_PER_BLOCK
    }

    /// Whether it is cold enough here for snow.
    pub fn is_snowy(&self, dimension: Dimension, at: BlockPos) -> bool {
        self.temperature(dimension, at) < SNOW_BELOW_TEMPERATURE
    }

    /// The weather over a place: always clear outside the overworld, and where nothing ever falls.
    pub fn weather_at(&self, dimension: Dimension, at: BlockPos) -> Weather {
        let weather = self.weather();
        let is_dry = || {
            self.biome_definition(dimension, at)
                .is_some_and(|biome| biome.downfall <= 0.0)
        };
        if weather == Weather::Clear || dimension != Dimension::Overworld || is_dry() {
            Weather::Clear
        } else {
            weather
        }
    }

    /// Whether rain, and not snow, falls into a cell.
    pub fn is_raining_at(&self, dimension: Dimension, at: BlockPos) -> bool {
        let is_roofed = || {
            let roof = self.terrain(dimension).highest_where(at.x, at.z, |block| {
                block.has_collision() || block.liquid.is_some()
            });
            roof.is_some_and(|roof| roof.y > at.y)
        };
        self.weather_at(dimension, at) != Weather::Clear
            && !self.is_snowy(dimension, at)
            && !is_roofed()
    }
}
