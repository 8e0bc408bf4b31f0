//! What happens as a mob moves about.

mod flocking;
mod grows_crop;
mod home;

use retick_entities::Registry;

pub(crate) fn register(registry: &mut Registry) {
    registry.component::<flocking::Flocking>("flocking");
    registry.component::<grows_crop::GrowsCrop>("grows_crop");
    registry.component::<home::Home>("home");
}
