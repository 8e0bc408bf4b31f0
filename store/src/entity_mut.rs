use std::sync::Arc;

use crate::entity::{Body, Cold, HOT_COLUMNS, column_of};
use crate::key::KeyRef;
use crate::name::Class;
use crate::page::OpenPage;
use crate::run::{Motion, Run};
use crate::{
    Cause, Change, EntityId, EntityRef, Entry, Field, Key, Name, Rotation, Stored, Value, Vec3,
    name,
};

/// One entity, to write. Every setter logs its change under the current cause.
///
/// Writing an equal value logs nothing. `-0` is stored as `0`. A value that holds NaN or an
/// infinity is refused: the field stays as it was, and a `refused` occurrence names it.
pub struct EntityMut<'a> {
    id: EntityId,
    row: usize,
    /// A copy of the page's hot row, which is read many times for each write.
    body: Body,
    page: &'a mut OpenPage,
    log: &'a mut Run,
    cause: Cause,
}

impl<'a> EntityMut<'a> {
    #[inline]
    pub(crate) fn new(
        id: EntityId,
        row: usize,
        page: &'a mut OpenPage,
        log: &'a mut Run,
        cause: Cause,
    ) -> Self {
        let body = *page.entity(id, row).body;
        Self {
            id,
            row,
            body,
            page,
            log,
            cause,
        }
    }

    /// The `position` field, at less cost than through [`Self::read`].
    #[inline]
    pub fn position(&self) -> Vec3 {
        column_of(&self.body, 0).into()
    }

    /// The `velocity` field, likewise.
    #[inline]
    pub fn velocity(&self) -> Vec3 {
        column_of(&self.body, 1).into()
    }

    /// The `rotation` field, likewise.
    #[inline]
    pub fn rotation(&self) -> Rotation {
        let [yaw, pitch] = column_of(&self.body, 2);
        Rotation::new(yaw, pitch)
    }

    /// The entity as it now stands, with the writes so far.
    #[inline]
    pub fn read(&self) -> EntityRef<'_> {
        EntityRef {
            id: self.id,
            body: &self.body,
            cold: self.page.cold(self.row),
        }
    }

    /// The id.
    #[inline]
    pub fn id(&self) -> EntityId {
        self.id
    }

    /// The cause that writes are logged under.
    #[inline]
    pub fn cause(&self) -> Cause {
        self.cause
    }

    /// Logs later writes under `cause`, and returns the cause it replaces.
    #[inline]
    pub fn set_cause(&mut self, cause: Cause) -> Cause {
        std::mem::replace(&mut self.cause, cause)
    }

    /// Writes `position`.
    #[inline(always)]
    pub fn set_position(&mut self, feet: Vec3) {
        self.set_column::<3>(0, feet.into());
    }

    /// Writes `velocity`.
    #[inline(always)]
    pub fn set_velocity(&mut self, velocity: Vec3) {
        self.set_column::<3>(1, velocity.into());
    }

    /// Writes `rotation`.
    #[inline]
    pub fn set_rotation(&mut self, rotation: Rotation) {
        self.set_column(2, [rotation.yaw, rotation.pitch]);
    }

    /// Writes `attribute.NAME`.
    pub fn set_attribute(&mut self, name: &str, value: f32) {
        self.write_key(&Key::new(&format!("attribute.{name}")), Some(value.into()));
    }

    /// Writes `property.NAME`.
    pub fn set_property(&mut self, name: &str, value: impl Into<Value>) {
        self.write_key(&Key::new(&format!("property.{name}")), Some(value.into()));
    }

    /// Makes `group.NAME` active, after all others, or inactive. An active group keeps its place.
    pub fn set_group(&mut self, name: &str, active: bool) {
        self.write(
            Name::new(&format!("group.{name}")),
            active.then_some(Value::Bool(true)),
        );
    }

    /// Writes `slot.NAME`; `None` empties it.
    pub fn set_slot(&mut self, name: &str, stack: Option<Value>) {
        self.write_key(&Key::new(&format!("slot.{name}")), stack);
    }

    /// Writes a typed field. Keys of its map that `T` does not know are kept.
    pub fn set_state<T: Stored>(&mut self, field: &Field<T>, state: &T) {
        self.merge(field.path(), state.to_value(), T::MEMBERS);
    }

    /// Writes a map that owns the keys in `members`, and keeps the field's other keys.
    pub fn merge(&mut self, path: Name, mut value: Value, members: &[&str]) {
        if !members.is_empty() {
            let old = self.read().get(path).map_or(&[][..], Value::entries);
            let mut unknown = old
                .iter()
                .filter(|(key, _)| !members.contains(&key.as_str()))
                .peekable();
            if unknown.peek().is_some() {
                value = Value::map(unknown.chain(value.entries()).cloned());
            }
        }
        self.write(path, Some(value));
    }

    /// Writes any field.
    pub fn set(&mut self, path: Name, value: impl Into<Value>) {
        self.write(path, Some(value.into()));
    }

    /// Deletes a field.
    pub fn unset(&mut self, path: Name) {
        self.write(path, None);
    }

    /// Writes any field, or deletes it for `None`. Returns whether that changed anything.
    pub fn write(&mut self, path: Name, value: Option<Value>) -> bool {
        self.write_path(KeyRef::Interned(path), value)
    }

    /// [`Self::write`], for a path that need not be interned. Among thousands of fields, its cost
    /// grows with the logarithm of their number.
    pub fn write_key(&mut self, path: &Key, value: Option<Value>) -> bool {
        self.write_path(path.borrowed(), value)
    }

    #[inline(always)]
    fn write_path(&mut self, path: KeyRef<'_>, value: Option<Value>) -> bool {
        let new = match value.map(Value::canonical) {
            Some(None) => return self.refuse(path.as_str()),
            new => new.flatten(),
        };
        match path.class() {
            Class::Hot(column) => self.write_hot_path(path.intern(), column, new),
            _ => self.write_cold(path, new),
        }
    }

    #[inline(always)]
    fn write_cold(&mut self, path: KeyRef<'_>, new: Option<Value>) -> bool {
        if self.read().find(path) == new.as_ref() {
            return false;
        }
        let cold = self.cold_mut();
        let old = if matches!(path.class(), Class::Running | Class::Hot(_)) {
            cold.running.set(path, new.clone())
        } else {
            cold.stable_hash.forget();
            let stable = Arc::make_mut(&mut cold.stable);
            let old = stable.fields.set(path, new.clone());
            match (path.class(), &old, &new) {
                (Class::Group, None, _) => stable.group_order.push(path.intern()),
                (Class::Group, _, None) => {
                    stable.group_order.retain(|group| *group != path.as_str())
                }
                _ => {}
            }
            old
        };
        self.log(Change::write(path, old, new));
        true
    }

    /// Logs something that happened and changed no state. `data` is usually a map.
    pub fn occur(&mut self, name: Name, data: Value) {
        self.log(Change::occurrence(name, data));
    }

    #[inline(always)]
    fn log(&mut self, change: Change) {
        self.log.push(Entry {
            entity: Some(self.id),
            cause: self.cause,
            change,
        });
    }

    #[cold]
    fn refuse(&mut self, path: &str) -> bool {
        self.log(Change::refusal(path));
        false
    }

    fn cold_mut(&mut self) -> &mut Cold {
        let cold = Arc::make_mut(&mut self.page.roster.own().rows[self.row]);
        cold.hash.forget();
        cold
    }

    #[inline(always)]
    fn set_column<const N: usize>(&mut self, column: usize, new: [f32; N]) {
        let old: [f32; N] = column_of(&self.body, column);
        // An absent column is zero, so any other value spares a look at the cold data.
        let is_present = old != [0.0; N] || self.page.cold(self.row).has_column[column];
        if !is_present || !new.iter().all(|part| part.is_finite()) {
            return self.set_column_by_path(column, new);
        }
        if old == new {
            return;
        }
        // Adding zero turns -0 into 0 and changes nothing else.
        let new = new.map(|part| part + 0.0);
        let (cells, bytes) = (HOT_COLUMNS[column].clone(), new.map(f32::to_le_bytes));
        self.body[cells.clone()].copy_from_slice(&bytes);
        self.page.hot.own().rows[self.row][cells].copy_from_slice(&bytes);
        let padded = |parts: [f32; N]| std::array::from_fn(|part| *parts.get(part).unwrap_or(&0.0));
        let motion = |id: u32| Motion {
            cause: self.cause,
            column: column as u32,
            old: padded(old),
            new: padded(new),
            id,
        };
        // Each arm makes its own, which keeps the usual one in registers.
        match u32::try_from(self.id.0) {
            Ok(id) => self.log.motions.push(motion(id)),
            Err(_) => self.log_whole(motion(0)),
        }
    }

    #[cold]
    #[inline(never)]
    fn log_whole(&mut self, motion: Motion) {
        self.log(motion.change());
    }

    #[cold]
    fn set_column_by_path<const N: usize>(&mut self, column: usize, parts: [f32; N]) {
        let path = [name!("position"), name!("velocity"), name!("rotation")][column];
        self.set(path, Value::list(parts));
    }

    /// A value that fits its column lives there. Any other, as another program may log it, is cold.
    fn write_hot_path(&mut self, path: Name, column: usize, new: Option<Value>) -> bool {
        let range = HOT_COLUMNS[column].clone();
        let exact = |item: &Value| item.as_f32().filter(|part| Value::from(*part) == *item);
        let (items, mut room) = (new.as_ref().map_or(&[][..], Value::items), [0.0; 3]);
        let fits = items.len() == range.len()
            && (room.iter_mut().zip(items))
                .all(|(part, item)| exact(item).map(|exact| *part = exact).is_some());
        let parts = fits.then_some(&room[..range.len()]);
        let before = self.body;
        match (self.read().cold.has_column[column], column, parts) {
            (false, _, None) => return self.write_cold(KeyRef::Interned(path), new),
            (true, 0, Some(&[x, y, z])) => self.set_position(Vec3::new(x, y, z)),
            (true, 1, Some(&[x, y, z])) => self.set_velocity(Vec3::new(x, y, z)),
            (true, _, Some(&[yaw, pitch])) => self.set_rotation(Rotation::new(yaw, pitch)),
            (_, _, fitting) => {
                let old = self.read().field(path);
                if old == new {
                    return false;
                }
                for (cell, part) in self.body[range]
                    .iter_mut()
                    .zip(fitting.unwrap_or(&[0.0; 3]))
                {
                    *cell = part.to_le_bytes();
                }
                self.page.hot.own().rows[self.row] = self.body;
                let cold = self.cold_mut();
                cold.has_column[column] = fitting.is_some();
                cold.running.set(
                    KeyRef::Interned(path),
                    new.clone().filter(|_| fitting.is_none()),
                );
                self.log(Change::Field { path, old, new });
                return true;
            }
        }
        self.body != before
    }
}
