//! Pairing the ticks of two runs.

use std::ops::{ControlFlow, RangeInclusive};

use crate::{Divergence, Kind, Side};

/// Which ticks two runs share.
#[derive(Default)]
pub(super) struct Coverage {
    pub(super) compared: Option<RangeInclusive<u64>>,
    /// The first tick that one side lacks. A later start does not count: it is how a run continues
    /// from a save.
    pub(super) unmatched: Option<Divergence>,
}

/// Visits each tick that both sides hold, in order, until `visit` has seen enough.
pub(super) fn walk<T, E>(
    mut a: impl Iterator<Item = Result<T, E>>,
    mut b: impl Iterator<Item = Result<T, E>>,
    tick_of: impl Fn(&T) -> u64,
    mut visit: impl FnMut([T; 2]) -> ControlFlow<()>,
) -> Result<Coverage, E> {
    let mut coverage = Coverage::default();
    let mut heads = (a.next().transpose()?, b.next().transpose()?);
    loop {
        let (held, lacking) = match heads {
            (None, None) => return Ok(coverage),
            (Some(ref item), None) => return Ok(coverage.ended(tick_of(item), Side::B)),
            (None, Some(ref item)) => return Ok(coverage.ended(tick_of(item), Side::A)),
            (Some(of_a), Some(of_b)) if tick_of(&of_a) < tick_of(&of_b) => {
                heads = (a.next().transpose()?, Some(of_b));
                (tick_of(&of_a), Side::B)
            }
            (Some(of_a), Some(of_b)) if tick_of(&of_b) < tick_of(&of_a) => {
                heads = (Some(of_a), b.next().transpose()?);
                (tick_of(&of_b), Side::A)
            }
            (Some(of_a), Some(of_b)) => {
                let tick = tick_of(&of_a);
                coverage.compared =
                    Some(coverage.compared.map_or(tick, |ticks| *ticks.start())..=tick);
                if visit([of_a, of_b]).is_break() {
                    return Ok(coverage);
                }
                heads = (a.next().transpose()?, b.next().transpose()?);
                continue;
            }
        };
        if coverage.compared.is_some() {
            coverage
                .unmatched
                .get_or_insert_with(|| Divergence::bare(held, Kind::Missing(lacking)));
        }
    }
}

impl Coverage {
    fn ended(mut self, tick: u64, side: Side) -> Self {
        let kind = if self.compared.is_some() {
            Kind::Prefix(side)
        } else {
            Kind::Missing(side)
        };
        self.unmatched
            .get_or_insert_with(|| Divergence::bare(tick, kind));
        self
    }
}
