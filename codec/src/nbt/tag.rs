use std::{borrow::Cow, fmt};

use super::Compound;
use crate::limits::{MAX_NBT_DEPTH, MAX_NBT_STRING_BYTES};

/// An NBT string. The game stores any bytes in one, so it need not be UTF-8.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Text(pub Vec<u8>);

impl Text {
    /// The text, if it is UTF-8.
    pub fn as_str(&self) -> Option<&str> {
        std::str::from_utf8(&self.0).ok()
    }

    /// The text, with U+FFFD for bytes that are not UTF-8.
    pub fn lossy(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.0)
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "\"{}\"", self.0.escape_ascii())
    }
}

/// The type of a [`Tag`]. Its discriminant is the id in binary NBT.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Kind {
    /// No value has this type; an empty list may.
    #[default]
    End,
    Byte,
    Short,
    Int,
    Long,
    Float,
    Double,
    ByteArray,
    String,
    List,
    Compound,
    IntArray,
    LongArray,
}

const KINDS: [(Kind, &str); 13] = [
    (Kind::End, "end"),
    (Kind::Byte, "byte"),
    (Kind::Short, "short"),
    (Kind::Int, "int"),
    (Kind::Long, "long"),
    (Kind::Float, "float"),
    (Kind::Double, "double"),
    (Kind::ByteArray, "byteArray"),
    (Kind::String, "string"),
    (Kind::List, "list"),
    (Kind::Compound, "compound"),
    (Kind::IntArray, "intArray"),
    (Kind::LongArray, "longArray"),
];

impl Kind {
    /// The name that the text forms use.
    pub fn name(self) -> &'static str {
        KINDS[self as usize].1
    }

    pub(crate) fn from_id(id: u8) -> Option<Self> {
        KINDS.get(usize::from(id)).map(|entry| entry.0)
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let entry = KINDS.iter().find(|e| e.1.eq_ignore_ascii_case(name))?;
        Some(entry.0)
    }
}

/// An NBT value. Two tags are equal when their bytes are, so floats compare by their bits.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub enum Tag {
    Byte(i8),
    Short(i16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    ByteArray(Vec<i8>),
    String(Text),
    List(List),
    Compound(Compound),
    IntArray(Vec<i32>),
    LongArray(Vec<i64>),
}

impl Tag {
    /// The tag's type.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Byte(_) => Kind::Byte,
            Self::Short(_) => Kind::Short,
            Self::Int(_) => Kind::Int,
            Self::Long(_) => Kind::Long,
            Self::Float(_) => Kind::Float,
            Self::Double(_) => Kind::Double,
            Self::ByteArray(_) => Kind::ByteArray,
            Self::String(_) => Kind::String,
            Self::List(_) => Kind::List,
            Self::Compound(_) => Kind::Compound,
            Self::IntArray(_) => Kind::IntArray,
            Self::LongArray(_) => Kind::LongArray,
        }
    }

    /// An integer of any width.
    pub fn as_int(&self) -> Option<i64> {
        match *self {
            Self::Byte(value) => Some(value.into()),
            Self::Short(value) => Some(value.into()),
            Self::Int(value) => Some(value.into()),
            Self::Long(value) => Some(value),
            _ => None,
        }
    }

    /// A number of any type.
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Float(value) => Some(value.into()),
            Self::Double(value) => Some(value),
            _ => self.as_int().map(|value| value as f64),
        }
    }

    /// A string that is UTF-8.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => text.as_str(),
            _ => None,
        }
    }

    /// A list's items.
    pub fn as_list(&self) -> Option<&[Tag]> {
        match self {
            Self::List(list) => Some(list.items()),
            _ => None,
        }
    }

    /// A compound.
    pub fn as_compound(&self) -> Option<&Compound> {
        match self {
            Self::Compound(compound) => Some(compound),
            _ => None,
        }
    }

    /// A compound, by value.
    pub fn into_compound(self) -> Option<Compound> {
        match self {
            Self::Compound(compound) => Some(compound),
            _ => None,
        }
    }

    fn check(&self, depth: usize) -> Result<(), String> {
        match self {
            Self::String(text) => check_text(text),
            Self::List(list) => {
                check_depth(depth)?;
                list.items.iter().try_for_each(|tag| tag.check(depth + 1))
            }
            Self::Compound(compound) => {
                check_depth(depth)?;
                compound.iter().try_for_each(|(key, tag)| {
                    check_text(key)?;
                    tag.check(depth + 1)
                })
            }
            _ => Ok(()),
        }
    }
}

/// Refuses a list or compound that has `depth` others around it.
pub(super) fn check_depth(depth: usize) -> Result<(), String> {
    if depth >= MAX_NBT_DEPTH {
        return Err(format!("nested more than {MAX_NBT_DEPTH} levels deep"));
    }
    Ok(())
}

pub(super) fn check_text(text: &Text) -> Result<(), String> {
    match text.0.len() {
        0..=MAX_NBT_STRING_BYTES => Ok(()),
        length => Err(format!(
            "a string has {length} bytes, and NBT allows {MAX_NBT_STRING_BYTES}"
        )),
    }
}

impl PartialEq for Tag {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Float(a), Self::Float(b)) => a.to_bits() == b.to_bits(),
            (Self::Double(a), Self::Double(b)) => a.to_bits() == b.to_bits(),
            (Self::ByteArray(a), Self::ByteArray(b)) => a == b,
            (Self::String(a), Self::String(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Compound(a), Self::Compound(b)) => a == b,
            (Self::IntArray(a), Self::IntArray(b)) => a == b,
            (Self::LongArray(a), Self::LongArray(b)) => a == b,
            (a, b) => a.kind() == b.kind() && a.as_int() == b.as_int(),
        }
    }
}

impl Eq for Tag {}

macro_rules! tag_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Tag {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }

        impl FromIterator<$source> for List {
            fn from_iter<I: IntoIterator<Item = $source>>(values: I) -> Self {
                let items: Vec<Tag> = values.into_iter().map(Tag::from).collect();
                Self { kind: items.first().map_or(Kind::End, Tag::kind), items }
            }
        }
    )*};
}

tag_from!(bool => Byte, i8 => Byte, i16 => Short, i32 => Int, i64 => Long, f32 => Float,
    f64 => Double, Text => String, String => String, List => List, Compound => Compound);

impl From<&str> for Tag {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

/// Tags of one type. An empty list remembers the type too.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct List {
    kind: Kind,
    items: Vec<Tag>,
}

impl List {
    /// A list of `kind` with no items.
    pub fn empty(kind: Kind) -> Self {
        let items = Vec::new();
        Self { kind, items }
    }

    /// The type of the items.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The items in order.
    pub fn items(&self) -> &[Tag] {
        &self.items
    }

    /// The items, by value.
    pub fn into_items(self) -> Vec<Tag> {
        self.items
    }

    /// Appends an item. An empty list takes its type; any other refuses a different type.
    pub fn push(&mut self, item: Tag) -> Result<(), String> {
        if !self.items.is_empty() && item.kind() != self.kind {
            let (list, item) = (self.kind.name(), item.kind().name());
            return Err(format!(
                "a list of {list} cannot hold an item of type {item}"
            ));
        }
        self.kind = item.kind();
        self.items.push(item);
        Ok(())
    }
}

/// A top-level tag and its name, which is nearly always empty.
#[derive(Debug, Clone, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Root {
    pub name: Text,
    pub tag: Tag,
}

impl Root {
    /// A root with an empty name.
    pub fn unnamed(tag: impl Into<Tag>) -> Self {
        let (name, tag) = (Text::default(), tag.into());
        Self { name, tag }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        check_text(&self.name)?;
        self.tag.check(0)
    }
}
