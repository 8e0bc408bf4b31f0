use retick_store::{
    Block, Change, Dimension, EntityId, EntityRef, Name, RandomSource, Snapshot, TickLog, Value,
    Vec3,
};

use super::json;
use crate::{Cache, Content, Tracer};

/// A scene that is running. Entities are given by name.
///
/// Every so often it simulates a tick twice, once without caches, and panics if the two differ.
pub struct Run {
    content: Content,
    cache: Cache,
    random: Box<dyn RandomSource>,
    world: Snapshot,
    logs: Vec<TickLog>,
    inputs: Vec<Value>,
}

const AUDIT_EVERY_TICKS: u64 = 7;

impl Run {
    #[track_caller]
    pub(super) fn new(
        content: Content,
        base: &Snapshot,
        inputs: &[Value],
        random: Box<dyn RandomSource>,
    ) -> Self {
        let (world, log) = content.start(base, inputs, &*random);
        let run = Self {
            content,
            cache: Cache::default(),
            random,
            world,
            logs: vec![log],
            inputs: Vec::new(),
        };
        let failed = [run.occurrences("ignored"), run.occurrences("not_spawned")].concat();
        assert!(
            failed.is_empty(),
            "the set-up failed: {}",
            Value::list(failed)
        );
        run
    }

    /// Adds an input, in JSON, to the next tick.
    #[track_caller]
    pub fn input(&mut self, input: &str) -> &mut Self {
        self.inputs.push(json(input));
        self
    }

    /// Adds a `set` input to the next tick, with a JSON value.
    #[track_caller]
    pub fn set(&mut self, entity: &str, path: &str, value: &str) -> &mut Self {
        self.input(&format!(
            r#"{{"do": "set", "entity": "{entity}", "field": "{path}", "value": {value}}}"#
        ))
    }

    /// Simulates so many ticks.
    pub fn ticks(&mut self, count: u32) -> &mut Self {
        for _ in 0..count {
            let inputs = std::mem::take(&mut self.inputs);
            let (world, log) =
                self.content
                    .step(&mut self.cache, &self.world, &inputs, &*self.random);
            if world.tick() % AUDIT_EVERY_TICKS == 0 {
                let (_, again) =
                    self.content
                        .step(&mut Cache::default(), &self.world, &inputs, &*self.random);
                assert_eq!(log, again, "tick {} depends on a cache", world.tick());
            }
            self.world = world;
            self.logs.push(log);
        }
        self
    }

    /// Simulates until `holds`, and returns the ticks that took.
    ///
    /// # Panics
    /// If it does not hold within `limit_ticks`, showing every entity and why its goals do not start.
    #[track_caller]
    pub fn until(&mut self, limit_ticks: u32, mut holds: impl FnMut(&Self) -> bool) -> u32 {
        match (1..=limit_ticks).find(|_| holds(self.ticks(1))) {
            Some(ticks) => ticks,
            None => panic!(
                "it did not happen within {limit_ticks} ticks\n{}",
                self.describe()
            ),
        }
    }

    /// Simulates until a goal, given without `minecraft:behavior.`, runs.
    #[track_caller]
    pub fn until_started(&mut self, entity: &str, goal: &str, limit_ticks: u32) -> u32 {
        self.until(limit_ticks, |run| run.runs(entity, goal))
    }

    /// Simulates until a goal does not run.
    #[track_caller]
    pub fn until_stopped(&mut self, entity: &str, goal: &str, limit_ticks: u32) -> u32 {
        self.until(limit_ticks, |run| !run.runs(entity, goal))
    }

    /// The loaded packs.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The state now.
    pub fn world(&self) -> &Snapshot {
        &self.world
    }

    /// Each tick's log, from the set-up's on.
    pub fn logs(&self) -> &[TickLog] {
        &self.logs
    }

    /// An entity that must be in the store.
    #[track_caller]
    pub fn entity(&self, name: &str) -> EntityRef<'_> {
        self.world
            .named(name)
            .unwrap_or_else(|| panic!("`{name}` is not there\n{}", self.describe()))
    }

    /// Its id.
    #[track_caller]
    pub fn id(&self, name: &str) -> EntityId {
        self.entity(name).id()
    }

    /// Whether it is in the store.
    pub fn exists(&self, name: &str) -> bool {
        self.world.named(name).is_some()
    }

    /// One of its fields.
    #[track_caller]
    pub fn field(&self, name: &str, path: &str) -> Option<Value> {
        self.entity(name).field(Name::new(path))
    }

    /// Whether it has a field.
    #[track_caller]
    pub fn has(&self, name: &str, path: &str) -> bool {
        self.field(name, path).is_some()
    }

    /// A numeric field; 0 if it is absent.
    #[track_caller]
    pub fn number(&self, name: &str, path: &str) -> f32 {
        self.field(name, path)
            .and_then(|value| value.as_f32())
            .unwrap_or(0.0)
    }

    /// Its health.
    #[track_caller]
    pub fn health(&self, name: &str) -> f32 {
        self.number(name, "attribute.health")
    }

    /// Its feet.
    #[track_caller]
    pub fn position(&self, name: &str) -> Vec3 {
        self.entity(name).position()
    }

    /// The distance between two entities' feet.
    #[track_caller]
    pub fn distance(&self, a: &str, b: &str) -> f32 {
        self.position(a).distance(self.position(b))
    }

    /// Whether a goal, given without `minecraft:behavior.`, runs. False for an entity that is gone.
    pub fn runs(&self, name: &str, goal: &str) -> bool {
        self.exists(name) && self.has(name, &format!("goal.{goal}"))
    }

    /// The entities of a type, given by its whole identifier.
    pub fn all_of(&self, kind: &str) -> Vec<EntityRef<'_>> {
        self.world
            .entities()
            .filter(|entity| entity.kind() == kind)
            .collect()
    }

    /// How many of an item lie dropped, given by its whole name.
    pub fn dropped(&self, item: &str) -> u32 {
        let stacks = self
            .world
            .entities()
            .filter_map(|entity| entity.get(Name::new("slot.item"))?.to::<crate::ItemStack>());
        stacks
            .filter(|stack| stack.item == item)
            .map(|stack| stack.count)
            .sum()
    }

    /// The block in a cell of the overworld.
    pub fn block(&self, at: [i32; 3]) -> Block {
        self.world.blocks(Dimension::Overworld).get(at.into())
    }

    /// The data of every occurrence of this name so far.
    pub fn occurrences(&self, wanted: &str) -> Vec<Value> {
        let changes = self
            .logs
            .iter()
            .flat_map(TickLog::entries)
            .map(|entry| entry.change);
        let data = changes.filter_map(|change| match change {
            Change::Occurrence { name, data } if name == wanted => Some(data),
            _ => None,
        });
        data.collect()
    }

    /// How often an event has fired, on anybody.
    pub fn fired(&self, event: &str) -> usize {
        self.occurrences("event")
            .iter()
            .filter(|data| data.get("event").and_then(Value::as_str) == Some(event))
            .count()
    }

    /// Every entity, with its decisions in the next tick.
    pub fn describe(&self) -> String {
        let line = |entity: EntityRef<'_>| {
            let tracer = Tracer::new(entity.id());
            self.content.step_traced(
                &mut Cache::default(),
                &self.world,
                &[],
                &*self.random,
                Some(&tracer),
            );
            let notes: Vec<crate::Trace> = tracer
                .into_notes()
                .into_iter()
                .map(|note| note.trace)
                .collect();
            format!(
                "{}: {entity:?}\n    next tick: {notes:?}\n",
                entity.name().unwrap_or("-")
            )
        };
        let ignored = self
            .occurrences("ignored")
            .into_iter()
            .map(|input| format!("ignored: {input}\n"));
        self.world
            .entities()
            .take(12)
            .map(line)
            .chain(ignored)
            .collect()
    }
}
