//! The game's worlds and structures, written into a transaction.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use retick_store::{
    Block, BlockPos, Dimension, EntityId, Key, Lookup, Name, Place, Stored, Subchunk, SubchunkPos,
    Table, Transaction, Value, name,
};

use super::level;
use super::scoreboard::Scoreboard;
use crate::load_error::LoadError;
use crate::nbt::Compound;
use crate::pending_ticks::PendingTick;
use crate::record::{self, Restored, Whence, block_entity, dynamic};
use crate::structure::Structure;
use crate::world::biomes::biome_name;
use crate::world::chunks::Contents;
use crate::world::dimensions::Dimensions;
use crate::world::files::Files;
use crate::world::{Area, EmbeddedPack, key, packs};

pub(crate) const FALLBACK_BIOME: &str = "plains";
/// The world's field that says what a state was loaded from: a `digest`, and perhaps an `area`.
pub(crate) const SOURCE: &str = "record.source";

/// What [`load_world`] found besides the state.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct LoadedWorld {
    /// The active behaviour packs that the world embeds. A later one wins.
    pub packs: Vec<EmbeddedPack>,
    /// What is missing from the files, or was left out, and why.
    pub warnings: Vec<String>,
}

/// Writes a world's blocks, block entities, biomes and fields, then its entities in the order of
/// their database keys, then its players, each named by its key and under the same id for every
/// area. On an error nothing has been written.
///
/// `map_block` gives the block to store for a block of the file, and is asked once for each.
pub fn load_world(
    transaction: &mut Transaction,
    path: impl AsRef<Path>,
    area: Option<Area>,
    map_block: impl FnMut(Block) -> Block,
) -> Result<LoadedWorld, LoadError> {
    let mut files = Files::open(path.as_ref())?;
    let packs = packs::read(&files.source, &mut files.warnings)?;
    let contents = files.read(area.as_ref().map(std::slice::from_ref))?;
    let corners = area.map(|area| ("area", Value::list(area.corners())));
    let source = corners
        .into_iter()
        .chain([("digest", contents.digest.as_str().into())]);
    transaction.set_world(name!(SOURCE), Some(Value::map(source)));
    fill_terrain(transaction, &mut files, &contents, map_block);
    fill_entities(transaction, &mut files, &contents);
    Ok(LoadedWorld {
        packs,
        warnings: files.warnings,
    })
}

/// Writes everything but the entities.
pub(crate) fn fill_terrain(
    transaction: &mut Transaction,
    files: &mut Files,
    contents: &Contents,
    mut map_block: impl FnMut(Block) -> Block,
) {
    set_biomes(transaction, contents, &mut files.warnings);
    let mut known: Lookup<Block, Block> = Lookup::default();
    for &(dimension, at, ref cube) in &contents.cubes {
        let mapped = cube
            .palette()
            .iter()
            .map(|&block| *known.get_or_insert_with(block, || map_block(block)));
        let palette: Vec<Block> = mapped.collect();
        let cube = if palette == cube.palette() {
            cube.clone()
        } else {
            Subchunk::from_places(&palette, &cube.cells().unwrap_or([0; Subchunk::CELLS]))
        };
        let corner = Place { dimension, at };
        match corner.vanilla() {
            Some(dimension) => transaction.set_subchunk(SubchunkPos::of(dimension, at), cube),
            None if cube.palette() == [Block::air()] => {}
            None => transaction.set_placed(Table::cubes(), corner, Some(cube.to_value())),
        }
    }
    for &(dimension, ref stored) in &contents.block_entities {
        let at = stored.at;
        set_block_entity(transaction, Place { dimension, at }, &stored.data);
    }
    for &(dimension, at, tick) in &contents.pending_ticks {
        let block = tick
            .block
            .map(|block| *known.get_or_insert_with(block, || map_block(block)));
        PendingTick { block, ..tick }.store(transaction, Place { dimension, at });
    }
    level::set_fields(transaction, files.level.clone());
}

pub(crate) fn fill_entities(transaction: &mut Transaction, files: &mut Files, contents: &Contents) {
    let counted = match contents.players.is_empty() {
        true => Ok(0),
        false => files.ids_before_players(),
    };
    let ids_before_players = counted.unwrap_or_else(|error| {
        files.warnings.push(format!(
            "players may have other ids than in the whole world, which cannot be read: {error}"
        ));
        contents.actors.len()
    });
    let first_player = transaction.next_id().0 + ids_before_players as u64;
    let mobs = contents.actors.iter().map(|actor| {
        let whence = Whence {
            dimension: Some(actor.dimension),
            ..Whence::default()
        };
        (actor.record.clone(), whence)
    });
    let players = players(&contents.players, first_player, &files.dimensions);
    let restored = record::restore_with(transaction, mobs.chain(players), &BTreeMap::new());
    files.warnings.extend(restored.warnings);
    set_globals(transaction, contents, &mut files.warnings).set_scores(transaction, &restored.ids);
}

/// Writes the world's dynamic properties and its part of the scoreboard, which it returns.
pub(super) fn set_globals(
    transaction: &mut Transaction,
    contents: &Contents,
    warnings: &mut Vec<String>,
) -> Scoreboard {
    let [scoreboard, properties] = [key::SCOREBOARD, key::DYNAMIC_PROPERTIES].map(|key| {
        let stored = contents.global(key);
        stored
            .map_err(|cause| warnings.push(format!("{cause}; it is left out")))
            .unwrap_or_default()
    });
    for (path, value) in dynamic::fields(&properties) {
        transaction.set_world_key(&path, Some(value));
    }
    let scoreboard = Scoreboard::read(scoreboard);
    scoreboard.set_fields(transaction);
    scoreboard
}

/// The players' records, with ids from `first_id` on.
pub(super) fn players(
    stored: &[(String, Compound)],
    first_id: u64,
    dimensions: &Dimensions,
) -> impl Iterator<Item = (Compound, Whence)> {
    stored.iter().zip(first_id..).map(|((key, record), id)| {
        let number = record.int("DimensionId");
        let whence = Whence {
            dimension: number.and_then(|number| dimensions.name(number as i32)),
            player_key: Some(key.clone()),
            id: Some(EntityId(id)),
        };
        (record.clone(), whence)
    })
}

/// Writes a structure's blocks, block entities and entities, with its lowest corner `at` a cell.
///
/// `map_block` is as for [`load_world`].
pub fn place_structure(
    transaction: &mut Transaction,
    structure: &Structure,
    dimension: Dimension,
    at: BlockPos,
    mut map_block: impl FnMut(Block) -> Block,
) -> Restored {
    let placed = |cell: BlockPos| at.offset(cell.x, cell.y, cell.z);
    let mut known: Lookup<Block, Block> = Lookup::default();
    let mut cubes: BTreeMap<SubchunkPos, Vec<Block>> = BTreeMap::new();
    for (cell, block) in structure.blocks() {
        let cells = cubes
            .entry(SubchunkPos::of(dimension, placed(cell)))
            .or_insert_with_key(|&cube| {
                let before = transaction.subchunk(cube);
                (0..Subchunk::CELLS)
                    .map(|index| before.get(index))
                    .collect()
            });
        cells[Subchunk::index_of(placed(cell))] =
            *known.get_or_insert_with(block, || map_block(block));
    }
    for (cube, cells) in cubes {
        transaction.set_subchunk(cube, Subchunk::from_fn(|index| cells[index]));
    }
    for (cell, _) in structure.blocks() {
        let place = Place::new(dimension, placed(cell));
        for table in [Table::block_entities(), Table::pending_ticks()] {
            if transaction.placed(table, place).is_some() {
                transaction.set_placed(table, place, None);
            }
        }
    }
    for &(cell, delay_ticks) in &structure.pending_ticks {
        let block = Some(transaction.block(dimension, placed(cell)));
        PendingTick { block, delay_ticks }.store(transaction, Place::new(dimension, placed(cell)));
    }
    for stored in &structure.block_entities {
        let place = Place::new(dimension, placed(stored.at));
        set_block_entity(transaction, place, &stored.data);
    }
    let offset_blocks = [at.x, at.y, at.z].map(f64::from);
    let records = structure
        .entities
        .iter()
        .map(|record| record::shifted(record, offset_blocks));
    let mut restored = record::restore(transaction, records, Some(dimension));
    restored.warnings.extend_from_slice(&structure.warnings);
    restored
}

fn set_block_entity(transaction: &mut Transaction, place: Place, data: &Compound) {
    let value = block_entity::to_value(data);
    transaction.set_placed(Table::block_entities(), place, Some(value));
}

/// The path of the field that holds the biome of the chunk around a cell, and says that it is loaded.
pub(crate) fn chunk_path(Place { dimension, at }: Place) -> Key {
    Key::new(&format!("chunk.{dimension}.{}.{}", at.x >> 4, at.z >> 4))
}

/// Where the table of biomes keeps those of the chunk around a cell.
pub(crate) fn chunk_corner(dimension: Name, at: BlockPos) -> Place {
    let at = BlockPos::new(at.x & !15, 0, at.z & !15);
    Place { dimension, at }
}

fn set_biomes(transaction: &mut Transaction, contents: &Contents, warnings: &mut Vec<String>) {
    let with_blocks = contents
        .cubes
        .iter()
        .map(|(dimension, at, _)| (chunk_corner(*dimension, *at), FALLBACK_BIOME));
    let mut chunks: BTreeMap<Place, &str> = with_blocks.collect();
    let mut nameless = BTreeSet::new();
    for (chunk, (dimension, biomes)) in &contents.biomes {
        let (corner, name) = (chunk.corner(*dimension), biome_name(biomes.surface));
        nameless.extend(name.is_none().then_some(biomes.surface));
        chunks.insert(corner, name.unwrap_or(FALLBACK_BIOME));
        transaction.set_placed(Table::biomes(), corner, Some(biomes.to_value()));
    }
    for (corner, biome) in chunks {
        let biome = Value::from(format!("minecraft:{biome}"));
        transaction.set_world_key(&chunk_path(corner), Some(biome));
    }
    let unknown = nameless
        .iter()
        .map(|id| format!("biome {id} is unknown, and is taken for {FALLBACK_BIOME}"));
    warnings.extend(unknown);
}
