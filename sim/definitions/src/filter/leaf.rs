//! One test of a filter, and how a seen fact compares with it.

use std::fmt;

use retick_content::Place;

use super::table::DomainKind;
use super::{Operand, Test};

/// A test with every default filled in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FilterTest {
    /// What is asked.
    pub test: Test,
    /// Whom it is asked about.
    pub subject: Subject,
    /// How the fact compares with `value`.
    pub operator: Operator,
    /// A property's name, a game rule in lower case, or an equipment location (`any`, `hand`,
    /// `main_hand`, `off_hand`, `armor`, `head`, `torso`, `leg`, `feet`, `body`, `inventory`).
    /// Empty for a test that takes none.
    pub domain: String,
    /// Always of the type that the test takes.
    pub value: FilterValue,
    /// What `value` or `domain` names, ready to look up.
    pub operand: Operand,
    /// Where the test is written.
    pub place: Place,
}

/// What a fact is compared with.
#[derive(Clone, Debug, PartialEq)]
pub enum FilterValue {
    /// For a yes-or-no test.
    Bool(bool),
    /// For a measure.
    Number(f32),
    /// In lower case, except for families, tags, properties and enum members.
    Text(String),
}

/// Whom a test is about, or an event is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    /// `self`: the entity whose definition this is.
    #[default]
    Own,
    /// The other party to an interaction.
    Other,
    /// The player involved.
    Player,
    /// The attack target.
    Target,
    /// The parent.
    Parent,
    /// The newborn.
    Baby,
    /// The block involved.
    Block,
    /// Whoever dealt the damage.
    Damager,
    /// Whoever holds the item.
    Holder,
    /// The item involved.
    Item,
}

impl Subject {
    /// In the order of the integer encoding.
    pub(crate) const NAMES: [(&str, Self); 10] = [
        ("self", Self::Own),
        ("other", Self::Other),
        ("player", Self::Player),
        ("target", Self::Target),
        ("parent", Self::Parent),
        ("baby", Self::Baby),
        ("block", Self::Block),
        ("damager", Self::Damager),
        ("holder", Self::Holder),
        ("item", Self::Item),
    ];

    /// The name that files write.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

/// A comparison, with the fact on its left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Operator {
    /// `==`, `=` or `equals`.
    #[default]
    Equal,
    /// `!=`, `<>` or `not`.
    NotEqual,
    /// `>`
    Greater,
    /// `<`
    Less,
    /// `>=`
    GreaterOrEqual,
    /// `<=`
    LessOrEqual,
}

impl Operator {
    /// The symbols in the order of the integer encoding, then the aliases.
    pub(super) const NAMES: [(&str, Self); 12] = [
        ("==", Self::Equal),
        ("!=", Self::NotEqual),
        (">", Self::Greater),
        ("<", Self::Less),
        (">=", Self::GreaterOrEqual),
        ("<=", Self::LessOrEqual),
        ("=", Self::Equal),
        ("equals", Self::Equal),
        ("<>", Self::NotEqual),
        ("not", Self::NotEqual),
        ("greater", Self::Greater),
        ("less", Self::Less),
    ];

    /// The usual symbol.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// Whether `seen` compares so with `wanted`.
    pub fn holds<T: PartialOrd>(self, seen: T, wanted: T) -> bool {
        match self {
            Self::Equal => seen == wanted,
            Self::NotEqual => seen != wanted,
            Self::Greater => seen > wanted,
            Self::Less => seen < wanted,
            Self::GreaterOrEqual => seen >= wanted,
            Self::LessOrEqual => seen <= wanted,
        }
    }
}

impl FilterTest {
    /// The value as a number: 1 or 0 for a boolean, and 0 for text.
    pub fn number(&self) -> f32 {
        match self.value {
            FilterValue::Bool(flag) => flag.into(),
            FilterValue::Number(number) => number,
            FilterValue::Text(_) => 0.0,
        }
    }

    /// The value as text; empty for another type.
    pub fn text(&self) -> &str {
        match &self.value {
            FilterValue::Text(text) => text,
            _ => "",
        }
    }

    /// The property that the test compares, if it compares one.
    pub fn property(&self) -> Option<&str> {
        (self.test.domain_kind() == Some(DomainKind::Property)).then_some(&self.domain)
    }

    /// The verdict of a yes-or-no test on this fact.
    pub fn matches_bool(&self, seen: bool) -> bool {
        self.matches_number(seen.into())
    }

    /// The verdict of a measure on this fact.
    pub fn matches_number(&self, seen: f32) -> bool {
        self.operator.holds(seen, self.number())
    }

    /// The verdict when the subject has, or lacks, what the value names. Membership has no order,
    /// so `<` and its kin never pass.
    pub fn matches_membership(&self, present: bool) -> bool {
        self.operator
            == if present {
                Operator::Equal
            } else {
                Operator::NotEqual
            }
    }

    /// The verdict when the subject has exactly these names. Letter case is disregarded.
    pub fn matches_names(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> bool {
        self.matches_membership(
            names
                .into_iter()
                .any(|name| name.as_ref().eq_ignore_ascii_case(self.text())),
        )
    }
}

/// Such as `other.has_equipment(hand) == wheat`.
impl fmt::Display for FilterTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.subject.name(), self.test.name())?;
        if !self.domain.is_empty() {
            write!(f, "({})", self.domain)?;
        }
        let value: &dyn fmt::Display = match &self.value {
            FilterValue::Bool(flag) => flag,
            FilterValue::Number(number) => number,
            FilterValue::Text(text) => text,
        };
        write!(f, " {} {value}", self.operator.name())
    }
}
