//! The natural spawner. `docs/reference/villages.md` describes it.

mod crowd;
mod habits;
mod herd;
mod site;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use retick_definitions::{SpawnCondition, SpawnDelay, SpawnRule};
use retick_store::{Dimension, Stream};

use self::crowd::Crowd;
pub(crate) use self::herd::body_fits;
use self::site::Site;
pub(crate) use self::site::hosts;
use crate::prelude::*;

const ATTEMPTS_PER_CHUNK_TICK: f32 = 11.0 / 2000.0;
/// Nothing spawns farther from a player: the game's limit at a simulation distance of 4 chunks.
const FARTHEST_BLOCKS: i32 = 44;

pub(crate) fn register(registry: &mut Registry) {
    registry.world_rule("spawning", spawn_naturally);
}

fn spawn_naturally(stage: &mut Stage<'_>) {
    let world = stage.world();
    if !world.rule_at(name!("gameRule.domobspawning"))
        || stage.content().catalogue().spawn_rules.all().is_empty()
    {
        return;
    }
    let mut crowd = None;
    for dimension in Dimension::ALL {
        for (chunk_x, chunk_z) in chunks_near_players(stage.world(), dimension) {
            let random = stage.random();
            if !random.chance(ATTEMPTS_PER_CHUNK_TICK) {
                continue;
            }
            // A stream of its own, since the stage cannot lend its stream and its world at once.
            let mut random =
                Stream::seeded(u64::from(random.bits()) << 32 | u64::from(random.bits()));
            let column = [chunk_x, chunk_z].map(|chunk| chunk * 16 + random.integer(0, 15));
            let counted = crowd.get_or_insert_with(|| Crowd::of(stage.world()));
            let Some(crowd) = counted.as_mut().filter(|crowd| !crowd.is_full()) else {
                return;
            };
            for (cell, on_surface) in
                site::places_in_column(stage.world(), dimension, column, &mut random)
            {
                attempt(stage, crowd, (dimension, cell, on_surface), &mut random);
            }
        }
    }
}

fn chunks_near_players(world: &World<'_>, dimension: Dimension) -> BTreeSet<(i32, i32)> {
    let around = |own: i32| {
        own.saturating_sub(FARTHEST_BLOCKS) >> 4..=own.saturating_add(FARTHEST_BLOCKS) >> 4
    };
    let cells = site::hosts(world, dimension).map(|player| player.position().cell());
    cells
        .flat_map(|cell| around(cell.x).flat_map(move |x| around(cell.z).map(move |z| (x, z))))
        .collect()
}

/// Lets the conditions that allow one place compete, and spawns the winner's herd.
fn attempt(
    stage: &mut Stage<'_>,
    crowd: &mut Crowd,
    place: (Dimension, BlockPos, bool),
    random: &mut Stream,
) {
    let rules = stage.content().catalogue().spawn_rules.all();
    let Some(site) = Site::new(stage.world(), crowd, place) else {
        return;
    };
    let candidates: Vec<(&SpawnRule, &SpawnCondition)> = rules
        .iter()
        .flat_map(|rule| {
            rule.conditions
                .iter()
                .map(move |condition| (rule, condition))
        })
        .filter(|(rule, condition)| site.admits(rule, condition))
        .collect();
    let winner = random.weighted(&candidates, |(_, condition)| condition.weight);
    let Some(&(rule, condition)) = winner else {
        return start_delays(stage, random);
    };
    if random.chance(1.0 / condition.rarity.max(1) as f32) {
        let delay = condition.delay.as_ref();
        let next = delay.map(|delay| (delay_path(delay), next_due(stage, delay, random)));
        if delay.is_none_or(|delay| random.chance(delay.chance)) {
            herd::spawn(stage, crowd, place, (rule, condition), random);
        }
        // Only now, since each member of the herd must find the wait over.
        if let Some((path, due)) = next {
            stage.set_world_field(path, Some(due.into()));
        }
    }
    start_delays(stage, random);
}

fn delay_path(delay: &SpawnDelay) -> Name {
    Name::new(&format!("spawnDelay.{}", delay.identifier))
}

fn next_due(stage: &Stage<'_>, delay: &SpawnDelay, random: &mut Stream) -> Tick {
    stage.now() + ticks(delay.wait_seconds.at(random.unit()))
}

/// Each `delay_filter` has its first wait from the first attempt on.
fn start_delays(stage: &mut Stage<'_>, random: &mut Stream) {
    let rules = stage.content().catalogue().spawn_rules.all();
    let conditions = rules.iter().flat_map(|rule| &rule.conditions);
    for delay in conditions.filter_map(|condition| condition.delay.as_ref()) {
        if stage.world_field(delay_path(delay)).is_none() {
            let due = next_due(stage, delay, random);
            stage.set_world_field(delay_path(delay), Some(due.into()));
        }
    }
}
