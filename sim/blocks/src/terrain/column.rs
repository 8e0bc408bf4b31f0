//! Columns of cells as bit masks. Nearly every cell is air, rock or water, and so needs no closer look.

use std::ops::BitOr;
use std::ops::ControlFlow::Continue;

use super::Terrain;
use crate::{BlockInfo, Kind, Liquid, info};
use retick_store::{BlockPos, Subchunk};

/// The bit of [`Layers`] that stands for the cell that they were read around.
pub(crate) const LEVEL: i32 = 8;

/// The 16 cells of a cube's column, lowest first, in four masks. A custom block is in none, since
/// games that share a cube may describe it differently.
#[derive(Clone, Copy, Default)]
pub(crate) struct Column(u64);

impl Column {
    /// Unfelt and unshaded throughout.
    const AIR: Self = Self(0xffff << 48 | 0xffff);

    #[inline]
    fn of_one(block: &BlockInfo) -> Self {
        let is_plain = block.known
            && block.harm.is_none()
            && block.climbable.is_none()
            && block.sticky.is_none()
            && !matches!(block.kind, Kind::Door { .. } | Kind::Portal(_));
        let is_still_water = block.liquid == Some(Liquid::Water)
            && block.liquid_depth == 0
            && !block.senses_bodies
            && !matches!(block.kind, Kind::BubbleColumn { .. });
        let kinds = [
            block.known && block.inert,
            is_plain && block.is_full_cube() && block.liquid.is_none(),
            is_plain && !block.has_collision() && is_still_water,
            block.known && !super::light::shades(block),
        ];
        Self((kinds.iter().rev()).fold(0, |bits, is| bits << u16::BITS | u64::from(*is)))
    }

    #[cold]
    fn of(cube: &Subchunk, bottom: usize) -> Self {
        let (mut last, mut one, mut all) = (usize::MAX, 0, 0);
        for y in 0..16 {
            let place = cube.place_of(bottom + y);
            if place != last {
                (last, one) = (place, Self::of_one(info(cube.palette()[place])).0);
            }
            all |= one << y;
        }
        Self(all)
    }

    /// Cells that a body does not feel.
    #[inline]
    pub fn air(self) -> u16 {
        self.0 as u16
    }

    /// Dry and harmless full cubes.
    #[inline]
    pub fn solid(self) -> u16 {
        (self.0 >> 16) as u16
    }

    /// Still water with nothing in it that a body feels.
    #[inline]
    pub fn water(self) -> u16 {
        (self.0 >> 32) as u16
    }

    /// Cells that do not dim the sky.
    #[inline]
    pub fn unshaded(self) -> u16 {
        (self.0 >> 48) as u16
    }
}

/// The air, rock and water of two columns, one above the other.
#[derive(Clone, Copy, Default)]
pub(crate) struct TallColumn([u32; 3]);

impl TallColumn {
    #[inline]
    pub fn of([lower, upper]: [Column; 2]) -> Self {
        let mask = |of: fn(Column) -> u16| u32::from(of(upper)) << 16 | u32::from(of(lower));
        Self([mask(Column::air), mask(Column::solid), mask(Column::water)])
    }
}

/// What some columns hold in each layer of cells. Layers that were not read are `other`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Layers {
    pub air: u64,
    pub solid: u64,
    pub water: u64,
    pub other: u64,
}

impl Layers {
    /// The lowest cell of the two cubes that hold the layers around `y`.
    #[inline]
    pub fn bottom(y: i32) -> i32 {
        (y - LEVEL) & !15
    }

    /// From [`LEVEL`] cells below `y` to at least as many above, given the column of those two cubes.
    #[inline]
    pub fn of(column: TallColumn, y: i32) -> Self {
        let [air, solid, water] = column.0.map(|mask| u64::from(mask >> ((y - LEVEL) & 15)));
        Self {
            air,
            solid,
            water,
            other: !(air | solid | water),
        }
    }
}

impl BitOr for Layers {
    type Output = Self;

    #[inline]
    fn bitor(self, more: Self) -> Self {
        Self {
            air: self.air | more.air,
            solid: self.solid | more.solid,
            water: self.water | more.water,
            other: self.other | more.other,
        }
    }
}

impl<'a> Terrain<'a> {
    /// The stored cube around a cell.
    #[inline]
    pub(crate) fn cube(&self, cell: BlockPos) -> Option<&'a Subchunk> {
        self.blocks.subchunk(cell)
    }

    /// The column of a cell, whose [`Self::cube`] is given.
    #[inline]
    pub(crate) fn column(&self, cube: Option<&Subchunk>, cell: BlockPos) -> Column {
        let Some(cube) = cube else {
            let bottom = cell.y & !15;
            return if bottom > self.ground_y {
                Column::AIR
            } else {
                self.ground_column(bottom)
            };
        };
        let bottom = Subchunk::index_of(cell) & !15;
        Column(cube.column_note(bottom, || Column::of(cube, bottom).0))
    }

    fn ground_column(&self, bottom: i32) -> Column {
        let cells = (i64::from(self.ground_y) + 1 - i64::from(bottom)).clamp(0, 16);
        let below = (1 << cells) - 1;
        let (ground, air) = (Column::of_one(self.ground).0, Column::AIR.0 / 0xffff);
        Column((ground * below) | (air * (0xffff - below)))
    }

    /// Whether the endless ground passes a test.
    pub(crate) fn is_ground(&self, test: impl Fn(&BlockInfo) -> bool) -> bool {
        test(self.ground)
    }

    /// The layers of one column around a cell.
    pub(crate) fn layers(&self, cell: BlockPos) -> Layers {
        let columns = [0, 16].map(|up| {
            let y = Layers::bottom(cell.y) + up;
            self.column(self.cube(BlockPos { y, ..cell }), BlockPos { y, ..cell })
        });
        Layers::of(TallColumn::of(columns), cell.y)
    }

    /// What the cells from `low` to `high` hold, the lowest layer in the first bit. Bits above the
    /// highest layer mean nothing, and there are at most 32 layers.
    #[inline]
    pub(crate) fn layers_within(&self, low: BlockPos, high: BlockPos) -> Layers {
        let mut all = Layers::default();
        _ = self.each_cube(low, high, |cube, from, to| {
            let (mut any, mut known) = (0, u16::MAX);
            for x in from.x..to.x + 1 {
                for z in from.z..to.z + 1 {
                    let column = self.column(cube, BlockPos { x, z, ..from });
                    any |= column.0;
                    known &= column.air() | column.solid() | column.water();
                }
            }
            let placed = |mask: u16| u64::from(mask) << ((from.y & !15) + 16 - low.y) >> 16;
            all.air |= placed(Column(any).air());
            all.solid |= placed(Column(any).solid());
            all.water |= placed(Column(any).water());
            all.other |= placed(!known);
            Continue(())
        });
        all
    }
}

#[test]
fn a_column_of_air_is_the_constant() {
    let air = Subchunk::from_fn(|_| retick_store::Block::air());
    assert_eq!(Column::of(&air, 0).0, Column::AIR.0);
}
