//! Components coming and going: at a spawn, with groups, after a restore and under a newer pack.

use std::sync::Arc;

use retick_store::{Cause, EntityId, Name, StreamKey, Value, cause};

use crate::content::Part;
use crate::memo::Memo;
use crate::{Actor, Component, Observe, Stage, fields};

const USUAL_HEALTH: f32 = 20.0;

impl<'a> Actor<'a> {
    /// Gives a new entity its properties and base components, then applies its spawn event.
    pub(crate) fn come_to_life(&mut self, event: &str, parent: Option<EntityId>) {
        self.fill_properties();
        let Some(definition) = self.profile.kind().definition() else {
            return;
        };
        if !definition.upgrade_steps.is_empty() {
            self.set(
                &fields::ENTITY_VERSION,
                definition.upgrade_steps.len() as u32,
            );
        }
        self.show_marks(None);
        for part in &self.profile.parts {
            self.welcome_goal(part);
            self.with_component(part, |component, me| {
                component.added(me);
                component.start(me);
            });
        }
        self.fire_with(event, parent);
        self.apply_events();
        // The game makes an add-on's entity a mob, and a mob has health whether or not its file says so.
        let is_add_ons =
            !self.kind().starts_with("minecraft:") && definition.runtime_identifier.is_none();
        if is_add_ons
            && !self.traits().is_projectile
            && !self.profile.goals.is_empty()
            && self.get(&fields::HEALTH).is_none()
        {
            self.set(&fields::MAX_HEALTH, USUAL_HEALTH);
            self.set(&fields::HEALTH, USUAL_HEALTH);
        }
    }

    /// The first turn of an entity from the game's record: no spawn event, no one-time effect.
    pub(crate) fn start_restored(&mut self) {
        self.because(cause!("system restore"), |me| {
            me.unset(&fields::RESTORED);
            me.fill_properties();
        });
        for part in &self.profile.parts {
            if self.entity().get(part.field).is_none() {
                self.with_component(part, |component, me| component.start(me));
            }
        }
    }

    /// Removes groups, then adds groups, by their field paths. A group that is added again moves
    /// to the end, and its components start over.
    pub(crate) fn regroup(&mut self, remove: &[Name], add: &[Name]) {
        let (before, kind) = (self.profile, self.profile.kind());
        let swept = remove.iter().flat_map(|path| kind.swept_with(*path));
        remove
            .iter()
            .chain(swept)
            .for_each(|path| self.writer.unset(*path));
        let mut fresh: Vec<&Arc<Part>> = Vec::new();
        for (path, parts) in add
            .iter()
            .filter_map(|path| Some((*path, kind.group(*path)?)))
        {
            if self.entity().groups().last() != Some(&path) {
                self.writer.unset(path);
                self.writer.set(path, true);
            }
            fresh.extend(parts);
        }
        let after = self.content().profile_of(self.entity());
        let is_fresh = |part: &Arc<Part>| fresh.iter().any(|other| Arc::ptr_eq(part, other));
        let is_in = |part: &Arc<Part>, parts: &[Arc<Part>]| {
            parts.iter().any(|other| Arc::ptr_eq(part, other))
        };
        let is_same = std::ptr::eq(before, after);

        for part in before
            .parts
            .iter()
            .filter(|part| is_fresh(part) || !(is_same || is_in(part, &after.parts)))
        {
            if part.goal().is_some() {
                self.retire_goal(part);
            } else {
                if after.part(part.name).is_none() {
                    self.with_component(part, |component, me| component.removed(me));
                }
                self.write(part.field, None);
            }
        }
        if !is_same {
            self.profile = after;
            *self.memo = Memo::of(self.writer.read(), after);
            self.show_marks(Some(before));
        }
        for part in after
            .parts
            .iter()
            .filter(|part| is_fresh(part) || !(is_same || is_in(part, &before.parts)))
        {
            self.welcome_goal(part);
            self.with_component(part, |component, me| {
                if is_fresh(part) {
                    component.added(me)
                } else {
                    component.uncovered(me)
                }
                component.start(me);
            });
        }
    }

    fn welcome_goal(&mut self, part: &'a Part) {
        if let Some(goal) = part.goal() {
            self.acting_as(part, |me| goal.code.arrive(me));
        }
    }

    fn with_component(&mut self, part: &'a Part, call: impl FnOnce(&dyn Component, &mut Self)) {
        if let Some(component) = part.component() {
            self.acting_as(part, |me| call(component, me));
        }
    }

    /// Runs the upgrade handlers between the entity's version and its definition's.
    fn upgrade(&mut self) {
        let Some(definition) = self.profile.kind().definition() else {
            return;
        };
        let version = self.get(&fields::ENTITY_VERSION).unwrap_or(0) as usize;
        for step in definition.upgrade_steps.iter().skip(version) {
            self.because(Cause::event(step), |me| me.run_upgrade(step));
        }
        self.write(
            fields::ENTITY_VERSION.path(),
            Some(Value::Int(definition.upgrade_steps.len() as i64)),
        );
    }
}

impl Stage<'_> {
    /// Brings entities that were saved under an older definition up to date.
    pub(crate) fn upgrade_entities(&mut self) {
        let is_behind = |entity: &retick_store::EntityRef<'_>| {
            let definition = self
                .content()
                .entity_type(&entity.kind())
                .and_then(|kind| kind.definition());
            let version = entity.state(&fields::ENTITY_VERSION).unwrap_or(0) as usize;
            definition.is_some_and(|definition| version < definition.upgrade_steps.len())
        };
        let behind: Vec<EntityId> = self
            .world
            .snapshot()
            .entities()
            .filter(is_behind)
            .map(|entity| entity.id())
            .collect();
        for id in behind {
            self.settle(StreamKey::WORLD, cause!("system upgrade"), |stage| {
                _ = stage.with(id, |me| me.upgrade())
            });
        }
    }
}
