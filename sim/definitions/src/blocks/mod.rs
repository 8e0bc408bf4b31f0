//! The blocks that packs define.

mod components;
mod definition;
mod facts;
mod replaceable;
mod shape;
mod states;

use std::sync::{Arc, OnceLock};

use retick_blocks::{BlockInfo, CustomBlocks};
use retick_content::{Definition, Diagnostics, PackStack, Registry};
use retick_store::Block;

pub use self::definition::BlockDefinition;
pub use self::facts::BlockFacts;
pub use self::states::Face;

/// The blocks of a pack stack, over the game's own. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Blocks(Arc<Defined>);

type Slot = OnceLock<Option<Box<BlockFacts>>>;

#[derive(Debug, Default)]
struct Defined {
    by_name: Registry<BlockDefinition>,
    /// Each state's facts, worked out on first use and then found without a lock. Page `n` holds
    /// the 2ⁿ slots from [`Block::index`] 2ⁿ − 1.
    pages: [OnceLock<Box<[Slot]>>; 32],
    minds_neighbours: bool,
}

impl Blocks {
    /// Reads `blocks/`, in any format version.
    pub fn load(stack: &PackStack, diagnostics: &Diagnostics) -> Self {
        let sources = Definition::load(stack, "blocks", &["minecraft:block"], diagnostics);
        let read = |source: &Definition| {
            Some((
                source.identifier.to_lowercase(),
                BlockDefinition::read(source, diagnostics)?,
            ))
        };
        let by_name: Registry<BlockDefinition> = sources.iter().filter_map(read).collect();
        let minds_neighbours = by_name.values().any(BlockDefinition::minds_neighbours);
        Self(Arc::new(Defined {
            by_name,
            minds_neighbours,
            ..Defined::default()
        }))
    }

    /// The definition of this name, with its namespace and in lower case.
    pub fn get(&self, name: &str) -> Option<&BlockDefinition> {
        self.0.by_name.get(name)
    }

    /// The names of the blocks that the packs define.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.by_name.keys()
    }

    /// Whether the game or a pack has a block of this name.
    pub fn is_known(&self, name: &str) -> bool {
        self.get(&name.to_lowercase()).is_some() || retick_blocks::is_known(name)
    }

    /// Whether any of them breaks or changes when a neighbour does.
    pub fn mind_neighbours(&self) -> bool {
        self.0.minds_neighbours
    }

    /// As [`retick_blocks::resolve`], and a pack's block gets each of its states too.
    pub fn resolve(&self, block: Block) -> Block {
        self.facts(block)
            .map_or_else(|| retick_blocks::resolve(block), |facts| facts.block)
    }

    /// As [`retick_blocks::info`], for a pack's block too.
    #[inline]
    pub fn info(&self, block: Block) -> &'static BlockInfo {
        let listed = retick_blocks::info(block);
        if listed.known {
            listed
        } else {
            self.custom_info(block).unwrap_or(listed)
        }
    }

    /// What a pack's block is in this state; `None` for any other block.
    pub fn facts(&self, block: Block) -> Option<&BlockFacts> {
        if self.0.by_name.is_empty() {
            return None;
        }
        let number = block.index() + 1;
        let (page, start) = (number.ilog2() as usize, 1_usize << number.ilog2());
        let slots = self
            .0
            .pages
            .get(page)?
            .get_or_init(|| (0..start).map(|_| Slot::new()).collect());
        let work_out = || {
            Some(Box::new(
                self.get(&block.name().to_lowercase())?.facts(block),
            ))
        };
        slots[number - start].get_or_init(work_out).as_deref()
    }
}

impl CustomBlocks for Blocks {
    fn custom_info(&self, block: Block) -> Option<&'static BlockInfo> {
        self.facts(block).map(|facts| facts.info)
    }
}
