//! Components that act when their time comes.

mod timer;

use retick_entities::Registry;

pub(crate) fn register(registry: &mut Registry) {
    registry.component::<timer::Timer>("timer");
}
