//! Blocks in motion, in the forms in which the game takes them up.

use retick_store::{Block, Snapshot, Table, Value};

use crate::pending_ticks::flowing;

/// The state with what pistons carry set down, and with each liquid that is about to move under its flowing name.
pub(super) fn for_the_game(world: &Snapshot) -> Snapshot {
    let mut edit = world.amend();
    for (place, cargo) in world.placed_in(Table::block_entities()) {
        let is_moving = cargo.get("id").and_then(Value::as_str) == Some("MovingBlock");
        let block = cargo.get("block").and_then(Value::to::<Block>);
        if let Some((dimension, block)) = place.vanilla().zip(block).filter(|_| is_moving) {
            edit.set_block(dimension, place.at, block);
            edit.set_placed(
                Table::block_entities(),
                place,
                cargo.get("carried").cloned(),
            );
        }
    }
    for (place, _) in world.placed_in(Table::scheduled_ticks()) {
        if let Some(dimension) = place.vanilla() {
            edit.set_block(
                dimension,
                place.at,
                flowing(edit.block(dimension, place.at)),
            );
        }
    }
    edit.commit().0
}
