//! A whole state. Cubes that are as in the base are left out, so terrain is stored once.

use std::collections::BTreeMap;

use retick_store::{
    Dimension, EntityId, EntityRef, Lookup, Name, Snapshot, StreamKey, Subchunk, SubchunkPos,
    Transaction, Value, name,
};
use rkyv::rancor::Failure;
use rkyv::util::AlignedVec;

use super::Problem;
use super::columns::{Columns, Cursors, TEXT, unpack};
use super::error::Malformed;
use super::value_read::ValueReader;
use super::value_write::ValueWriter;

/// Restoring a state logs every write. Dropping the log this often keeps it small.
const ENTITIES_PER_LOG: usize = 256;

#[derive(rkyv::Archive, rkyv::Serialize)]
struct Keyframe {
    tick: u64,
    next_id: u64,
    /// How many cubes come from the base.
    inherited_cubes: u64,
    /// Each entity's id less the one before.
    id_steps: Vec<u64>,
    stream_keys: Vec<u64>,
    columns: Vec<Vec<u8>>,
}

// The format fixes this layout, which rkyv's features could change.
const _: () = assert!(size_of::<ArchivedKeyframe>() == 48);

/// The last value under each type and path: the model for the next entity's.
type Models = Lookup<(Name, Name), Value>;

pub(super) fn write(state: &Snapshot, base: &Snapshot) -> Result<Columns, Problem> {
    let mut out = ValueWriter::default();
    out.tick = state.tick();
    for dimension in Dimension::ALL {
        out.ground(state.blocks(dimension).ground());
    }
    let inherited_cubes = write_cubes(&mut out, state, base);
    let world = state.world_fields();
    out.count(world.len());
    for (path, value) in &world {
        out.name(*path);
        out.value(value);
    }
    let mut models = Models::default();
    state
        .entities()
        .for_each(|entity| write_entity(&mut out, entity, &mut models));
    let mut previous = 0;
    let step =
        |entity: EntityRef<'_>| entity.id().0 - std::mem::replace(&mut previous, entity.id().0);
    let keyframe = Keyframe {
        tick: state.tick(),
        next_id: state.next_id().0,
        inherited_cubes,
        id_steps: state.entities().map(step).collect(),
        stream_keys: state.entities().map(|entity| entity.key().0).collect(),
        columns: out.finish()?.0.into(),
    };
    let archive = rkyv::to_bytes::<Failure>(&keyframe)
        .map_err(|_| Problem::Refused("the state is too large for a keyframe".to_owned()))?;
    let mut columns = Columns::default();
    columns.bytes(TEXT, &archive);
    Ok(columns)
}

fn cube_of(state: &Snapshot, at: SubchunkPos) -> Option<&Subchunk> {
    state.blocks(at.dimension).subchunk(at.cell(0))
}

fn write_cubes(out: &mut ValueWriter, state: &Snapshot, base: &Snapshot) -> u64 {
    let (inherited, changed): (Vec<_>, Vec<_>) = state
        .subchunks()
        .partition(|(at, cube)| cube_of(base, *at) == Some(*cube));
    let dropped = base.subchunks().map(|(at, _)| at);
    let dropped: Vec<SubchunkPos> = dropped
        .filter(|at| !inherited.is_empty() && cube_of(state, *at).is_none())
        .collect();
    out.count(dropped.len());
    dropped.into_iter().for_each(|at| out.subchunk_pos(at));
    out.count(changed.len());
    for (at, cube) in changed {
        out.subchunk_pos(at);
        out.subchunk(cube);
    }
    inherited.len() as u64
}

fn write_entity(out: &mut ValueWriter, entity: EntityRef<'_>, models: &mut Models) {
    let hot = [name!("position"), name!("velocity"), name!("rotation")];
    // Groups come last and oldest first, since the order of writing them is state.
    let by_path = hot
        .iter()
        .chain(entity.groups())
        .filter_map(|path| Some((*path, entity.field(*path)?)));
    let plain = entity
        .cold_fields()
        .filter(|(path, _)| !hot.contains(path) && !entity.groups().contains(path));
    let fields: Vec<(Name, Value)> = plain
        .map(|(path, value)| (path, value.clone()))
        .chain(by_path)
        .collect();
    out.name(entity.kind());
    out.optional_text(entity.name());
    out.count(fields.len());
    for (path, value) in fields {
        out.name(path);
        let model = models.insert((entity.kind(), path), value.clone());
        out.field(Some(&value), model.as_ref());
    }
}

/// A keyframe that has been decompressed and validated.
pub(super) struct Unpacked {
    keyframe: Keyframe,
}

impl Unpacked {
    pub(super) fn new(packed: &[u8]) -> Result<Self, Malformed> {
        let mut archive: AlignedVec = AlignedVec::new();
        archive.extend_from_slice(unpack(packed)?[TEXT].rest());
        let archived = rkyv::access::<ArchivedKeyframe, Failure>(&archive)
            .map_err(|_| Malformed("the archive is not valid"))?;
        let words =
            |words: &[rkyv::Archived<u64>]| words.iter().map(|word| word.to_native()).collect();
        let keyframe = Keyframe {
            tick: archived.tick.to_native(),
            next_id: archived.next_id.to_native(),
            inherited_cubes: archived.inherited_cubes.to_native(),
            id_steps: words(&archived.id_steps),
            stream_keys: words(&archived.stream_keys),
            columns: archived
                .columns
                .iter()
                .map(|column| column.to_vec())
                .collect(),
        };
        Ok(Self { keyframe })
    }

    pub(super) fn needs_base(&self) -> bool {
        self.keyframe.inherited_cubes > 0
    }

    /// `base` is given if [`Self::needs_base`].
    pub(super) fn restore(self, tick: u64, base: Option<&Snapshot>) -> Result<Snapshot, Malformed> {
        let keyframe = self.keyframe;
        if keyframe.tick != tick || keyframe.id_steps.len() != keyframe.stream_keys.len() {
            return Err(Malformed("the archive contradicts itself"));
        }
        let mut cursors = Cursors::default();
        for (cursor, column) in cursors.iter_mut().zip(keyframe.columns) {
            *cursor = column.into();
        }
        let mut input = ValueReader::new(cursors);
        input.tick = tick;
        let mut state = Snapshot::empty_at(tick, EntityId(keyframe.next_id)).amend();
        for dimension in Dimension::ALL {
            state.set_ground(dimension, input.ground()?);
        }
        read_cubes(&mut input, &mut state, base)?;
        for _ in 0..input.count()? {
            state.set_world(input.name()?, Some(input.value()?));
        }
        let (mut models, mut id) = (Models::default(), EntityId(0));
        for (row, (step, key)) in keyframe
            .id_steps
            .into_iter()
            .zip(keyframe.stream_keys)
            .enumerate()
        {
            id = EntityId(id.0.wrapping_add(step));
            read_entity(&mut input, &mut state, id, StreamKey(key), &mut models)?;
            if row % ENTITIES_PER_LOG == 0 {
                state.skip_to(tick);
            }
        }
        Ok(state.commit().0)
    }
}

fn read_cubes(
    input: &mut ValueReader,
    state: &mut Transaction,
    base: Option<&Snapshot>,
) -> Result<(), Malformed> {
    let inherited = base.into_iter().flat_map(Snapshot::subchunks);
    let mut cubes: BTreeMap<SubchunkPos, Subchunk> =
        inherited.map(|(at, cube)| (at, cube.clone())).collect();
    for _ in 0..input.count()? {
        cubes.remove(&input.subchunk_pos()?);
    }
    for _ in 0..input.count()? {
        cubes.insert(input.subchunk_pos()?, input.subchunk()?);
    }
    cubes
        .into_iter()
        .for_each(|(at, cube)| state.set_subchunk(at, cube));
    Ok(())
}

fn read_entity(
    input: &mut ValueReader,
    state: &mut Transaction,
    id: EntityId,
    key: StreamKey,
    models: &mut Models,
) -> Result<(), Malformed> {
    let kind = input.name()?;
    let mut entity = state
        .spawn_as(id, kind, key, input.optional_text()?)
        .map_err(|_| Malformed("an entity's id is not free"))?;
    for _ in 0..input.count()? {
        let path = input.name()?;
        let value = input
            .field(models.get(&(kind, path)))?
            .ok_or(Malformed("a field has no value"))?;
        models.insert((kind, path), value.clone());
        entity.set(path, value);
    }
    Ok(())
}
