use std::sync::Arc;

use retick_store::{BlockPos, Dimension, Lookup, Snapshot, Value, name};

type Biomes = Lookup<(Dimension, i32, i32), Arc<str>>;
pub(super) type IsLoaded = Box<dyn Fn(i32, i32) -> bool + Send + Sync>;

/// The `chunk.*` and `bounded` fields of a restored world, as tables.
pub(crate) struct Chunks {
    biomes: Biomes,
    /// By dimension; `None` if the world is endless.
    pub(super) is_loaded: Option<[IsLoaded; 3]>,
}

impl Chunks {
    pub(crate) fn of(snapshot: &Snapshot) -> Option<Self> {
        let chunk = |path: &str, biome: &Value| {
            let mut parts = path.strip_prefix("chunk.")?.split('.');
            let at = (
                Dimension::from_name(parts.next()?)?,
                parts.next()?.parse().ok()?,
                parts.next()?.parse().ok()?,
            );
            Some((at, biome.as_str().unwrap_or_default().into()))
        };
        let fields = snapshot.world_entries();
        let listed: Vec<_> = (fields.iter())
            .filter_map(|(path, biome)| chunk(path, biome))
            .collect();
        let is_bounded = snapshot.world(name!("bounded")) == Some(&Value::Bool(true));
        let in_dimension = |dimension: Dimension| -> IsLoaded {
            let mut regions: Lookup<u64, u64> = Lookup::default();
            for ((_, x, z), _) in listed.iter().filter(|((its, ..), _)| *its == dimension) {
                let (region, bit) = place_in_region(*x, *z);
                *regions.get_or_insert_with(region, || 0) |= bit;
            }
            Box::new(move |x, z| {
                let (region, bit) = place_in_region(x, z);
                regions.get(&region).is_some_and(|bits| bits & bit != 0)
            })
        };
        let is_loaded = is_bounded.then(|| Dimension::ALL.map(in_dimension));
        let biomes: Biomes = listed.into_iter().collect();
        (is_bounded || !biomes.is_empty()).then_some(Self { biomes, is_loaded })
    }

    pub(super) fn biome(&self, dimension: Dimension, at: BlockPos) -> Option<&str> {
        self.biomes
            .get(&(dimension, at.x >> 4, at.z >> 4))
            .map(|biome| &**biome)
            .filter(|biome| !biome.is_empty())
    }
}

/// Each turn asks whether a chunk is loaded, and a word for 8 by 8 of them stays in the processor's cache.
#[inline]
fn place_in_region(x: i32, z: i32) -> (u64, u64) {
    let [east, south] = [x, z].map(|chunk| u64::from((chunk >> 3) as u32));
    (east << 32 | south, 1 << ((x & 7) << 3 | z & 7))
}
