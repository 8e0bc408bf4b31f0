use std::sync::Arc;

/// What an expression, a query or a variable yields.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Every number is a float; true is 1 and false is 0.
    Number(f32),
    /// A string, with its letter case.
    Text(Arc<str>),
    /// A reference to an entity, by the host's id.
    Entity(u64),
    /// A list, which only a host can make.
    Array(Arc<[Value]>),
}

impl Value {
    /// The number, or 0 for anything else.
    pub fn number(&self) -> f32 {
        match self {
            Self::Number(number) => *number,
            _ => 0.0,
        }
    }

    /// The string, if this is one.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Whether a condition passes: anything but 0, an empty string and an empty array.
    pub fn is_true(&self) -> bool {
        match self {
            Self::Number(number) => *number != 0.0,
            Self::Text(text) => !text.is_empty(),
            Self::Entity(_) => true,
            Self::Array(items) => !items.is_empty(),
        }
    }

    /// Turns NaN and infinity into an error, and -0 into 0, so that no target's own bits get out.
    pub(crate) fn checked(self) -> Option<Self> {
        match self {
            Self::Number(number) => number.is_finite().then_some(Self::Number(number + 0.0)),
            other => Some(other),
        }
    }
}

impl Default for Value {
    fn default() -> Self {
        Self::Number(0.0)
    }
}

impl From<f32> for Value {
    fn from(number: f32) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Number(f32::from(flag))
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}
