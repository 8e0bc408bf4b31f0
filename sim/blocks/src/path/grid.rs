//! The columns that one search has read.

use super::steps::Mob;
use crate::BlockInfo;
use crate::terrain::column::{Layers, TallColumn};
use retick_store::{BlockPos, Subchunk};

/// Columns this far apart share a slot.
const SIDE: usize = 32;

#[derive(Clone, Copy, Default)]
struct Slot {
    /// The search, and the lowest cell.
    key: (u32, [i32; 3]),
    column: TallColumn,
}

/// Memory that is kept from search to search.
#[derive(Default)]
pub(super) struct Columns {
    slots: Vec<Slot>,
    searches: u32,
}

/// Two cubes, one above the other.
#[derive(Clone, Copy)]
struct Stack<'a> {
    corner: BlockPos,
    /// `None` if the chunk is not loaded, or holds something that the mob shuns.
    cubes: Option<[Option<&'a Subchunk>; 2]>,
}

pub(super) struct Grid<'a> {
    mob: &'a Mob<'a>,
    known: &'a mut Columns,
    stacks: [Option<Stack<'a>>; 8],
}

impl<'a> Grid<'a> {
    pub fn new(mob: &'a Mob<'a>, known: &'a mut Columns) -> Self {
        if known.slots.is_empty() || known.searches == u32::MAX {
            (known.slots, known.searches) = (vec![Slot::default(); 2 * SIDE * SIDE], 0);
        }
        known.searches += 1;
        Self {
            mob,
            known,
            stacks: [None; 8],
        }
    }

    /// The layers of one column around a cell.
    #[inline(always)]
    pub fn layers(&mut self, cell: BlockPos) -> Layers {
        let y = Layers::bottom(cell.y);
        let [x, z] = [cell.x, cell.z].map(|at| at as usize % SIDE);
        let place = ((y >> 4) as usize % 2 * SIDE + x) * SIDE + z;
        let key = (self.known.searches, [cell.x, y, cell.z]);
        if self.known.slots[place].key != key {
            let column = self.read(BlockPos { y, ..cell });
            self.known.slots[place] = Slot { key, column };
        }
        Layers::of(self.known.slots[place].column, cell.y)
    }

    #[inline(never)]
    fn read(&mut self, lowest: BlockPos) -> TallColumn {
        let corner = BlockPos::new(lowest.x & !15, lowest.y, lowest.z & !15);
        let place = (corner.x >> 4 & 1 | corner.y >> 3 & 2 | corner.z >> 2 & 4) as usize;
        let stack = match self.stacks[place] {
            Some(stack) if stack.corner == corner => stack,
            _ => *self.stacks[place].insert(stack_at(self.mob, corner)),
        };
        let terrain = self.mob.terrain;
        stack.cubes.map_or_else(Default::default, |[lower, upper]| {
            TallColumn::of([
                terrain.column(lower, lowest),
                terrain.column(upper, lowest.offset(0, 16, 0)),
            ])
        })
    }
}

fn stack_at<'a>(mob: &Mob<'a>, corner: BlockPos) -> Stack<'a> {
    let (terrain, profile) = (mob.terrain, mob.profile);
    let cubes = [0, 16].map(|up| terrain.cube(corner.offset(0, up, 0)));
    // Other blocks get a closer look anyway.
    let shuns = |block: &BlockInfo| {
        let is_masked = block.is_full_cube() || block.liquid.is_some();
        is_masked && block.harm.is_none() && profile.shuns(block)
    };
    let holds_shunned = |cube: &Option<&Subchunk>| match cube {
        Some(cube) => (cube.palette().iter()).any(|block| shuns(terrain.info_of(*block))),
        None => terrain.is_ground(shuns),
    };
    let is_choosy = !(profile.blocks_to_avoid.is_empty() && profile.tags_to_avoid.is_empty());
    let is_plain = terrain.is_loaded(corner) && !(is_choosy && cubes.iter().any(holds_shunned));
    Stack {
        corner,
        cubes: is_plain.then_some(cubes),
    }
}
