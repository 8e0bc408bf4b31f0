//! What a rollback needs: every recent tick's inputs, and snapshots that thin out with age.

use std::collections::VecDeque;
use std::sync::Arc;

use retick_replay::Input;
use retick_store::Snapshot;

use crate::{Error, Game};

/// The snapshots kept at each spacing of 1, 2, 4 ticks and so on. A rollback by so many ticks or
/// fewer simulates nothing, and a longer one about a quarter of its length at most.
const SNAPSHOTS_PER_SPACING: u64 = 8;
/// Until its first rollback a session keeps only one snapshot in so many. Most never roll back,
/// and ticks are quicker when they can use the memory of the last but one again.
const SPARSE_SPACING_TICKS: u64 = 16;

/// One tick of the past.
#[derive(Clone)]
pub(super) struct Kept {
    /// The caller's inputs. The scenario's are in the plan.
    pub(super) inputs: Vec<Input>,
    pub(super) game: Arc<Game>,
    world: Option<Snapshot>,
}

#[derive(Clone)]
pub(super) struct History {
    /// Every tick from `oldest_tick` on. The oldest has its snapshot.
    ticks: VecDeque<Kept>,
    oldest_tick: u64,
    /// The earliest tick that is promised. A rollback does not lower it.
    earliest_tick: u64,
    length_ticks: u64,
    has_rolled_back: bool,
}

impl History {
    pub(super) fn new(world: &Snapshot, game: &Arc<Game>, length_ticks: u64) -> Self {
        let mut history = Self {
            ticks: VecDeque::new(),
            oldest_tick: world.tick(),
            earliest_tick: world.tick(),
            length_ticks,
            has_rolled_back: false,
        };
        history.push(world, &[], game);
        history
    }

    pub(super) fn push(&mut self, world: &Snapshot, inputs: &[Input], game: &Arc<Game>) {
        let now = world.tick();
        let is_kept = self.has_rolled_back
            || self.ticks.is_empty()
            || now.is_multiple_of(SPARSE_SPACING_TICKS);
        self.ticks.push_back(Kept {
            inputs: inputs.to_vec(),
            game: game.clone(),
            world: is_kept.then(|| world.clone()),
        });
        self.earliest_tick = self
            .earliest_tick
            .max(now.saturating_sub(self.length_ticks));
        // Looking only at the tick that just left keeps this constant in time.
        let leaving = (self.earliest_tick - self.oldest_tick) as usize;
        if self.ticks[leaving].world.is_some() {
            self.ticks.drain(..leaving);
            self.oldest_tick = self.earliest_tick;
        }
        for spacing in 0..u64::BITS - SNAPSHOTS_PER_SPACING.ilog2() {
            let aged = now.checked_sub((SNAPSHOTS_PER_SPACING << spacing) + 1);
            let Some(tick) = aged.filter(|tick| *tick > self.oldest_tick) else {
                break;
            };
            if tick.trailing_zeros() == spacing {
                self.ticks[(tick - self.oldest_tick) as usize].world = None;
            }
        }
    }

    /// The last snapshot at or before `tick`, its game, and the ticks from there to `tick`.
    pub(super) fn way_to(
        &self,
        tick: u64,
    ) -> Result<(Snapshot, &Arc<Game>, impl Iterator<Item = &Kept>), Error> {
        let now = self.oldest_tick + self.ticks.len() as u64 - 1;
        let refusal = || {
            Error::refused(format!(
                "cannot roll back to tick {tick}: the session keeps ticks {} to {now}",
                self.earliest_tick
            ))
        };
        if !(self.earliest_tick..=now).contains(&tick) {
            return Err(refusal());
        }
        let end = (tick - self.oldest_tick) as usize;
        let snapshot = |index: usize| Some((index, self.ticks[index].world.clone()?));
        let (start, world) = (0..=end).rev().find_map(snapshot).ok_or_else(refusal)?;
        let since = self.ticks.range(start + 1..end + 1);
        Ok((world, &self.ticks[start].game, since))
    }

    /// Makes `world`, which [`Self::way_to`] led to, the present.
    pub(super) fn cut_after(&mut self, world: &Snapshot) {
        let index = (world.tick() - self.oldest_tick) as usize;
        self.ticks.truncate(index + 1);
        self.has_rolled_back = true;
        self.ticks[index].world = Some(world.clone());
    }

    #[cfg(test)]
    pub(super) fn ticks_and_snapshots(&self) -> (usize, usize) {
        let snapshots = self.ticks.iter().filter(|kept| kept.world.is_some());
        (self.ticks.len(), snapshots.count())
    }
}
