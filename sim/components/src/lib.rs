//! The vanilla entity components, a folder for each family.

mod combat;
mod family;
mod goods;
mod innate;
mod interaction;
mod leash;
mod life;
mod roaming;
mod sensors;
mod suspicion;
mod taming;
mod time;
mod traces;
mod trading;
mod village;
mod without_effect;

pub use goods::{
    Barter, Purpose, Share, Shareables, admire, can_admire, purpose_for, take_in, wear,
};
use retick_entities::Registry;
pub use trading::restock;

pub use family::{bear, breed, can_breed_with};
pub use leash::leash_to;
pub use sensors::group_size;
pub use suspicion::{AngerLevel, Suspicion, suspect, suspicion};
pub use taming::{is_tamed, try_taming_by_riding};
pub use village::{DWELLING, Dwelling, Poi, free_place, home_village};

/// Adds every vanilla component to `registry`.
pub fn register(registry: &mut Registry) {
    roaming::register(registry);
    without_effect::register(registry);
    sensors::register(registry);
    life::register(registry);
    traces::register(registry);
    combat::register(registry);
    family::register(registry);
    interaction::register(registry);
    leash::register(registry);
    taming::register(registry);
    suspicion::register(registry);
    goods::register(registry);
    time::register(registry);
    trading::register(registry);
    village::register(registry);
    innate::register(registry);
}

#[cfg(test)]
fn scene() -> retick_entities::harness::Scene {
    let mut registry = Registry::default();
    register(&mut registry);
    retick_entities::harness::Scene::new(registry)
}
