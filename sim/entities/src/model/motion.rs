//! What the steps of getting somewhere hand to each other.

use retick_blocks::Search;
use retick_store::{Tick, Vec3};

/// What a mob does to get along, in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Effort {
    /// From its feet to where it would be.
    pub(crate) way: Vec3,
    /// Multiplies its speed attribute.
    pub(crate) speed: f32,
    /// It jumps when a block is in the way.
    pub(crate) vaults: bool,
}

/// The front of the `path` field, as it is needed in every tick.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    pub(crate) waypoint: Vec3,
    pub(crate) destination: Vec3,
    pub(crate) speed: f32,
    pub(crate) fresh: Tick,
    pub(crate) check: Tick,
    pub(crate) is_last: bool,
}

/// The last search of an entity's turn.
pub(crate) struct Route {
    pub(crate) question: (Vec3, Vec3, Search),
    pub(crate) waypoints: Vec<Vec3>,
    pub(crate) is_complete: bool,
}
