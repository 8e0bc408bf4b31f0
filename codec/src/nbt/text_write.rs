//! SNBT and JSON output, which share their layout.

use std::{collections::BTreeSet, fmt::Write};

use super::{Compound, Kind, Root, Tag, Text};

/// A compound with more entries than this gets a line for each.
const INLINE_ENTRIES: usize = 8;

pub(super) fn snbt(roots: &[Root]) -> String {
    let mut writer = Writer::default();
    for root in roots {
        if !root.name.0.is_empty() {
            writer.snbt_string(&root.name);
            writer.put(": ");
        }
        writer.snbt(&root.tag);
        writer.put("\n");
    }
    writer.out
}

pub(super) fn json(roots: &[Root]) -> String {
    let mut writer = Writer::default();
    let write_root = |writer: &mut Writer, root: &Root| writer.json(&root.name, &root.tag);
    match roots {
        [root] => write_root(&mut writer, root),
        _ => writer.sequence(["[", "]"], false, roots, write_root),
    }
    writer.put("\n");
    writer.out
}

fn is_inline(tag: &Tag) -> bool {
    let is_leaf = |tag: &Tag| match tag {
        Tag::List(list) => {
            list.items().is_empty() || !matches!(list.kind(), Kind::List | Kind::Compound)
        }
        Tag::Compound(compound) => compound.is_empty(),
        _ => true,
    };
    match tag {
        Tag::Compound(entries) => {
            entries.len() <= INLINE_ENTRIES && entries.iter().all(|e| is_leaf(e.1))
        }
        _ => is_leaf(tag),
    }
}

/// Whether other programs would read every key of the compound as a JSON object.
fn fits_object(compound: &Compound) -> bool {
    let mut seen = BTreeSet::new();
    compound
        .iter()
        .all(|(key, _)| key.as_str().is_some() && seen.insert(key))
}

#[derive(Default)]
struct Writer {
    out: String,
    depth: usize,
}

impl Writer {
    fn put(&mut self, text: impl std::fmt::Display) {
        // Writing to a `String` cannot fail.
        let _ = write!(self.out, "{text}");
    }

    fn new_line(&mut self) {
        self.out.push('\n');
        self.out.extend(std::iter::repeat_n("  ", self.depth));
    }

    fn sequence<T>(
        &mut self,
        [open, close]: [&str; 2],
        inline: bool,
        items: impl IntoIterator<Item = T>,
        mut write_item: impl FnMut(&mut Self, T),
    ) {
        self.put(open);
        self.depth += 1;
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.out.push_str(if inline { ", " } else { "," });
            }
            if !inline {
                self.new_line();
            }
            write_item(self, item);
        }
        self.depth -= 1;
        if !inline {
            self.new_line();
        }
        self.put(close);
    }

    fn array<T: std::fmt::Display>(&mut self, open: &str, items: &[T], [before, after]: [&str; 2]) {
        self.sequence([open, "]"], true, items, |w, item| {
            w.put(format_args!("{before}{item}{after}"))
        });
    }

    fn snbt(&mut self, tag: &Tag) {
        match tag {
            Tag::Byte(value) => self.put(format_args!("{value}b")),
            Tag::Short(value) => self.put(format_args!("{value}s")),
            Tag::Int(value) => self.put(value),
            Tag::Long(value) => self.put(format_args!("{value}L")),
            Tag::Float(value) if value.is_finite() => self.put(format_args!("{value:?}f")),
            Tag::Double(value) if value.is_finite() => self.put(format_args!("{value:?}d")),
            Tag::Float(value) => self.put(format_args!("float({:#x})", value.to_bits())),
            Tag::Double(value) => self.put(format_args!("double({:#x})", value.to_bits())),
            Tag::ByteArray(items) => self.array("[B;", items, ["", "b"]),
            Tag::IntArray(items) => self.array("[I;", items, ["", ""]),
            Tag::LongArray(items) => self.array("[L;", items, ["", "L"]),
            Tag::String(text) => self.snbt_string(text),
            Tag::List(list) if list.items().is_empty() && list.kind() != Kind::End => {
                self.put(format_args!("list({})", list.kind().name()));
            }
            Tag::List(list) => self.sequence(["[", "]"], is_inline(tag), list.items(), Self::snbt),
            Tag::Compound(entries) => {
                self.sequence(
                    ["{", "}"],
                    is_inline(tag),
                    entries.iter(),
                    |w, (key, tag)| {
                        w.snbt_key(key);
                        w.put(": ");
                        w.snbt(tag);
                    },
                );
            }
        }
    }

    fn snbt_key(&mut self, key: &Text) {
        match key.as_str() {
            Some(word) if !word.is_empty() && word.chars().all(super::snbt_read::is_word) => {
                self.put(word)
            }
            _ => self.snbt_string(key),
        }
    }

    fn snbt_string(&mut self, text: &Text) {
        self.out.push('"');
        for chunk in text.0.utf8_chunks() {
            for letter in chunk.valid().chars() {
                match letter {
                    '"' | '\\' => self.out.extend(['\\', letter]),
                    '\n' => self.put("\\n"),
                    _ if letter.is_control() => {
                        self.put(format_args!("\\u{:04x}", u32::from(letter)))
                    }
                    _ => self.out.push(letter),
                }
            }
            for byte in chunk.invalid() {
                self.put(format_args!("\\x{byte:02x}"));
            }
        }
        self.out.push('"');
    }

    fn json(&mut self, root_name: &Text, tag: &Tag) {
        self.put("{");
        if !root_name.0.is_empty() {
            self.put("\"name\": ");
            self.json_string(root_name);
            self.put(", ");
        }
        self.put(format_args!("\"{}\": ", tag.kind().name()));
        self.json_payload(tag);
        self.put("}");
    }

    fn json_payload(&mut self, tag: &Tag) {
        let nested = |w: &mut Self, tag: &Tag| w.json(&Text::default(), tag);
        match tag {
            Tag::Byte(value) => self.put(value),
            Tag::Short(value) => self.put(value),
            Tag::Int(value) => self.put(value),
            // JavaScript would round a long that is written as a number.
            Tag::Long(value) => self.put(format_args!("\"{value}\"")),
            Tag::Float(value) if value.is_finite() => self.json_float(*value),
            Tag::Double(value) if value.is_finite() => self.put(format_args!("{value:?}")),
            Tag::Float(value) => self.put(format_args!("\"{:#x}\"", value.to_bits())),
            Tag::Double(value) => self.put(format_args!("\"{:#x}\"", value.to_bits())),
            Tag::ByteArray(items) => self.array("[", items, ["", ""]),
            Tag::IntArray(items) => self.array("[", items, ["", ""]),
            Tag::LongArray(items) => self.array("[", items, ["\"", "\""]),
            Tag::String(text) => self.json_string(text),
            Tag::List(list) if list.items().is_empty() && list.kind() != Kind::End => {
                self.put(format_args!("\"{}\"", list.kind().name()));
            }
            Tag::List(list) => self.sequence(["[", "]"], is_inline(tag), list.items(), nested),
            Tag::Compound(entries) => {
                let (brackets, [before, between, after]) = if fits_object(entries) {
                    (["{", "}"], ["", ": ", ""])
                } else {
                    (["[", "]"], ["[", ", ", "]"])
                };
                self.sequence(brackets, is_inline(tag), entries.iter(), |w, (key, tag)| {
                    w.put(before);
                    w.json_string(key);
                    w.put(between);
                    nested(w, tag);
                    w.put(after);
                });
            }
        }
    }

    /// JSON readers go through `f64`, which rounds the shortest digits of a rare float twice.
    fn json_float(&mut self, value: f32) {
        let shortest = format!("{value:?}");
        if shortest
            .parse::<f64>()
            .is_ok_and(|wide| wide as f32 == value)
        {
            self.put(shortest);
        } else {
            self.put(format_args!("{:?}", f64::from(value)));
        }
    }

    fn json_string(&mut self, text: &Text) {
        match text.as_str() {
            Some(text) => self.put(serde_json::Value::from(text)),
            None => self.array("[", &text.0, ["", ""]),
        }
    }
}
