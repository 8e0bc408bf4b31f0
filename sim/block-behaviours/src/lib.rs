//! Blocks that act: liquids, plants, redstone and machines.
//!
//! Each kind is a [`BlockBehaviour`]. It holds no state, and writes through the logged setters.
//!
//! ```
//! use retick_block_behaviours::{Behaviours, BlockBehaviour, Cell, States};
//! use retick_entities::{Registry, harness::Scene};
//! use retick_store::Block;
//!
//! struct Melting;
//! impl BlockBehaviour for Melting {
//!     fn placed(&self, cell: &mut Cell<'_, '_>) {
//!         cell.schedule(10);
//!     }
//!     fn scheduled_tick(&self, cell: &mut Cell<'_, '_>) {
//!         cell.set(Block::air());
//!     }
//! }
//!
//! let (mut registry, mut behaviours) = (Registry::default(), Behaviours::vanilla());
//! behaviours.add("melting", |block| block.is("snow"), Melting);
//! behaviours.install(&mut registry);
//! let mut run = Scene::new(registry).start();
//! run.input(r#"{"do": "setBlock", "at": [0, 1, 0], "block": "snow"}"#);
//! assert_eq!(run.until(20, |run| run.world().tick() > 0 && run.block([0, 1, 0]).is("air")), 11);
//! ```
#![warn(missing_docs)]

mod engine;
pub mod limits;
mod liquids;
mod machines;
pub mod occurrences;
mod orientation;
mod packs;
mod plants;
mod redstone;
mod sculk;
mod states;
mod support;

pub use engine::behaviour::{BlockBehaviour, Signal};
pub use engine::cell::Cell;
pub use engine::registry::Behaviours;
pub use engine::site::Site;
use retick_entities::Registry;
pub use states::States;

/// What scripts and tests do to blocks directly.
pub mod ops {
    pub use crate::engine::random_ticks::random_tick;
    pub use crate::plants::trigger_block_event;
    pub use crate::redstone::piston::piston_stroke;
    pub use crate::redstone::power::redstone_power;
    pub use crate::redstone::switches::{press_button, pull_lever};
    pub use crate::sculk::catalyst::{add_sculk_charge, sculk_cursors};
    pub use crate::sculk::multiface::spread_multiface;
    pub use crate::support::placing::can_place;
}

/// What every file of behaviours needs.
mod prelude {
    pub(crate) use retick_blocks::{Aabb, Kind, info};
    pub(crate) use retick_definitions::Face;
    pub(crate) use retick_entities::prelude::*;
    pub(crate) use retick_store::Dimension;

    pub(crate) use crate::orientation::*;
    pub(crate) use crate::{Behaviours, BlockBehaviour, Cell, Signal, Site, States};
}

impl Behaviours {
    /// The game's own.
    pub fn vanilla() -> Self {
        let mut behaviours = Self::default();
        for register in [
            liquids::register,
            support::register,
            plants::register,
            redstone::register,
            machines::register,
            sculk::register,
            packs::register,
        ] {
            register(&mut behaviours);
        }
        behaviours
    }
}

/// Makes the game's blocks act.
pub fn register(registry: &mut Registry) {
    Behaviours::vanilla().install(registry);
    support::falling::register_entity(registry);
}

#[cfg(test)]
mod testing {
    use retick_entities::Registry;
    use retick_entities::harness::{Run, Scene};

    pub(crate) fn scene() -> Scene {
        let mut registry = Registry::default();
        crate::register(&mut registry);
        Scene::new(registry)
    }

    /// Blocks are spelt as for `Scene::key`: a name, or a name and its JSON states.
    pub(crate) fn laid(blocks: &[([i32; 3], &str)]) -> Scene {
        let lay = |scene: Scene, (at, block): &([i32; 3], &str)| scene.fill(*at, *at, block);
        blocks.iter().fold(scene(), lay)
    }

    /// Adds a `setBlock` input to the next tick.
    pub(crate) fn place<'r>(run: &'r mut Run, at: [i32; 3], block: &str) -> &'r mut Run {
        let (name, states) = block.split_at(block.find('{').unwrap_or(block.len()));
        let (name, states) = (name.trim(), if states.is_empty() { "{}" } else { states });
        run.input(&format!(
            r#"{{"do": "setBlock", "at": {at:?}, "block": "{name}", "states": {states}}}"#
        ))
    }
}
