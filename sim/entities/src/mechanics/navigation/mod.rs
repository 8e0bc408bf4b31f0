//! Getting somewhere. The way ahead is the `path` field.

mod components;
mod doors;
mod follow;
mod home;
mod hops;
pub(crate) mod order;
mod search;
mod spots;
#[cfg(test)]
mod tests;
mod waypoints;

use retick_blocks::Search;

pub(crate) use self::follow::effort;
use self::follow::{current_leg, take_path};
pub(crate) use self::hops::vault;
use self::search::with_route;
use self::waypoints::Waypoints;
use crate::model::Effort;
use crate::prelude::*;

/// After a search that led nowhere, how long until the next.
const RETRY_TICKS: u32 = 30;
const FRESH_TICKS: u32 = 5;
/// A path serves until its target has moved this share of the distance to it.
const DRIFT_SHARE: f32 = 0.2;
const LEAST_DRIFT_BLOCKS: f32 = 0.75;
/// What a wander searches. Most places that need more cannot be reached at all.
const WANDER_NODES: f32 = 24.0;
const WANDER_NODES_PER_BLOCK: f32 = 6.0;

static PATH: Field<Path> = Field::new("path");
static RETRY_AT: Field<Tick> = Field::new("cooldown.path");

state! {
    struct Path {
        /// Where the mob was sent, which a partial path does not reach.
        to: Vec3,
        via: Waypoints,
        speed: f32,
        /// Until then, the path is not searched again.
        fresh: Tick,
        /// By then the mob must be nearer to the next waypoint than `gap`, or it is stuck.
        check: Tick,
        gap: f32,
    }
}

pub(crate) fn register(registry: &mut Registry) {
    components::register(registry);
    doors::register(registry);
    hops::register(registry);
    order::register(registry);
}

impl Actor<'_> {
    /// Whether a path leads to within `reach_blocks` of a point. Walking there in the same turn
    /// does not search again.
    pub fn reachable(&self, to: Vec3, reach_blocks: f32) -> Plan<()> {
        let is_complete = with_route(self, to, Search::within(reach_blocks), |route| {
            route.is_complete
        });
        is_complete.then_some(()).ok_or("no path leads there")
    }

    /// Sets out for a point, or for the nearest place to it. False if it can get no nearer.
    ///
    /// `speed` multiplies its speed attribute. It walks, swims or flies as its navigation says.
    pub fn walk_to(&mut self, to: Vec3, speed: f32) -> bool {
        self.walk_near(to, 0.0, speed)
    }

    /// [`Self::walk_to`], where any place within `reach_blocks` will do.
    pub fn walk_near(&mut self, to: Vec3, reach_blocks: f32, speed: f32) -> bool {
        self.set_out(to, Search::within(reach_blocks), speed)
    }

    /// [`Self::walk_to`], for a place that does not matter: it looks for no long way round.
    pub fn wander_to(&mut self, to: Vec3, speed: f32) -> bool {
        let mut limits = Search::default();
        let nodes = WANDER_NODES + self.position().distance(to) * WANDER_NODES_PER_BLOCK;
        limits.budget = limits.budget.min(nodes as u32);
        self.set_out(to, limits, speed)
    }

    fn set_out(&mut self, to: Vec3, limits: Search, speed: f32) -> bool {
        let (mut via, is_complete) = with_route(self, to, limits, |route| {
            (route.waypoints.clone(), route.is_complete)
        });
        // Such a path would end at once, and be searched again in every tick.
        if !is_complete && matches!(via[..], [only] if follow::has_reached(self, only, true)) {
            via.clear();
        }
        let distance = min(self.position().distance(to), 64.0) as u32;
        let fresh_ticks = if is_complete {
            FRESH_TICKS + distance
        } else {
            RETRY_TICKS + distance
        };
        let has_way = !via.is_empty();
        take_path(
            self,
            Path {
                to,
                via: Waypoints::of(&via),
                speed,
                fresh: self.now() + fresh_ticks,
                ..Path::default()
            },
        );
        has_way || is_complete
    }

    /// Keeps heading for a point that may move. Call it every tick: it searches again only when
    /// that is worthwhile. False while there is no way nearer.
    pub fn head_for(&mut self, to: Vec3, reach_blocks: f32, speed: f32) -> bool {
        let distance = self.position().distance(to);
        if distance <= max(reach_blocks, follow::ARRIVAL_BLOCKS) {
            self.stop_walking();
            return true;
        }
        if let Some(leg) = current_leg(self) {
            let has_drifted =
                leg.destination.distance(to) > max(LEAST_DRIFT_BLOCKS, distance * DRIFT_SHARE);
            if leg.speed != speed
                && let Some(path) = self.get(&PATH)
            {
                self.set(&PATH, Path { speed, ..path });
            }
            if !has_drifted || self.now() < leg.fresh {
                return true;
            }
        } else if self.get(&RETRY_AT).is_some_and(|retry| self.now() < retry) {
            return false;
        }
        let has_way = self.walk_near(to, reach_blocks, speed);
        let retry = (!self.is_walking())
            .then(|| self.now() + if has_way { FRESH_TICKS } else { RETRY_TICKS });
        self.write(RETRY_AT.path(), retry.map(Into::into));
        has_way
    }

    /// [`Self::head_for`] another entity.
    pub fn chase(&mut self, other: &Seen<'_>, speed: f32) -> bool {
        self.head_for(other.position(), 0.0, speed)
    }

    /// Goes straight at a point, with no search.
    pub fn steer_to(&mut self, to: Vec3, speed: f32) {
        if !current_leg(self).is_some_and(|leg| leg.waypoint == to && leg.speed == speed) {
            take_path(
                self,
                Path {
                    to,
                    via: Waypoints::of(&[to]),
                    speed,
                    ..Path::default()
                },
            );
        }
    }

    /// Moves in a direction in this tick only, in place of any path.
    pub fn stride_along(&mut self, direction: Vec3, speed: f32) {
        self.turn.effort = Some(Effort {
            way: direction.normalized() * follow::FAR_BLOCKS,
            speed,
            vaults: true,
        });
    }

    /// Whether it has a path.
    #[inline]
    pub fn is_walking(&self) -> bool {
        self.is(Facts::PATH)
    }

    /// Where it was last sent, while it is on its way.
    pub fn destination(&self) -> Option<Vec3> {
        current_leg(self).map(|leg| leg.destination)
    }

    /// Drops its path.
    pub fn stop_walking(&mut self) {
        if self.is_walking() {
            self.unset(&PATH);
        }
    }
}
