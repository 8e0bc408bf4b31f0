//! How long a dropped item has lain, and when a mob lays its next egg.

use retick_store::{Tick, Value};

use super::{Context, Fields, Mapping, entry};
use crate::nbt::{Compound, Kind, List};

const EXPIRY: &str = "component.expiry";
const LIFE_TICKS: i64 = 6_000;
const SPAWN_WAITS: &str = "component.spawn_entity";
/// Of one `minecraft:spawn_entity`.
const MAX_ENTRIES: u32 = 1_024;

fn deadline(context: Context<'_>, ticks: i64) -> Tick {
    Tick(context.tick.saturating_add(ticks.max(0) as u64))
}

/// The `Age` of an item or an orb.
pub(super) struct Expiry;

impl Mapping for Expiry {
    fn keys(&self) -> Vec<(&'static str, Kind)> {
        vec![("Age", Kind::Short)]
    }

    fn read(&self, record: &Compound, context: Context<'_>, fields: &mut Fields) {
        fields.put(
            EXPIRY,
            record
                .int("Age")
                .map(|age| deadline(context, LIFE_TICKS.saturating_sub(age))),
        );
    }

    fn write(&self, fields: &Fields, _: &Compound, context: Context<'_>) -> Compound {
        let age = |due: Tick| LIFE_TICKS - i64::from(due.since(Tick(context.tick)));
        entry(
            "Age",
            fields
                .typed(EXPIRY)
                .map(|due| i16::try_from(age(due)).unwrap_or(i16::MIN)),
        )
    }
}

/// One timer for each entry of `minecraft:spawn_entity`.
pub(super) struct SpawnTimers;

impl Mapping for SpawnTimers {
    fn keys(&self) -> Vec<(&'static str, Kind)> {
        vec![("entries", Kind::List)]
    }

    fn read(&self, record: &Compound, context: Context<'_>, fields: &mut Fields) {
        let running = (0_u32..)
            .zip(record.compounds("entries"))
            .filter(|(_, timer)| timer.int("StopSpawning") != Some(1));
        let waits: Vec<(u32, Tick)> = running
            .filter_map(|(index, timer)| Some((index, deadline(context, timer.int("SpawnTimer")?))))
            .collect();
        let wait = |&(index, until): &(u32, Tick)| {
            let index = (index > 0).then(|| ("entry", Value::from(index)));
            Value::map(index.into_iter().chain([("until", until.into())]))
        };
        let state = |due: Tick| {
            Value::map([
                ("due", due.into()),
                ("entries", Value::list(waits.iter().map(wait))),
            ])
        };
        fields.put(
            SPAWN_WAITS,
            waits.iter().map(|(_, until)| *until).min().map(state),
        );
    }

    fn write(&self, fields: &Fields, old: &Compound, context: Context<'_>) -> Compound {
        let waits = fields
            .get(SPAWN_WAITS)
            .and_then(|state| state.get("entries"))
            .map_or(&[][..], Value::items);
        let index_of = |wait: &Value| wait.get("entry").and_then(Value::to::<u32>).unwrap_or(0);
        let listed = old.list("entries").len() as u32;
        let count = waits
            .iter()
            .map(|wait| index_of(wait).saturating_add(1))
            .fold(listed, u32::max)
            .min(MAX_ENTRIES);
        let timer = |index| {
            let until = waits
                .iter()
                .find(|wait| index_of(wait) == index)
                .and_then(|wait| wait.get("until")?.to::<Tick>());
            let ticks = until.unwrap_or_default().since(Tick(context.tick));
            Compound::new()
                .with("SpawnTimer", i32::try_from(ticks).unwrap_or(i32::MAX))
                .with("StopSpawning", until.is_none())
        };
        entry(
            "entries",
            (count > 0).then(|| (0..count).map(timer).collect::<List>()),
        )
    }
}
