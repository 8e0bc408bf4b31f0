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

use retick_entities::Registry;

// For `retick-goals`, which is released with this crate. No part of the API.
#[doc(hidden)]
pub use {
    family::{bear, breed, can_breed_with},
    goods::{Barter, Purpose, Share, Shareables, admire, can_admire, purpose_for, take_in, wear},
    leash::leash_to,
    sensors::group_size,
    suspicion::{AngerLevel, Suspicion, suspect, suspicion},
    taming::{is_tamed, try_taming_by_riding},
    trading::restock,
    village::{DWELLING, Dwelling, Poi, free_place, home_village},
};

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
