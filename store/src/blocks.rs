use crate::tree::Tree;
use crate::{Block, BlockPos, Dimension, Subchunk, SubchunkPos};

/// Endless flat ground: what a cell holds where no subchunk is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ground {
    /// The highest layer.
    pub y: i32,
    /// What fills every cell up to it.
    pub block: Block,
}

/// The blocks of one dimension, to read.
#[derive(Clone, Copy)]
pub struct Blocks<'a> {
    pub(crate) subchunks: &'a Tree<Subchunk>,
    pub(crate) ground: Option<Ground>,
    pub(crate) dimension: Dimension,
}

impl<'a> Blocks<'a> {
    /// The block in a cell.
    #[inline]
    pub fn get(&self, cell: BlockPos) -> Block {
        match self.subchunk(cell) {
            Some(subchunk) => subchunk.get(Subchunk::index_of(cell)),
            None => self.ground_at(cell.y),
        }
    }

    /// The stored cube around a cell. `None` means that the cube is just [`Self::ground_at`].
    #[inline]
    pub fn subchunk(&self, cell: BlockPos) -> Option<&'a Subchunk> {
        if self.is_bare() {
            return None;
        }
        self.subchunks
            .get(SubchunkPos::of(self.dimension, cell).key()?)
    }

    /// What a cell at this height holds where no cube is stored.
    #[inline]
    pub fn ground_at(&self, y: i32) -> Block {
        match self.ground {
            Some(ground) if y <= ground.y => ground.block,
            _ => Block::air(),
        }
    }

    /// The endless ground.
    #[inline]
    pub fn ground(&self) -> Option<Ground> {
        self.ground
    }

    /// The dimension.
    #[inline]
    pub fn dimension(&self) -> Dimension {
        self.dimension
    }

    /// Whether the world stores no cube at all.
    #[inline]
    pub fn is_bare(&self) -> bool {
        self.subchunks.is_empty()
    }

    /// The cube at `at`, stored or not.
    pub(crate) fn cube(&self, at: SubchunkPos) -> Subchunk {
        let stored = self.subchunk(at.cell(0)).cloned();
        stored.unwrap_or_else(|| Subchunk::from_fn(|index| self.ground_at(at.cell(index).y)))
    }

    /// Such a cube is never stored, so equal worlds have equal trees.
    pub(crate) fn is_plain_ground(&self, at: SubchunkPos, cube: &Subchunk) -> bool {
        cube.palette().len() <= 2
            && (0..Subchunk::CELLS).all(|index| cube.get(index) == self.ground_at(at.cell(index).y))
    }
}
