use retick_entities::prelude::*;

use super::cells_of;

const REACH_BLOCKS: f32 = 0.2;

/// Breaks the listed blocks that it brushes against as it moves.
pub(super) struct BreakBlocks(BlockList);

impl FromParams for BreakBlocks {
    fn read(params: &Params<'_>) -> Self {
        Self(BlockList::read(params, "breakable_blocks"))
    }
}

impl Component for BreakBlocks {
    fn hooks(&self) -> &'static [Hook] {
        &[Hook::Tick]
    }

    fn tick(&self, me: &mut Actor<'_>) {
        if (me.velocity().flat() == Vec3::ZERO && !me.is_walking())
            || !me.world().rule("mobgriefing")
        {
            return;
        }
        let area = me
            .bounds()
            .grown(Vec3::new(REACH_BLOCKS, 0.0, REACH_BLOCKS));
        let terrain = me.terrain();
        let breaks = |block: Block| block != Block::air() && self.0.matches_in(me.content(), block);
        let cells: Vec<BlockPos> = cells_of(area)
            .filter(|cell| breaks(terrain.block(*cell)))
            .collect();
        let (dimension, breaker) = (me.dimension(), me.id());
        for cell in cells {
            me.intend(move |stage| _ = stage.break_block(dimension, cell, Some(breaker)));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::components::scene;

    #[test]
    fn tramples_the_listed_blocks_on_its_way_unless_griefing_is_off() {
        for (griefing, left) in [("true", "minecraft:air"), ("false", "minecraft:wheat")] {
            let scene = scene()
                .world_field("gameRule.mobgriefing", griefing)
                .key('w', "wheat")
                .key('c', "carrots")
                .layers(&["a.wc"]);
            let mut run = scene
                .mob(
                    "a",
                    r#""minecraft:break_blocks": {"breakable_blocks": ["wheat"]}"#,
                )
                .start();
            run.input(r#"{"do": "walkTo", "entity": "a", "to": [6.5, 1, 0.5]}"#)
                .ticks(60);
            assert_eq!(
                [2, 3].map(|x| run.block([x, 1, 0]).name().as_str()),
                [left, "minecraft:carrots"]
            );
        }
    }
}
