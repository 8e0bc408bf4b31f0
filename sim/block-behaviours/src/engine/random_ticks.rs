//! Random ticks: in the ticking chunks, each cube draws its cells from a stream of its own.

use std::collections::BTreeSet;

use retick_store::{Lookup, Subchunk, SubchunkPos, cause};

use super::cell::{Trigger, call_each, stream_key};
use super::{has_budget, memory, updates};
use crate::limits::{MAX_RANDOM_TICK_SPEED, RANDOM_TICK_CHUNKS};
use crate::prelude::*;

/// The cubes of the tallest dimension.
const CUBE_HEIGHTS: std::ops::Range<i32> = -4..20;
/// So many chunks are remembered, however far the players roam.
const MAX_KNOWN_CHUNKS: usize = 1 << 16;

pub(crate) type Chunk = (Dimension, i32, i32);

/// For each chunk that has been looked at, a bit for every cube that may hold a ticking block.
#[derive(Default)]
pub(super) struct TickingCubes(Lookup<Chunk, u32>);

impl TickingCubes {
    pub(super) fn forget(&mut self, dimension: Dimension, at: BlockPos) {
        self.0.remove(&(dimension, at.x >> 4, at.z >> 4));
    }
}

/// The chunks around the players, and those of the ticking areas.
pub(crate) fn ticking_chunks(world: &World<'_>) -> BTreeSet<Chunk> {
    let mut chunks = Vec::new();
    let mut cover = |dimension: Dimension, from: BlockPos, to: BlockPos, reach: i32| {
        for x in (from.x >> 4) - reach..=(to.x >> 4) + reach {
            chunks.extend(((from.z >> 4) - reach..=(to.z >> 4) + reach).map(|z| (dimension, x, z)));
        }
    };
    for dimension in Dimension::ALL {
        for cell in world
            .players(dimension)
            .map(|player| player.position().cell())
        {
            cover(dimension, cell, cell, RANDOM_TICK_CHUNKS);
        }
    }
    let areas = world.snapshot().world(name!("tickingAreas"));
    for area in areas.map_or(&[][..], Value::items) {
        let dimension = area.get("dimension").and_then(Value::to);
        let [from, to] = ["from", "to"].map(|key| area.get(key).and_then(Value::to::<BlockPos>));
        let [from, to] = [from, to].map(Option::unwrap_or_default);
        let side = |from: i32, to: i32| u64::from((from >> 4).abs_diff(to >> 4)) + 1;
        if side(from.x, to.x) * side(from.z, to.z) <= MAX_KNOWN_CHUNKS as u64 {
            cover(dimension.unwrap_or_default(), from, to, 0);
        }
    }
    chunks.into_iter().collect()
}

fn ticks(content: &Content, block: Block) -> bool {
    let mut own = Behaviours::of(content).of_block(block);
    own.any(|entry| entry.code.ticks_at_random(content, block))
}

fn ticking_cubes(stage: &mut Stage<'_>, chunk @ (dimension, x, z): Chunk) -> u32 {
    if let Some(bits) = memory(stage).ticking_cubes.0.get(&chunk) {
        return *bits;
    }
    let blocks = stage.world().snapshot().blocks(dimension);
    let holds_any = |y: i32| {
        let cube = blocks.subchunk(SubchunkPos { dimension, x, y, z }.cell(0));
        cube.is_some_and(|cube| {
            cube.palette()
                .iter()
                .any(|block| ticks(stage.content(), *block))
        })
    };
    let heights = CUBE_HEIGHTS.enumerate();
    let bits = heights.map(|(bit, y)| u32::from(holds_any(y)) << bit).sum();
    let TickingCubes(known) = &mut memory(stage).ticking_cubes;
    if known.len() >= MAX_KNOWN_CHUNKS {
        known.clear();
    }
    known.insert(chunk, bits);
    bits
}

pub(super) fn run(stage: &mut Stage<'_>) {
    let snapshot = stage.world().snapshot();
    let rule = snapshot.world(name!("gameRule.randomtickspeed"));
    let speed = rule
        .and_then(Value::as_i64)
        .unwrap_or(1)
        .min(MAX_RANDOM_TICK_SPEED);
    if speed <= 0 || snapshot.blocks(Dimension::Overworld).is_bare() {
        return;
    }
    for chunk @ (dimension, x, z) in ticking_chunks(stage.world()) {
        let mut next = 0;
        // A tick in one cube may change the next, so this is asked anew.
        while let bits @ 1.. = ticking_cubes(stage, chunk) >> next {
            next += bits.trailing_zeros() + 1;
            let y = CUBE_HEIGHTS.start + next as i32 - 1;
            tick_cube(stage, SubchunkPos { dimension, x, y, z }, speed);
        }
    }
}

fn tick_cube(stage: &mut Stage<'_>, cube: SubchunkPos, count: i64) {
    let (dimension, key) = (cube.dimension, stream_key(cube.dimension, cube.cell(0)));
    for _ in 0..count {
        let draw = |stage: &mut Stage<'_>| stage.random().below(Subchunk::CELLS as u32);
        let at = cube.cell(stage.on_behalf_of(key, cause!("system random_ticks"), draw) as usize);
        let blocks = stage.world().snapshot().blocks(dimension);
        // Plain ground never ticks, also where a cube has just turned back into it.
        if blocks.subchunk(at).is_some()
            && ticks(stage.content(), blocks.get(at))
            && has_budget(stage)
        {
            tick_cell(stage, dimension, at, Trigger::Random);
        }
    }
}

fn tick_cell(stage: &mut Stage<'_>, dimension: Dimension, at: BlockPos, trigger: Trigger) {
    call_each(stage, dimension, at, trigger, |code, cell| {
        if code.ticks_at_random(cell.world().content(), cell.block()) {
            code.random_tick(cell);
        }
    });
    updates::drain(stage);
}

/// Gives the block in a cell a random tick now.
pub fn random_tick(stage: &mut Stage<'_>, dimension: Dimension, at: BlockPos) {
    tick_cell(stage, dimension, at, Trigger::Caller);
}
