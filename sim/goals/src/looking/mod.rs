//! Goals that turn the head.

mod look_around;

use retick_entities::Registry;

pub(crate) fn register(registry: &mut Registry) {
    registry.goal::<look_around::RandomLookAround>("behavior.random_look_around");
}
