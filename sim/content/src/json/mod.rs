//! An immutable JSON tree that remembers where each value and key was written.

mod parse;

use std::fmt::{self, Write};
use std::sync::Arc;

pub use parse::JsonError;

/// A JSON value and its position. Cheap to clone; positions take no part in equality.
#[derive(Clone, Debug)]
pub struct Json {
    /// The value itself.
    pub kind: JsonKind,
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1, in characters.
    pub column: u32,
}

/// What a [`Json`] holds.
#[derive(Clone, Debug, PartialEq)]
pub enum JsonKind {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number written with digits alone, kept exactly: seeds and ids need all 64 bits.
    Integer(i128),
    /// Any other number; always finite.
    Float(f64),
    /// A string.
    String(Arc<str>),
    /// An array.
    Array(Arc<[Json]>),
    /// An object's members in file order, each key once.
    Object(Arc<[Member]>),
}

/// One key of an object, with its value.
#[derive(Clone, Debug)]
pub struct Member {
    /// The key as written.
    pub key: Box<str>,
    /// The key's line.
    pub line: u32,
    /// The key's column.
    pub column: u32,
    /// The value.
    pub value: Json,
}

impl Json {
    /// `null`, written nowhere.
    pub const NULL: Self = Self {
        kind: JsonKind::Null,
        line: 1,
        column: 1,
    };

    /// Whether this is `null`.
    pub fn is_null(&self) -> bool {
        matches!(self.kind, JsonKind::Null)
    }

    /// The string, if this is one.
    pub fn as_str(&self) -> Option<&str> {
        if let JsonKind::String(text) = &self.kind {
            Some(text)
        } else {
            None
        }
    }

    /// The number, if this is one.
    pub fn as_f64(&self) -> Option<f64> {
        match self.kind {
            JsonKind::Integer(number) => Some(number as f64),
            JsonKind::Float(number) => Some(number),
            _ => None,
        }
    }

    /// The number, if it is whole and fits.
    pub fn as_i64(&self) -> Option<i64> {
        self.whole()?.try_into().ok()
    }

    /// The number, if it is whole and fits.
    pub fn as_u64(&self) -> Option<u64> {
        self.whole()?.try_into().ok()
    }

    /// The boolean, if this is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let JsonKind::Bool(flag) = self.kind {
            Some(flag)
        } else {
            None
        }
    }

    /// The elements, if this is an array.
    pub fn as_array(&self) -> Option<&[Json]> {
        if let JsonKind::Array(elements) = &self.kind {
            Some(elements)
        } else {
            None
        }
    }

    /// The members in file order, if this is an object.
    pub fn as_object(&self) -> Option<&[Member]> {
        if let JsonKind::Object(members) = &self.kind {
            Some(members)
        } else {
            None
        }
    }

    /// An object's members; none for any other value.
    pub fn members(&self) -> &[Member] {
        self.as_object().unwrap_or_default()
    }

    /// An array's elements; none for `null`; any other value as a list of one.
    pub fn one_or_many(&self) -> &[Json] {
        match &self.kind {
            JsonKind::Null => &[],
            JsonKind::Array(elements) => elements,
            _ => std::slice::from_ref(self),
        }
    }

    /// The value under exactly this key, by a linear search.
    pub fn get(&self, key: &str) -> Option<&Json> {
        self.members()
            .iter()
            .find(|member| &*member.key == key)
            .map(|member| &member.value)
    }

    /// The kind of value, for messages: "a number", "an object".
    pub fn type_name(&self) -> &'static str {
        match self.kind {
            JsonKind::Null => "null",
            JsonKind::Bool(_) => "a boolean",
            JsonKind::Integer(_) | JsonKind::Float(_) => "a number",
            JsonKind::String(_) => "a string",
            JsonKind::Array(_) => "a list",
            JsonKind::Object(_) => "an object",
        }
    }

    fn whole(&self) -> Option<i128> {
        match self.kind {
            JsonKind::Integer(number) => Some(number),
            JsonKind::Float(number) if number.fract() == 0.0 => Some(number as i128),
            _ => None,
        }
    }
}

impl PartialEq for Json {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl PartialEq for Member {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && self.value == other.value
    }
}

/// Plain JSON on one line.
impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |index: usize| if index == 0 { "" } else { "," };
        match &self.kind {
            JsonKind::Null => f.write_str("null"),
            JsonKind::Bool(flag) => write!(f, "{flag}"),
            JsonKind::Integer(number) => write!(f, "{number}"),
            JsonKind::Float(number) => write!(f, "{number:?}"),
            JsonKind::String(text) => write_quoted(f, text),
            JsonKind::Array(elements) => {
                f.write_char('[')?;
                for (index, element) in elements.iter().enumerate() {
                    write!(f, "{}{element}", comma(index))?;
                }
                f.write_char(']')
            }
            JsonKind::Object(members) => {
                f.write_char('{')?;
                for (index, member) in members.iter().enumerate() {
                    f.write_str(comma(index))?;
                    write_quoted(f, &member.key)?;
                    write!(f, ":{}", member.value)?;
                }
                f.write_char('}')
            }
        }
    }
}

fn write_quoted(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    f.write_char('"')?;
    for character in text.chars() {
        match character {
            '"' | '\\' => write!(f, "\\{character}")?,
            '\0'..='\x1f' => write!(f, "\\u{:04x}", u32::from(character))?,
            _ => f.write_char(character)?,
        }
    }
    f.write_char('"')
}
