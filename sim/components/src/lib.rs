//! The vanilla entity components, a folder for each family.

mod combat;
mod roaming;
mod time;

use retick_entities::Registry;

/// Adds every vanilla component to `registry`.
pub fn register(registry: &mut Registry) {
    roaming::register(registry);
    combat::register(registry);
    time::register(registry);
}

#[cfg(test)]
fn scene() -> retick_entities::harness::Scene {
    let mut registry = Registry::default();
    register(&mut registry);
    retick_entities::harness::Scene::new(registry)
}
