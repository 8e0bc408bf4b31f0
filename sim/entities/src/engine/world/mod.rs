//! The world as entities read it: frozen during their parallel turns, and live in every serial phase.

mod census;
mod chunks;
mod company;
mod index;
mod neighbours;
mod presence;
mod spot;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::sync::{Arc, OnceLock};

use retick_blocks::Terrain;
use retick_store::math::floor;
use retick_store::{
    BlockPos, Dimension, EntityId, Name, RandomSource, Snapshot, Stored, Tick, Transaction, Vec3,
};

use self::census::Census;
pub(crate) use self::census::share_a_column;
pub(crate) use self::chunks::Chunks;
pub(crate) use self::index::{Index, Listing};
use self::presence::Presence;
pub(crate) use self::spot::Whereabouts;
use crate::engine::memo::Memos;
use crate::{Content, Facts, Tracer};

/// The world, to read. In an entity's own turn it stands as it did after the tick's inputs. For an
/// input, a command or an intent it shows every write so far.
pub struct World<'a> {
    content: &'a Content,
    /// Only a [`Stage`](crate::Stage) writes it.
    pub(super) transaction: Transaction,
    chunks: Option<Arc<Chunks>>,
    /// Present exactly while the world is frozen.
    census: Option<Census>,
    /// Built when a live world is first searched.
    pub(super) index: OnceLock<Index>,
    /// Fields of the world as the types that they were read as.
    parsed: boxcar::Vec<(Name, Box<dyn Any + Send + Sync>)>,
    /// The facts that hold in every dimension.
    everywhere: Facts,
    /// The actions that the driver wants to be asked about.
    pub(super) watched: Vec<Name>,
    pub(crate) random: &'a dyn RandomSource,
    pub(crate) tracer: Option<&'a Tracer>,
}

impl<'a> World<'a> {
    pub(crate) fn live(
        content: &'a Content,
        transaction: Transaction,
        chunks: Option<Arc<Chunks>>,
        random: &'a dyn RandomSource,
        tracer: Option<&'a Tracer>,
    ) -> Self {
        let mut world = Self {
            content,
            transaction,
            chunks,
            census: None,
            index: OnceLock::new(),
            parsed: boxcar::Vec::new(),
            everywhere: Facts::empty(),
            watched: Vec::new(),
            random,
            tracer,
        };
        world.follow_fields();
        world
    }

    /// A world that stays as this one is now. `memos` must match it.
    pub(super) fn frozen(&mut self, memos: &Memos) -> Self {
        let view = self.transaction.view();
        Self {
            census: Some(Census::new(self.content, &view, memos)),
            watched: self.watched.clone(),
            ..Self::live(
                self.content,
                view.amend(),
                self.chunks.clone(),
                self.random,
                self.tracer,
            )
        }
    }

    /// Keeps up with a write to one of the world's own fields.
    pub(crate) fn follow_fields(&mut self) {
        self.parsed.clear();
        self.everywhere = (self.content.mechanics.world_facts)(self);
    }

    /// Keeps up with an entity that has come, changed or gone.
    pub(super) fn follow_entity(&mut self, id: EntityId, listing: Option<Listing>) {
        if let Some(index) = self.index.get_mut() {
            index.update(self.content, id, listing);
        }
    }

    /// For each entity of a frozen world, false only if it touches nobody.
    pub(super) fn accompanied(&self) -> Vec<bool> {
        self.census
            .as_ref()
            .map(Census::accompanied)
            .unwrap_or_default()
    }

    #[inline(never)]
    fn index(&self) -> &Index {
        self.index
            .get_or_init(|| Index::of(self.content, self.snapshot()))
    }

    #[inline]
    pub(super) fn presence(&self) -> &Presence {
        match &self.census {
            Some(census) => &census.presence,
            None => &self.index().presence,
        }
    }

    /// The facts that hold for everybody in a dimension.
    #[inline]
    pub(crate) fn facts(&self, dimension: Dimension) -> Facts {
        self.presence().facts[dimension as usize] | self.everywhere
    }

    /// Whether these facts hold in every dimension, whatever entities there are.
    #[inline]
    pub(crate) fn holds_everywhere(&self, facts: Facts) -> bool {
        self.everywhere.contains(facts)
    }

    /// The loaded packs.
    #[inline]
    pub fn content(&self) -> &'a Content {
        self.content
    }

    /// The stored state.
    #[inline]
    pub fn snapshot(&self) -> &Snapshot {
        self.transaction.current()
    }

    /// The tick being simulated.
    #[inline]
    pub fn now(&self) -> Tick {
        Tick(self.snapshot().tick())
    }

    /// A field of the world, which is parsed once however many ask for it.
    pub(crate) fn parsed<T: Stored + Any + Default + Send + Sync>(&self, path: Name) -> &T {
        let known = || {
            let mut parsed = self.parsed.iter().map(|(_, entry)| entry);
            parsed.find_map(|(of, value)| value.downcast_ref().filter(|_| *of == path))
        };
        known().unwrap_or_else(|| {
            let value = self.snapshot().world(path).and_then(T::from_value);
            self.parsed
                .push((path, Box::new(value.unwrap_or_default())));
            known().expect("it was pushed just now")
        })
    }

    /// The biome that a restored world gives the chunk of a cell.
    pub(crate) fn chunk_biome(&self, dimension: Dimension, at: BlockPos) -> Option<&str> {
        self.chunks.as_ref()?.biome(dimension, at)
    }

    /// The blocks of a dimension.
    #[inline]
    pub fn terrain(&self, dimension: Dimension) -> Terrain<'_> {
        let terrain = Terrain::new(self.snapshot().blocks(dimension))
            .with_custom_blocks(&self.content().catalogue().blocks);
        match self
            .chunks
            .as_ref()
            .and_then(|chunks| chunks.is_loaded.as_ref())
        {
            Some(is_loaded) => terrain.with_loaded_chunks(&is_loaded[dimension as usize]),
            None => terrain,
        }
    }

    /// Whether there is ground to act on here. Outside a restored world's chunks there is none.
    #[inline]
    pub fn is_loaded(&self, dimension: Dimension, at: Vec3) -> bool {
        let bounds = self.chunks.as_ref().and_then(|it| it.is_loaded.as_ref());
        bounds.is_none_or(|is_loaded| {
            is_loaded[dimension as usize](floor(at.x) >> 4, floor(at.z) >> 4)
        })
    }
}
