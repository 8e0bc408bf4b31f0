//! Components that in the game only tell a client how to draw an entity, or when it is sent one.

use retick_entities::{Registry, Support};

const NAMES: [(&str, &str); 7] = [
    (
        "body_rotation_always_follows_head",
        "it turns the drawn body with the head",
    ),
    (
        "body_rotation_blocked",
        "it keeps the drawn body from turning",
    ),
    ("boss", "it shows a health bar and darkens the sky"),
    (
        "conditional_bandwidth_optimization",
        "it says how often a client is sent the entity's movement",
    ),
    (
        "movement_sound_distance_offset",
        "it spaces the sounds of footsteps",
    ),
    (
        "not_pickable_from_inside",
        "it keeps a camera inside the entity from aiming at it",
    ),
    ("renders_when_invisible", "it has an invisible entity drawn"),
];

pub(crate) fn register(registry: &mut Registry) {
    for (name, reason) in NAMES {
        registry.without_effect(name, Support::ClientOnly(reason));
    }
}
