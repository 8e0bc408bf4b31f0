//! The typed JSON form, read as a stream so that errors have a line and no second tree is built.

use std::fmt;

use jsonc_parser::{Scanner, ScannerOptions, tokens::Token};
use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error as _, MapAccess, SeqAccess, Visitor};

use super::tag::{check_depth, check_text};
use super::{Compound, Error, Kind, List, Root, Tag, Text, snbt_read::hex_bits};

pub(super) fn read(text: &str) -> Result<Vec<Root>, Error> {
    let strict = without_comments(text);
    let mut json = serde_json::Deserializer::from_slice(&strict);
    // `check_depth` bounds the recursion instead.
    json.disable_recursion_limit();
    let roots = json
        .deserialize_any(Document)
        .and_then(|roots| json.end().map(|()| roots));
    roots.map_err(|error| {
        let (line, column, message) = (error.line(), error.column(), error.to_string());
        let cause = message
            .rsplit_once(" at line ")
            .map_or(&*message, |parts| parts.0)
            .into();
        Error::Text {
            line,
            column,
            cause,
        }
    })
}

/// Blanks comments and trailing commas, so that lines and columns stay as they were.
fn without_comments(text: &str) -> Vec<u8> {
    let mut strict = text.as_bytes().to_vec();
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let mut last_comma: Option<usize> = None;
    // What the scanner cannot read is left for the parser to report.
    while let Ok(Some(token)) = scanner.scan() {
        match token {
            Token::CommentLine(_) | Token::CommentBlock(_) => {
                let comment = strict[scanner.token_start()..scanner.token_end()].iter_mut();
                comment
                    .filter(|byte| **byte != b'\n')
                    .for_each(|byte| *byte = b' ');
            }
            Token::Comma => last_comma = Some(scanner.token_start()),
            Token::CloseBrace | Token::CloseBracket => last_comma
                .take()
                .into_iter()
                .for_each(|at| strict[at] = b' '),
            _ => last_comma = None,
        }
    }
    strict
}

/// One root, or an array of them.
struct Document;

impl<'de> Visitor<'de> for Document {
    type Value = Vec<Root>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Typed { depth: 0 }.expecting(out)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Vec<Root>, A::Error> {
        Ok(vec![Typed { depth: 0 }.visit_map(map)?])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut roots: A) -> Result<Vec<Root>, A::Error> {
        std::iter::from_fn(|| roots.next_element_seed(Typed { depth: 0 }).transpose()).collect()
    }
}

/// `{"TYPE": payload}`, with a `"name"` if it is a root.
#[derive(Clone, Copy)]
struct Typed {
    depth: usize,
}

impl<'de> DeserializeSeed<'de> for Typed {
    type Value = Root;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Root, D::Error> {
        json.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Typed {
    type Value = Root;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(r#"a typed NBT value such as {"int": 1}"#)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Root, A::Error> {
        let (mut name, mut tag, depth) = (Text::default(), None, self.depth);
        while let Some(key) = map.next_key::<String>()? {
            match Kind::from_name(&key) {
                Some(_) if tag.is_some() => return Err(A::Error::custom("a value has two types")),
                Some(kind @ (Kind::List | Kind::Compound)) => {
                    tag = Some(map.next_value_seed(Nested { kind, depth })?);
                }
                Some(kind) => tag = Some(leaf(kind, &mut map)?),
                None if key == "name" && depth == 0 => name = map.next_value::<JsonText>()?.0,
                None => return Err(A::Error::custom(format!("{key:?} is not an NBT type"))),
            }
        }
        let tag = tag.ok_or_else(|| A::Error::custom("a value has no type"))?;
        Ok(Root { name, tag })
    }
}

/// A number, or a string: a long's digits or a float's bits.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number of the stated type")]
enum Number<T> {
    Plain(T),
    Quoted(String),
}

impl Number<i64> {
    fn long(self) -> Option<i64> {
        match self {
            Self::Plain(value) => Some(value),
            Self::Quoted(digits) => digits.parse().ok(),
        }
    }
}

fn leaf<'de, A: MapAccess<'de>>(kind: Kind, map: &mut A) -> Result<Tag, A::Error> {
    match kind {
        Kind::Byte => Some(Tag::Byte(map.next_value()?)),
        Kind::Short => Some(Tag::Short(map.next_value()?)),
        Kind::Int => Some(Tag::Int(map.next_value()?)),
        Kind::Long => map.next_value::<Number<i64>>()?.long().map(Tag::Long),
        Kind::Float => match map.next_value::<Number<f64>>()? {
            Number::Plain(wide) => Some(wide as f32).filter(|value| value.is_finite()),
            Number::Quoted(bits) => hex_bits(&bits)
                .and_then(|b| b.try_into().ok())
                .map(f32::from_bits),
        }
        .map(Tag::Float),
        Kind::Double => match map.next_value()? {
            Number::Plain(value) => Some(value),
            Number::Quoted(bits) => hex_bits(&bits).map(f64::from_bits),
        }
        .map(Tag::Double),
        Kind::String => Some(Tag::String(map.next_value::<JsonText>()?.0)),
        Kind::ByteArray => Some(Tag::ByteArray(map.next_value()?)),
        Kind::IntArray => Some(Tag::IntArray(map.next_value()?)),
        Kind::LongArray => {
            let items: Vec<Number<i64>> = map.next_value()?;
            items
                .into_iter()
                .map(Number::long)
                .collect::<Option<_>>()
                .map(Tag::LongArray)
        }
        Kind::End | Kind::List | Kind::Compound => None,
    }
    .ok_or_else(|| A::Error::custom(format!("the value does not fit the type {}", kind.name())))
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string, or an array of its bytes")]
enum StringOrBytes {
    String(String),
    Bytes(Vec<u8>),
}

struct JsonText(Text);

impl<'de> Deserialize<'de> for JsonText {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let text = match StringOrBytes::deserialize(json)? {
            StringOrBytes::String(text) => text.into(),
            StringOrBytes::Bytes(bytes) => Text(bytes),
        };
        check_text(&text).map_err(D::Error::custom)?;
        Ok(Self(text))
    }
}

/// The payload of a list or a compound.
struct Nested {
    kind: Kind,
    depth: usize,
}

impl<'de> DeserializeSeed<'de> for Nested {
    type Value = Tag;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Tag, D::Error> {
        check_depth(self.depth).map_err(D::Error::custom)?;
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Nested {
    type Value = Tag;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self.kind {
            Kind::List => "an array of typed values, or the type of an empty list",
            _ => "an object of typed values, or an array of [key, value] pairs",
        })
    }

    fn visit_str<E: serde::de::Error>(self, name: &str) -> Result<Tag, E> {
        match Kind::from_name(name) {
            Some(kind) if self.kind == Kind::List => Ok(List::empty(kind).into()),
            _ => Err(E::invalid_value(serde::de::Unexpected::Str(name), &self)),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Tag, A::Error> {
        let inner = Typed {
            depth: self.depth + 1,
        };
        if self.kind == Kind::Compound {
            let pairs = std::iter::from_fn(|| items.next_element_seed(Pair(inner)).transpose());
            return pairs.collect::<Result<_, _>>().map(Tag::Compound);
        }
        let mut list = List::default();
        while let Some(item) = items.next_element_seed(inner)? {
            list.push(item.tag).map_err(A::Error::custom)?;
        }
        Ok(list.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Tag, A::Error> {
        if self.kind == Kind::List {
            return Err(A::Error::invalid_type(serde::de::Unexpected::Map, &self));
        }
        let mut compound = Compound::new();
        while let Some(JsonText(key)) = map.next_key()? {
            compound.push(
                key,
                map.next_value_seed(Typed {
                    depth: self.depth + 1,
                })?
                .tag,
            );
        }
        Ok(compound.into())
    }
}

/// `[key, value]`.
struct Pair(Typed);

impl<'de> DeserializeSeed<'de> for Pair {
    type Value = (Text, Tag);

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Pair {
    type Value = (Text, Tag);

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a [key, value] pair")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pair: A) -> Result<Self::Value, A::Error> {
        let JsonText(key) = pair
            .next_element()?
            .ok_or_else(|| A::Error::invalid_length(0, &self))?;
        let value = pair
            .next_element_seed(self.0)?
            .ok_or_else(|| A::Error::invalid_length(1, &self))?;
        Ok((key, value.tag))
    }
}
