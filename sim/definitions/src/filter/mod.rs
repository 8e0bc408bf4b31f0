//! Filters: trees of tests about an entity, its surroundings, or another party to an event.

mod leaf;
mod operand;
mod read;
mod table;
#[cfg(test)]
mod tests;

use retick_content::Place;

pub use leaf::{FilterTest, FilterValue, Operator, Subject};
pub use operand::Operand;
pub use table::Test;

/// A condition. A list in a file is an [`AllOf`](Self::AllOf), as are several groups in one object.
#[derive(Clone, Debug, PartialEq)]
pub enum Filter {
    /// Every member passes.
    AllOf(Vec<Filter>),
    /// At least one member passes.
    AnyOf(Vec<Filter>),
    /// No member passes.
    NoneOf(Vec<Filter>),
    /// One test.
    Test(FilterTest),
    /// A test that could not be read and was reported. It never passes.
    Unreadable(Place),
}

impl Filter {
    /// Whether the filter passes, given each test's verdict. Tests are asked in file order, and
    /// only until the outcome is settled.
    pub fn passes(&self, verdict: &mut dyn FnMut(&FilterTest) -> bool) -> bool {
        match self {
            Self::AllOf(members) => members.iter().all(|member| member.passes(verdict)),
            Self::AnyOf(members) => members.iter().any(|member| member.passes(verdict)),
            Self::NoneOf(members) => !members.iter().any(|member| member.passes(verdict)),
            Self::Test(test) => verdict(test),
            Self::Unreadable(_) => false,
        }
    }

    /// Every test in the tree, in the order they would be asked.
    pub fn tests(&self) -> impl Iterator<Item = &FilterTest> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            loop {
                match pending.pop()? {
                    Self::AllOf(members) | Self::AnyOf(members) | Self::NoneOf(members) => {
                        pending.extend(members.iter().rev());
                    }
                    Self::Test(test) => return Some(test),
                    Self::Unreadable(_) => {}
                }
            }
        })
    }
}
