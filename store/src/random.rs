use std::sync::Arc;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::digest::fingerprint;
use crate::{EntityId, Lookup, Name};

/// Whose random numbers: stored with an entity, so that nobody else's draws can shift its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StreamKey(pub u64);

impl StreamKey {
    /// For draws that belong to no entity.
    pub const WORLD: Self = Self(0);

    /// For an entity that has a name.
    pub fn named(name: &str) -> Self {
        Self(fingerprint(name.as_bytes()))
    }

    /// For an unnamed entity of the set-up.
    pub fn numbered(id: EntityId) -> Self {
        Self(mix(1, id.0))
    }

    /// For the `ordinal`th entity that this key's owner brings forth at `tick`.
    #[must_use]
    pub fn child(self, tick: u64, ordinal: u32) -> Self {
        Self(mix(mix(mix(2, self.0), tick), u64::from(ordinal)))
    }
}

/// One round of SplitMix64's finaliser over the state so far and one more word.
#[inline]
fn mix(state: u64, word: u64) -> u64 {
    let mut bits = (state.rotate_left(23) ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// Where a tick's random numbers come from. It holds no state: equal arguments give equal streams.
pub trait RandomSource: Sync {
    /// The stream of one owner, for one purpose, at one tick. `lane` tells apart the phases of a
    /// tick, so that two draws for one purpose never repeat each other.
    fn stream(&self, tick: u64, key: StreamKey, purpose: Name, lane: u32) -> Stream;
}

/// The usual source: xoshiro256++ streams derived from a seed.
#[derive(Clone, Copy, Debug)]
pub struct Seeded(pub u64);

impl RandomSource for Seeded {
    #[inline]
    fn stream(&self, tick: u64, key: StreamKey, purpose: Name, lane: u32) -> Stream {
        let words = [self.0, tick, key.0, purpose.fingerprint(), u64::from(lane)];
        Stream::seeded(words.into_iter().fold(0, mix))
    }
}

/// A source for tests: chosen numbers for chosen purposes, and a seed for the rest.
#[derive(Clone, Debug)]
pub struct Scripted {
    scripts: Lookup<Name, Arc<[f32]>>,
    others: Seeded,
}

impl Scripted {
    /// A source that behaves as `Seeded(seed)` until purposes are scripted.
    pub fn new(seed: u64) -> Self {
        Self {
            scripts: Lookup::default(),
            others: Seeded(seed),
        }
    }

    /// Every stream for `purpose` repeats `units`, each of which is in `0..1`.
    #[must_use]
    pub fn with(mut self, purpose: &str, units: &[f32]) -> Self {
        self.scripts.insert(Name::new(purpose), units.into());
        self
    }
}

impl RandomSource for Scripted {
    fn stream(&self, tick: u64, key: StreamKey, purpose: Name, lane: u32) -> Stream {
        match self.scripts.get(&purpose) {
            Some(units) if !units.is_empty() => Stream(Generator::Script(units.clone(), 0)),
            _ => self.others.stream(tick, key, purpose, lane),
        }
    }
}

/// A sequence of random numbers.
#[derive(Clone, Debug)]
pub struct Stream(Generator);

#[derive(Clone, Debug)]
enum Generator {
    Xoshiro(Xoshiro256PlusPlus),
    Script(Arc<[f32]>, usize),
}

const TWO_TO_THE_32: f64 = 4_294_967_296.0;

impl Stream {
    /// The xoshiro256++ stream of a seed, for a [`RandomSource`] of one's own.
    #[inline]
    pub fn seeded(seed: u64) -> Self {
        Self(Generator::Xoshiro(Xoshiro256PlusPlus::seed_from_u64(seed)))
    }

    /// 32 random bits.
    #[inline]
    pub fn bits(&mut self) -> u32 {
        match &mut self.0 {
            Generator::Xoshiro(generator) => generator.next_u32(),
            Generator::Script(units, next) => {
                *next += 1;
                (f64::from(units[(*next - 1) % units.len()]) * TWO_TO_THE_32) as u32
            }
        }
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / 16_777_216.0
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// A number from `low` up to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + self.unit() * (high - low)
    }

    /// A whole number below `count`; 0 if `count` is.
    pub fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.bits()) * u64::from(count)) >> 32) as u32
    }

    /// A whole number from `low` to `high`, both included.
    pub fn integer(&mut self, low: i32, high: i32) -> i32 {
        low.min(high)
            .wrapping_add_unsigned(self.below(low.abs_diff(high).saturating_add(1)))
    }

    /// One of `items`.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// One of `items`, in proportion to its weight. `None` if no weight is positive.
    pub fn weighted<'a, T>(&mut self, items: &'a [T], weight: impl Fn(&T) -> f32) -> Option<&'a T> {
        let candidates = || items.iter().filter(|item| weight(item) > 0.0);
        let mut left = self.unit() * candidates().map(&weight).sum::<f32>();
        let drawn = candidates().find(|item| {
            left -= weight(item);
            left < 0.0
        });
        drawn.or_else(|| candidates().next_back())
    }
}

/// The open streams of one phase of one tick: a second draw for a purpose continues the first.
pub struct Draws<'a> {
    source: &'a dyn RandomSource,
    tick: u64,
    lane: u32,
    open: Lookup<(StreamKey, Name), Stream>,
}

/// The lane of [`Draws::next_success`], apart from any that a caller would number.
const CHANCE_LANE: u32 = u32::MAX;
/// So many empty windows in a row have a probability of e^-64: the chance is taken to be nil.
const CHANCE_WINDOWS: u64 = 64;
const SMALLEST_CHANCE: f32 = 1e-7;

impl<'a> Draws<'a> {
    /// The streams of `lane` at `tick`.
    pub fn new(source: &'a dyn RandomSource, tick: u64, lane: u32) -> Self {
        Self {
            source,
            tick,
            lane,
            open: Lookup::default(),
        }
    }

    /// The stream of `key` for `purpose`, where the last draw left it.
    pub fn stream(&mut self, key: StreamKey, purpose: Name) -> &mut Stream {
        self.open.get_or_insert_with((key, purpose), || {
            self.source.stream(self.tick, key, purpose, self.lane)
        })
    }

    /// The first tick from `from` on at which a trial with this chance per tick succeeds.
    ///
    /// The trials depend on the source, key and purpose alone, so the answer may be cached or asked
    /// again at any tick, and needs no state. Time is cut into windows of about one success each,
    /// and within a window the gaps between successes are drawn from the geometric distribution.
    pub fn next_success(
        &self,
        key: StreamKey,
        purpose: Name,
        chance: f32,
        from: u64,
    ) -> Option<u64> {
        if chance >= 1.0 {
            return Some(from);
        }
        if chance.is_nan() || chance < SMALLEST_CHANCE {
            return None;
        }
        let window_ticks = ((1.0 / chance) as u64).next_power_of_two();
        let log_of_miss = libm::log1pf(-chance);
        let first_window = from - from % window_ticks;
        (0..CHANCE_WINDOWS).find_map(|window| {
            let start = first_window.checked_add(window * window_ticks)?;
            let mut stream = self.source.stream(start, key, purpose, CHANCE_LANE);
            let mut offset = 0;
            loop {
                offset += (libm::logf(1.0 - stream.unit()) / log_of_miss) as u64;
                if offset >= window_ticks {
                    return None;
                }
                if start + offset >= from {
                    return Some(start + offset);
                }
                offset += 1;
            }
        })
    }
}
