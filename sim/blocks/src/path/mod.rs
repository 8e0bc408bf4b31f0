//! Paths for mobs that walk, swim, fly or climb.

mod astar;
mod cell_map;
mod exposure;
mod grid;
mod lattice;
mod profile;
mod spot;
mod steps;
mod straight;

pub use profile::{Navigation, Profile};

use crate::Terrain;
use crate::aabb::{Point, X, Y, Z, cell_of, difference, floor, point, vector};
use crate::limits::{MAX_PATH_COORDINATE, MAX_PATH_NODES, MAX_PATH_RISE_BLOCKS};
use astar::{AStar, Scratch, TARGET_ABOVE_BLOCKS, TARGET_BELOW_BLOCKS, node_cell};
use exposure::{DOOR, Exposure};
use grid::{Columns, Grid};
use lattice::Lattice;
use retick_store::{BlockPos, Vec3, math};
use steps::{Mob, Step};
use straight::Plain;

/// Preferred blocks this far beside the way between start and target are worth a search.
const DETOUR_BLOCKS: i32 = 8;

/// How near to come, and how hard to try.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Search {
    /// A place this near to the target is as good as the target's own cell.
    pub reach: f32,
    /// The most nodes to expand.
    pub budget: u32,
}

impl Default for Search {
    fn default() -> Self {
        Self::within(0.0)
    }
}

impl Search {
    /// A search of up to 512 nodes for a place within `reach` of the target.
    pub fn within(reach: f32) -> Self {
        Self { reach, budget: 512 }
    }
}

/// The result of a search.
///
/// To follow it, steer at each waypoint until within a quarter block of it horizontally, and jump
/// (or climb) when a block is in the way, or when the waypoint is less than a block away and more
/// than a step up, since a ledge may overhang. A waypoint straight above or below the one before is
/// reached by swimming, flying or a ladder. A door's cell and the place before it are always
/// waypoints, and the follower opens the door.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path<'a> {
    /// Positions of the feet, without the start. Empty if there is nowhere nearer to go.
    pub waypoints: &'a [Vec3],
    /// Whether the last one reaches the target. If not, it is the nearest place found.
    pub complete: bool,
}

/// Finds paths. Keep one for each thread: once grown it allocates nothing, and no search affects the next.
#[derive(Default)]
pub struct PathFinder {
    scratch: Scratch,
    columns: Columns,
    places: Vec<(Point, Exposure)>,
    waypoints: Vec<Vec3>,
}

impl PathFinder {
    /// The cheapest way for a mob with its feet at `from` to get to `to`.
    pub fn find(
        &mut self,
        terrain: &Terrain<'_>,
        profile: &Profile<'_>,
        from: Vec3,
        to: Vec3,
        search: Search,
    ) -> Path<'_> {
        self.waypoints.clear();
        let (from, target) = (point(from), point(to));
        let mob = Mob::new(terrain, profile, from);
        let is_sane = from
            .iter()
            .chain(&target)
            .all(|coordinate| coordinate.abs() <= MAX_PATH_COORDINATE);
        let complete = is_sane
            && mob
                .start(from)
                .is_some_and(|start| self.search(&mob, start, target, search));
        Path {
            waypoints: &self.waypoints,
            complete,
        }
    }

    fn search(&mut self, mob: &Mob<'_>, start: Step, target: Point, search: Search) -> bool {
        let budget = search.budget.min(MAX_PATH_NODES);
        let shuns_sun = mob.profile.avoid_sun && !mob.terrain.sees_sky(cell_of(start.feet));
        let cheapest = mob.cheapest_block_cost(start.feet, target);
        let is_near = difference(target, start.feet)
            .iter()
            .all(|distance| distance.abs() <= f64::from(budget));
        if is_near
            && !shuns_sun
            && let Some(end) = mob.straight_to(start, target, cheapest)
        {
            self.waypoints.push(vector(end));
            return true;
        }
        let (reach, cheapest, anchor) = (
            math::max(0.0, search.reach).into(),
            cheapest.into(),
            mob.anchor(),
        );
        let (mut index, complete) = AStar {
            mob,
            target,
            goal: node_cell(target, anchor),
            reach,
            shuns_sun,
            cheapest,
            anchor,
            lattice: Lattice::of(mob),
            grid: Grid::new(mob, &mut self.columns),
            scratch: &mut self.scratch,
        }
        .run(start, budget);

        self.places.clear();
        loop {
            let node = &self.scratch.nodes[index as usize];
            self.places.push((node.feet, node.exposure));
            if index == 0 {
                break;
            }
            index = node.parent;
        }
        if complete && reach == 0.0 {
            self.end_exactly(mob, target);
        }
        self.merge_runs();
        complete
    }

    /// Moves the end from the middle of the target's cell to the target, if that is as easy to reach.
    fn end_exactly(&mut self, mob: &Mob<'_>, target: Point) {
        if self.places.len() == 1 {
            self.places.push(self.places[0]);
        }
        let ((end, exposure), (before, earlier)) = (self.places[0], self.places[1]);
        let Some(step) = mob.sideways(before, target[X], target[Z], true) else {
            return;
        };
        if step.feet[Y] == end[Y]
            && mob.exposure(&mob.corridor(before, step.feet)) & !(exposure | earlier) == 0
        {
            self.places[0].0 = step.feet;
        }
    }

    /// `places` runs from the end back to the start.
    fn merge_runs(&mut self) {
        for index in (0..self.places.len() - 1).rev() {
            let ((here, exposure), (before, _)) = (self.places[index], self.places[index + 1]);
            let came = difference(here, before);
            let is_in_a_run = index
                .checked_sub(1)
                .map(|next| self.places[next])
                .is_some_and(|(next, ahead)| {
                    let is_level_or_upright = came[Y] == 0.0 || (came[X] == 0.0 && came[Z] == 0.0);
                    is_level_or_upright
                        && difference(next, here) == came
                        && (exposure | ahead) & DOOR == 0
                });
            if !is_in_a_run {
                self.waypoints.push(vector(here));
            }
        }
    }
}

impl Mob<'_> {
    /// Where the mob is, or will land.
    fn start(&self, from: Point) -> Option<Step> {
        if (self.profile.can_fly || self.profile.can_swim) && self.is_free_at(from) {
            return Some(Step {
                feet: from,
                jumps: false,
                is_free: true,
            });
        }
        let is_wet = || self.terrain.info(cell_of(from)).liquid.is_some();
        let far = || {
            (self.profile.can_path_from_air || is_wet())
                .then(|| self.landing(from, from[Y] - f64::from(MAX_PATH_RISE_BLOCKS)))?
        };
        let y = self
            .landing(from, from[Y] - TARGET_ABOVE_BLOCKS)
            .or_else(far)
            .or_else(|| is_wet().then_some(from[Y]))?;
        Some(Step {
            feet: [from[X], y, from[Z]],
            jumps: false,
            is_free: false,
        })
    }

    fn straight_to(&self, start: Step, target: Point, cheapest: f32) -> Option<Point> {
        let from = start.feet;
        let (end, plain) = if start.is_free {
            (
                target,
                if self.is_water(from) {
                    Plain::Water
                } else {
                    Plain::Air
                },
            )
        } else {
            let is_level =
                (-TARGET_BELOW_BLOCKS..=TARGET_ABOVE_BLOCKS).contains(&(target[Y] - from[Y]));
            if !self.profile.can_walk || !is_level || f64::from(floor(from[Y])) != from[Y] {
                return None;
            }
            (
                [target[X], from[Y], target[Z]],
                Plain::Floor { dearest: cheapest },
            )
        };
        self.is_line_plain(from, end, plain).then_some(end)
    }

    /// The least that a floor near the way can cost, by the palettes.
    fn cheapest_block_cost(&self, from: Point, target: Point) -> f32 {
        if self.profile.preferred_blocks.is_empty() {
            return math::max(self.profile.default_block_cost, 0.0);
        }
        let from = cell_of(from);
        let toward = |own: i32, other: f64| {
            floor(other).clamp(own - 4 * DETOUR_BLOCKS, own + 4 * DETOUR_BLOCKS)
        };
        let to = BlockPos::new(
            toward(from.x, target[X]),
            toward(from.y, target[Y]),
            toward(from.z, target[Z]),
        );
        let low = BlockPos::new(
            from.x.min(to.x) - DETOUR_BLOCKS,
            from.y.min(to.y) - 2,
            from.z.min(to.z) - DETOUR_BLOCKS,
        );
        let high = BlockPos::new(
            from.x.max(to.x) + DETOUR_BLOCKS,
            from.y.max(to.y),
            from.z.max(to.z) + DETOUR_BLOCKS,
        );
        let mut cheapest = f32::MAX;
        self.terrain.may_hold(low, high, |block| {
            if block.has_collision() {
                cheapest = math::min(cheapest, self.block_cost(block));
            }
            cheapest == 0.0
        });
        if cheapest == f32::MAX { 0.0 } else { cheapest }
    }
}
