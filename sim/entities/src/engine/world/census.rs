//! Who is where while the entities take their turns.
//! A query's order (by column, then by id) does not depend on the table's size.

use std::sync::OnceLock;

use retick_store::math::{floor, max};
use retick_store::{Dimension, EntityId, IDS_PER_SHARD, Snapshot, Vec3};

use super::presence::Presence;
use crate::engine::memo::Memos;
use crate::limits::MAX_NEIGHBOUR_BLOCKS;
use crate::model::family_bits::folded;
use crate::{Content, Facts, Seen};

/// Columns are 8 blocks square.
pub(super) const COLUMN_SHIFT: u32 = 3;

pub(crate) struct Resident {
    pub(crate) id: EntityId,
    pub(crate) position: Vec3,
    pub(crate) profile: u32,
    pub(crate) facts: Facts,
    pub(crate) dimension: Dimension,
    column: [i32; 2],
}

/// As much of a resident as rules it out of most queries.
#[derive(Clone, Copy, Default)]
pub(crate) struct Marker {
    pub(crate) position: Vec3,
    /// How far from its feet it pushes or is pushed.
    pub(super) reach_blocks: f32,
    /// Its place among the residents.
    pub(super) index: u32,
    /// Its family bits, [`folded`].
    pub(crate) families: u64,
    pub(crate) is_debris: bool,
}

impl Marker {
    pub(super) fn of(entity: &Seen<'_>) -> Self {
        Self {
            position: entity.position,
            families: folded(entity.profile.traits().family_bits),
            is_debris: entity.profile.traits().is_debris(),
            ..Self::default()
        }
    }
}

struct Buckets {
    /// By bucket and then by id.
    markers: Vec<Marker>,
    starts: Vec<u32>,
}

impl Buckets {
    fn without_debris(&self) -> Self {
        let (mut markers, mut starts) = (Vec::new(), vec![0]);
        for ends in self.starts.windows(2) {
            let bucket = &self.markers[ends[0] as usize..ends[1] as usize];
            markers.extend(bucket.iter().filter(|marker| !marker.is_debris));
            starts.push(markers.len() as u32);
        }
        Self { markers, starts }
    }
}

/// Whom a search is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Among {
    Everybody,
    /// It may pass over [debris](crate::Traits::is_debris), and so costs nothing for a pile of it.
    Bodies,
}

pub(crate) struct Census {
    /// In order of id.
    residents: Vec<Resident>,
    /// The number of each shard, and the place of its first among the residents.
    shards: Vec<(u64, usize)>,
    /// For each shard, the row of each id that it has.
    rows: Vec<[u8; IDS_PER_SHARD as usize]>,
    everybody: Buckets,
    /// Made on first use, and only where there is so much debris that a pile would cost more.
    bodies: Option<OnceLock<Buckets>>,
    /// The buckets are a square of this many bits a side, which wraps around.
    side_bits: u32,
    players: Vec<u32>,
    pub(super) presence: Presence,
    pub(super) longest_reach_blocks: f32,
}

#[inline]
pub(super) fn column(coordinate: f32) -> i32 {
    floor(coordinate) >> COLUMN_SHIFT
}

#[inline]
pub(crate) fn share_a_column(a: Vec3, b: Vec3) -> bool {
    a == b || (column(a.x) == column(b.x) && column(a.z) == column(b.z))
}

/// The first and the last column that a square around `center` touches.
#[inline]
pub(super) fn columns_around(center: Vec3, reach_blocks: f32) -> [[i32; 2]; 2] {
    let reach = retick_store::math::clamp(reach_blocks, 0.0, MAX_NEIGHBOUR_BLOCKS);
    [-reach, reach].map(|aside| [column(center.x + aside), column(center.z + aside)])
}

impl Census {
    pub(crate) fn new(content: &Content, snapshot: &Snapshot, memos: &Memos) -> Self {
        let side_bits = snapshot.len().max(1).ilog2() / 2 + 1;
        let mut census = Self {
            residents: Vec::with_capacity(snapshot.len()),
            shards: Vec::new(),
            rows: Vec::new(),
            everybody: Buckets {
                markers: vec![Marker::default(); snapshot.len()],
                starts: vec![0; (1 << (2 * side_bits)) + 1],
            },
            bodies: None,
            side_bits,
            players: Vec::new(),
            presence: Presence::default(),
            longest_reach_blocks: 0.0,
        };
        // For each profile, what its markers share and the dimensions in which it has been counted.
        let mut profiles: Vec<(Marker, [bool; 3])> = Vec::new();
        let (mut briefs, mut debris) = (memos.briefs(), 0usize);
        snapshot.entities().for_each(|entity| {
            let Some(brief) = briefs.next() else { return };
            let (position, number) = (entity.position(), brief.profile as usize);
            if number >= profiles.len() {
                profiles.resize(number + 1, Default::default());
            }
            let (marker, is_counted) = &mut profiles[number];
            if !is_counted[brief.dimension as usize] {
                let traits = content.profile(brief.profile).traits();
                census.presence.add(traits, brief.dimension);
                if traits.is_player {
                    census.players.push(census.residents.len() as u32);
                }
                marker.families = folded(traits.family_bits);
                marker.is_debris = traits.is_debris();
                marker.reach_blocks =
                    traits.width_blocks * traits.scale / 2.0 + traits.physique.push_margin_blocks();
                census.longest_reach_blocks = max(census.longest_reach_blocks, marker.reach_blocks);
                is_counted[brief.dimension as usize] = !traits.is_player;
            }
            debris += usize::from(marker.is_debris);
            let column = [column(position.x), column(position.z)];
            let bucket = census.bucket(column);
            census.everybody.starts[bucket] += 1;
            let (profile, facts, dimension) = (brief.profile, brief.facts, brief.dimension);
            census.residents.push(Resident {
                id: entity.id(),
                position,
                profile,
                facts,
                dimension,
                column,
            });
        });
        census.list_rows();
        let (mut total, mut fullest) = (0, 0);
        for start in &mut census.everybody.starts {
            fullest = fullest.max(*start as usize);
            total += *start;
            *start = total;
        }
        let pairs = debris.saturating_mul(debris.min(fullest));
        census.bodies = (pairs > 4 * snapshot.len()).then(OnceLock::new);
        for index in (0..census.residents.len()).rev() {
            let Resident {
                position,
                profile,
                column,
                ..
            } = census.residents[index];
            let bucket = census.bucket(column);
            census.everybody.starts[bucket] -= 1;
            census.everybody.markers[census.everybody.starts[bucket] as usize] = Marker {
                position,
                index: index as u32,
                ..profiles[profile as usize].0
            };
        }
        census
    }

    fn list_rows(&mut self) {
        let shard_of = |resident: &Resident| resident.id.0 / IDS_PER_SHARD;
        let mut start = 0;
        for shard in self.residents.chunk_by(|a, b| shard_of(a) == shard_of(b)) {
            let mut rows = [0; IDS_PER_SHARD as usize];
            for (row, resident) in shard.iter().enumerate() {
                rows[(resident.id.0 % IDS_PER_SHARD) as usize] = row as u8;
            }
            self.shards.push((shard_of(&shard[0]), start));
            self.rows.push(rows);
            start += shard.len();
        }
    }

    #[inline]
    fn bucket(&self, [x, z]: [i32; 2]) -> usize {
        let mask = (1 << self.side_bits) - 1;
        ((x & mask) << self.side_bits | z & mask) as usize
    }

    pub(crate) fn find(&self, id: EntityId) -> Option<&Resident> {
        let shard = (self.shards).binary_search_by_key(&(id.0 / IDS_PER_SHARD), |shard| shard.0);
        let shard = shard.ok()?;
        let row = self.rows[shard][(id.0 % IDS_PER_SHARD) as usize];
        let resident = &self.residents[self.shards[shard].1 + usize::from(row)];
        (resident.id == id).then_some(resident)
    }

    pub(crate) fn all(&self) -> &[Resident] {
        &self.residents
    }

    pub(crate) fn players(&self) -> impl Iterator<Item = &Resident> {
        self.players
            .iter()
            .map(|index| &self.residents[*index as usize])
    }

    /// How many buckets there are along x, and along z.
    #[inline]
    pub(super) fn side(&self) -> i32 {
        1 << self.side_bits
    }

    /// Where each bucket of one x starts, and where the last ends.
    pub(super) fn strip(&self, x: i32) -> &[u32] {
        &self.everybody.starts[self.bucket([x, 0])..][..=self.side() as usize]
    }

    /// Those of a column, and of the far columns that share its bucket.
    #[inline]
    pub(super) fn markers_in(&self, column: [i32; 2]) -> &[Marker] {
        let bucket = self.bucket(column);
        &self.everybody.markers
            [self.everybody.starts[bucket] as usize..self.everybody.starts[bucket + 1] as usize]
    }

    /// Whoever `wanted` lets through in the columns that a square around `center` touches.
    #[inline]
    pub(crate) fn around(
        &self,
        among: Among,
        dimension: Dimension,
        center: Vec3,
        reach_blocks: f32,
        wanted: impl Fn(&Marker) -> bool,
    ) -> impl Iterator<Item = &Resident> {
        let [[first_x, first_z], [last_x, last_z]] = columns_around(center, reach_blocks);
        let buckets = match &self.bodies {
            Some(bodies) if among == Among::Bodies => {
                bodies.get_or_init(|| self.everybody.without_debris())
            }
            _ => &self.everybody,
        };
        // A strip is the columns of one x whose buckets lie side by side.
        let (mut x, mut from_z, mut to_z) = (first_x - 1, first_z, last_z);
        let mut rest: std::slice::Iter<'_, Marker> = [].iter();
        std::iter::from_fn(move || {
            loop {
                for marker in rest.by_ref() {
                    if wanted(marker) {
                        let resident = &self.residents[marker.index as usize];
                        let [its_x, its_z] = resident.column;
                        if its_x == x
                            && (from_z..=to_z).contains(&its_z)
                            && resident.dimension == dimension
                        {
                            return Some(resident);
                        }
                    }
                }
                if to_z < last_z {
                    from_z = to_z + 1;
                } else if x < last_x {
                    (x, from_z) = (x + 1, first_z);
                } else {
                    return None;
                }
                to_z = last_z.min(from_z | ((1 << self.side_bits) - 1));
                let bucket = self.bucket([x, from_z]);
                let start = buckets.starts[bucket];
                let end = buckets.starts[bucket + (to_z - from_z) as usize + 1];
                rest = buckets.markers[start as usize..end as usize].iter();
            }
        })
    }
}
