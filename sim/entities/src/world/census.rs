//! Who is where. A query's order (by column, then by id) does not depend on the table's size.

use retick_store::math::{floor, max};
use retick_store::{Dimension, EntityId, Snapshot, Vec3};

use crate::limits::MAX_NEIGHBOUR_BLOCKS;
use crate::memo::Memos;
use crate::{Content, Facts};

/// Columns are 8 blocks square.
const COLUMN_SHIFT: u32 = 3;

pub(crate) struct Resident {
    pub(crate) id: EntityId,
    pub(crate) position: Vec3,
    pub(crate) profile: u32,
    pub(crate) facts: Facts,
    pub(crate) dimension: Dimension,
    column: [i32; 2],
}

pub(crate) struct Census {
    /// In order of id.
    residents: Vec<Resident>,
    /// Indexes into `residents`, by bucket and then by id.
    by_bucket: Vec<u32>,
    bucket_starts: Vec<u32>,
    /// The buckets are a square of this many bits a side, which wraps around.
    side_bits: u32,
    players: Vec<u32>,
    /// `PLAYERS`, `ITEMS` and `PLATFORMS`, for each dimension.
    pub(crate) present: [Facts; 3],
    /// The widest collision box.
    pub(crate) widest_blocks: f32,
    /// The family bits of everybody but the players.
    pub(crate) mob_family_bits: u128,
}

#[inline]
fn column(coordinate: f32) -> i32 {
    floor(coordinate) >> COLUMN_SHIFT
}

impl Census {
    pub(crate) fn new(content: &Content, snapshot: &Snapshot, memos: &Memos) -> Self {
        let side_bits = snapshot.len().max(1).ilog2() / 2 + 1;
        let mut census = Self {
            residents: Vec::with_capacity(snapshot.len()),
            by_bucket: vec![0; snapshot.len()],
            bucket_starts: vec![0; (1 << (2 * side_bits)) + 1],
            side_bits,
            players: Vec::new(),
            present: [Facts::empty(); 3],
            widest_blocks: 0.0,
            mob_family_bits: 0,
        };
        let mut memos = memos.iter();
        snapshot.entities().for_each(|entity| {
            let Some(memo) = memos.next() else { return };
            let (position, traits) = (entity.position(), content.profile(memo.profile).traits());
            if !traits.is_player {
                census.mob_family_bits |= traits.family_bits;
            }
            if traits.is_player {
                census.players.push(census.residents.len() as u32);
                census.present[memo.dimension as usize] |= Facts::PLAYERS;
            } else if traits.is_item {
                census.present[memo.dimension as usize] |= Facts::ITEMS;
            }
            if traits.physique.is_collidable || traits.physique.is_stackable {
                census.present[memo.dimension as usize] |= Facts::PLATFORMS;
            }
            census.widest_blocks = max(census.widest_blocks, traits.width_blocks * traits.scale);
            let column = [column(position.x), column(position.z)];
            let bucket = census.bucket(column);
            census.bucket_starts[bucket] += 1;
            let (profile, facts, dimension) = (memo.profile, memo.facts, memo.dimension);
            census.residents.push(Resident {
                id: memo.id,
                position,
                profile,
                facts,
                dimension,
                column,
            });
        });
        let mut total = 0;
        for start in &mut census.bucket_starts {
            total += *start;
            *start = total;
        }
        for index in (0..census.residents.len()).rev() {
            let bucket = census.bucket(census.residents[index].column);
            census.bucket_starts[bucket] -= 1;
            census.by_bucket[census.bucket_starts[bucket] as usize] = index as u32;
        }
        census
    }

    #[inline]
    fn bucket(&self, [x, z]: [i32; 2]) -> usize {
        let mask = (1 << self.side_bits) - 1;
        ((x & mask) << self.side_bits | z & mask) as usize
    }

    pub(crate) fn find(&self, id: EntityId) -> Option<&Resident> {
        self.residents.get(
            self.residents
                .binary_search_by_key(&id, |resident| resident.id)
                .ok()?,
        )
    }

    pub(crate) fn all(&self) -> &[Resident] {
        &self.residents
    }

    pub(crate) fn players(&self) -> impl Iterator<Item = &Resident> {
        self.players
            .iter()
            .map(|index| &self.residents[*index as usize])
    }

    /// Everybody in the columns that a square around `center` touches.
    #[inline]
    pub(crate) fn around(
        &self,
        dimension: Dimension,
        center: Vec3,
        reach_blocks: f32,
    ) -> impl Iterator<Item = &Resident> {
        let reach = retick_store::math::clamp(reach_blocks, 0.0, MAX_NEIGHBOUR_BLOCKS);
        let (last_x, first_z, last_z) = (
            column(center.x + reach),
            column(center.z - reach),
            column(center.z + reach),
        );
        let mut at = [column(center.x - reach), first_z - 1];
        let mut rest: std::slice::Iter<'_, u32> = [].iter();
        std::iter::from_fn(move || {
            loop {
                for index in rest.by_ref() {
                    let resident = &self.residents[*index as usize];
                    if resident.column == at && resident.dimension == dimension {
                        return Some(resident);
                    }
                }
                at = if at[1] < last_z {
                    [at[0], at[1] + 1]
                } else {
                    [at[0] + 1, first_z]
                };
                if at[0] > last_x {
                    return None;
                }
                let bucket = self.bucket(at);
                rest = self.by_bucket
                    [self.bucket_starts[bucket] as usize..self.bucket_starts[bucket + 1] as usize]
                    .iter();
            }
        })
    }
}
