//! Answering a pack's filters from the world.

use retick_definitions::{Filter, FilterTest, Subject, Test};
use retick_store::BlockPos;

use crate::{Actor, Damage, ItemStack, Observe, Seen, Trace, fields};

/// Who and what, besides the acting entity, a filter, trigger or expression may speak of.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Parties<'a> {
    /// `other`. It also answers `player`, `parent`, `baby` and `damager` where they are not given.
    pub other: Option<Seen<'a>>,
    /// `parent`
    pub parent: Option<Seen<'a>>,
    /// `baby`
    pub baby: Option<Seen<'a>>,
    /// The damage being taken; its source is `damager`.
    pub damage: Option<&'a Damage>,
    /// `block`
    pub block: Option<BlockPos>,
    /// `item`
    pub item: Option<&'a ItemStack>,
}

impl<'a> Parties<'a> {
    /// Nobody but the acting entity.
    pub const NONE: Self = Self {
        other: None,
        parent: None,
        baby: None,
        damage: None,
        block: None,
        item: None,
    };

    /// With this entity as `other`.
    pub fn with_other(other: impl Into<Option<Seen<'a>>>) -> Self {
        Self {
            other: other.into(),
            ..Self::NONE
        }
    }
}

impl Actor<'_> {
    /// Whether a filter passes. Takes an `&Option<Filter>`; no filter passes.
    pub fn passes<'f>(&self, filter: impl Into<Option<&'f Filter>>, parties: &Parties<'_>) -> bool {
        filter.into().is_none_or(|filter| {
            let passed = filter.passes(&mut |test| self.put_test(test, parties));
            self.trace(|| Trace::Filter {
                filter: filter.clone(),
                passed,
            });
            passed
        })
    }

    /// The entity that a subject stands for.
    pub(crate) fn subject<'s>(
        &'s self,
        subject: Subject,
        parties: &Parties<'s>,
    ) -> Option<Seen<'s>> {
        match subject {
            Subject::Own => Some(self.as_seen()),
            Subject::Other => parties.other,
            Subject::Player => parties.other.filter(Observe::is_player),
            Subject::Target => self.target(),
            Subject::Parent => parties.parent.or(parties.other),
            Subject::Baby => parties.baby.or(parties.other),
            Subject::Damager => parties
                .damage
                .and_then(|damage| self.world.entity(damage.source?))
                .or(parties.other),
            Subject::Holder => self.linked(&fields::LEASH_HOLDER),
            _ => None,
        }
    }

    fn put_test(&self, test: &FilterTest, parties: &Parties<'_>) -> bool {
        let passed = self
            .subject(test.subject, parties)
            .is_some_and(|subject| match test.test {
                Test::IsFamily => test.matches_names(
                    subject
                        .traits()
                        .families
                        .iter()
                        .map(|family| family.as_str()),
                ),
                _ => false,
            });
        self.trace(|| Trace::FilterTest {
            place: test.place.clone(),
            test: test.test.name(),
            seen: String::new(),
            passed,
        });
        passed
    }
}
