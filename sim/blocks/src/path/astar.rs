//! A* over the places where a mob can be, at most one in each cell.

use super::cell_map::CellMap;
use super::exposure::{Exposure, SOLE_BLOCKS, SUN_COST};
use super::grid::Grid;
use super::lattice::Lattice;
use super::steps::{Mob, Step};
use super::straight::Plain;
use crate::aabb::{Point, X, Y, Z, cell_of, difference, floor, greater, lesser};
use retick_store::BlockPos;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

/// Costs are whole numbers, so that equal ways tie exactly.
const COST_PER_BLOCK: f64 = 1024.0;
const DIAGONAL_BLOCKS: f64 = (SQRT_2 * COST_PER_BLOCK) as u32 as f64 / COST_PER_BLOCK;
/// What a walker pays for a block of height, gained or lost.
const HEIGHT_COST: f64 = 0.5;
/// A walker has reached a target up to this far above its feet (one in mid-jump) ...
pub(super) const TARGET_ABOVE_BLOCKS: f64 = 1.3;
/// ... or this far below (one in the floor).
pub(super) const TARGET_BELOW_BLOCKS: f64 = 1.0;
const DIRECTIONS: [(i32, i32); 9] = [
    (1, 0),
    (-1, 0),
    (0, 1),
    (0, -1),
    (1, 1),
    (1, -1),
    (-1, 1),
    (-1, -1),
    (0, 0),
];

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub feet: Point,
    pub parent: u32,
    pub exposure: Exposure,
    cell: BlockPos,
    cost: u32,
    is_free: bool,
    is_closed: bool,
}

/// Memory that is kept from search to search. Node 0 is the start, wherever in its cell that is.
#[derive(Default)]
pub(super) struct Scratch {
    pub nodes: Vec<Node>,
    by_cell: CellMap,
    /// By total estimate, then the estimate of the rest, then age: 32 bits each.
    open: BinaryHeap<Reverse<u128>>,
}

pub(super) struct AStar<'a> {
    pub mob: &'a Mob<'a>,
    pub target: Point,
    /// The target's cell.
    pub goal: BlockPos,
    pub reach: f64,
    pub shuns_sun: bool,
    /// The least extra cost of a block's length around here.
    pub cheapest: f64,
    pub anchor: f64,
    pub lattice: Option<Lattice<'a>>,
    pub grid: Grid<'a>,
    pub scratch: &'a mut Scratch,
}

/// A step, and what the mob touches at its end and on its way.
pub(super) type Edge = (Step, [Exposure; 2]);

/// The cell whose node a place belongs to.
pub(super) fn node_cell(feet: Point, anchor: f64) -> BlockPos {
    cell_of([feet[X] + 0.5 - anchor, feet[Y], feet[Z] + 0.5 - anchor])
}

impl AStar<'_> {
    /// The node that reaches the target, or else the nearest found; and which it is.
    pub fn run(&mut self, start: Step, budget: u32) -> (u32, bool) {
        let exposure = self
            .mob
            .exposure(&self.mob.corridor(start.feet, start.feet));
        let Scratch {
            nodes,
            by_cell,
            open,
        } = self.scratch;
        nodes.clear();
        let cell = node_cell(start.feet, self.anchor);
        by_cell.reset(cell);
        open.clear();
        nodes.push(Node {
            feet: start.feet,
            parent: 0,
            exposure,
            cell,
            cost: 0,
            is_free: start.is_free,
            is_closed: false,
        });
        open.push(Reverse(0));

        let (mut nearest, mut expanded) = ((f64::INFINITY, 0), 0);
        while let Some(Reverse(rank)) = self.scratch.open.pop() {
            let index = rank as u32;
            let node = self.scratch.nodes[index as usize];
            if node.is_closed {
                continue;
            }
            self.scratch.nodes[index as usize].is_closed = true;
            let distance_squared: f64 = difference(self.target, node.feet)
                .iter()
                .map(|d| d * d)
                .sum();
            if distance_squared <= self.reach * self.reach || self.is_at_target(&node) {
                return (index, true);
            }
            if distance_squared < nearest.0 {
                nearest = (distance_squared, index);
            }
            if expanded == budget {
                break;
            }
            expanded += 1;
            self.expand(index, &node);
        }
        (nearest.1, false)
    }

    fn is_at_target(&self, node: &Node) -> bool {
        let (cell, goal) = (node.cell, self.goal);
        let stands_near = !node.is_free
            && (-TARGET_BELOW_BLOCKS..=TARGET_ABOVE_BLOCKS)
                .contains(&(self.target[Y] - node.feet[Y]));
        (cell.x, cell.z) == (goal.x, goal.z) && (cell.y == goal.y || stands_near)
    }

    fn estimate(&self, cell: BlockPos, y: f64) -> u32 {
        let goal = self.goal;
        let length = octile(
            f64::from(goal.x) - f64::from(cell.x),
            f64::from(goal.z) - f64::from(cell.z),
        );
        let roams = self.mob.profile.can_fly || self.mob.profile.can_swim;
        let height = if roams {
            f64::from(goal.y.abs_diff(cell.y))
        } else {
            HEIGHT_COST * greater((self.target[Y] - y).abs() - TARGET_ABOVE_BLOCKS, 0.0)
        };
        whole(greater(length - self.reach, 0.0) * (1.0 + self.cheapest) + height)
    }

    fn expand(&mut self, index: u32, node: &Node) {
        let (mob, from, cell) = (self.mob, node.feet, node.cell);
        let is_start = index == 0;
        let vicinity = (self.lattice.as_ref())
            .filter(|_| !is_start)
            .and_then(|lattice| lattice.vicinity(&mut self.grid, cell, from[Y]));
        let cheapest = self.cheapest;
        let with_least_cost = |length: f64| {
            (
                length,
                node.cost.saturating_add(whole(length * (1.0 + cheapest))),
            )
        };
        let strides = [1.0, DIAGONAL_BLOCKS].map(with_least_cost);
        // The start is anywhere in its cell, so the middle of that cell is a step away too.
        for &(east, south) in &DIRECTIONS[..DIRECTIONS.len() - usize::from(!is_start)] {
            let next = cell.offset(east, 0, south);
            let (x, z) = (
                f64::from(next.x) + self.anchor,
                f64::from(next.z) + self.anchor,
            );
            let is_diagonal = east != 0 && south != 0;
            let (length, least) = match is_start {
                true => with_least_cost(octile(x - from[X], z - from[Z])),
                false => strides[usize::from(is_diagonal)],
            };
            let known = self.scratch.by_cell.get(next);
            let known = known.map(|other| &self.scratch.nodes[other as usize]);
            if known.is_some_and(|other| other.is_closed | (other.cost <= least)) {
                continue;
            }
            let told = (self.lattice.as_ref().zip(vicinity.as_ref()))
                .and_then(|(lattice, around)| lattice.sideways(around, [east, south], [x, z]));
            let edge = told.unwrap_or_else(|| {
                (mob.terrain.is_loaded(next))
                    .then(|| mob.sideways_edge(from, [x, z], is_diagonal, is_start))?
            });
            if let Some(edge) = edge {
                self.offer(index, node, next, length, edge);
            }
        }
        if mob.may_leave_the_floor() && !is_start {
            for is_up in [true, false] {
                let told = (self.lattice.as_ref().zip(vicinity.as_ref()))
                    .and_then(|(lattice, around)| lattice.upright(around, from, is_up));
                if let Some(edge) = told.unwrap_or_else(|| mob.upright_edge(from, is_up)) {
                    self.offer(index, node, cell, 0.0, edge);
                }
            }
        }
    }

    /// Notes a way into the column of `column`, unless a cheaper one is known.
    fn offer(
        &mut self,
        parent: u32,
        from: &Node,
        column: BlockPos,
        length: f64,
        (step, [exposure, passing]): Edge,
    ) {
        let (mob, feet) = (self.mob, step.feet);
        let cell = BlockPos {
            y: floor(feet[Y]),
            ..column
        };
        // On a slope most ways lead to a node that is settled, which is known before their cost is.
        let is_settled = |known: &Node| known.is_closed | (known.cost <= from.cost);
        let known = self.scratch.by_cell.get(cell);
        if known.is_some_and(|known| is_settled(&self.scratch.nodes[known as usize])) {
            return;
        }
        let Some(mut cost) = mob.penalty(from.exposure, exposure | passing) else {
            return;
        };
        let block_cost = match mob.profile.preferred_blocks {
            [] => self.cheapest,
            _ => {
                let below = cell_of([feet[X], feet[Y] - SOLE_BLOCKS, feet[Z]]);
                mob.block_cost(mob.terrain.info(below)).into()
            }
        };
        cost += length * (1.0 + block_cost)
            + (feet[Y] - from.feet[Y]).abs() * if step.is_free { 1.0 } else { HEIGHT_COST };
        if step.jumps {
            cost += greater(mob.profile.jump_cost.into(), 0.0);
        }
        if self.shuns_sun && mob.terrain.sees_sky(cell_of(feet)) {
            cost += SUN_COST;
        }
        let cost = from.cost.saturating_add(whole(cost));
        let node = Node {
            feet,
            parent,
            exposure,
            cell,
            cost,
            is_free: step.is_free,
            is_closed: false,
        };
        let Scratch { nodes, by_cell, .. } = self.scratch;
        let index = by_cell.get_or_insert(cell, nodes.len() as u32);
        match nodes.get_mut(index as usize) {
            None => nodes.push(node),
            Some(known) if cost < known.cost => *known = node,
            Some(_) => return,
        }
        let rest = self.estimate(cell, feet[Y]);
        let [total, rest, age] = [cost.saturating_add(rest), rest, index].map(u128::from);
        (self.scratch.open).push(Reverse(total << 64 | rest << 32 | age));
    }
}

impl Mob<'_> {
    #[inline(never)]
    pub fn sideways_edge(
        &self,
        from: Point,
        [x, z]: [f64; 2],
        is_diagonal: bool,
        is_start: bool,
    ) -> Option<Edge> {
        let (profile, level) = (self.profile, [x, from[Y], z]);
        let walks_level =
            profile.can_walk && !profile.can_fly && f64::from(floor(from[Y])) == from[Y];
        let any_floor = Plain::Floor {
            dearest: f32::INFINITY,
        };
        if walks_level && self.is_plain(&self.corridor(from, level), any_floor) {
            let step = Step {
                feet: level,
                jumps: false,
                is_free: false,
            };
            return Some((step, [0, 0]));
        }
        let step = self.sideways(from, x, z, is_diagonal)?;
        let there = self.exposure(&self.corridor(step.feet, step.feet));
        // A diagonal brushes the two cells beside it, and a drop those above its end.
        let passing = match (is_diagonal || is_start, step.feet[Y] < from[Y]) {
            (true, _) => self.exposure(&self.corridor(from, step.feet)),
            (false, true) => self.exposure(&self.corridor(level, step.feet)),
            (false, false) => there,
        };
        Some((step, [there, passing]))
    }

    #[inline(never)]
    pub fn upright_edge(&self, from: Point, is_up: bool) -> Option<Edge> {
        let step = self.upright(from, is_up)?;
        let there = self.exposure(&self.corridor(step.feet, step.feet));
        Some((step, [there; 2]))
    }
}

fn whole(cost: f64) -> u32 {
    (cost * COST_PER_BLOCK + 0.5) as u32
}

/// The length of the shortest way by straight and diagonal steps.
fn octile(x: f64, z: f64) -> f64 {
    greater(x.abs(), z.abs()) + (DIAGONAL_BLOCKS - 1.0) * lesser(x.abs(), z.abs())
}
