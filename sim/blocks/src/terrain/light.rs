//! Light, worked out from the blocks on each call. No level is stored, so none can be stale.

use super::Terrain;
use super::column::Column;
use crate::{BlockInfo, aabb, info};
use retick_store::{Block, BlockPos, Dimension, Subchunk, SubchunkPos};
use std::ops::ControlFlow::Continue;

const BRIGHTEST: u8 = 15;
/// Light from further away than this has run out.
const REACH: i32 = BRIGHTEST as i32 - 1;
const SIDE: usize = 2 * REACH as usize + 1;
/// More than the 4,089 cells within reach, each of which is queued once.
const QUEUE_CELLS: usize = 4096;
const NEIGHBOURS: [[i32; 3]; 6] = [
    [0, 1, 0],
    [1, 0, 0],
    [-1, 0, 0],
    [0, 0, 1],
    [0, 0, -1],
    [0, -1, 0],
];

/// The box around some blocks that shine, and the light of the brightest.
#[derive(Clone, Copy)]
struct Lamps {
    low: BlockPos,
    high: BlockPos,
    emission: u8,
}

impl Lamps {
    fn at(cell: BlockPos, emission: u8) -> Self {
        Self {
            low: cell,
            high: cell,
            emission,
        }
    }

    fn with(self, more: Self) -> Self {
        let each = |pick: fn(i32, i32) -> i32, a: BlockPos, b: BlockPos| {
            BlockPos::new(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z))
        };
        Self {
            low: each(i32::min, self.low, more.low),
            high: each(i32::max, self.high, more.high),
            emission: self.emission.max(more.emission),
        }
    }

    #[inline]
    fn light_at_most(self, cell: BlockPos) -> u8 {
        let Self { low, high, .. } = self;
        let gap = |low: i32, high: i32, at: i32| (low - at).max(at - high).max(0);
        let steps =
            gap(low.x, high.x, cell.x) + gap(low.y, high.y, cell.y) + gap(low.z, high.z, cell.z);
        (i32::from(self.emission) - steps).max(0) as u8
    }
}

impl Terrain<'_> {
    /// Whether nothing above the cell dims the sky. Glass does not; leaves, water and slabs do.
    pub fn sees_sky(&self, cell: BlockPos) -> bool {
        self.has_sky()
            && self
                .highest_from(aabb::shifted(cell, 0, 1, 0), Column::unshaded, shades)
                .is_none()
    }

    /// The sky's light in a cell at noon, 0 to 15. Quick under open sky; elsewhere it searches up
    /// to 4,000 cells.
    pub fn sky_light(&self, cell: BlockPos) -> u8 {
        self.sky_light_above(cell, 0)
    }

    /// The light of torches, lava and the like in a cell, 0 to 15. Quick if none is near.
    pub fn block_light(&self, cell: BlockPos) -> u8 {
        self.block_light_above(cell, 0)
    }

    /// The brighter of the two, with the sky dimmed by so much. It costs less than asking for each.
    pub fn light(&self, cell: BlockPos, sky_dimming: u8) -> u8 {
        let sky = self.sky_light_above(cell, sky_dimming) - sky_dimming;
        self.block_light_above(cell, sky)
    }

    /// The sky's light, or `least` if that is more.
    fn sky_light_above(&self, cell: BlockPos, least: u8) -> u8 {
        if !self.has_sky() {
            return least;
        }
        if self.highest_from(cell, Column::unshaded, shades).is_none() {
            return BRIGHTEST.max(least);
        }
        let source = |cell: BlockPos, cube: Option<&Subchunk>, _: &BlockInfo| {
            // In a cave, the cell's own cube mostly tells.
            let column = self.column(cube, cell);
            let is_roofed = (column.solid() & !column.unshaded()) >> (cell.y & 15) != 0
                || self.highest_from(cell, Column::unshaded, shades).is_some();
            if is_roofed { 0 } else { BRIGHTEST }
        };
        self.brightest(aabb::within_reach(cell), least, |_| BRIGHTEST, source)
    }

    /// The light of blocks, or `least` if that is more.
    fn block_light_above(&self, cell: BlockPos, least: u8) -> u8 {
        let cell = aabb::within_reach(cell);
        let Some(lamps) = self.lamps_near(cell, least) else {
            return least;
        };
        let at_most = |cell: BlockPos| lamps.light_at_most(cell);
        self.brightest(cell, least, at_most, |_, _, block| block.light_emission)
    }

    /// Those that would give a cell more than `least` if nothing stood between.
    fn lamps_near(&self, center: BlockPos, least: u8) -> Option<Lamps> {
        let reach = i32::from((BRIGHTEST - 1).checked_sub(least)?);
        let (low, high) = (
            center.offset(-reach, -reach, -reach),
            center.offset(reach, reach, reach),
        );
        let mut found: Option<Lamps> = None;
        let mut consider = |lamps: Lamps| {
            if lamps.light_at_most(center) > least {
                found = Some(found.map_or(lamps, |others| others.with(lamps)));
            }
        };
        // A pack's own block may shine in one game and not in another.
        let may_shine = |block: Block| !info(block).known || info(block).light_emission > 0;
        _ = self.each_cube(low, high, |cube, low, high| {
            let span = |emission: u8| Lamps {
                low,
                high,
                emission,
            };
            match cube {
                None if low.y <= self.ground_y => consider(span(self.ground.light_emission)),
                Some(cube) if span(BRIGHTEST).light_at_most(center) > least => {
                    let place = SubchunkPos::of(self.blocks.dimension(), low);
                    for index in cube
                        .marked_cells(may_shine)
                        .iter()
                        .map(|at| usize::from(*at))
                    {
                        let lamp = |emission: u8| Lamps::at(place.cell(index), emission);
                        if lamp(BRIGHTEST).light_at_most(center) > least {
                            consider(lamp(self.info_of(cube.get(index)).light_emission));
                        }
                    }
                }
                _ => {}
            }
            Continue(())
        });
        found
    }

    fn has_sky(&self) -> bool {
        self.blocks.dimension() == Dimension::Overworld
    }

    /// Spreads out from the cell, by least loss first, to the source that gives it the most, if
    /// that is more than `least`. No source gives a cell more than `at_most` says.
    #[inline(never)]
    fn brightest(
        &self,
        center: BlockPos,
        least: u8,
        at_most: impl Fn(BlockPos) -> u8,
        source: impl Fn(BlockPos, Option<&Subchunk>, &BlockInfo) -> u8,
    ) -> u8 {
        // One linked list of cells for each loss. Leaving a cell costs the same in every direction,
        // so a cell is queued under the loss at which its neighbours are reached, and only once.
        let mut heads = [0u16; BRIGHTEST as usize];
        let mut queue = [([0i8; 3], 0u16); QUEUE_CELLS];
        let mut seen = [[0u32; SIDE]; SIDE];
        let (mut queued, mut best) = (0, least);
        let place_of = |cell: BlockPos| SubchunkPos::of(self.blocks.dimension(), cell);
        let mut last = (place_of(center), self.cube(center));
        let mut reach = |offset: [i32; 3],
                         loss: u8,
                         heads: &mut [u16; 15],
                         queue: &mut [([i8; 3], u16); QUEUE_CELLS],
                         best: &mut u8| {
            let [x, y, z] = offset.map(|along| (along + REACH) as usize);
            if seen[x][z] >> y & 1 == 1 {
                return;
            }
            seen[x][z] |= 1 << y;
            let cell = center.offset(offset[0], offset[1], offset[2]);
            if at_most(cell).saturating_sub(loss) <= *best {
                return;
            }
            if last.0 != place_of(cell) {
                last = (place_of(cell), self.cube(cell));
            }
            let block = self.info_in(last.1, cell);
            *best = source(cell, last.1, block).saturating_sub(loss).max(*best);
            // A body on a slab or a stair is in that cell, and light comes in by its open sides.
            let opacity = if block.is_roofing && loss > 0 {
                BRIGHTEST
            } else {
                block.light_opacity
            };
            if let Some(head) = heads.get_mut(usize::from(loss + opacity.max(1))) {
                queued += 1;
                queue[usize::from(queued)] = (offset.map(|along| along as i8), *head);
                *head = queued;
            }
        };
        reach([0; 3], 0, &mut heads, &mut queue, &mut best);
        for loss in 1..BRIGHTEST {
            let mut next = heads[usize::from(loss)];
            while next != 0 && best.saturating_add(loss) < BRIGHTEST {
                let (from, following) = queue[usize::from(next)];
                for step in NEIGHBOURS {
                    reach(
                        [0, 1, 2].map(|axis| i32::from(from[axis]) + step[axis]),
                        loss,
                        &mut heads,
                        &mut queue,
                        &mut best,
                    );
                }
                next = following;
            }
        }
        best
    }
}

/// Slabs and stairs have no opacity in the table, yet a roof of them gives shade.
pub(super) fn shades(block: &BlockInfo) -> bool {
    block.light_opacity > 0 || block.is_roofing
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::block;
    use crate::testing::{SIDE, landscape};
    use retick_store::Stream;

    #[test]
    fn a_search_that_is_cut_short_finds_what_a_whole_one_does() {
        let (mut lit, mut shaded) = (0, 0);
        for seed in 0..12 {
            let mut random = Stream::seeded(seed);
            let mut world = landscape(&mut random);
            for _ in 0..40 {
                let mut any_cell = || {
                    let [x, z] = [0; 2].map(|_| random.integer(-SIDE, SIDE));
                    BlockPos::new(x, random.integer(7, 22), z)
                };
                let (changed, cell, mut tick) = (any_cell(), any_cell(), world.next_tick());
                let new = random
                    .pick(&["torch", "glow_lichen", "air", "air"])
                    .unwrap();
                tick.set_block(Dimension::Overworld, changed, block(new));
                world = tick.commit().0;
                let terrain = Terrain::new(world.blocks(Dimension::Overworld));
                let lamps = terrain.brightest(cell, 0, |_| BRIGHTEST, |_, _, it| it.light_emission);
                let sky = terrain.brightest(
                    cell,
                    0,
                    |_| BRIGHTEST,
                    |cell, _, _| BRIGHTEST * u8::from(terrain.sees_sky(cell.offset(0, -1, 0))),
                );
                assert_eq!(
                    (terrain.block_light(cell), terrain.sky_light(cell)),
                    (lamps, sky)
                );
                for dimming in [0, 5, 11, 20] {
                    let expected = sky.saturating_sub(dimming).max(lamps);
                    assert_eq!(terrain.light(cell, dimming), expected, "{seed} {cell:?}");
                }
                (lit, shaded) = (
                    lit + usize::from(lamps > 0),
                    shaded + usize::from(sky < BRIGHTEST),
                );
            }
        }
        assert!(lit > 100 && shaded > 100, "{lit} {shaded}");
    }
}
