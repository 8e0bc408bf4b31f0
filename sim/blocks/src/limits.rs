//! Bounds on the work of one query. Larger arguments are treated as the limit.

/// The width, height and step height of a body. The dragon is 13 wide.
pub const MAX_BODY_BLOCKS: f32 = 64.0;
/// The motion of one sweep along one axis.
pub const MAX_MOTION_BLOCKS: f64 = 256.0;
/// The cells that a ray crosses; it meets nothing beyond them.
pub const MAX_RAY_CELLS: u32 = 4096;
/// The range and height of a block search.
pub const MAX_SEARCH_BLOCKS: i32 = 256;
/// The nodes that a path search expands.
pub const MAX_PATH_NODES: u32 = 65_536;
/// The drop, climb or jump of one step of a path.
pub const MAX_PATH_RISE_BLOCKS: f32 = 32.0;
/// No path starts or ends further from the origin, where `f32` cannot tell cells apart.
pub const MAX_PATH_COORDINATE: f64 = 16_777_216.0;
