//! Searches that pass over whole cubes by their palettes.

use super::Terrain;
use super::column::Column;
use crate::limits::MAX_SEARCH_BLOCKS;
use crate::{BlockInfo, aabb};
use retick_store::{Block, BlockPos, Dimension, Subchunk};
use std::ops::ControlFlow::{Break, Continue};

impl Terrain<'_> {
    /// The highest cell of a column that is not air, within the dimension's build height.
    pub fn highest_block(&self, x: i32, z: i32) -> Option<BlockPos> {
        self.highest_where(x, z, |block| !block.is_air())
    }

    /// The highest cell of a column whose block passes the test, within the build height.
    pub fn highest_where(
        &self,
        x: i32,
        z: i32,
        test: impl Fn(&BlockInfo) -> bool,
    ) -> Option<BlockPos> {
        self.highest_from(BlockPos::new(x, i32::MIN, z), |_| 0, test)
            .map(|y| BlockPos::new(x, y, z))
    }

    /// Looks down a column no further than `lowest`. Air never passes, nor do the cells in `failing`.
    pub(super) fn highest_from(
        &self,
        lowest: BlockPos,
        failing: impl Fn(Column) -> u16,
        test: impl Fn(&BlockInfo) -> bool,
    ) -> Option<i32> {
        let ground = (self.ground_y >= lowest.y && !self.ground.is_air() && test(self.ground))
            .then_some(self.ground_y);
        if self.blocks.is_bare() {
            return ground;
        }
        let top = match self.blocks.dimension() {
            Dimension::Overworld => 319,
            _ => 255,
        };
        let bottom = lowest.y.max(LOWEST_BUILD_Y);
        for base in (bottom >> 4..=top >> 4).rev().map(|cube_y| cube_y << 4) {
            let found = match self.blocks.subchunk(BlockPos { y: base, ..lowest }) {
                None => ground.filter(|&y| y >= base).map(|y| y.min(base + 15)),
                Some(cube) if cube.palette() == [Block::air()] => None,
                Some(cube) => {
                    let failing = failing(self.column(Some(cube), lowest));
                    let mut failed = usize::MAX;
                    let layers = (base.max(bottom)..base + 16).rev();
                    layers.filter(|y| failing >> (y & 15) & 1 == 0).find(|&y| {
                        let place = cube.place_of(Subchunk::index_of(BlockPos { y, ..lowest }));
                        std::mem::replace(&mut failed, place) != place && {
                            let block = self.info_of(cube.palette()[place]);
                            !block.is_air() && test(block)
                        }
                    })
                }
            };
            if found.is_some() {
                return found;
            }
        }
        ground.filter(|&y| y < bottom)
    }

    /// The nearest cell within `range` sideways and `height` up or down whose block passes the test.
    /// Ties go to the lowest y, then x, then z. The test sees palettes, not cells, and stored blocks
    /// may have retired names: compare [`Self::info_of`]'s name.
    pub fn find_nearest(
        &self,
        center: BlockPos,
        range: i32,
        height: i32,
        test: impl FnMut(Block) -> bool,
    ) -> Option<BlockPos> {
        self.find_nearest_where(center, range, height, test, |_| true)
    }

    /// As [`Self::find_nearest`], among the cells that `accept` also passes.
    pub fn find_nearest_where(
        &self,
        center: BlockPos,
        range: i32,
        height: i32,
        mut test: impl FnMut(Block) -> bool,
        mut accept: impl FnMut(BlockPos) -> bool,
    ) -> Option<BlockPos> {
        let center = aabb::within_reach(center);
        let (range, height) = (
            range.clamp(0, MAX_SEARCH_BLOCKS),
            height.clamp(0, MAX_SEARCH_BLOCKS),
        );
        let rank = |cell: BlockPos| {
            let (x, y, z) = (cell.x - center.x, cell.y - center.y, cell.z - center.z);
            (x * x + y * y + z * z, cell.y, cell.x, cell.z)
        };
        let mut best = (i32::MAX, 0, 0, 0);
        let (air_passes, ground_passes) = (
            test(Block::air()),
            self.blocks
                .ground()
                .is_some_and(|ground| test(ground.block)),
        );
        let _ = self.each_cube(
            center.offset(-range, -height, -range),
            center.offset(range, height, range),
            |cube, mut low, mut high| {
                let mut passing = [0u64; Subchunk::CELLS / 64];
                match cube {
                    Some(cube) => {
                        for (index, &block) in cube.palette().iter().enumerate() {
                            passing[index / 64] |= u64::from(test(block)) << (index % 64);
                        }
                        if passing[..cube.palette().len().div_ceil(64)]
                            .iter()
                            .all(|&bits| bits == 0)
                        {
                            return Continue(());
                        }
                    }
                    None => {
                        passing[0] = 1;
                        low.y = if ground_passes {
                            low.y
                        } else {
                            low.y.max(self.ground_y.saturating_add(1))
                        };
                        high.y = if air_passes {
                            high.y
                        } else {
                            high.y.min(self.ground_y)
                        };
                    }
                }
                if low.y > high.y || !self.is_loaded(low) {
                    return Continue(());
                }
                let nearest_y = center.y.clamp(low.y, high.y);
                for x in outward(center.x, low.x, high.x) {
                    for z in outward(center.z, low.z, high.z) {
                        if rank(BlockPos::new(x, nearest_y, z)) > best {
                            continue;
                        }
                        for cell in (low.y..=high.y).map(|y| BlockPos::new(x, y, z)) {
                            let index =
                                cube.map_or(0, |cube| cube.place_of(Subchunk::index_of(cell)));
                            if passing[index / 64] >> (index % 64) & 1 == 1
                                && rank(cell) < best
                                && accept(cell)
                            {
                                best = rank(cell);
                            }
                        }
                    }
                }
                Continue(())
            },
        );
        (best.0 < i32::MAX).then_some(BlockPos::new(best.2, best.1, best.3))
    }

    /// Whether a palette of the cubes that the range touches, or the ground, has a block that passes.
    pub(crate) fn may_hold(
        &self,
        low: BlockPos,
        high: BlockPos,
        mut test: impl FnMut(&'static BlockInfo) -> bool,
    ) -> bool {
        if test(self.ground) {
            return true;
        }
        !self.blocks.is_bare()
            && self
                .each_cube(low, high, |cube, _, _| {
                    let found = cube.is_some_and(|cube| {
                        cube.palette()
                            .iter()
                            .any(|&block| test(self.info_of(block)))
                    });
                    if found { Break(()) } else { Continue(()) }
                })
                .is_break()
    }
}

const LOWEST_BUILD_Y: i32 = -64;

/// From `low` to `high`, starting nearest to `center`, so that an early find prunes the rest.
fn outward(center: i32, low: i32, high: i32) -> impl Iterator<Item = i32> {
    let start = center.clamp(low, high);
    (start..=high).chain((low..start).rev())
}
