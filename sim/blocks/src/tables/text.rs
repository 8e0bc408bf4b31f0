//! The embedded tables. Their lines are sorted and are bisected in place, so start-up reads nothing.

use std::cmp::Ordering;

#[derive(Clone, Copy)]
pub(crate) struct Table(&'static str);

pub(crate) const BLOCKS: Table = Table(include_str!("../../data/blocks.tsv"));
pub(crate) const BLOCK_ALIASES: Table = Table(include_str!("../../data/block-aliases.tsv"));
pub(crate) const DATA_VALUES: Table = Table(include_str!("../../data/data-values.tsv"));
pub(crate) const FAMILIES: Table = Table(include_str!("../../data/families.tsv"));
pub(crate) const ITEMS: Table = Table(include_str!("../../data/items.tsv"));
pub(crate) const ITEM_ALIASES: Table = Table(include_str!("../../data/item-aliases.tsv"));
pub(crate) const RETIRED_NAMES: Table = Table(include_str!("../../data/retired-names.tsv"));
pub(crate) const RETIRED_STATES: Table = Table(include_str!("../../data/retired-states.tsv"));
pub(crate) const SHAPES: Table = Table(include_str!("../../data/shapes.tsv"));

impl Table {
    /// The first `N` columns of the row with this key, the key included.
    pub(crate) fn row<const N: usize>(self, key: &str) -> Option<[&'static str; N]> {
        let mut rest = self.0;
        while !rest.is_empty() {
            let start = rest[..rest.len() / 2].rfind('\n').map_or(0, |at| at + 1);
            let (line, after) = rest[start..].split_once('\n')?;
            match key.cmp(columns::<1>(line)[0]) {
                _ if line.starts_with('#') => rest = after,
                Ordering::Less => rest = &rest[..start],
                Ordering::Greater => rest = after,
                Ordering::Equal => return Some(columns(line)),
            }
        }
        None
    }

    pub(crate) fn rows<const N: usize>(self) -> impl Iterator<Item = [&'static str; N]> {
        self.0
            .lines()
            .filter(|line| !line.starts_with('#'))
            .map(columns)
    }

    /// The key that a misspelt name most likely means.
    pub(crate) fn nearest(self, name: &str) -> Option<&'static str> {
        let name = bare(name);
        let most_edits = (name.len() / 3).clamp(1, 4);
        self.rows()
            .filter(|[key]| key.len().abs_diff(name.len()) <= most_edits)
            .map(|[key]| (strsim::osa_distance(key, &name), key))
            .filter(|&(edits, _)| edits <= most_edits)
            .min()
            .map(|(_, key)| key)
    }
}

/// A `-` stands for an empty column.
fn columns<const N: usize>(line: &'static str) -> [&'static str; N] {
    let mut cells = line.trim_end().split('\t');
    std::array::from_fn(|_| cells.next().filter(|cell| *cell != "-").unwrap_or(""))
}

/// The `key=value` pairs of a comma-separated list.
pub(crate) fn pairs(text: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    text.split(',').filter_map(|pair| pair.split_once('='))
}

/// The `from>to` rules of a space-separated list.
pub(crate) fn rules(text: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    text.split(' ').filter_map(|rule| rule.split_once('>'))
}

pub(crate) fn number<T: std::str::FromStr + Default>(text: &str) -> T {
    text.parse().unwrap_or_default()
}

/// A name as the tables key it: in lower case and without `minecraft:`.
pub(crate) fn bare(name: &str) -> String {
    let lower = name.to_ascii_lowercase();
    lower
        .strip_prefix("minecraft:")
        .unwrap_or(&lower)
        .to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bisection_finds_every_row_and_no_other() {
        let tables = [
            BLOCKS,
            BLOCK_ALIASES,
            DATA_VALUES,
            FAMILIES,
            ITEMS,
            ITEM_ALIASES,
            RETIRED_NAMES,
            RETIRED_STATES,
            SHAPES,
        ];
        for table in tables {
            assert!(table.0.is_ascii());
            for row in table.rows::<2>() {
                assert_eq!(table.row(row[0]), Some(row));
            }
            for absent in ["", "!", "# name", "mmm", "zzz", "é"] {
                assert_eq!(table.row::<1>(absent), None);
            }
        }
    }
}
