//! What reading one line of a log must remember of the lines before it.

use retick_store::{Cause, Change, Entry, ExactNumbers, Key, Lookup, Name, Value, cause};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::parse::{Parsed, claimed_tick, parse, read_id};
use crate::limits::{MAX_CAUSES, MAX_NAME_BYTES};

/// A line that cannot be used: why, and its tick as far as that can be made out.
pub(super) struct Unreadable {
    pub(super) cause: String,
    pub(super) tick: Option<u64>,
}

#[derive(Default)]
pub(super) struct Parser {
    pub(super) is_exact: bool,
    causes: Lookup<Box<str>, Cause>,
    /// Paths that are interned already, which spares each line a lock.
    paths: Lookup<&'static str, Name>,
}

/// Nearly every line of a log has just these keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlainWrite<'a, V> {
    tick: u64,
    entity: Option<Value>,
    field: &'a str,
    #[serde(rename = "old")]
    _old: Option<IgnoredAny>,
    new: V,
    cause: Option<&'a str>,
}

impl Parser {
    pub(super) fn new(is_exact: bool) -> Self {
        Self {
            is_exact,
            ..Self::default()
        }
    }

    pub(super) fn read(&mut self, line: &str) -> Result<Parsed, Unreadable> {
        let quick = match self.is_exact {
            true => self.plain_write(line, |exact: ExactNumbers| exact.0),
            false => self.plain_write(line, |value: Value| value),
        };
        let parsed = quick.map_or_else(|| parse(line, self), Ok);
        parsed.map_err(|cause| Unreadable {
            cause,
            tick: claimed_tick(line),
        })
    }

    /// A short cut for the commonest line, with no key or text copied. What it does not take,
    /// [`parse`] reads or explains.
    fn plain_write<'a, V: Deserialize<'a>>(
        &mut self,
        line: &'a str,
        value_of: impl Fn(V) -> Value,
    ) -> Option<Parsed> {
        let write: PlainWrite<'a, V> = line
            .starts_with('{')
            .then(|| serde_json::from_str(line).ok())??;
        let new = value_of(write.new);
        let is_leaf = |value: &Value| !value.is_map() && value.items().is_empty();
        let is_plain = (is_leaf(&new) || !new.is_map() && new.items().iter().all(is_leaf))
            && i64::try_from(write.tick).is_ok()
            && (1..=MAX_NAME_BYTES).contains(&write.field.len())
            && write
                .cause
                .is_none_or(|cause| cause.len() <= MAX_NAME_BYTES);
        let given = write
            .entity
            .as_ref()
            .map(read_id)
            .transpose()
            .ok()
            .filter(|_| is_plain)?;
        let entry = Entry {
            entity: given.as_ref().map(|given| given.entity()),
            cause: self.cause(write.cause),
            change: Change::Keyed {
                path: self.path(write.field),
                old: None,
                new: Some(new),
            },
        };
        Some(Parsed {
            tick: write.tick,
            entry: Some(entry),
            given,
            ..Parsed::default()
        })
    }

    fn path(&mut self, text: &str) -> Key {
        if let Some(known) = self.paths.get(text) {
            return (*known).into();
        }
        let path = Key::new(text);
        if let Some(name) = path.as_name() {
            self.paths.insert(name.as_str(), name);
        }
        path
    }

    pub(super) fn cause(&mut self, text: Option<&str>) -> Cause {
        let Some(text) = text else {
            return cause!("ingest");
        };
        match self.causes.get(text) {
            Some(known) => *known,
            None if self.causes.len() >= MAX_CAUSES => {
                cause!("ingest (past the limit on distinct causes)")
            }
            None => *self
                .causes
                .get_or_insert_with(text.into(), || Cause(Name::new(text))),
        }
    }
}

#[test]
fn the_short_cut_reads_what_the_long_way_does() {
    for is_exact in [false, true] {
        for line in [
            r#"{"tick":3,"entity":1,"field":"position","old":null,"new":[0.1,64,-0.0],"cause":"a"}"#,
            r#"{"new":"text","field":"weather","entity":null,"tick":0,"cause":null}"#,
            r#"{"tick":3,"entity":-7,"field":"tag.a","old":[1,{}],"new":true}"#,
            r#"{"tick":3,"entity":"b","field":"speed","new":0.10000000149011612}"#,
        ] {
            let parser = &mut Parser::new(is_exact);
            let quick = parser.read(line).ok().unwrap();
            assert!(parser.plain_write(line, |value: Value| value).is_some());
            let long = parse(line, parser).unwrap();
            assert_eq!(
                (quick.tick, quick.entry, quick.given),
                (long.tick, long.entry, long.given)
            );
        }
    }
}
