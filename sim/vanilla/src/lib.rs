//! The code behind the names in Minecraft Bedrock's entity files.
//!
//! # Writing a goal
//!
//! A goal is stateless code. It holds its parameters, and the engine logs, digests and saves its `State`.
//! This one walks up to the nearest player and fires an event.
//!
//! ```
//! use retick_entities::harness::Scene;
//! use retick_entities::prelude::*;
//!
//! struct Greet {
//!     range_blocks: f32,
//!     on_greet: Option<Trigger>,
//! }
//!
//! impl FromParams for Greet {
//!     fn read(params: &Params<'_>) -> Self {
//!         Self {
//!             range_blocks: params.number("range", 8.0),
//!             on_greet: Trigger::read(params, "on_greet"),
//!         }
//!     }
//! }
//!
//! impl Goal for Greet {
//!     /// Whom it greets.
//!     type State = EntityId;
//!
//!     fn controls(&self) -> Controls {
//!         Controls::MOVE_AND_LOOK
//!     }
//!
//!     fn cadence(&self) -> Cadence {
//!         Cadence::every(20).when(Facts::PLAYERS)
//!     }
//!
//!     fn plan(&self, me: &Actor<'_>) -> Plan<EntityId> {
//!         let player = me.nearest_player(self.range_blocks, |_| true);
//!         Ok(player.ok_or("no player is in range")?.id())
//!     }
//!
//!     fn tick(&self, me: &mut Actor<'_>, guest: &mut EntityId) -> Flow {
//!         let Some(guest) = me.other(*guest) else { return Flow::Done };
//!         if me.distance_to(&guest) > 2.0 {
//!             return Flow::as_long_as(me.chase(&guest, 1.0));
//!         }
//!         me.trigger(&self.on_greet, &Parties::with_other(guest));
//!         me.rest_goal(200);
//!         Flow::Done
//!     }
//! }
//!
//! let mut registry = Registry::default();
//! registry.goal::<Greet>("my:behavior.greet");
//!
//! let goal = r#""my:behavior.greet": {"priority": 1, "on_greet": "wave"}"#;
//! let mut run = Scene::new(registry)
//!     .layers(&["a.#..p", "..#..."])
//!     .mob_with("a", goal, r#""events": {"wave": {}}"#)
//!     .player("p", "")
//!     .start();
//! run.until_started("a", "my:greet", 20);
//! run.until_stopped("a", "my:greet", 200);
//! assert!(run.distance("a", "p") <= 2.0 && run.fired("wave") == 1);
//! ```
//!
//! - `why --goals` shows the reason that `plan` gives for not starting.
//! - `start` and `stop` are optional. `stop` also runs when the goal is pre-empted or its group goes.
//! - State with several members is a `state!` struct. Store a deadline, not a countdown: an unchanged value logs nothing.
//! - An entity writes only itself. `me.affect(other, ..)` and `me.intend(..)` act on the rest after all turns.
//! - Draw numbers from `me` (`chance`, `between`, `pick`). Each goal has its own stream.
//! - A key that `read` never asks for becomes a `parameter.unknown` warning.
//!
//! To run scenarios with your goal, add it to `retick_sim::registry()` and pass that to `Games::new`. A vanilla
//! goal is one file in its family's folder under `sim/vanilla/src/goals`, and one line in that folder's `mod.rs`.
//! `sim/vanilla/src/goals/shared` has the errand, the timed pose and the wander that most are built from.
//!
//! # Walking
//!
//! A goal says where to go, and the navigator walks, swims, flies or climbs there.
//!
//! | Call | Does |
//! |---|---|
//! | `reachable(to, reach)` | Asks for a whole path. A walk there in the same turn reuses the search |
//! | `walk_to(to, speed)`, `walk_near(to, reach, speed)` | Searches once and sets out |
//! | `wander_to(to, speed)` | The same, and looks for no long way round |
//! | `head_for(to, reach, speed)`, `chase(other, speed)` | For every tick. Searches again once the place has moved by a fifth of the distance, and 30 ticks after a failure |
//! | `steer_to(to, speed)` | Goes straight, with no search |
//! | `random_spot(xz, y)`, `standing_spot(cell, height)` | Finds a place where this mob can stay |
//!
//! # The harness
//!
//! `retick_entities::harness::Scene` is endless grass at noon, whose top is at y = 1.
//!
//! | Call | Does |
//! |---|---|
//! | `layers`, `key`, `fill` | Lays blocks from y = 1 up: `.` air, `#` stone, `~` water, `%` lava. Any other letter marks where the entity whose name starts with it stands |
//! | `mob(name, components)`, `mob_with` | Defines and spawns a walker with 20 health. `null` removes one of its usual components |
//! | `player`, `spawn`, `at`, `file`, `world_field`, `random` | The rest of the set-up |
//! | `ticks`, `until`, `until_started`, `until_stopped` | Runs. A wait that times out panics, and shows each entity and why its goals do not start |
//! | `input`, `set` | Adds an input to the next tick |
//! | `field`, `position`, `health`, `block`, `fired`, `occurrences` | Reads the state and the log |
//!
//! A diagnostic in the scene's pack fails the test. Every seventh tick is simulated again without caches and must
//! give the same log.
//!
//! `tests/tests/all/coverage.rs` fails if no test names a registered goal or component, or if vanilla sets a
//! parameter that nothing reads and its list of reasons lacks.

#[cfg(test)]
mod add_on_tests;
mod components;
mod features;
mod goals;
pub mod occurrences;

pub use components::register as register_components;
pub use goals::register as register_goals;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/architecture.md")]
struct ArchitecturePage;

#[cfg(test)]
fn scene() -> retick_entities::harness::Scene {
    let mut registry = retick_entities::Registry::default();
    register_components(&mut registry);
    register_goals(&mut registry);
    retick_entities::harness::Scene::new(registry)
}
