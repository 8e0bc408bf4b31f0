//! Which of an entity's components and goals are due. A cache: the answer is the same without it.

use retick_store::{Draws, EntityRef, Name, RandomSource, Tick, prefetch};

use crate::engine::content::Part;
use crate::engine::extension::Rhythm;
use crate::engine::scheduler::bits;
use crate::{Facts, Profile};

const NEVER: u64 = u64::MAX;
/// A tick that is too far ahead to be kept is worked out again in a later epoch.
const EPOCH_TICKS: u64 = 1 << 31;

#[derive(Default)]
pub(crate) struct Agenda {
    /// For each of the profile's cadences, its next tick after `epoch`; stale once that has passed.
    due: Box<[u32]>,
    epoch: u64,
    /// The facts for which the two sets below were sorted out.
    facts: Option<Facts>,
    /// A bit for each cadence that these facts admit and that is due in every tick.
    constant: u128,
    /// A bit for each other cadence that they admit.
    occasional: u128,
    /// None of `occasional` is due before this tick.
    wake: u64,
}

impl Agenda {
    /// A bit for each of the profile's cadences that is due at `now`.
    #[inline]
    pub(crate) fn due(
        &mut self,
        profile: &Profile,
        entity: EntityRef<'_>,
        facts: Facts,
        now: u64,
        random: &dyn RandomSource,
    ) -> u128 {
        if self.facts != Some(facts) {
            self.sort_out(profile, facts);
        }
        if now < self.wake {
            return self.constant;
        }
        if now.wrapping_sub(self.epoch).wrapping_sub(1) >= EPOCH_TICKS {
            self.epoch = now.wrapping_sub(1);
            self.due.fill(0);
        }
        let epoch = self.epoch;
        let kept = |tick: u64| {
            let ahead = u32::try_from(tick - now).unwrap_or(u32::MAX);
            ahead.saturating_add(now.wrapping_sub(epoch) as u32)
        };
        let (mut due_now, mut wake, present) = (self.constant, u32::MAX, kept(now));
        let halves = [
            (0, self.occasional as u64),
            (64, (self.occasional >> 64) as u64),
        ];
        for (offset, half) in halves {
            for index in bits(half).map(|bit| bit + offset) {
                let due = &mut self.due[index];
                if *due <= present {
                    let (cadence, part) = &profile.cadences[index];
                    if *due < present {
                        *due = kept(next_due(cadence.rhythm, part, entity, now, random));
                    }
                    if *due == present {
                        due_now |= 1 << index;
                        if let Rhythm::Every(ticks) = cadence.rhythm {
                            *due = present.saturating_add(ticks);
                        }
                    }
                }
                wake = wake.min(*due);
            }
        }
        self.wake = now.saturating_add((wake - present).into());
        due_now
    }

    #[inline]
    pub(crate) fn may_be_due(&self, now: u64) -> bool {
        (now >= self.wake) | (self.constant != 0)
    }

    #[inline]
    pub(crate) fn prefetch(&self) {
        prefetch(&self.due);
    }

    /// The first tick at which a cadence outside `ignored` may be due under `facts`, unless that is any tick.
    #[inline]
    pub(crate) fn quiet_until(&self, facts: Facts, ignored: u128) -> Option<Tick> {
        (self.facts == Some(facts) && self.constant & !ignored == 0).then_some(Tick(self.wake))
    }

    fn sort_out(&mut self, profile: &Profile, facts: Facts) {
        if self.due.len() != profile.cadences.len() {
            self.due = vec![0; profile.cadences.len()].into();
        }
        (self.facts, self.constant, self.occasional, self.wake) = (Some(facts), 0, 0, 0);
        for (index, (cadence, _)) in profile.cadences.iter().enumerate() {
            match cadence.rhythm {
                _ if !cadence.admits(facts) => {}
                Rhythm::Every(1) => self.constant |= 1 << index,
                _ => self.occasional |= 1 << index,
            }
        }
    }

    /// A field was written: if it holds a deadline, that must be read again.
    pub(crate) fn follow(&mut self, profile: &Profile, path: Name) {
        for ((cadence, part), due) in profile.cadences[..profile.ticking_count()]
            .iter()
            .zip(&mut self.due)
        {
            if cadence.rhythm == Rhythm::Deadline && part.field == path {
                (*due, self.wake) = (0, 0);
            }
        }
    }
}

#[inline]
fn next_due(
    rhythm: Rhythm,
    part: &Part,
    entity: EntityRef<'_>,
    now: u64,
    random: &dyn RandomSource,
) -> u64 {
    match rhythm {
        Rhythm::Every(ticks) => {
            let ticks = u64::from(ticks);
            let phase = (entity.key().0 ^ part.name.fingerprint()) % ticks;
            now.saturating_add((phase + ticks - now % ticks) % ticks)
        }
        Rhythm::Chance(chance) => Draws::new(random, now, 0)
            .next_success(entity.key(), part.name, chance, now)
            .unwrap_or(NEVER),
        Rhythm::Deadline => {
            let deadline = entity
                .get(part.field)
                .and_then(|state| state.get("due").unwrap_or(state).to::<Tick>());
            deadline.map_or(NEVER, |deadline| deadline.0.max(now))
        }
    }
}
