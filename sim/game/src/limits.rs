//! The bounds on what a scenario may ask for.

/// The size of a scenario or volume file.
pub const MAX_SCENARIO_BYTES: u64 = 16 << 20;
/// The last tick: about 1.6 years of play.
pub const MAX_TICKS: i64 = 1_000_000_000;
/// The entities that a scenario spawns in one tick, and those that it names in all.
pub const MAX_SPAWNED: i64 = 1_000_000;
/// The 16×16×16 cubes that a scenario's `fill` boxes and volumes touch, added up.
pub const MAX_FILLED_CUBES: u64 = 65_536;
/// How far from the origin anything may be sideways, as in the game.
pub const MAX_HORIZONTAL_BLOCKS: f64 = 30_000_000.0;
/// How far from y = 0 anything may be.
pub const MAX_VERTICAL_BLOCKS: f64 = 20_000.0;
