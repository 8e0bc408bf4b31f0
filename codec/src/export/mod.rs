//! A state as a world or a structure that the game opens.
//!
//! ```no_run
//! use retick_codec::{export, save};
//! use retick_store::{Block, BlockPos, Dimension, Snapshot};
//!
//! let mut edit = Snapshot::default().amend();
//! save::load_world(&mut edit, "farm.mcworld", None, |block| block)?;
//! let gold = Block::named("minecraft:gold_block");
//! edit.set_block(Dimension::Overworld, BlockPos::new(0, 70, 0), gold);
//!
//! let mut options = export::WorldOptions::default();
//! options.base = Some("farm.mcworld".into());
//! export::write_world("gilded.mcworld", &edit.commit().0, &options, |block| block)?;
//! # Ok::<(), retick_codec::LoadError>(())
//! ```

mod actors;
mod base;
mod editor;
mod fresh;
mod globals;
mod motion;
mod region;
mod structure;
mod terrain;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use retick_store::{Block, EntityId, Snapshot, Table, name};

pub use base::is_source;
pub use region::Region;
pub use structure::{StructureOptions, structure_bytes, write_structure};
pub use terrain::block_at;

use crate::load_error::LoadError;
use crate::save::level;
use crate::world::EmbeddedPack;

/// What [`write_world`] writes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WorldOptions {
    /// The world to write a changed copy of. Without one, the output is a new flat world.
    ///
    /// It must be the one that the state was loaded from, as it was then, unless `entities` or
    /// `region` choose a part of the state. That part can go into any later copy.
    pub base: Option<PathBuf>,
    /// Entities and players to restore.
    pub entities: Vec<EntityId>,
    /// A box to restore, with its block entities and the entities in it that are not players.
    pub region: Option<Region>,
    /// The behaviour packs of a new world. A later one wins.
    pub packs: Vec<EmbeddedPack>,
    /// The id of the pack whose scripts set any new dynamic properties. The game keeps them by pack.
    pub script_pack: Option<String>,
    /// The seed of a new world.
    pub seed: u64,
}

/// What was written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Written {
    /// The number of database keys that were written or deleted.
    pub changed_keys: usize,
    /// What the output could not hold, or may hold otherwise than the user expects.
    pub warnings: Vec<String>,
}

/// Writes a folder, or an archive if the name ends in `.mcworld`. The output appears whole or not
/// at all, and replaces whatever is there.
///
/// `map_block` is the one that the base was loaded with.
pub fn write_world(
    path: impl AsRef<Path>,
    world: &Snapshot,
    options: &WorldOptions,
    map_block: impl FnMut(Block) -> Block,
) -> Result<Written, LoadError> {
    let world = &motion::for_the_game(world);
    let is_partial = options.region.is_some() || !options.entities.is_empty();
    match (&options.base, path.as_ref()) {
        (Some(base), path) if is_partial => base::restore(path, base, world, options, map_block),
        (Some(base), path) => base::write_back(path, base, world, options, map_block),
        (None, path) if is_partial => Err(LoadError::new(
            path,
            "a part of a state needs a base world to go into",
        )),
        (None, path) => fresh::write(path, world, options),
    }
}

/// Names the world's fields and tables that have changed since `before`, and that no file holds.
fn unwritten(before: &Snapshot, after: &Snapshot, also_written: &[&str]) -> Option<String> {
    const BOOKKEEPING: [&str; 3] = ["record", "bounded", "limit"];
    let mut families = BTreeSet::new();
    for (one, other) in [(before, after), (after, before)] {
        for (path, value) in one.world_entries() {
            let family = path.split('.').next().unwrap_or_default();
            if other.world_value(&path) != Some(&value)
                && !level::is_written(&path)
                && !BOOKKEEPING.contains(&family)
                && !also_written.contains(&family)
                && !globals::families().any(|written| written == family)
            {
                families.insert(family.to_owned());
            }
        }
    }
    let written = [
        Table::block_entities(),
        Table::cubes(),
        Table::biomes(),
        Table::pending_ticks(),
        Table::scheduled_ticks(),
        // The game works a circuit out anew when it loads one.
        Table(name!("redstone")),
    ];
    let tables = after.all_placed().map(|(table, ..)| table);
    families.extend(
        tables
            .filter(|table| !written.contains(table))
            .map(|table| table.to_string()),
    );
    (!families.is_empty()).then(|| {
        let families: Vec<String> = families.into_iter().collect();
        format!(
            "changes to these fields of the world are not written: {}",
            families.join(", ")
        )
    })
}
