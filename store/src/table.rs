//! Values that are kept by position, such as block entities.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use crate::digest::{Memo, Preimage};
use crate::tree::{Leaf, Tree};
use crate::{BlockPos, Difference, Dimension, Name, Subchunk, SubchunkPos, Value, name};

/// One kind of value that is kept by position. Any name makes a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Table(pub Name);

impl Table {
    /// `blockEntity`: what a chest, a spawner or a sign keeps beside its block.
    pub fn block_entities() -> Self {
        Self(name!("blockEntity"))
    }

    /// `blockTick`: the ticks that a run has scheduled, as a map from a behaviour to its due tick.
    pub fn scheduled_ticks() -> Self {
        Self(name!("blockTick"))
    }

    /// `pendingTick`: the ticks that were loaded and still wait, as a list of `{block, delay}`.
    pub fn pending_ticks() -> Self {
        Self(name!("pendingTick"))
    }

    /// `biomes`: the biomes of a loaded world, cell by cell.
    pub fn biomes() -> Self {
        Self(name!("biomes"))
    }

    /// `cube`: the [`Subchunk`]s of custom dimensions, each at its lowest cell.
    pub fn cubes() -> Self {
        Self(name!("cube"))
    }

    /// How a user is shown one value, such as `blockEntity.overworld.3.64.-7`.
    pub fn path(self, place: Place) -> String {
        format!("{self}.{place}")
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A cell of any dimension, a custom one too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// A [`Dimension::name`], or the name of a custom dimension.
    pub dimension: Name,
    /// The cell.
    pub at: BlockPos,
}

impl Place {
    /// A cell of one of the game's own dimensions.
    pub fn new(dimension: Dimension, at: BlockPos) -> Self {
        let dimension = match dimension {
            Dimension::Overworld => name!(Dimension::Overworld.name()),
            Dimension::Nether => name!(Dimension::Nether.name()),
            Dimension::TheEnd => name!(Dimension::TheEnd.name()),
        };
        Self { dimension, at }
    }

    /// The dimension, unless it is a custom one.
    pub fn vanilla(self) -> Option<Dimension> {
        let mut all = Dimension::ALL.into_iter();
        all.find(|dimension| self.dimension == dimension.name())
    }

    /// Reads `DIMENSION.X.Y.Z`. A custom dimension must be one that the process has met.
    pub fn parse(text: &str) -> Option<Self> {
        let mut parts = text.rsplitn(4, '.');
        let mut coordinate = || parts.next()?.parse::<i32>().ok();
        let (z, y, x) = (coordinate()?, coordinate()?, coordinate()?);
        let (dimension, at) = (parts.next()?, BlockPos::new(x, y, z));
        match Dimension::from_name(dimension) {
            Some(dimension) => Some(Self::new(dimension, at)),
            None => Name::known(dimension).map(|dimension| Self { dimension, at }),
        }
    }

    /// Whether it is near enough to the origin to hold a value, as it must be to hold a block.
    pub fn is_in_range(self) -> bool {
        self.keys().is_some()
    }

    /// The keys of the cube, and of the cell within it.
    fn keys(self) -> Option<(u64, u64)> {
        let cube = SubchunkPos::of(Dimension::Overworld, self.at).key()?;
        Some((cube, Subchunk::index_of(self.at) as u64))
    }

    fn from_keys(dimension: Name, cube: u64, cell: u64) -> Self {
        let at = SubchunkPos::from_key(cube).cell(cell as usize);
        Self { dimension, at }
    }
}

/// Prints as `DIMENSION.X.Y.Z`.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let BlockPos { x, y, z } = self.at;
        write!(f, "{}.{x}.{y}.{z}", self.dimension)
    }
}

struct Cell {
    value: Value,
    hash: Memo,
}

impl Leaf for Arc<Cell> {
    fn feed(&self, out: &mut Preimage) {
        out.bytes(self.hash.get_or(|| {
            let mut out = Preimage::with_capacity(256);
            out.value(&self.value);
            out.hash()
        }));
    }
}

type Cube = Tree<Arc<Cell>>;

impl Leaf for Cube {
    fn feed(&self, out: &mut Preimage) {
        Tree::feed(self, out);
    }
}

/// A tree of cubes for each table and dimension. No empty tree is kept, so that equal states have
/// equal digests.
#[derive(Clone, Default)]
pub(crate) struct Tables(im::OrdMap<(Table, Name), Tree<Cube>>);

impl Tables {
    fn cube(&self, table: Table, dimension: Name, cube: u64) -> Option<&Cube> {
        self.0.get(&(table, dimension))?.get(cube)
    }

    pub(crate) fn get(&self, table: Table, place: Place) -> Option<&Value> {
        let (cube, cell) = place.keys()?;
        Some(&self.cube(table, place.dimension, cube)?.get(cell)?.value)
    }

    /// A place that is out of range stays empty.
    pub(crate) fn set(&mut self, table: Table, place: Place, value: Option<Value>) {
        let Some((cube_key, cell)) = place.keys() else {
            return;
        };
        let mut cubes = self.0.remove(&(table, place.dimension)).unwrap_or_default();
        let mut cube = cubes.get(cube_key).cloned().unwrap_or_default();
        let hash = Memo::default();
        cube.set(cell, value.map(|value| Arc::new(Cell { value, hash })));
        cubes.set(cube_key, (!cube.is_empty()).then_some(cube));
        if !cubes.is_empty() {
            self.0.insert((table, place.dimension), cubes);
        }
    }

    pub(crate) fn in_cube(
        &self,
        table: Table,
        place: Place,
    ) -> impl Iterator<Item = (Place, &Value)> {
        let cube = place.keys().and_then(|(key, _)| {
            let cube = self.cube(table, place.dimension, key)?;
            Some(cells(place.dimension, key, cube))
        });
        cube.into_iter().flatten()
    }

    /// The values of one table, or of all.
    pub(crate) fn iter(&self, only: Option<Table>) -> impl Iterator<Item = (Table, Place, &Value)> {
        let trees = self.0.iter();
        let wanted = trees.filter(move |((table, _), _)| only.is_none_or(|only| only == *table));
        wanted.flat_map(|(&(table, dimension), cubes)| {
            let all = cubes
                .iter()
                .flat_map(move |(key, cube)| cells(dimension, key, cube));
            all.map(move |(place, value)| (table, place, value))
        })
    }

    pub(crate) fn feed(&self, out: &mut Preimage) {
        for ((table, dimension), cubes) in &self.0 {
            out.name(table.0);
            out.name(*dimension);
            Tree::feed(cubes, out);
        }
    }

    pub(crate) fn compare(&self, other: &Self, found: &mut Vec<Difference>) {
        let trees: BTreeSet<(Table, Name)> = self.0.keys().chain(other.0.keys()).copied().collect();
        for tree @ (table, dimension) in trees {
            let [a, b] = [self, other].map(|side| side.0.get(&tree).cloned().unwrap_or_default());
            for cube in a.suspects(&b) {
                let [a, b] = [&a, &b].map(|side| side.get(cube).cloned().unwrap_or_default());
                for cell in a.suspects(&b) {
                    let [a, b] = [&a, &b].map(|side| Some(side.get(cell)?.value.clone()));
                    if a != b {
                        let place = Place::from_keys(dimension, cube, cell);
                        found.push(Difference::Placed { table, place, a, b });
                    }
                }
            }
        }
    }
}

fn cells(dimension: Name, key: u64, cube: &Cube) -> impl Iterator<Item = (Place, &Value)> {
    cube.iter()
        .map(move |(index, cell)| (Place::from_keys(dimension, key, index), &cell.value))
}
