//! The vanilla entity components, a folder for each family.

mod combat;
mod family;
mod interaction;
mod leash;
mod roaming;
mod suspicion;
mod taming;
mod time;

use retick_entities::Registry;

pub use family::{bear, breed, can_breed_with};
pub use leash::leash_to;
pub use suspicion::{AngerLevel, Suspicion, suspect, suspicion};
pub use taming::{is_tamed, try_taming_by_riding};

/// Adds every vanilla component to `registry`.
pub fn register(registry: &mut Registry) {
    roaming::register(registry);
    combat::register(registry);
    family::register(registry);
    interaction::register(registry);
    leash::register(registry);
    taming::register(registry);
    suspicion::register(registry);
    time::register(registry);
}

#[cfg(test)]
fn scene() -> retick_entities::harness::Scene {
    let mut registry = Registry::default();
    register(&mut registry);
    retick_entities::harness::Scene::new(registry)
}
