//! Palette entries and block entities, as structures and worlds both store them.

use retick_store::{Block, BlockPos, Value};

use crate::nbt::{Compound, Tag};

/// The data that a chest, a bed or the like keeps beside its block.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct BlockEntity {
    /// The cell.
    pub at: BlockPos,
    /// As in the file. `id` names the kind.
    pub data: Compound,
}

/// A byte state becomes a bool, and the `val` of 1.12 a state of that name.
pub(crate) fn block(entry: &Tag) -> Result<Block, String> {
    let entry = entry
        .as_compound()
        .ok_or("a palette entry is not a compound")?;
    let name = entry.str("name").ok_or("a palette entry has no name")?;
    let Some(states) = entry.compound("states") else {
        return Ok(Block::new(
            name,
            entry.int("val").map(|val| ("val", Value::Int(val))),
        ));
    };
    let state = |tag: &Tag| match tag {
        Tag::Byte(flag @ (0 | 1)) => Some(Value::Bool(*flag == 1)),
        Tag::String(text) => Some(Value::from(&*text.lossy())),
        other => other.as_int().map(Value::Int),
    };
    let states = states
        .iter()
        .map(|(key, tag)| Some((key.as_str()?, state(tag)?)));
    let states: Option<Vec<_>> = states.collect();
    let states =
        states.ok_or_else(|| format!("a state of {name} is neither an integer nor a string"))?;
    Ok(Block::new(name, states))
}

pub(crate) fn is_water(block: Block) -> bool {
    matches!(
        block.name().as_str(),
        "minecraft:water" | "minecraft:flowing_water"
    )
}

/// The block as it is when the second layer holds water.
pub(crate) fn waterlogged(block: Block) -> Block {
    block.with_state("waterlogged", true)
}
