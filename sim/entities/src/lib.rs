//! Bedrock entities: types resolved from packs, their events, goals and bodies, and the tick.
//!
//! Code joins the game through [`Component`] and [`Goal`], registered in a [`Registry`]. Both are
//! stateless: they act through an [`Actor`], whose every write is logged, digested and saved.
#![warn(missing_docs)]

mod actor;
mod agenda;
mod animation;
mod basics;
mod block_list;
mod body;
mod commands;
mod content;
mod damage;
mod effects;
mod events;
mod explosion;
mod facts;
pub mod fields;
mod filters;
pub mod harness;
mod inputs;
mod items;
mod lifecycle;
pub mod limits;
mod marks;
mod memo;
mod meter;
mod molang;
mod navigation;
mod observe;
mod player;
mod projectile;
mod rest;
mod riding;
mod scheduler;
mod seam;
mod spawning;
mod stage;
mod tick;
mod trace;
mod turn;
mod vibrations;
mod world;

pub use actor::Actor;
pub use block_list::{BlockList, read_block};
pub use body::{gaze, heading, yaw_of};
pub use content::{Content, EntityType, Part, Profile, Traits};
pub use damage::{Damage, Lands};
pub use effects::Dose;
pub use facts::Facts;
pub use filters::{Parties, Polled};
pub use inputs::{Input, InputHandler};
pub use items::{Container, Inventory, ItemList, ItemMatcher, ItemStack, Slot};
pub use meter::{Cost, Costs, Meter};
pub use molang::answers_query;
pub use navigation::Restriction;
pub use observe::{Observe, Seen};
pub use riding::Rideable;
pub use seam::{
    Cadence, Component, Controls, Flow, FromParams, Goal, Hook, Interaction, Notice, Plan,
    Registry, Support,
};
pub use stage::{Origin, Spawn, Stage};
pub use tick::Cache;
pub use trace::{Note, Trace, Tracer, Visit};
pub use world::{Claim, DAY_TICKS, Difficulty, Grudge, Raid, Village, Weather, World};

/// All that a file with a component or a goal needs: `use retick_entities::prelude::*`.
pub mod prelude {
    pub use retick_content::{Params, Range};
    pub use retick_definitions::{Filter, Subject, Trigger, read_expression};
    pub use retick_molang::Expression;
    pub use retick_store::math::{clamp, max, min};
    pub use retick_store::{
        Block, BlockPos, EntityId, Field, Name, Rotation, Stored, Tick, Value, Vec3, name, state,
    };

    pub use crate::*;
}

/// The ticks in a second.
pub const TICKS_PER_SECOND: f32 = 20.0;

/// Seconds as the nearest whole number of ticks; 0 for less than none.
pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND + 0.5) as u32
}

fn register_core(registry: &mut Registry) {
    basics::register(registry);
    damage::register(registry);
    effects::register(registry);
    body::register(registry);
    navigation::register(registry);
    riding::register(registry);
    explosion::register(registry);
    projectile::register(registry);
    inputs::register(registry);
    items::register(registry);
    player::register(registry);
    spawning::register(registry);
    vibrations::register(registry);
}
