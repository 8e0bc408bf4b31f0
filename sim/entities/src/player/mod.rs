//! The player: an entity of the store whose body a client drives.

mod experience;
mod interact;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    registry.input("interact", interact::interact);
}
