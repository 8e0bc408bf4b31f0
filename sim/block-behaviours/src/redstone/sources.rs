//! The other sources: the redstone block, the target and the daylight detector.

use retick_entities::ops::is_arrow;
use std::f32::consts::TAU;

use super::circuit::follow_output;
use super::dust::signal;
use super::power::{store_strength, stored_strength};
use super::switches::announce;
use crate::prelude::*;

const ARROW_HOLD_TICKS: u32 = 20;
const OTHER_HOLD_TICKS: u32 = 8;
const DAYLIGHT_TICKS: u32 = 20;

pub(super) fn register(behaviours: &mut Behaviours) {
    behaviours.add(
        "redstone_block",
        |block| block.is("redstone_block"),
        RedstoneBlock,
    );
    behaviours.add("target", |block| block.is("target"), Target);
    behaviours.add(
        "daylight_detector",
        |block| block.short_name().starts_with("daylight_detector"),
        DaylightDetector,
    );
}

struct RedstoneBlock;

impl BlockBehaviour for RedstoneBlock {
    fn output(&self, _: Site<'_>, _: Face) -> Option<Signal> {
        Some(Signal::when(true, false))
    }
}

/// Its block has no state for its signal, so the table of strengths holds that.
struct Target;

fn score(cell: &mut Cell<'_, '_>, by: Option<EntityId>, new: u8, point: Option<Vec3>) {
    let (dimension, at, old) = (cell.dimension, cell.at, stored_strength(cell.site()));
    store_strength(cell, new);
    announce(cell, by, [old, new], point);
    follow_output(cell.stage(), dimension, at);
}

impl BlockBehaviour for Target {
    fn hit(&self, cell: &mut Cell<'_, '_>, projectile: EntityId, point: Vec3) {
        if cell.due().is_some() {
            return;
        }
        let off = point - cell.at.center();
        let mut offsets = [off.x, off.y, off.z].map(f32::abs);
        offsets.sort_by(f32::total_cmp);
        // The largest offset is that of the face which was struck.
        let strength = libm::ceilf(f32::from(Signal::FULL) * (1.0 - 2.0 * offsets[1])) as u8;
        let sticks = cell
            .world()
            .entity(projectile)
            .is_some_and(|it| is_arrow(&it));
        score(cell, Some(projectile), strength.max(1), Some(point));
        cell.schedule(if sticks {
            ARROW_HOLD_TICKS
        } else {
            OTHER_HOLD_TICKS
        });
    }

    fn scheduled_tick(&self, cell: &mut Cell<'_, '_>) {
        score(cell, None, 0, None);
    }

    fn output(&self, site: Site<'_>, _: Face) -> Option<Signal> {
        Some(Signal::new(stored_strength(site), false))
    }
}

/// The formula is Java Edition's.
struct DaylightDetector;

fn daylight(site: Site<'_>) -> u8 {
    let sky = site.world.terrain(site.dimension).sky_light(site.at);
    let light = sky.saturating_sub(site.world.sky_dimming());
    if site.block.is("daylight_detector_inverted") {
        return Signal::FULL - light;
    }
    let since_noon = site.world.clock_time();
    let from_noon = min(since_noon, 1.0 - since_noon) * TAU;
    libm::roundf(f32::from(light) * libm::cosf(from_noon * 0.8)) as u8
}

impl BlockBehaviour for DaylightDetector {
    fn placed(&self, cell: &mut Cell<'_, '_>) {
        if cell.dimension == Dimension::Overworld {
            cell.set_state("redstone_signal", i32::from(daylight(cell.site())));
            cell.schedule(DAYLIGHT_TICKS);
        }
    }

    fn acts_when_laid(&self, _: &World<'_>, _: Block) -> bool {
        true
    }

    fn scheduled_tick(&self, cell: &mut Cell<'_, '_>) {
        self.placed(cell);
    }

    fn used(&self, cell: &mut Cell<'_, '_>, _: EntityId) -> bool {
        let other = match cell.block().is("daylight_detector") {
            true => "daylight_detector_inverted",
            false => "daylight_detector",
        };
        cell.set(cell.block().renamed(other));
        self.placed(cell);
        true
    }

    fn output(&self, site: Site<'_>, _: Face) -> Option<Signal> {
        Some(Signal::new(signal(site.block), false))
    }
}
