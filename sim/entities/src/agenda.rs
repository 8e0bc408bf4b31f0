//! Which of an entity's components and goals are due. A cache: the answer is the same without it.

use retick_store::{Draws, EntityRef, Name, RandomSource, Tick};

use crate::content::Part;
use crate::seam::Rhythm;
use crate::{Facts, Profile};

const NEVER: u64 = u64::MAX;

#[derive(Default)]
pub(crate) struct Agenda {
    /// For each of the profile's cadences, its next tick; stale once that has passed.
    due: Vec<u64>,
    /// While the facts stay these, nothing is due before `wake`.
    facts: Facts,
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
        if facts == self.facts && now < self.wake {
            return 0;
        }
        self.due.resize(profile.cadences.len(), 0);
        let (mut bits, mut wake) = (0, NEVER);
        for (index, ((cadence, part), due)) in
            profile.cadences.iter().zip(&mut self.due).enumerate()
        {
            if !cadence.admits(facts) {
                continue;
            }
            if *due < now {
                *due = next_due(cadence.rhythm, part, entity, now, random);
            }
            if *due == now {
                bits |= 1 << index;
            }
            wake = wake.min(*due);
        }
        (self.facts, self.wake) = (facts, wake);
        bits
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
        Rhythm::Every(1) => now,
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
