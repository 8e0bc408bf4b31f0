use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;

use crate::digest::{Memo, Preimage};
use crate::page::Page;
use crate::table::Tables;
use crate::tree::Tree;
use crate::world_fields::Bucket;
use crate::{
    Blocks, Digest, Dimension, EntityId, EntityRef, Ground, IDS_PER_SHARD, Key, Name, Place,
    Subchunk, SubchunkPos, Table, Transaction, Value,
};

/// Fewer changed pages than this are hashed sooner than another thread wakes.
const PARALLEL_HASH_PAGES: usize = 4;

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) tick: u64,
    pub(crate) next_id: EntityId,
    pub(crate) population: usize,
    pub(crate) pages: Tree<Page>,
    pub(crate) named: im::OrdSet<(Arc<str>, EntityId)>,
    pub(crate) world: Tree<Arc<Bucket>>,
    pub(crate) ground: [Option<Ground>; 3],
    pub(crate) subchunks: Tree<Subchunk>,
    pub(crate) tables: Tables,
    pub(crate) digest: Memo,
}

impl State {
    #[inline]
    pub(crate) fn blocks(&self, dimension: Dimension) -> Blocks<'_> {
        Blocks {
            subchunks: &self.subchunks,
            ground: self.ground[dimension as usize],
            dimension,
        }
    }

    #[inline]
    pub(crate) fn entity(&self, id: EntityId) -> Option<EntityRef<'_>> {
        self.pages.get(id.0 / IDS_PER_SHARD)?.find(id)
    }

    pub(crate) fn id_named(&self, name: &str) -> Option<EntityId> {
        let (found, id) = self.named.get_prev(&(Arc::from(name), EntityId::MAX))?;
        (**found == *name).then_some(*id)
    }
}

/// A whole world at one tick. It never changes, and a clone is one reference count: keeping a
/// snapshot is all that rollback and forking take.
#[derive(Clone)]
pub struct Snapshot(pub(crate) Arc<State>);

/// The empty world at tick 0, whose first entity will have id 1.
impl Default for Snapshot {
    fn default() -> Self {
        Self::empty_at(0, EntityId(1))
    }
}

impl Snapshot {
    /// An empty world at `tick`, for a reader to fill through [`Self::amend`].
    pub fn empty_at(tick: u64, next_id: EntityId) -> Self {
        Self(Arc::new(State {
            tick,
            next_id: next_id.min(EntityId(EntityId::MAX.0 + 1)),
            population: 0,
            pages: Tree::default(),
            named: im::OrdSet::new(),
            world: Tree::default(),
            ground: [None; 3],
            subchunks: Tree::default(),
            tables: Tables::default(),
            digest: Memo::default(),
        }))
    }

    /// Begins the following tick.
    pub fn next_tick(&self) -> Transaction {
        Transaction::new(self, self.tick().saturating_add(1))
    }

    /// Begins more writes within this same tick, as set-up does.
    pub fn amend(&self) -> Transaction {
        Transaction::new(self, self.tick())
    }

    /// The tick after which this is the state.
    #[inline]
    pub fn tick(&self) -> u64 {
        self.0.tick
    }

    /// The id that the next spawn gets.
    pub fn next_id(&self) -> EntityId {
        self.0.next_id
    }

    /// The number of entities.
    pub fn len(&self) -> usize {
        self.0.population
    }

    /// Whether there is no entity.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether both are clones of one snapshot, which is how a cache knows that it still applies.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The entity with this id.
    #[inline]
    pub fn entity(&self, id: EntityId) -> Option<EntityRef<'_>> {
        self.0.entity(id)
    }

    /// The entity with this name; of several, the one with the highest id.
    pub fn named(&self, name: &str) -> Option<EntityRef<'_>> {
        self.entity(self.0.id_named(name)?)
    }

    /// All entities, in order of id.
    #[inline]
    pub fn entities(&self) -> impl Iterator<Item = EntityRef<'_>> {
        self.0
            .pages
            .iter()
            .flat_map(|(number, page)| page.entities(number))
    }

    /// A field of the world. `container.DIMENSION.X.Y.Z` also gives the stacks of the block entity
    /// there, and `blockEntity.DIMENSION.X.Y.Z` all of it.
    pub fn world(&self, path: Name) -> Option<&Value> {
        self.0.world_path(&path.into())
    }

    /// A field of the world, by a path that need not be interned. It sees no block entity.
    pub fn world_value(&self, path: &Key) -> Option<&Value> {
        self.0.world.field(path.borrowed())
    }

    /// All fields of the world, by path.
    pub fn world_entries(&self) -> Vec<(Key, Value)> {
        let buckets = self.0.world.iter();
        let mut fields: Vec<(Key, Value)> = buckets
            .flat_map(|(_, bucket)| &bucket.fields)
            .cloned()
            .collect();
        fields.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        fields
    }

    /// [`Self::world_entries`] and the `container.*` paths of block entities, all interned.
    pub fn world_fields(&self) -> Vec<(Name, Value)> {
        let all = self
            .world_entries()
            .into_iter()
            .chain(self.container_fields());
        let mut fields: Vec<(Name, Value)> =
            all.map(|(path, value)| (path.intern(), value)).collect();
        fields.sort_by_key(|(path, _)| *path);
        fields
    }

    /// The value that a table holds for a cell.
    pub fn placed(&self, table: Table, place: Place) -> Option<&Value> {
        self.0.tables.get(table, place)
    }

    /// The values of a table within the 16×16×16 cube around a cell.
    pub fn placed_in_cube(
        &self,
        table: Table,
        place: Place,
    ) -> impl Iterator<Item = (Place, &Value)> {
        self.0.tables.in_cube(table, place)
    }

    /// The values of a table: by dimension, then by cube and by cell, each in the order x, z, y.
    pub fn placed_in(&self, table: Table) -> impl Iterator<Item = (Place, &Value)> {
        let values = self.0.tables.iter(Some(table));
        values.map(|(_, place, value)| (place, value))
    }

    /// The values of every table.
    pub fn all_placed(&self) -> impl Iterator<Item = (Table, Place, &Value)> {
        self.0.tables.iter(None)
    }

    /// The blocks of a dimension.
    #[inline]
    pub fn blocks(&self, dimension: Dimension) -> Blocks<'_> {
        self.0.blocks(dimension)
    }

    /// Every cube that differs from the ground, by dimension, x, z and y.
    pub fn subchunks(&self) -> impl Iterator<Item = (SubchunkPos, &Subchunk)> {
        self.0
            .subchunks
            .iter()
            .map(|(key, subchunk)| (SubchunkPos::from_key(key), subchunk))
    }

    /// The digest: a function of the state alone. It is computed on first use, and costs in
    /// proportion to what changed since an ancestor's was.
    pub fn digest(&self) -> Digest {
        let state = &*self.0;
        if !state.digest.is_known() && rayon::current_num_threads() > 1 {
            let pages: Vec<&Page> = state.pages.unhashed().map(|(_, page)| page).collect();
            if pages.len() >= PARALLEL_HASH_PAGES {
                pages.par_iter().for_each(|page| _ = page.hashes());
            }
        }
        Digest(*state.digest.get_or(|| {
            let mut out = Preimage::with_capacity(384);
            out.bytes(b"retick state 1");
            out.word(state.tick);
            out.word(state.next_id.0);
            for ground in state.ground {
                out.byte(u8::from(ground.is_some()));
                if let Some(ground) = ground {
                    out.bytes(&ground.y.to_le_bytes());
                    out.bytes(ground.block.digest());
                }
            }
            state.world.feed(&mut out);
            state.subchunks.feed(&mut out);
            state.pages.feed(&mut out);
            state.tables.feed(&mut out);
            out.hash()
        }))
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Snapshot(tick {}, {} entities)", self.tick(), self.len())
    }
}
