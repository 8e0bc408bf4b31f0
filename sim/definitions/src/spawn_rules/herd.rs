//! Who spawns once a condition has been picked.

use retick_content::{Params, namespaced};
use retick_store::Stream;

use super::SpawnCondition;
use crate::limits::MAX_HERD_SIZE;

/// One entity to spawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HerdMember<'a> {
    /// With its namespace.
    pub entity_type: &'a str,
    /// Replaces the usual spawn event.
    pub event: Option<&'a str>,
}

#[derive(Clone, Debug)]
pub(super) struct Herds {
    pub entity_type: String,
    herds: Vec<Herd>,
    permutations: Vec<Permutation>,
    spawn_event: Option<String>,
}

#[derive(Clone, Debug)]
struct Herd {
    min_size: i32,
    max_size: i32,
    initial_event: Option<String>,
    initial_event_count: i32,
    event: Option<String>,
    event_skip_count: i32,
}

#[derive(Clone, Debug)]
struct Permutation {
    weight: f32,
    guaranteed_count: u32,
    entity_type: String,
    event: Option<String>,
}

impl SpawnCondition {
    /// Draws one herd: its size, and each member's type and event. A herd's event comes before a
    /// permutation's, and that before the condition's `spawn_event`.
    pub fn herd(&self, random: &mut Stream) -> Vec<HerdMember<'_>> {
        let Herds {
            entity_type,
            herds,
            permutations,
            spawn_event,
        } = &self.herds;
        let herd = random.pick(herds);
        let size = herd.map_or(1, |herd| random.integer(herd.min_size, herd.max_size));
        let mut guaranteed = permutations
            .iter()
            .flat_map(|kind| std::iter::repeat_n(kind, kind.guaranteed_count as usize));
        let member = |index: i32| {
            let kind = guaranteed
                .next()
                .or_else(|| random.weighted(permutations, |kind| kind.weight));
            let events = [
                herd.and_then(|herd| herd.event_of(index)),
                kind.and_then(|kind| kind.event.as_deref()),
                spawn_event.as_deref(),
            ];
            HerdMember {
                entity_type: kind.map_or(entity_type, |kind| &kind.entity_type),
                event: events.into_iter().flatten().next(),
            }
        };
        (0..size).map(member).collect()
    }
}

impl Herds {
    pub fn read(condition: &Params<'_>, identifier: &str) -> Self {
        let permutations = condition.children("minecraft:permute_type");
        Self {
            entity_type: identifier.into(),
            herds: condition
                .children("minecraft:herd")
                .iter()
                .map(Herd::read)
                .collect(),
            permutations: permutations
                .iter()
                .map(|kind| Permutation::read(kind, identifier))
                .collect(),
            spawn_event: condition
                .child_or_empty("minecraft:spawn_event")
                .text("event")
                .map(Into::into),
        }
    }
}

impl Herd {
    fn read(herd: &Params<'_>) -> Self {
        let size = |key: &str, default: i32| {
            let size = herd.integer(key, default);
            if size > MAX_HERD_SIZE {
                herd.warn(
                    key,
                    "parameter.value",
                    format!("a herd is cut to the limit of {MAX_HERD_SIZE}"),
                );
            }
            size.clamp(0, MAX_HERD_SIZE)
        };
        let min_size = size("min_size", 1);
        Self {
            min_size,
            max_size: size("max_size", min_size),
            initial_event: herd.text("initial_event").map(Into::into),
            initial_event_count: herd.integer("initial_event_count", 0),
            event: herd.text("event").map(Into::into),
            event_skip_count: herd.integer("event_skip_count", 0),
        }
    }

    fn event_of(&self, index: i32) -> Option<&str> {
        let initial = self
            .initial_event
            .as_deref()
            .filter(|_| index < self.initial_event_count);
        initial.or(self
            .event
            .as_deref()
            .filter(|_| index >= self.event_skip_count))
    }
}

impl Permutation {
    fn read(kind: &Params<'_>, identifier: &str) -> Self {
        let written = kind.text("entity_type").unwrap_or(identifier);
        let with_event = written
            .strip_suffix('>')
            .and_then(|written| written.split_once('<'));
        Self {
            weight: kind.number("weight", 0.0),
            guaranteed_count: kind.number("guaranteed_count", 0.0) as u32,
            entity_type: namespaced(with_event.map_or(written, |(entity_type, _)| entity_type)),
            event: with_event
                .map(|(_, event)| event)
                .filter(|event| !event.is_empty())
                .map(Into::into),
        }
    }
}
