//! The tick, the scheduler, the index and the live world. It names no goal, mob or feature, and
//! reaches the mechanics only through [`Mechanics`].

pub(crate) mod actor;
mod agenda;
mod asking;
pub(crate) mod content;
pub(crate) mod driver;
pub(crate) mod extension;
mod holders;
pub(crate) mod input;
pub(crate) mod memo;
pub(crate) mod meter;
pub(crate) mod observe;
pub(crate) mod outcome;
pub(crate) mod rest;
pub(crate) mod scheduler;
pub(crate) mod stage;
pub(crate) mod tick;
pub(crate) mod trace;
mod turns;
pub(crate) mod world;

use std::sync::Arc;

use retick_content::{Pack, PackStack};
use retick_definitions::{Animations, EntityDefinition};
use retick_store::{Block, BlockPos, Dimension, Key, Value};

use crate::{Actor, Component, Facts, Notice, Profile, Stage, World};

/// The calls by which the engine hands over to the rules above it.
pub(crate) struct Mechanics {
    /// The pack under every stack.
    pub(crate) builtin_pack: fn() -> Pack,
    /// Adds what the game gives a type in code.
    pub(crate) complete_type: fn(&mut EntityDefinition),
    /// What plays a type's animations, if it has any.
    pub(crate) animator: fn(&EntityDefinition, &Animations) -> Option<Arc<dyn Component>>,
    /// What keeps the times that a type's Molang reads, if it reads any.
    pub(crate) molang_clocks:
        fn(&EntityDefinition, &Animations, &PackStack) -> Option<Arc<dyn Component>>,
    /// Fills in the traits that follow from several components together.
    pub(crate) complete_profile: fn(&mut Profile),
    /// The facts that follow from the world's own fields.
    pub(crate) world_facts: fn(&World<'_>) -> Facts,
    /// Runs before the inputs of set-up.
    pub(crate) set_up: fn(&mut Stage<'_>),
    pub(crate) take_turn: fn(&mut Actor<'_>),
    /// A goal that held the legs has stopped.
    pub(crate) release_legs: fn(&mut Actor<'_>),
    /// Runs before an entity's components get a notice.
    pub(crate) noticed: fn(&mut Actor<'_>, &Notice<'_>),
    /// A cell went from the first block to the second.
    pub(crate) block_changed: fn(&mut Stage<'_>, Dimension, BlockPos, [Block; 2]),
    /// Brings a state that was made elsewhere into today's form, before the inputs of its first
    /// tick. It must change nothing in a state that a tick made.
    pub(crate) migrate: fn(&mut Stage<'_>),
    /// Carries out a write to a world path that stands for something else, and says if it did.
    pub(crate) write_world_path: fn(&mut Stage<'_>, &Key, Option<&Value>) -> bool,
}
