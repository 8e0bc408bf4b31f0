//! Questions about the blocks of one dimension.

pub(crate) mod clearing;
pub(crate) mod column;
pub(crate) mod joins;
mod light;
mod open_space;
pub(crate) mod ray;
mod search;
pub(crate) mod surroundings;
pub(crate) mod sweep;

use crate::aabb::{Bounds, Y, cell_of, floor};
use crate::tables::shape::Shape;
use crate::{Aabb, BlockInfo, CustomBlocks, info};
use retick_store::{Block, BlockPos, Blocks, Subchunk};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::LazyLock;

/// How far fences, walls and gates reach above their cell.
const OVERHANG_BLOCKS: f64 = 0.5;

/// The blocks of one dimension, with their shapes and effects. It borrows, and costs nothing to make.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    blocks: Blocks<'a>,
    loaded: Option<&'a (dyn Fn(i32, i32) -> bool + Sync)>,
    custom: Option<&'a dyn CustomBlocks>,
    air: &'static BlockInfo,
    ground: &'static BlockInfo,
    /// `i32::MIN` where there is no endless ground.
    ground_y: i32,
}

impl<'a> Terrain<'a> {
    /// A view in which every chunk is loaded.
    #[inline]
    pub fn new(blocks: Blocks<'a>) -> Self {
        static AIR: LazyLock<&BlockInfo> = LazyLock::new(|| info(Block::air()));
        let air = *AIR;
        let (ground, ground_y) = blocks
            .ground()
            .map_or((air, i32::MIN), |ground| (info(ground.block), ground.y));
        Self {
            blocks,
            loaded: None,
            custom: None,
            air,
            ground,
            ground_y,
        }
    }

    /// The same with only those chunks loaded for whose x and z `is_loaded` holds. Paths stay in them.
    #[inline]
    #[must_use]
    pub fn with_loaded_chunks(self, is_loaded: &'a (dyn Fn(i32, i32) -> bool + Sync)) -> Self {
        Self {
            loaded: Some(is_loaded),
            ..self
        }
    }

    /// The same with a game's own blocks, which are otherwise full cubes like stone.
    #[inline]
    #[must_use]
    pub fn with_custom_blocks(mut self, custom: &'a dyn CustomBlocks) -> Self {
        self.custom = Some(custom);
        if !self.ground.known
            && let Some(ground) = self.blocks.ground()
        {
            self.ground = self.info_of(ground.block);
        }
        self
    }

    /// The facts of a block, custom or not.
    #[inline]
    pub fn info_of(&self, block: Block) -> &'static BlockInfo {
        let listed = info(block);
        match self.custom {
            Some(custom) if !listed.known => custom.custom_info(block).unwrap_or(listed),
            _ => listed,
        }
    }

    /// Whether the cell's chunk is loaded.
    #[inline]
    pub fn is_loaded(&self, cell: BlockPos) -> bool {
        self.loaded
            .is_none_or(|is_loaded| is_loaded(cell.x >> 4, cell.z >> 4))
    }

    pub(crate) fn is_all_loaded(&self) -> bool {
        self.loaded.is_none()
    }

    /// The block in a cell, as stored.
    #[inline]
    pub fn block(&self, cell: BlockPos) -> Block {
        self.blocks.get(cell)
    }

    /// The facts of the block in a cell.
    #[inline]
    pub fn info(&self, cell: BlockPos) -> &'static BlockInfo {
        self.info_in(self.blocks.subchunk(cell), cell)
    }

    /// [`Self::info`], given the cell's [`Self::cube`].
    #[inline]
    fn info_in(&self, cube: Option<&Subchunk>, cell: BlockPos) -> &'static BlockInfo {
        match cube {
            Some(cube) => self.info_of(cube.get(Subchunk::index_of(cell))),
            None if cell.y <= self.ground_y => self.ground,
            None => self.air,
        }
    }

    /// The collision boxes of the block in a cell, relative to the cell, given its neighbours.
    #[inline]
    pub fn boxes(&self, cell: BlockPos) -> &'static [Aabb] {
        self.boxes_of(cell, self.info(cell))
    }

    #[inline]
    fn boxes_of(&self, cell: BlockPos, block: &'static BlockInfo) -> &'static [Aabb] {
        let is_joined = matches!(block.shape, Shape::Joined(_));
        block.shape.variant(if is_joined {
            self.variant(cell, block)
        } else {
            0
        })
    }

    /// The block's boxes that overlap `bounds`.
    #[inline]
    pub(crate) fn boxes_within<'b>(
        &self,
        cell: BlockPos,
        block: &'static BlockInfo,
        bounds: &'b Bounds,
    ) -> impl Iterator<Item = Bounds> + use<'b> {
        let placed = self
            .boxes_of(cell, block)
            .iter()
            .map(move |&local| Bounds::in_cell(local, cell));
        placed.filter(|solid| solid.overlaps(bounds))
    }

    /// Visits the cells from `low` to `high` that hold more than air or the like.
    #[inline]
    pub(crate) fn each_cell(
        &self,
        low: BlockPos,
        high: BlockPos,
        visit: impl FnMut(BlockPos, &'static BlockInfo) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.each_cell_but_rock_below(low.y, low, high, visit)
    }

    /// [`Self::each_cell`], which may pass over full cubes in the layers below `level`.
    #[inline]
    fn each_cell_but_rock_below(
        &self,
        level: i32,
        low: BlockPos,
        high: BlockPos,
        mut visit: impl FnMut(BlockPos, &'static BlockInfo) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.blocks.is_bare() && low.y > self.ground_y {
            return Continue(());
        }
        self.each_cube(low, high, |cube, low, high| {
            let bottom = low.y & !15;
            let layers_below = |y: i32| (1u32 << y.saturating_sub(bottom).clamp(0, 16)) - 1;
            let felt = match cube {
                Some(cube) => self.felt_layers(cube, low, high, layers_below(level)),
                None if self.ground.inert => 0,
                None => layers_below(self.ground_y.saturating_add(1)),
            };
            let mut layers = felt & layers_below(high.y + 1) & !layers_below(low.y);
            // Neighbours are mostly alike, so the last block's facts are kept.
            let (mut last, mut block) = (usize::MAX, self.ground);
            while layers != 0 {
                let y = bottom + layers.trailing_zeros() as i32;
                layers &= layers - 1;
                for x in low.x..high.x + 1 {
                    for z in low.z..high.z + 1 {
                        let cell = BlockPos { x, y, z };
                        if let Some(cube) = cube {
                            let place = cube.place_of(Subchunk::index_of(cell));
                            if place != last {
                                (last, block) = (place, self.info_of(cube.palette()[place]));
                            }
                        }
                        if !block.inert {
                            visit(cell, block)?;
                        }
                    }
                }
            }
            Continue(())
        })
    }

    /// A bit for each layer of a cube in which these columns hold more than air, or than rock in `floors`.
    #[inline]
    fn felt_layers(&self, cube: &Subchunk, low: BlockPos, high: BlockPos, floors: u32) -> u32 {
        let mut unfelt = u16::MAX;
        for x in low.x..high.x + 1 {
            for z in low.z..high.z + 1 {
                let column = self.column(Some(cube), BlockPos { x, z, ..low });
                unfelt &= column.air() | (column.solid() & floors as u16);
            }
        }
        u32::from(!unfelt)
    }

    /// Visits each cube that the range touches, with the part of the range that lies in it.
    #[inline(always)]
    fn each_cube(
        &self,
        low: BlockPos,
        high: BlockPos,
        mut visit: impl FnMut(Option<&'a Subchunk>, BlockPos, BlockPos) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut from = low;
        while from.y <= high.y {
            let to = BlockPos::new(
                high.x.min(from.x | 15),
                high.y.min(from.y | 15),
                high.z.min(from.z | 15),
            );
            visit(self.blocks.subchunk(from), from, to)?;
            from = if to.z < high.z {
                BlockPos {
                    z: to.z + 1,
                    ..from
                }
            } else if to.x < high.x {
                BlockPos::new(to.x + 1, from.y, low.z)
            } else {
                BlockPos { y: to.y + 1, ..low }
            };
        }
        Continue(())
    }

    /// Visits the cells whose blocks may reach into `bounds`.
    #[inline]
    pub(crate) fn each_obstacle(
        &self,
        bounds: &Bounds,
        mut visit: impl FnMut(BlockPos, &'static BlockInfo) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.is_above_everything(bounds.min[Y]) {
            return Continue(());
        }
        let mut lowest = bounds.min;
        lowest[Y] -= OVERHANG_BLOCKS;
        let (low, high) = (cell_of(lowest), cell_of(bounds.max));
        self.each_cell_but_rock_below(floor(bounds.min[Y]), low, high, |cell, block| {
            let is_floor = block.is_full_cube() && f64::from(cell.y) + 1.0 <= bounds.min[Y];
            if is_floor {
                Continue(())
            } else {
                visit(cell, block)
            }
        })
    }

    /// Visits the collision boxes that overlap `bounds`.
    #[inline]
    pub(crate) fn each_box(
        &self,
        bounds: &Bounds,
        mut visit: impl FnMut(Bounds) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.each_obstacle(bounds, |cell, block| {
            self.boxes_within(cell, block, bounds)
                .try_for_each(&mut visit)
        })
    }

    pub(crate) fn is_clear(&self, bounds: &Bounds) -> bool {
        self.each_box(bounds, |_| Break(())).is_continue()
    }

    /// Whether the world is flat ground alone, and its top is no higher than this.
    #[inline]
    pub(crate) fn is_above_everything(&self, y: f64) -> bool {
        self.blocks.is_bare() && self.ground.is_full_cube() && y >= f64::from(self.ground_y) + 1.0
    }
}
