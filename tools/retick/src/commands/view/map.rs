//! The blocks seen from above: for each column, its top block under a ceiling.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use anyhow::Result;
use retick_codec::recording::Reader;
use retick_replay::playback;
use retick_store::math::{max, min};
use retick_store::{BlockPos, Change, Dimension, Name, Snapshot, Vec3};
use serde::Serialize;

use super::page::Words;
use super::tracks::Run;

const MARGIN_BLOCKS: i32 = 16;
const MAX_SIDE_BLOCKS: i32 = 1024;
const DEPTH_BLOCKS: i32 = 160;
const FARTHEST_BLOCKS: i32 = 1 << 30;

/// A column is a word: its block's place in `palette` above 8 bits of depth under the ceiling.
#[derive(Serialize)]
pub struct Map {
    dimension: &'static str,
    x: i32,
    z: i32,
    width: i32,
    height: i32,
    ceiling: i32,
    palette: Vec<&'static str>,
    /// Where the first tick's columns lie among the page's words, row by row.
    columns: usize,
    /// Tick, column and its new word.
    changes: Vec<(u64, i32, u32)>,
    #[serde(skip)]
    numbers: BTreeMap<Name, u32>,
}

pub fn of(
    recording: &Reader,
    runs: &[Run],
    ticks: RangeInclusive<u64>,
    ceiling: Option<i32>,
    words: &mut Words,
    notes: &mut Vec<String>,
) -> Result<Vec<Map>> {
    let mut maps: BTreeMap<Dimension, Map> = BTreeMap::new();
    for dimension in Dimension::ALL {
        let extents = runs
            .iter()
            .filter_map(|run| run.extents.get(&dimension).copied());
        let join = |[a, b]: [Vec3; 2], [c, d]: [Vec3; 2]| {
            [
                Vec3::new(min(a.x, c.x), 0.0, min(a.z, c.z)),
                Vec3::new(max(b.x, d.x), max(b.y, d.y), max(b.z, d.z)),
            ]
        };
        if let Some(extent) = extents.reduce(join) {
            maps.insert(dimension, Map::around(dimension, extent, ceiling, notes));
        }
    }
    for (index, step) in playback(recording, *ticks.start())?.enumerate() {
        let step = step?;
        if step.world.tick() > *ticks.end() {
            break;
        }
        if index == 0 {
            for (dimension, map) in &mut maps {
                let columns: Vec<u32> = (0..map.width * map.height)
                    .map(|column| map.word(&step.world, *dimension, column))
                    .collect();
                map.columns = words.push_differences(columns);
            }
            continue;
        }
        let changed = step.log.entries().filter_map(|entry| match entry.change {
            Change::Block { dimension, at, .. } => {
                Some((dimension, maps.get(&dimension)?.column(at)?))
            }
            _ => None,
        });
        for (dimension, column) in changed.collect::<BTreeSet<_>>() {
            if let Some(map) = maps.get_mut(&dimension) {
                let word = map.word(&step.world, dimension, column);
                map.changes
                    .push((step.world.tick() - ticks.start(), column, word));
            }
        }
    }
    Ok(maps.into_values().collect())
}

impl Map {
    fn around(
        dimension: Dimension,
        [low, high]: [Vec3; 2],
        ceiling: Option<i32>,
        notes: &mut Vec<String>,
    ) -> Self {
        let (low, high) = (low.cell(), high.cell());
        let near = |blocks: i32| blocks.clamp(-FARTHEST_BLOCKS / 2, FARTHEST_BLOCKS / 2);
        let span = |low: i32, high: i32| {
            let length = (near(high) - near(low) + 1 + 2 * MARGIN_BLOCKS).min(MAX_SIDE_BLOCKS);
            (near(low).midpoint(near(high)) - length / 2, length)
        };
        let ((x, width), (z, height)) = (span(low.x, high.x), span(low.z, high.z));
        if width.max(height) == MAX_SIDE_BLOCKS {
            notes.push(format!(
                "The {} map is cut to {MAX_SIDE_BLOCKS} blocks a side; choose a part with --area.",
                dimension.name()
            ));
        }
        Self {
            dimension: dimension.name(),
            x,
            z,
            width,
            height,
            ceiling: near(ceiling.unwrap_or(high.y.min(319) + 1)),
            palette: vec![""],
            columns: 0,
            changes: Vec::new(),
            numbers: BTreeMap::new(),
        }
    }

    fn column(&self, at: BlockPos) -> Option<i32> {
        let (x, z) = (at.x.checked_sub(self.x)?, at.z.checked_sub(self.z)?);
        ((0..self.width).contains(&x) && (0..self.height).contains(&z)).then(|| z * self.width + x)
    }

    fn word(&mut self, world: &Snapshot, dimension: Dimension, column: i32) -> u32 {
        let blocks = world.blocks(dimension);
        let top = BlockPos::new(
            self.x + column % self.width,
            self.ceiling,
            self.z + column / self.width,
        );
        let mut down = (0..DEPTH_BLOCKS).map(|depth| {
            (
                depth,
                retick_blocks::info(blocks.get(top.offset(0, -depth, 0))),
            )
        });
        down.find(|(_, block)| !block.is_air())
            .map_or(0, |(depth, block)| {
                let number = *self.numbers.entry(block.name).or_insert_with(|| {
                    self.palette.push(block.name.as_str());
                    self.palette.len() as u32 - 1
                });
                number << 8 | depth as u32
            })
    }
}
