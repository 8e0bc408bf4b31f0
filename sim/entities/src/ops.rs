//! The operations on the live world. Each does its work at once, and gives a result or a reason.
//! Verbs, slash commands and scripts are thin parsers over them.
//!
//! What an operation sets off in other entities, such as the drops of a kill, follows when the input
//! or the command ends, or at [`Stage::finish`](crate::Stage::finish).

pub use crate::engine::outcome::{Outcome, Refusal};
pub use crate::mechanics::absence::{bring_back, pack_up};
pub use crate::mechanics::body::moves::{Teleport, jump, teleport};
pub use crate::mechanics::body::pushing::yields_to_pistons;
pub use crate::mechanics::commands::blocks::{compare_blocks, put_block};
pub use crate::mechanics::commands::selector::{select, select_one};
pub use crate::mechanics::damage::inputs::{
    add_effect, attack, clear_effects, damage, kill, remove_effect,
};
pub use crate::mechanics::explosion::{Detonation, explode};
pub use crate::mechanics::inputs::climate::{set_difficulty, set_weather, set_weather_for};
pub use crate::mechanics::inputs::entities::{fire_event, give, remove, set_field, set_tag};
pub use crate::mechanics::items::breaking::block_drops;
pub use crate::mechanics::items::loot::loot_of_entity;
pub use crate::mechanics::navigation::order::walk_to;
pub use crate::mechanics::player::archery::release_bow;
pub use crate::mechanics::player::building::{play_note, use_block};
pub use crate::mechanics::player::crafting::{craft, repair};
pub use crate::mechanics::player::hands::{drop_held, select_slot, stop_using};
pub use crate::mechanics::player::interact::interact;
pub use crate::mechanics::player::life::{respawn, set_game_mode};
pub use crate::mechanics::player::mining::mine;
pub use crate::mechanics::player::moving::{fly, report_move, sneak, sprint};
pub use crate::mechanics::player::orienting::oriented;
pub use crate::mechanics::player::placing::{place, use_on};
pub use crate::mechanics::player::pose::glide;
pub use crate::mechanics::player::presence::{leave, rejoin};
pub use crate::mechanics::player::rest::{anchor_spawn_point, set_spawn_point, sleep, wake_up};
pub use crate::mechanics::player::smelting::smelt;
pub use crate::mechanics::player::travel::change_dimension;
pub use crate::mechanics::player::using::use_held;
pub use crate::mechanics::riding::control::steer;
pub use crate::mechanics::spawn::{restore, spawn};
// What players and machines share.
#[doc(hidden)]
pub use crate::mechanics::{
    player::golems::{awaits_head, raise as raise_golem},
    player::{placing::entity_of, smelting::fuel_seconds, using::thrown_as},
    projectile::{is_arrow, shoot_unowned},
};
