//! The blocks that make way for another.

use retick_store::{Block, Value};

use super::Blocks;

const REPLACEABLE: &str = "air water flowing_water lava flowing_lava fire soul_fire bubble_column short_grass \
    tall_grass fern large_fern deadbush bush short_dry_grass tall_dry_grass leaf_litter seagrass vine glow_lichen \
    hanging_roots nether_sprouts crimson_roots warped_roots";

impl Blocks {
    /// Whether a block that is placed or falls into a cell takes the place of this one.
    pub fn is_replaceable(&self, block: Block) -> bool {
        let info = retick_blocks::info(block);
        match self.facts(block) {
            Some(custom) => custom.is_replaceable,
            None if info.name == "minecraft:snow_layer" => {
                block.state("height").and_then(Value::as_i64).unwrap_or(0) == 0
            }
            None => info.is_any_of(REPLACEABLE),
        }
    }
}
