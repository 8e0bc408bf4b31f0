//! Bedrock block and item tables, box collision and path finding.
//!
//! Everything here is a pure function of the blocks, and knows nothing of entities or of pack files.
//!
//! ```
//! use retick_blocks::{Body, Terrain, block};
//! use retick_store::{Dimension, Ground, Snapshot, Vec3};
//!
//! let mut setup = Snapshot::default().amend();
//! setup.set_ground(Dimension::Overworld, Some(Ground { y: 0, block: block("stone") }));
//! let (world, _) = setup.commit();
//!
//! let terrain = Terrain::new(world.blocks(Dimension::Overworld));
//! let cow = Body::new(0.9, 1.3, 0.5625);
//! let fall = terrain.sweep(&cow, Vec3::new(0.5, 3.0, 0.5), Vec3::new(0.0, -4.0, 0.0));
//! assert!(fall.on_ground && fall.feet.y == 1.0);
//! ```
#![warn(missing_docs)]

mod aabb;
pub mod limits;
mod path;
mod tables;
mod terrain;
#[cfg(test)]
mod testing;

pub use aabb::Aabb;
pub use path::{Navigation, Path, PathFinder, Profile, Search};
pub use tables::custom::{CustomBlock, CustomBlocks};
pub use tables::gear::{Armor, ArmorSlot, Tier, Tool};
pub use tables::info::{BlockInfo, Climbable, Facing, Harm, Kind, Liquid, Portal, info};
pub use tables::item::{Food, ItemInfo, item, item_names, resolve_item, suggest_item};
pub use tables::resolve::{
    block, block_names, block_states, is_known, resolve, successors, suggest_block,
};
pub use tables::water::with_water;
pub use terrain::Terrain;
pub use terrain::clearing::Clearing;
pub use terrain::joins::Door;
pub use terrain::ray::RayHit;
pub use terrain::surroundings::{Harms, Surroundings};
pub use terrain::sweep::{Body, Swept};
