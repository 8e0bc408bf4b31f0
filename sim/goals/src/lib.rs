//! The vanilla goals, a folder for each family.

mod attacking;
mod environment;
mod looking;
mod movement;
mod shared;
mod social;
mod specials;
mod targeting;
mod village;
mod work;

use retick_entities::Registry;

/// Adds every vanilla goal to `registry`.
pub fn register(registry: &mut Registry) {
    attacking::register(registry);
    environment::register(registry);
    looking::register(registry);
    social::register(registry);
    movement::register(registry);
    specials::register(registry);
    targeting::register(registry);
    work::register(registry);
    village::register(registry);
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/goals.md")]
struct GoalsPage;

#[cfg(test)]
fn scene() -> retick_entities::harness::Scene {
    let mut registry = Registry::default();
    retick_components::register(&mut registry);
    register(&mut registry);
    retick_entities::harness::Scene::new(registry)
}
