//! Levers and buttons.

use retick_entities::ops::is_arrow;

use crate::engine::cell::{Trigger, call_named};
use crate::occurrences::Switched;
use crate::prelude::*;

const PULLED: &str = "open_bit";
const PRESSED: &str = "button_pressed_bit";
const STONE_BUTTON_TICKS: u32 = 20;
const WOODEN_BUTTON_TICKS: u32 = 30;

pub(super) fn register(behaviours: &mut Behaviours) {
    behaviours.add("lever", |block| block.is("lever"), Lever);
    behaviours.add(
        "button",
        |block| block.short_name().ends_with("_button"),
        Button,
    );
}

/// Pulls a lever. Returns whether the cell holds one.
pub fn pull_lever(
    stage: &mut Stage<'_>,
    dimension: Dimension,
    at: BlockPos,
    by: Option<EntityId>,
) -> bool {
    call_named(
        stage,
        name!("lever"),
        (dimension, at),
        Trigger::Caller,
        |_, cell| pull(cell, by),
    )
    .is_some()
}

/// Presses a button. Returns whether the cell holds one.
pub fn press_button(
    stage: &mut Stage<'_>,
    dimension: Dimension,
    at: BlockPos,
    by: Option<EntityId>,
) -> bool {
    call_named(
        stage,
        name!("button"),
        (dimension, at),
        Trigger::Caller,
        |_, cell| press(cell, by),
    )
    .is_some()
}

/// Logs that a source's signal went from the first strength to the second.
pub(super) fn announce(
    cell: &mut Cell<'_, '_>,
    by: Option<EntityId>,
    [old, new]: [u8; 2],
    point: Option<Vec3>,
) {
    let (dimension, at) = (cell.dimension, cell.at);
    let switched = Switched {
        dimension,
        at,
        block: cell.block().name(),
        point,
        old: old.into(),
        new: new.into(),
    };
    cell.stage().emit(by, switched);
    if (old > 0) != (new > 0) {
        let kind = if new > 0 {
            "block_activate"
        } else {
            "block_deactivate"
        };
        cell.stage().vibrate(kind, dimension, at.center(), by);
    }
}

/// Turns a source's state on or off, if it is not so already.
pub(super) fn switch(cell: &mut Cell<'_, '_>, state: &str, is_on: bool, by: Option<EntityId>) {
    if cell.block().flag(state) != is_on {
        cell.set_state(state, is_on);
        announce(
            cell,
            by,
            [!is_on, is_on].map(|is_on| Signal::when(is_on, true).strength),
            None,
        );
    }
}

/// It powers all around it, and strongly the block that holds it.
pub(super) fn fixed_output(block: Block, state: &str, toward: Face) -> Option<Signal> {
    Some(Signal::when(block.flag(state), toward == attachment(block)))
}

struct Lever;

fn pull(cell: &mut Cell<'_, '_>, by: Option<EntityId>) {
    switch(cell, PULLED, !cell.block().flag(PULLED), by);
}

impl BlockBehaviour for Lever {
    fn used(&self, cell: &mut Cell<'_, '_>, player: EntityId) -> bool {
        pull(cell, Some(player));
        true
    }

    fn gust(&self, cell: &mut Cell<'_, '_>) {
        pull(cell, None);
    }

    fn output(&self, site: Site<'_>, toward: Face) -> Option<Signal> {
        fixed_output(site.block, PULLED, toward)
    }
}

struct Button;

fn is_wooden(block: Block) -> bool {
    !block.short_name().ends_with("stone_button")
}

fn press(cell: &mut Cell<'_, '_>, by: Option<EntityId>) {
    switch(cell, PRESSED, true, by);
    cell.schedule(if is_wooden(cell.block()) {
        WOODEN_BUTTON_TICKS
    } else {
        STONE_BUTTON_TICKS
    });
}

/// An arrow or a trident that sticks in a wooden button's cell.
fn arrow_in(site: Site<'_>) -> Option<EntityId> {
    let inside = is_wooden(site.block).then(|| site.entities_in(Aabb::UNIT))?;
    let stuck = inside
        .iter()
        .find(|entity| is_arrow(entity) && entity.is(Facts::ON_GROUND));
    stuck.map(Observe::id)
}

impl BlockBehaviour for Button {
    fn placed(&self, cell: &mut Cell<'_, '_>) {
        if cell.block().flag(PRESSED) {
            press(cell, None);
        }
    }

    fn changed(&self, cell: &mut Cell<'_, '_>, _: Block) {
        self.placed(cell);
    }

    fn acts_when_laid(&self, _: &World<'_>, block: Block) -> bool {
        block.flag(PRESSED)
    }

    fn used(&self, cell: &mut Cell<'_, '_>, player: EntityId) -> bool {
        press(cell, Some(player));
        true
    }

    fn gust(&self, cell: &mut Cell<'_, '_>) {
        press(cell, None);
    }

    fn touched(&self, cell: &mut Cell<'_, '_>, entity: EntityId) {
        if !cell.block().flag(PRESSED) && arrow_in(cell.site()) == Some(entity) {
            press(cell, Some(entity));
        }
    }

    fn scheduled_tick(&self, cell: &mut Cell<'_, '_>) {
        match arrow_in(cell.site()) {
            Some(arrow) => press(cell, Some(arrow)),
            None => switch(cell, PRESSED, false, None),
        }
    }

    fn output(&self, site: Site<'_>, toward: Face) -> Option<Signal> {
        fixed_output(site.block, PRESSED, toward)
    }
}
