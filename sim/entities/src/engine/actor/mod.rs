//! The entity whose turn it is.

mod draws;
mod turn;

use std::cell::{Cell, RefCell};

use retick_store::{
    Cause, Dimension, EntityId, EntityMut, EntityRef, Field, Key, Name, Rotation, Stored, Tick,
    Value, Vec3,
};

pub(crate) use self::draws::Streams;
pub(crate) use self::turn::Turn;
use crate::engine::content::Part;
use crate::engine::memo::Memo;
use crate::engine::stage::Intent;
use crate::occurrences::{Occurrence, Sound};
use crate::{Content, Facts, Hook, Notice, Observe, Profile, Seen, Stage, Trace, World, fields};

/// The acting entity: it reads the [`World`], and writes only itself.
/// Whatever it does to anything else is an intent, settled later in the same tick.
///
/// Writes are logged, and random numbers drawn, under the name of the running component or goal.
pub struct Actor<'a> {
    pub(crate) writer: EntityMut<'a>,
    pub(crate) profile: &'a Profile,
    pub(crate) memo: &'a mut Memo,
    pub(crate) world: &'a World<'a>,
    pub(crate) streams: &'a RefCell<dyn Streams + 'a>,
    pub(crate) intents: &'a mut Vec<Intent>,
    /// The component or goal that is running.
    pub(crate) part: Option<&'a Part>,
    /// It has asked to be removed, so the rest of its turn is skipped.
    pub(crate) is_leaving: bool,
    pub(crate) turn: Turn,
    /// Its target, once that has been looked up.
    pub(crate) known_target: Cell<Option<Seen<'a>>>,
}

impl<'a> Observe<'a> for Actor<'a> {
    #[inline]
    fn entity(&self) -> EntityRef<'_> {
        self.writer.read()
    }

    #[inline]
    fn profile(&self) -> &'a Profile {
        self.profile
    }

    #[inline]
    fn facts(&self) -> Facts {
        self.memo.facts
    }

    #[inline]
    fn id(&self) -> EntityId {
        self.writer.id()
    }

    #[inline]
    fn position(&self) -> Vec3 {
        self.writer.position()
    }

    #[inline]
    fn velocity(&self) -> Vec3 {
        self.writer.velocity()
    }

    #[inline]
    fn rotation(&self) -> Rotation {
        self.writer.rotation()
    }

    #[inline]
    fn dimension(&self) -> Dimension {
        self.memo.dimension
    }
}

impl<'a> Actor<'a> {
    /// The world: frozen in its own turn, and live when an input or an intent acts as it.
    #[inline]
    pub fn world(&self) -> &'a World<'a> {
        self.world
    }

    /// The loaded packs.
    #[inline]
    pub fn content(&self) -> &'a Content {
        self.world.content()
    }

    /// The tick being simulated.
    #[inline]
    pub fn now(&self) -> Tick {
        self.world.now()
    }

    /// Itself as others would see it now, for code that takes any entity.
    #[inline]
    pub fn as_seen(&self) -> Seen<'_> {
        Seen::of(
            self.entity(),
            self.profile,
            self.memo.facts,
            self.memo.dimension,
        )
    }

    /// Writes a typed field.
    pub fn set<T: Stored>(&mut self, field: &Field<T>, value: T) {
        self.merge(field.path(), value.to_value(), T::MEMBERS);
    }

    /// Deletes a typed field.
    pub fn unset<T>(&mut self, field: &Field<T>) {
        self.write(field.path(), None);
    }

    /// Sets or deletes a flag.
    pub fn set_flag(&mut self, field: &Field<bool>, holds: bool) {
        self.write(field.path(), holds.then_some(Value::Bool(true)));
    }

    /// Writes any field but a group, or deletes it for `None`. Groups change through events.
    pub fn write(&mut self, path: Name, value: Option<Value>) {
        if self.writer.write(path, value) {
            self.follow(path);
        }
    }

    /// [`Self::write`], for a path that users invent: a tag, a score or a dynamic property.
    pub fn write_key(&mut self, path: &Key, value: Option<Value>) {
        if let Some(name) = path.as_name() {
            self.write(name, value);
        } else if self.writer.write_key(path, value) {
            // A path that a component keeps its state under is interned, so no deadline has moved.
            self.memo.facts.follow(path, self.writer.read());
            (self.memo.waiting, self.memo.failing) = (0, 0);
        }
    }

    pub(crate) fn merge(&mut self, path: Name, value: Value, members: &[&str]) {
        self.writer.merge(path, value, members);
        self.follow(path);
    }

    fn follow(&mut self, path: Name) {
        let entity = self.writer.read();
        self.memo.facts.follow(&path.into(), entity);
        self.memo.agenda.follow(self.profile, path);
        (self.memo.waiting, self.memo.failing) = (0, 0);
        self.known_target.set(None);
        if path == fields::PATH.path() {
            self.memo.leg.set(None);
        } else if path == fields::MOVEMENT.path() {
            self.memo.pace.set(None);
        } else if path == fields::DIMENSION.path() {
            self.memo.dimension = entity.state(&fields::DIMENSION).unwrap_or_default();
            self.memo.facts = Facts::of(entity);
            self.memo.whereabouts.forget();
        }
    }

    /// Moves the feet, with no regard for blocks.
    #[inline(always)]
    pub fn set_position(&mut self, feet: Vec3) {
        self.writer.set_position(feet);
    }

    /// Sets the velocity.
    #[inline(always)]
    pub fn set_velocity(&mut self, velocity: Vec3) {
        self.writer.set_velocity(velocity);
    }

    /// Turns.
    #[inline]
    pub fn set_rotation(&mut self, rotation: Rotation) {
        self.writer.set_rotation(rotation);
    }

    /// Logs something that happened and changes no state.
    pub fn occur<'k>(&mut self, name: &str, data: impl IntoIterator<Item = (&'k str, Value)>) {
        self.writer.occur(Name::new(name), Value::map(data));
    }

    /// Logs a typed occurrence.
    pub fn emit<O: Occurrence>(&mut self, occurrence: O) {
        self.writer.occur(O::name(), occurrence.data());
    }

    /// Logs a sound; nothing for an empty name.
    pub fn sound(&mut self, sound: &str) {
        if !sound.is_empty() {
            self.emit(Sound::of(sound));
        }
    }

    /// Does something to the world once all entities have had their turn. Intents are settled in
    /// order of their source's id, see each other's results, and survive their source's death.
    pub fn intend(&mut self, act: impl FnOnce(&mut Stage<'_>) + Send + 'static) {
        let (source, cause) = (self.entity().key(), self.writer.cause());
        self.intents.push(Intent {
            source,
            cause,
            act: Box::new(act),
        });
    }

    /// An intent to act as another entity, if that is still there.
    pub fn affect(&mut self, other: EntityId, act: impl FnOnce(&mut Actor<'_>) + Send + 'static) {
        self.intend(move |stage| _ = stage.with(other, act));
    }

    /// Leaves the store at the end of this tick, without dying.
    pub fn remove(&mut self, reason: &'static str) {
        let id = self.id();
        self.is_leaving = true;
        self.intend(move |stage| _ = stage.remove(id, reason));
    }

    /// Tells its own components.
    pub fn notify(&mut self, notice: &Notice<'_>) {
        (self.content().mechanics.noticed)(self, notice);
        self.each_handler(Hook::Notice, |component, me| {
            component.notice(me, notice);
            false
        });
    }

    /// Calls the components that take `hook`, in order, until one returns true.
    pub(crate) fn each_handler(
        &mut self,
        hook: Hook,
        mut call: impl FnMut(&dyn crate::Component, &mut Self) -> bool,
    ) -> bool {
        let handlers = self.profile.hooks.handlers(hook as u8).iter();
        handlers
            .filter_map(|part| Some((part, part.component()?)))
            .any(|(part, code)| self.acting_as(part, |me| call(code, me)))
    }

    /// Runs `act` with its writes logged, and its numbers drawn, under another cause.
    #[inline]
    pub fn because<R>(&mut self, cause: Cause, act: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.writer.set_cause(cause);
        let result = act(self);
        self.writer.set_cause(outer);
        result
    }

    #[inline]
    pub(crate) fn acting_as<R>(&mut self, part: &'a Part, act: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.part.replace(part);
        let result = self.because(part.cause, act);
        self.part = outer;
        result
    }

    #[inline]
    pub(crate) fn trace(&self, note: impl FnOnce() -> Trace) {
        if let Some(tracer) = self.world.tracer.filter(|tracer| tracer.follows(self.id())) {
            tracer.note(self.id(), self.writer.cause(), note());
        }
    }
}
