//! The vanilla goals, a folder for each family.

mod looking;
mod shared;
mod targeting;

use retick_entities::Registry;

/// Adds every vanilla goal to `registry`.
pub fn register(registry: &mut Registry) {
    looking::register(registry);
    targeting::register(registry);
}

#[cfg(test)]
fn scene() -> retick_entities::harness::Scene {
    let mut registry = Registry::default();
    retick_components::register(&mut registry);
    register(&mut registry);
    retick_entities::harness::Scene::new(registry)
}
