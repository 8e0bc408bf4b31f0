//! Values as JSON sees them. Bytes are a list of numbers.

use std::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Key, Name, Value};

/// A value whose numbers keep their bits in JSON. Plain JSON takes `0.1` for the `f32` that prints
/// so. Here it is the double, and that `f32` is written as `0.10000000149011612`.
#[derive(Clone, Debug, PartialEq)]
pub struct ExactNumbers(pub Value);

impl Serialize for ExactNumbers {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let exact = |value: &Value| Self(value.clone());
        match &self.0 {
            Value::Float(value) => out.serialize_f64((*value).into()),
            Value::List(items) => out.collect_seq(items.iter().map(exact)),
            map if map.is_map() => {
                out.collect_map(map.members().map(|(key, value)| (key, exact(value))))
            }
            other => other.serialize(out),
        }
    }
}

impl<'de> Deserialize<'de> for ExactNumbers {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        AnyValue { is_exact: true }.deserialize(input).map(Self)
    }
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Bool(value) => out.serialize_bool(*value),
            Self::Int(value) => out.serialize_i64(*value),
            Self::Float(value) if out.is_human_readable() && !short_form_reads_back(*value) => {
                out.serialize_f64((*value).into())
            }
            Self::Float(value) => out.serialize_f32(*value),
            Self::Double(value) | Self::Exact(value) => out.serialize_f64(*value),
            Self::Tick(value) => out.serialize_u64(*value),
            Self::Entity(id) => out.serialize_u64(id.0),
            Self::Text(text) => out.serialize_str(text),
            Self::Bytes(bytes) => out.serialize_bytes(bytes),
            Self::List(items) => out.collect_seq(items.iter()),
            Self::Map(_) | Self::Dictionary(_) => out.collect_map(self.members()),
        }
    }
}

/// Whether JSON's shortest digits for `value` are read as `value` again. They are not where two
/// forms are equally short and near, as for 47.7265625, or where going through an `f64` rounds twice.
fn short_form_reads_back(value: f32) -> bool {
    let mut digits = std::io::Cursor::new([0; 32]);
    _ = serde_json::to_writer(&mut digits, &value);
    let digits = &digits.get_ref()[..digits.position() as usize];
    serde_json::from_slice::<f64>(digits).is_ok_and(|read| Value::from(read) == Value::from(value))
}

/// `null` is no value: inside a map it leaves the key out, and elsewhere it is an error.
impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        AnyValue { is_exact: false }.deserialize(input)
    }
}

#[derive(Clone, Copy)]
struct AnyValue {
    is_exact: bool,
}

impl<'de> DeserializeSeed<'de> for AnyValue {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Value, D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a bool, a number, text, a list or an object")
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Bool(value))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Value, E> {
        Ok(Value::Int(value))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Value, E> {
        i64::try_from(value)
            .map(Value::Int)
            .map_err(|_| E::custom(format!("{value} does not fit 63 bits")))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Value, E> {
        Ok(if self.is_exact {
            Value::exact(value)
        } else {
            value.into()
        })
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> Result<Value, A::Error> {
        // Most lists are positions, which this allocates once.
        let mut next = || input.next_element_seed(self);
        let Some(x) = next()? else {
            return Ok(Value::List([].into()));
        };
        let Some(y) = next()? else {
            return Ok(Value::List([x].into()));
        };
        let Some(z) = next()? else {
            return Ok(Value::List([x, y].into()));
        };
        let Some(fourth) = next()? else {
            return Ok(Value::List([x, y, z].into()));
        };
        let mut items = vec![x, y, z, fourth];
        while let Some(item) = next()? {
            items.push(item);
        }
        Ok(Value::List(items.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Result<Value, A::Error> {
        let mut members: Vec<(Key, Value)> = Vec::new();
        while let Some(key) = input.next_key::<String>()? {
            let value: Option<Value> = if self.is_exact {
                input
                    .next_value::<Option<ExactNumbers>>()?
                    .map(|exact| exact.0)
            } else {
                input.next_value()?
            };
            members.extend(value.map(|value| (Key::new(&key), value)));
        }
        Ok(Value::keyed_map(members))
    }
}
