//! A stretch of the log as it is kept in memory, which is far smaller than its entries.

use crate::birth::{Birth, Templates};
use crate::{Cause, Change, EntityId, EntityRef, Entry, Rotation};

/// A write to a hot column. Most of a busy log is these.
#[derive(Clone, Copy)]
pub(crate) struct Motion {
    pub(crate) cause: Cause,
    pub(crate) column: u32,
    pub(crate) old: [f32; 3],
    pub(crate) new: [f32; 3],
    /// A larger id is logged as a whole entry.
    pub(crate) id: u32,
}

impl Motion {
    #[inline(always)]
    pub(crate) fn change(&self) -> Change {
        let turn = |[yaw, pitch, _]: [f32; 3]| Rotation::new(yaw, pitch);
        match self.column {
            0 => Change::Position {
                old: self.old.into(),
                new: self.new.into(),
            },
            1 => Change::Velocity {
                old: self.old.into(),
                new: self.new.into(),
            },
            _ => Change::Rotation {
                old: turn(self.old),
                new: turn(self.new),
            },
        }
    }

    #[inline(always)]
    fn entry(&self) -> Entry {
        Entry {
            entity: Some(EntityId(self.id.into())),
            cause: self.cause,
            change: self.change(),
        }
    }
}

#[derive(Clone)]
enum Other {
    Entry(Entry),
    Birth(Birth),
}

#[derive(Clone, Default)]
pub(crate) struct Run {
    pub(crate) motions: Vec<Motion>,
    /// Each with the number of motions before it.
    others: Vec<(usize, Other)>,
}

impl Run {
    #[inline]
    pub(crate) fn push(&mut self, entry: Entry) {
        self.others.push((self.motions.len(), Other::Entry(entry)));
    }

    /// The entries that are kept whole, and the births.
    pub(crate) fn bulk(&self) -> usize {
        self.others.len()
    }

    pub(crate) fn len(&self) -> usize {
        let lengths = self.others.iter().map(|(_, other)| match other {
            Other::Entry(_) => 1,
            Other::Birth(birth) => birth.len(),
        });
        self.motions.len() + lengths.sum::<usize>()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.motions.is_empty() && self.others.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.motions.clear();
        self.others.clear();
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = Entry> + Clone {
        let (mut motions, mut others, mut steps) = (0, &self.others[..], 0);
        std::iter::from_fn(move || match others {
            [(before, other), rest @ ..] if *before == motions => Some(match other {
                Other::Entry(entry) => {
                    others = rest;
                    entry.clone()
                }
                Other::Birth(birth) => {
                    let entry = birth.entry(steps);
                    steps += 1;
                    if steps == birth.len() {
                        (others, steps) = (rest, 0);
                    }
                    entry
                }
            }),
            _ => {
                let motion = self.motions.get(motions)?;
                motions += 1;
                Some(motion.entry())
            }
        })
    }

    #[inline(always)]
    pub(crate) fn visit(&self, visit: &mut impl FnMut(&Entry)) {
        let (mut from, mut others) = (0, self.others.iter());
        loop {
            let next = others.next();
            let to = next.map_or(self.motions.len(), |(before, _)| *before);
            for motion in &self.motions[from..to] {
                // It owns nothing, which the compiler does not see.
                visit(&std::mem::ManuallyDrop::new(motion.entry()));
            }
            from = to;
            match next {
                Some((_, other)) => other.visit(visit),
                None => return,
            }
        }
    }

    /// Visits the entries that are no motions.
    pub(crate) fn visit_others(&self, visit: &mut impl FnMut(&Entry)) {
        self.others.iter().for_each(|(_, other)| other.visit(visit));
    }

    /// The same entries, with each spawn and the writes that follow it folded into a [`Birth`].
    pub(crate) fn packed<'a>(
        &self,
        templates: &mut Templates,
        living: impl Fn(EntityId) -> Option<EntityRef<'a>>,
    ) -> Self {
        let (mut others, mut rest) = (Vec::new(), &self.others[..]);
        while let [(before, first), ..] = rest {
            let following = rest.iter().map_while(|(motions, other)| match other {
                Other::Entry(entry) if motions == before => Some(entry),
                _ => None,
            });
            let (other, length) = match Birth::of(following, templates, &living) {
                Some(birth) => (Other::Birth(birth.clone()), birth.len()),
                None => (first.clone(), 1),
            };
            others.push((*before, other));
            rest = &rest[length..];
        }
        others.shrink_to_fit();
        Self {
            motions: self.motions.clone(),
            others,
        }
    }
}

impl Other {
    #[inline(always)]
    fn visit(&self, visit: &mut impl FnMut(&Entry)) {
        match self {
            Self::Entry(entry) => visit(entry),
            Self::Birth(birth) => (0..birth.len()).for_each(|step| visit(&birth.entry(step))),
        }
    }
}
