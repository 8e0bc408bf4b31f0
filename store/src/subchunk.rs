use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::cells::Cells;
use crate::column_notes::ColumnNotes;
use crate::digest::{Hash, Memo, Preimage};
use crate::tree::Leaf;
use crate::{Block, BlockPos, Dimension, Lookup, Stored, Value};

/// Which 16×16×16 cube of which dimension: block coordinates divided by 16.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SubchunkPos {
    /// The dimension.
    pub dimension: Dimension,
    /// East.
    pub x: i32,
    /// Up.
    pub y: i32,
    /// South.
    pub z: i32,
}

// These put the cubes around the origin under a shared prefix, so the tree is shallow there.
const HORIZONTAL_BIAS: i32 = 0x88_8888;
const VERTICAL_BIAS: i32 = 0x888;

impl SubchunkPos {
    /// The cube that holds a cell.
    #[inline]
    pub fn of(dimension: Dimension, cell: BlockPos) -> Self {
        Self {
            dimension,
            x: cell.x >> 4,
            y: cell.y >> 4,
            z: cell.z >> 4,
        }
    }

    /// The cell of this cube with a [`Subchunk::index_of`].
    pub fn cell(self, index: usize) -> BlockPos {
        let index = index as i32;
        BlockPos::new(
            self.x << 4 | index >> 8 & 15,
            self.y << 4 | index & 15,
            self.z << 4 | index >> 4 & 15,
        )
    }

    /// `None` beyond about 120 million blocks sideways or 30,000 up or down.
    #[inline]
    pub(crate) fn key(self) -> Option<u64> {
        let x = self.x.wrapping_add(HORIZONTAL_BIAS) as u32;
        let z = self.z.wrapping_add(HORIZONTAL_BIAS) as u32;
        let y = self.y.wrapping_add(VERTICAL_BIAS) as u32;
        ((x | z) >> 24 | y >> 12 == 0).then(|| {
            (self.dimension as u64) << 60 | u64::from(x) << 36 | u64::from(z) << 12 | u64::from(y)
        })
    }

    pub(crate) fn from_key(key: u64) -> Self {
        Self {
            dimension: Dimension::ALL[(key >> 60) as usize],
            x: (key >> 36 & 0xff_ffff) as i32 - HORIZONTAL_BIAS,
            y: (key & 0xfff) as i32 - VERTICAL_BIAS,
            z: (key >> 12 & 0xff_ffff) as i32 - HORIZONTAL_BIAS,
        }
    }
}

/// The blocks of one cube. Cloning is O(1).
///
/// The palette is canonical: it lists exactly the blocks present, in order of first appearance.
#[derive(Clone)]
pub struct Subchunk(Arc<Contents>);

#[derive(Clone)]
struct Contents {
    palette: Vec<Block>,
    /// For each block of the palette.
    tallies: Vec<Tally>,
    cells: Cells,
    hash: Memo,
    notes: ColumnNotes,
    marked: OnceLock<Box<[u16]>>,
}

/// Where a block of the palette first appears and how often, so that a write need not scan the cube.
#[derive(Clone, Copy)]
struct Tally {
    first: u16,
    count: u16,
}

impl Tally {
    const ABSENT: Self = Self {
        first: u16::MAX,
        count: 0,
    };

    fn add(&mut self, index: usize) {
        self.first = self.first.min(index as u16);
        self.count += 1;
    }
}

impl Subchunk {
    /// The number of cells.
    pub const CELLS: usize = 4096;

    /// Where a cell is within its cube: `x * 256 + z * 16 + y`, as in the game's files.
    #[inline]
    pub fn index_of(cell: BlockPos) -> usize {
        ((cell.x & 15) << 8 | (cell.z & 15) << 4 | cell.y & 15) as usize
    }

    /// A cube from the block at each index.
    pub fn from_fn(mut block_at: impl FnMut(usize) -> Block) -> Self {
        let mut palette: Vec<Block> = Vec::new();
        let mut numbers: Lookup<Block, u16> = Lookup::default();
        let mut cells = [0; Self::CELLS];
        let mut last: Option<(Block, u16)> = None;
        for (index, cell) in cells.iter_mut().enumerate() {
            let block = block_at(index);
            *cell = match last {
                Some((same, number)) if same == block => number,
                _ => *numbers.get_or_insert_with(block, || {
                    palette.push(block);
                    palette.len() as u16 - 1
                }),
            };
            last = Some((block, *cell));
        }
        Self::of_canonical(palette, &cells)
    }

    /// A cube from each cell's place in `blocks`, which may repeat or hold more than is used.
    #[doc(hidden)]
    pub fn from_places(blocks: &[Block], places: &[u16; Self::CELLS]) -> Self {
        let mut palette: Vec<Block> = Vec::new();
        let mut by_block: Lookup<Block, u16> = Lookup::default();
        let mut numbers: Vec<Option<u16>> = vec![None; blocks.len()];
        let cells = places.map(|place| {
            *numbers[usize::from(place)].get_or_insert_with(|| {
                let block = blocks[usize::from(place)];
                *by_block.get_or_insert_with(block, || {
                    palette.push(block);
                    palette.len() as u16 - 1
                })
            })
        });
        Self::of_canonical(palette, &cells)
    }

    fn of_canonical(palette: Vec<Block>, cells: &[u16; Self::CELLS]) -> Self {
        let (mut tallies, mut index) = (vec![Tally::ABSENT; palette.len()], 0);
        for run in cells.chunk_by(|a, b| a == b) {
            let tally = &mut tallies[usize::from(run[0])];
            tally.first = tally.first.min(index);
            tally.count += run.len() as u16;
            index += run.len() as u16;
        }
        Self(Arc::new(Contents {
            cells: Cells::pack(cells, palette.len()),
            palette,
            tallies,
            hash: Memo::default(),
            notes: ColumnNotes::default(),
            marked: OnceLock::new(),
        }))
    }

    /// The block at an index below [`Self::CELLS`].
    #[inline]
    pub fn get(&self, index: usize) -> Block {
        self.0.palette[self.place_of(index)]
    }

    /// The place in [`Self::palette`] of the block at an index.
    #[inline]
    pub fn place_of(&self, index: usize) -> usize {
        self.0.cells.get(index).into()
    }

    /// The blocks present.
    #[inline]
    pub fn palette(&self) -> &[Block] {
        &self.0.palette
    }

    /// Each cell's place in the palette; `None` when all cells hold the same block.
    pub fn cells(&self) -> Option<[u16; Self::CELLS]> {
        (self.palette().len() > 1).then(|| self.0.cells.unpack())
    }

    /// What `summarise` makes of the column of the cell at an index, kept for as long as the column
    /// stays. It must depend on that column's blocks alone. For `retick-blocks`; no part of the API.
    #[doc(hidden)]
    #[inline]
    pub fn column_note(&self, index: usize, summarise: impl FnOnce() -> u64) -> u64 {
        self.0.notes.get_or(index, summarise)
    }

    /// The indices of the cells whose blocks pass `test`, kept for as long as the cube stays. Every
    /// caller must give the same test. For `retick-blocks`; no part of the API.
    #[doc(hidden)]
    #[inline]
    pub fn marked_cells(&self, test: impl Fn(Block) -> bool) -> &[u16] {
        self.0.marked.get_or_init(|| {
            let passes: Vec<bool> = self.palette().iter().copied().map(test).collect();
            let cells = if passes.contains(&true) {
                Self::CELLS
            } else {
                0
            };
            (0..cells as u16)
                .filter(|index| passes[self.place_of(usize::from(*index))])
                .collect()
        })
    }

    /// Writes one cell in place. The palette is not canonical again until [`Self::canonical`].
    pub(crate) fn set(&mut self, index: usize, block: Block) {
        let Contents {
            palette,
            tallies,
            cells,
            hash,
            notes,
            marked,
        } = Arc::make_mut(&mut self.0);
        let old = cells.get(index);
        let left = &mut tallies[usize::from(old)];
        left.count -= 1;
        if left.count == 0 {
            *left = Tally::ABSENT;
        } else if usize::from(left.first) == index {
            let next = (index + 1..Self::CELLS).find(|later| cells.get(*later) == old);
            left.first = next.unwrap_or(index) as u16;
        }
        // A block that is new here takes a place that has fallen empty, the old block's before any other.
        let mut places = [usize::from(old)].into_iter().chain(0..palette.len());
        let place = (palette.iter().position(|known| *known == block))
            .or_else(|| places.find(|place| tallies[*place].count == 0))
            .unwrap_or(palette.len());
        if place == palette.len() {
            palette.push(block);
            tallies.push(Tally::ABSENT);
        }
        palette[place] = block;
        tallies[place].add(index);
        cells.set(index, place as u16);
        hash.forget();
        notes.forget(index);
        marked.take();
    }

    /// Costs nothing unless a write has changed which blocks there are, or which of them comes first.
    pub(crate) fn canonical(&self) -> Self {
        let Contents {
            palette,
            tallies,
            cells,
            ..
        } = &*self.0;
        let present = (0..palette.len()).filter(|place| tallies[*place].count > 0);
        let mut order: Vec<usize> = present.collect();
        order.sort_unstable_by_key(|place| tallies[*place].first);
        if order.iter().copied().eq(0..palette.len()) {
            return self.clone();
        }
        let mut renumbered = vec![0; palette.len()];
        for (new, old) in order.iter().enumerate() {
            renumbered[*old] = new as u16;
        }
        let numbers = cells.unpack().map(|old| renumbered[usize::from(old)]);
        Self(Arc::new(Contents {
            palette: order.iter().map(|place| palette[*place]).collect(),
            tallies: order.iter().map(|place| tallies[*place]).collect(),
            cells: Cells::pack(&numbers, order.len()),
            hash: Memo::default(),
            notes: self.0.notes.clone(),
            marked: self.0.marked.clone(),
        }))
    }

    fn hash(&self) -> &Hash {
        self.0.hash.get_or(|| {
            let mut out = Preimage::with_capacity(2 * Self::CELLS + 512);
            out.count(self.palette().len() as u64);
            self.palette()
                .iter()
                .for_each(|block| out.bytes(block.digest()));
            if let Some(cells) = self.cells() {
                out.bytes(cells.map(u16::to_le_bytes).as_flattened());
            }
            out.hash()
        })
    }
}

/// `{"palette": [BLOCK, ...], "cells": BYTES}`, with a little-endian `u16` for each cell. A cube of
/// one block has no `cells`.
impl Stored for Subchunk {
    fn from_value(value: &Value) -> Option<Self> {
        let palette: Vec<Block> = value.get("palette")?.to()?;
        let cells: &[u8] = match value.get("cells") {
            Some(Value::Bytes(cells)) if cells.len() == 2 * Self::CELLS => cells,
            Some(_) => return None,
            None => &[0; 2 * Self::CELLS],
        };
        let block = |cell: &[u8; 2]| palette.get(usize::from(u16::from_le_bytes(*cell)));
        let blocks: Vec<&Block> = cells
            .as_chunks()
            .0
            .iter()
            .map(block)
            .collect::<Option<_>>()?;
        Some(Self::from_fn(|index| *blocks[index]))
    }

    fn to_value(&self) -> Value {
        let cells = self.cells().map(|cells| {
            let bytes = Value::Bytes(cells.map(u16::to_le_bytes).as_flattened().into());
            ("cells", bytes)
        });
        let palette = ("palette", self.palette().to_vec().to_value());
        Value::map([palette].into_iter().chain(cells))
    }
}

impl Leaf for Subchunk {
    fn feed(&self, out: &mut Preimage) {
        out.bytes(self.hash());
    }
}

impl PartialEq for Subchunk {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.palette() == other.palette() && self.0.cells == other.0.cells)
    }
}

impl fmt::Debug for Subchunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Subchunk").field(&self.palette()).finish()
    }
}
