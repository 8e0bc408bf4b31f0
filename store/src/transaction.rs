mod live;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Weak};

use rayon::prelude::*;

use self::live::Draft;
use crate::birth::Templates;
use crate::entity::{Cold, Stable};
use crate::page::{OpenPage, Page};
use crate::run::Run;
use crate::snapshot::State;
use crate::{
    Block, BlockPos, Cause, Change, Dimension, EntityId, EntityMut, EntityRef, Entry, Ground,
    IDS_PER_SHARD, Key, Lookup, Name, Place, Shard, Snapshot, StreamKey, Subchunk, SubchunkPos,
    Table, TickLog, Value,
};

/// Why an id cannot be given to a new entity.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpawnError {
    /// A living entity has it.
    #[error("entity {0} already exists")]
    Taken(EntityId),
    /// It is above [`EntityId::MAX`].
    #[error("entity id {0} is above the limit of {max}", max = EntityId::MAX)]
    TooLarge(EntityId),
}

/// When many entities spawn in one tick, the log is packed each time that it is this long.
const RUN_ENTRIES: usize = 1000;

/// A tick being written. The snapshot it began from stays as it was.
pub struct Transaction {
    state: Draft,
    open_pages: BTreeMap<u64, OpenPage>,
    /// The cubes whose palettes must be made canonical again.
    open_cubes: BTreeSet<u64>,
    closed_runs: Vec<Run>,
    log: Run,
    cause: Cause,
    newest: Option<EntityId>,
    /// The state that the log leads from.
    origin: Weak<State>,
    /// The stable fields of the last entity that spawned with each outline.
    last_by_outline: Lookup<u64, Arc<Stable>>,
    templates: Templates,
}

impl Transaction {
    pub(crate) fn new(from: &Snapshot, tick: u64) -> Self {
        let mut state = State::clone(&from.0);
        state.tick = tick;
        let (open_pages, open_cubes) = (BTreeMap::new(), BTreeSet::new());
        Self {
            state: Draft(Snapshot(Arc::new(state))),
            open_pages,
            open_cubes,
            closed_runs: Vec::new(),
            log: Run::default(),
            cause: Cause::default(),
            newest: None,
            origin: Arc::downgrade(&from.0),
            last_by_outline: Lookup::default(),
            templates: Templates::default(),
        }
    }

    /// The tick being written.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// The id that the next spawn gets.
    pub fn next_id(&self) -> EntityId {
        self.state.next_id
    }

    /// The number of entities, with the writes so far.
    pub fn population(&self) -> usize {
        self.state.population
    }

    /// The cause that writes are logged under.
    pub fn cause(&self) -> Cause {
        self.cause
    }

    /// Logs later writes under `cause`, and returns the cause it replaces.
    pub fn set_cause(&mut self, cause: Cause) -> Cause {
        std::mem::replace(&mut self.cause, cause)
    }

    /// An entity, with the writes so far.
    pub fn entity(&self, id: EntityId) -> Option<EntityRef<'_>> {
        match self.open_pages.get(&(id.0 / IDS_PER_SHARD)) {
            Some(page) => Some(page.entity(id, page.row_of(id)?)),
            None => self.state.entity(id),
        }
    }

    /// The entity with this name; of several, the one with the highest id.
    pub fn named(&self, name: &str) -> Option<EntityRef<'_>> {
        self.entity(self.state.id_named(name)?)
    }

    /// An entity's setters.
    #[inline]
    pub fn entity_mut(&mut self, id: EntityId) -> Option<EntityMut<'_>> {
        let page = open(&mut self.open_pages, &mut self.state, id);
        let row = page.row_of(id)?;
        Some(EntityMut::new(id, row, page, &mut self.log, self.cause))
    }

    /// Adds an entity with no fields, under the next id.
    ///
    /// # Panics
    /// If [`EntityId::MAX`] has been issued. [`Self::spawn_as`] returns that as an error.
    pub fn spawn(&mut self, kind: Name, key: StreamKey, name: Option<&str>) -> EntityMut<'_> {
        self.spawn_as(self.next_id(), kind, key, name)
            .expect("the world has run out of entity ids")
    }

    /// Adds an entity under an id of the caller's choice. Later ids are issued above it.
    pub fn spawn_as(
        &mut self,
        id: EntityId,
        kind: Name,
        key: StreamKey,
        name: Option<&str>,
    ) -> Result<EntityMut<'_>, SpawnError> {
        if id > EntityId::MAX {
            return Err(SpawnError::TooLarge(id));
        }
        if self.entity(id).is_some() {
            return Err(SpawnError::Taken(id));
        }
        if let Some(previous) = self.newest.replace(id) {
            self.share_stable_fields(previous);
        }
        if self.log.bulk() >= RUN_ENTRIES {
            self.pack_log();
        }
        let name: Option<Arc<str>> = name.map(Arc::from);
        if let Some(name) = &name {
            self.state.named.insert((name.clone(), id));
        }
        self.state.next_id = self.state.next_id.max(EntityId(id.0 + 1));
        self.state.population += 1;
        self.log(
            Some(id),
            Change::Spawn {
                kind,
                key,
                name: name.clone(),
            },
        );
        let page = open(&mut self.open_pages, &mut self.state, id);
        let row = page.insert(id, Cold::new(kind, key, name));
        Ok(EntityMut::new(id, row, page, &mut self.log, self.cause))
    }

    /// Takes an entity out of the store. Returns whether it was there.
    pub fn remove(&mut self, id: EntityId, reason: Name) -> bool {
        let page = open(&mut self.open_pages, &mut self.state, id);
        let Some(row) = page.row_of(id) else {
            return false;
        };
        if let Some(name) = &page.remove(row).stable.label {
            self.state.named.remove(&(name.clone(), id));
        }
        self.state.population -= 1;
        self.log(Some(id), Change::Remove { reason });
        true
    }

    /// [`Snapshot::world`], with the writes so far.
    pub fn world(&self, path: Name) -> Option<&Value> {
        self.state.world_path(&path.into())
    }

    /// [`Snapshot::world_value`], with the writes so far.
    pub fn world_value(&self, path: &Key) -> Option<&Value> {
        self.state.world.field(path.borrowed())
    }

    /// Writes a field of the world, or deletes it for `None`, by the rules of [`EntityMut`].
    pub fn set_world_key(&mut self, path: &Key, value: Option<Value>) {
        let new = match value.map(Value::canonical) {
            Some(None) => return self.log(None, Change::refusal(path)),
            new => new.flatten(),
        };
        let old = self.world_value(path).cloned();
        if old != new {
            self.state.world.set_field(path, new.clone());
            self.log(None, Change::write(path.borrowed(), old, new));
        }
    }

    /// [`Snapshot::placed`], with the writes so far.
    pub fn placed(&self, table: Table, place: Place) -> Option<&Value> {
        self.state.tables.get(table, place)
    }

    /// [`Snapshot::placed_in_cube`], with the writes so far.
    pub fn placed_in_cube(
        &self,
        table: Table,
        place: Place,
    ) -> impl Iterator<Item = (Place, &Value)> {
        self.state.tables.in_cube(table, place)
    }

    /// Writes the value that a table holds for a cell, or deletes it for `None`, by the rules of
    /// [`EntityMut`]. A cell beyond the store's range is refused, like a NaN.
    pub fn set_placed(&mut self, table: Table, place: Place, value: Option<Value>) {
        let new = match value.map(Value::canonical) {
            Some(new) if new.is_none() || !place.is_in_range() => {
                return self.log(None, Change::refusal(&table.path(place)));
            }
            new => new.flatten(),
        };
        let old = self.placed(table, place).cloned();
        if old != new {
            self.state.tables.set(table, place, new.clone());
            self.log(
                None,
                Change::Placed {
                    table,
                    place,
                    old,
                    new,
                },
            );
        }
    }

    /// Logs something that happened and changed no state. The entity need not exist any more.
    pub fn occur(&mut self, entity: Option<EntityId>, name: Name, data: Value) {
        self.log(entity, Change::occurrence(name, data));
    }

    /// The block in a cell, with the writes so far.
    pub fn block(&self, dimension: Dimension, at: BlockPos) -> Block {
        self.state.blocks(dimension).get(at)
    }

    /// Writes one cell. A cell beyond the store's range is refused, like a NaN.
    pub fn set_block(&mut self, dimension: Dimension, at: BlockPos, new: Block) {
        let (cube, old) = (SubchunkPos::of(dimension, at), self.block(dimension, at));
        let Some(key) = cube.key() else {
            return self.log(None, Change::refusal("block"));
        };
        if old != new {
            if self.open_cubes.insert(key) {
                let stored = self.state.blocks(dimension).cube(cube);
                self.state.subchunks.set(key, Some(stored));
            }
            if let Some(stored) = self.state.subchunks.get_mut(key) {
                stored.set(Subchunk::index_of(at), new);
            }
            self.log(
                None,
                Change::Block {
                    dimension,
                    at,
                    old,
                    new,
                },
            );
        }
    }

    /// The cube at `at`, with the writes so far, whether or not it is stored.
    pub fn subchunk(&self, at: SubchunkPos) -> Subchunk {
        let cube = self.state.blocks(at.dimension).cube(at);
        match at.key() {
            Some(key) if self.open_cubes.contains(&key) => cube.canonical(),
            _ => cube,
        }
    }

    /// Lays a whole cube, as one log entry.
    pub fn set_subchunk(&mut self, at: SubchunkPos, new: Subchunk) {
        let Some(key) = at.key() else {
            return self.log(None, Change::refusal("block"));
        };
        self.close_cubes();
        let blocks = self.state.blocks(at.dimension);
        let stored = (!blocks.is_plain_ground(at, &new)).then(|| new.clone());
        if self.state.subchunks.get(key) != stored.as_ref() {
            self.state.subchunks.set(key, stored);
            self.log(None, Change::Subchunk { at, new });
        }
    }

    /// Sets what the dimension holds wherever no cube is stored.
    pub fn set_ground(&mut self, dimension: Dimension, new: Option<Ground>) {
        if self.state.ground[dimension as usize] == new {
            return;
        }
        self.close_cubes();
        self.state.ground[dimension as usize] = new;
        for (key, cube) in self.state.subchunks.clone().iter() {
            self.store_cube(key, cube.clone());
        }
        self.log(None, Change::Ground { dimension, new });
    }

    /// The state so far, frozen: what entities read while they write themselves.
    pub fn view(&mut self) -> Snapshot {
        self.close();
        self.current().clone()
    }

    /// Lends every shard to `work`, in parallel on the current rayon pool, each with the item that
    /// `prepare` made from its number. Results and log entries come in order of id, whatever the
    /// number of threads.
    pub fn for_each_shard<I: Send, R: Send>(
        &mut self,
        mut prepare: impl FnMut(u64) -> I,
        work: impl Fn(&mut Shard, I) -> R + Sync,
    ) -> Vec<R> {
        self.close();
        let cause = self.cause;
        let pages: Vec<(u64, &Page, I)> = self
            .state
            .pages
            .iter()
            .map(|(number, page)| (number, page, prepare(number)))
            .collect();
        let run = |(number, page, item): (u64, &Page, I)| {
            let mut shard = Shard {
                number,
                page: page.open(),
                log: Run::default(),
                cause,
            };
            // Room for a usual tick spares the log most of its growing.
            shard.log.motions.reserve_exact(shard.rows().len() * 5 / 4);
            let result = work(&mut shard, item);
            let motions = &mut shard.log.motions;
            if motions.len() < motions.capacity() / 4 {
                motions.shrink_to_fit();
            }
            let changed = (shard.page.is_changed()).then(|| shard.page.hashed_ahead(page));
            (number, changed, shard.log, result)
        };
        // Handing the work to a pool of one thread would only cost a wait.
        let done: Vec<_> = if pages.len() > 1 && rayon::current_num_threads() > 1 {
            pages.into_par_iter().map(run).collect()
        } else {
            pages.into_iter().map(run).collect()
        };
        self.closed_runs.push(std::mem::take(&mut self.log));
        let mut results = Vec::with_capacity(done.len());
        for (number, changed, log, result) in done {
            self.open_pages.extend(changed.map(|page| (number, page)));
            self.closed_runs.push(log);
            results.push(result);
        }
        results
    }

    /// Forgets the log so far and goes on as `tick`, keeping the writes. A reader that wants only
    /// the last of many ticks thus copies each page once.
    pub fn skip_to(&mut self, tick: u64) {
        self.state.tick = tick;
        self.origin = Weak::new();
        self.closed_runs.clear();
        self.log.clear();
    }

    /// Ends the tick.
    pub fn commit(mut self) -> (Snapshot, TickLog) {
        self.close();
        self.closed_runs.push(self.log);
        let mut log = TickLog::from_runs(self.state.tick, self.closed_runs);
        let world = self.state.0;
        log.ends = [self.origin, Arc::downgrade(&world.0)];
        (world, log)
    }

    fn log(&mut self, entity: Option<EntityId>, change: Change) {
        self.log.push(Entry {
            entity,
            cause: self.cause,
            change,
        });
    }

    /// Lets a new entity use the stable fields of an earlier one, if they are the same.
    fn share_stable_fields(&mut self, id: EntityId) {
        let page = open(&mut self.open_pages, &mut self.state, id);
        let Some(row) = page.row_of(id) else { return };
        let Some(cold) = Arc::get_mut(&mut page.roster.own().rows[row]) else {
            return;
        };
        let own = &mut cold.stable;
        let earlier = self
            .last_by_outline
            .get_or_insert_with(own.outline(), || own.clone());
        if earlier.is_identical(own) {
            *own = earlier.clone();
        } else {
            *earlier = own.clone();
        }
    }

    fn pack_log(&mut self) {
        let mut templates = std::mem::take(&mut self.templates);
        let run = self.log.packed(&mut templates, |id| self.entity(id));
        self.closed_runs.push(run);
        self.log.clear();
        self.templates = templates;
    }

    fn close(&mut self) {
        self.close_cubes();
        self.flush();
    }

    fn close_cubes(&mut self) {
        while let Some(key) = self.open_cubes.pop_first() {
            if let Some(cube) = self.state.subchunks.get(key) {
                self.store_cube(key, cube.canonical());
            }
        }
    }

    fn store_cube(&mut self, key: u64, cube: Subchunk) {
        let at = SubchunkPos::from_key(key);
        let is_plain = self.state.blocks(at.dimension).is_plain_ground(at, &cube);
        self.state.subchunks.set(key, (!is_plain).then_some(cube));
    }
}

#[inline]
fn open<'a>(
    open_pages: &'a mut BTreeMap<u64, OpenPage>,
    state: &mut Draft,
    id: EntityId,
) -> &'a mut OpenPage {
    let number = id.0 / IDS_PER_SHARD;
    open_pages.entry(number).or_insert_with(|| {
        // Taken out, so that a page that no snapshot shares is written without a copy.
        let page = state.pages.get_mut(number).map(std::mem::take);
        page.unwrap_or_default().open()
    })
}
