//! From text to a [`Json`] tree.

use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions, ast, parse_to_ast};

use super::{Json, JsonKind, Member};
use crate::limits::{MAX_FILE_BYTES, MAX_JSON_DEPTH};
use crate::{Diagnostic, Diagnostics, Place};

/// So much of an unexpected word is quoted.
const SHOWN_CHARS: usize = 20;
/// Up to so many, comparing every pair of keys is cheaper than sorting them.
const FEW_MEMBERS: usize = 16;
const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// Why a text is not JSON.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
#[non_exhaustive]
pub struct JsonError {
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1, in characters.
    pub column: u32,
    /// The cause.
    pub message: String,
}

impl Json {
    /// Parses JSON that may have a byte order mark, comments and trailing commas. Of a key given
    /// twice the later wins; [`Json::parse_at`] also warns of it.
    pub fn parse(text: &str) -> Result<Self, JsonError> {
        parse(text, &Place::default(), &Diagnostics::new())
    }

    /// Parses the text of `file`, reporting `json.syntax` errors and `json.duplicate_key` warnings.
    pub fn parse_at(text: &str, file: &Place, diagnostics: &Diagnostics) -> Option<Self> {
        let report = |error: JsonError| {
            diagnostics.error(
                &file.at(error.line, error.column),
                "json.syntax",
                error.message,
            );
        };
        parse(text, file, diagnostics).map_err(report).ok()
    }
}

fn parse(text: &str, file: &Place, diagnostics: &Diagnostics) -> Result<Json, JsonError> {
    let text = text.trim_start_matches('\u{feff}');
    let mut builder = Builder {
        text,
        offset: 0,
        line: 1,
        column: 1,
        file,
        diagnostics,
    };
    if text.len() as u64 > MAX_FILE_BYTES {
        return Err(builder.error(format!("larger than the limit of {MAX_FILE_BYTES} bytes")));
    }
    match parse_to_ast(text, &CollectOptions::default(), &OPTIONS).map(|parsed| parsed.value) {
        Ok(Some(value)) => builder.value(&value, 0),
        Ok(None) => Err(builder.error("the file holds no JSON value".into())),
        Err(error) => {
            builder.advance_to(error.range().start);
            let mut cause = error.kind().to_string();
            if matches!(
                error.kind(),
                ParseErrorKind::UnexpectedToken | ParseErrorKind::UnexpectedWord
            ) {
                let rest = text.get(error.range().start..).unwrap_or_default();
                let word = rest
                    .chars()
                    .take_while(|letter| !letter.is_whitespace() && *letter != ',');
                cause += &format!(
                    " `{}`, which is not JSON",
                    word.take(SHOWN_CHARS).collect::<String>()
                );
            }
            Err(builder.error(cause))
        }
    }
}

/// Visits values in file order, so one pass over the text gives every position.
struct Builder<'a> {
    text: &'a str,
    offset: usize,
    line: u32,
    column: u32,
    file: &'a Place,
    diagnostics: &'a Diagnostics,
}

impl Builder<'_> {
    fn advance_to(&mut self, offset: usize) -> (u32, u32) {
        for &byte in self
            .text
            .as_bytes()
            .get(self.offset..offset)
            .unwrap_or_default()
        {
            if byte == b'\n' {
                (self.line, self.column) = (self.line + 1, 1);
            } else {
                let starts_character = byte & 0xc0 != 0x80;
                self.column += u32::from(starts_character);
            }
        }
        self.offset = offset;
        (self.line, self.column)
    }

    fn error(&self, message: String) -> JsonError {
        JsonError {
            line: self.line,
            column: self.column,
            message,
        }
    }

    fn value(&mut self, value: &ast::Value<'_>, depth: usize) -> Result<Json, JsonError> {
        let (line, column) = self.advance_to(value.start());
        if depth > MAX_JSON_DEPTH {
            return Err(self.error(format!("nested deeper than the limit of {MAX_JSON_DEPTH}")));
        }
        let kind = match value {
            ast::Value::NullKeyword(_) => JsonKind::Null,
            ast::Value::BooleanLit(flag) => JsonKind::Bool(flag.value),
            ast::Value::StringLit(text) => JsonKind::String(text.value.as_ref().into()),
            ast::Value::NumberLit(number) => self.number(number.value)?,
            ast::Value::Array(array) => {
                let elements = array
                    .elements
                    .iter()
                    .map(|element| self.value(element, depth + 1));
                JsonKind::Array(elements.collect::<Result<_, _>>()?)
            }
            ast::Value::Object(object) => JsonKind::Object(self.members(object, depth)?.into()),
        };
        Ok(Json { kind, line, column })
    }

    fn number(&self, digits: &str) -> Result<JsonKind, JsonError> {
        let float = || {
            digits
                .parse()
                .ok()
                .filter(|n: &f64| n.is_finite())
                .map(JsonKind::Float)
        };
        let kind = digits.parse().ok().map(JsonKind::Integer).or_else(float);
        kind.ok_or_else(|| self.error("the number is too large".into()))
    }

    fn members(
        &mut self,
        object: &ast::Object<'_>,
        depth: usize,
    ) -> Result<Vec<Member>, JsonError> {
        let mut members = Vec::with_capacity(object.properties.len());
        for property in &object.properties {
            let (line, column) = self.advance_to(property.name.start());
            let value = self.value(&property.value, depth + 1)?;
            members.push(Member {
                key: property.name.as_str().into(),
                line,
                column,
                value,
            });
        }
        let repeats = |index: usize| {
            members[..index]
                .iter()
                .any(|earlier| earlier.key == members[index].key)
        };
        if members.len() > FEW_MEMBERS || (1..members.len()).any(repeats) {
            self.drop_repeated_keys(&mut members);
        }
        Ok(members)
    }

    fn drop_repeated_keys(&self, members: &mut Vec<Member>) {
        let mut by_key: Vec<&Member> = members.iter().collect();
        by_key.sort_by_key(|member| (member.key.len(), &member.key));
        let mut dropped = Vec::new();
        for pair in by_key.windows(2).filter(|pair| pair[0].key == pair[1].key) {
            let [earlier, later] = [pair[0], pair[1]].map(|m| self.file.at(m.line, m.column));
            dropped.push((earlier.line, earlier.column));
            let message = format!("`{}` is given twice; this later one wins", pair[1].key);
            let warning = Diagnostic::warning(&later, "json.duplicate_key", message);
            self.diagnostics
                .push(warning.with_related(earlier, "first given here"));
        }
        dropped.sort_unstable();
        members.retain(|member| {
            dropped
                .binary_search(&(member.line, member.column))
                .is_err()
        });
    }
}
