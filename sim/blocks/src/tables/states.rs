//! A vanilla block as text: today's name with all of today's states.

use super::text::{
    self, BLOCK_ALIASES, BLOCKS, DATA_VALUES, FAMILIES, RETIRED_NAMES, RETIRED_STATES, SHAPES,
};
use std::collections::BTreeMap;

/// State values as the tables write them: booleans are `0` and `1`.
pub(crate) type Given = BTreeMap<String, String>;

/// Blocks that came after `data-values.tsv` ends, by suffix, and the older block numbered alike.
const NUMBERED_LIKE: [(&str, &str); 7] = [
    ("_stairs", "oak_stairs"),
    ("_trapdoor", "trapdoor"),
    ("_button", "wooden_button"),
    ("_slab3", "stone_slab"),
    ("_slab4", "stone_slab"),
    ("_log", "hay_block"),
    ("_wall_sign", "wall_sign"),
];

#[derive(Clone, Debug)]
pub(crate) struct Vanilla {
    /// Without `minecraft:`.
    pub name: &'static str,
    pub states: Vec<(&'static str, &'static str)>,
    family: &'static str,
}

impl Vanilla {
    /// Takes a bare name of any age. A state that is missing or out of range takes its default.
    pub fn new(name: &str, mut given: Given) -> Option<Self> {
        expand_data_value(name, &mut given);
        let [name, family] = BLOCKS.row(successor(name, &given).unwrap_or(name))?;
        for (old, new) in RETIRED_STATES
            .row(name)
            .into_iter()
            .flat_map(|[_, list]| text::rules(list))
        {
            if text::pairs(old).all(|(key, value)| given.get(key).is_some_and(|v| v == value)) {
                fill_in(&mut given, text::pairs(new));
            }
        }
        let states = schema(family)
            .filter_map(|(key, values)| {
                let chosen = values
                    .split(',')
                    .find(|value| given.get(key).is_some_and(|v| v == value));
                Some((key, chosen.or(values.split(',').next())?))
            })
            .collect();
        Some(Self {
            name,
            states,
            family,
        })
    }

    /// Empty if the block has no such state.
    pub fn state(&self, key: &str) -> &'static str {
        self.states
            .iter()
            .find(|(k, _)| *k == key)
            .map_or("", |(_, value)| value)
    }

    pub fn is_set(&self, key: &str) -> bool {
        self.state(key) == "1"
    }

    pub fn level(&self, key: &str) -> u8 {
        text::number(self.state(key))
    }

    pub fn with(mut self, key: &str, value: &'static str) -> Self {
        self.states
            .iter_mut()
            .filter(|(k, _)| *k == key)
            .for_each(|state| state.1 = value);
        self
    }

    /// The collision boxes, each as its two corners within the cell.
    pub fn boxes(&self) -> Vec<[f32; 6]> {
        let [_, _, keys, shapes] = FAMILIES.row(self.family).unwrap_or_default();
        let index = schema(self.family)
            .filter(|(key, _)| keys.split(',').any(|k| k == *key))
            .fold(0, |index, (key, values)| {
                let position = values.split(',').position(|value| value == self.state(key));
                index * values.split(',').count() + position.unwrap_or(0)
            });
        let [_, boxes] = shapes
            .split(',')
            .nth(index)
            .and_then(|id| SHAPES.row(id))
            .unwrap_or_default();
        boxes
            .split_whitespace()
            .map(|corners| {
                let mut numbers = corners.split(',').map(text::number);
                std::array::from_fn(|_| numbers.next().unwrap_or(0.0))
            })
            .collect()
    }
}

/// Each state's key and its comma-separated values, the default first.
pub(crate) fn schema(family: &str) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
    let [_, states] = FAMILIES.row(family).unwrap_or_default();
    states.split(' ').filter_map(|state| state.split_once('='))
}

/// Whether the game keeps this state as a boolean.
pub(crate) fn is_boolean(block: &Vanilla, key: &str) -> bool {
    schema(block.family).any(|(k, values)| k == key && matches!(values, "0,1" | "1,0"))
}

fn fill_in(given: &mut Given, states: impl Iterator<Item = (&'static str, &'static str)>) {
    for (key, value) in states {
        given
            .entry(key.to_owned())
            .or_insert_with(|| value.to_owned());
    }
}

/// Turns the `val` of 1.12 and before into the states that it stood for.
fn expand_data_value(name: &str, given: &mut Given) {
    let Some(value) = given.remove("val") else {
        return;
    };
    let name = name.replace("stone_block_slab", "stone_slab");
    let alike = || {
        NUMBERED_LIKE
            .iter()
            .find(|(suffix, _)| name.ends_with(suffix))
    };
    let row = DATA_VALUES
        .row(&name)
        .or_else(|| DATA_VALUES.row(alike()?.1));
    let [_, keys, cases] = row.unwrap_or_default();
    if let Some((_, values)) = text::rules(cases).find(|(number, _)| *number == value) {
        fill_in(given, keys.split(',').zip(values.split(',')));
    }
}

/// The first successor that no given state rules out; failing that, a retired name's first.
fn successor(name: &str, given: &Given) -> Option<&'static str> {
    if let Some([_, successor]) = BLOCK_ALIASES.row(name) {
        return Some(successor);
    }
    let [_, list] = RETIRED_NAMES.row(name)?;
    let fits =
        |when| text::pairs(when).all(|(key, value)| given.get(key).is_none_or(|v| v == value));
    let rule = text::rules(list)
        .find(|(when, _)| fits(when))
        .or_else(|| text::rules(list).next());
    rule.map(|(_, successor)| successor)
}
