//! Tests of the public API.

mod bodies;
mod mazes;
mod paths;
mod scene;
mod shared;
mod tables;
mod terrain;
