//! The cheap cases: a level floor of plain cubes, open air or open water all the way.

use super::steps::Mob;
use crate::aabb::{Bounds, Point, X, Y, Z, cell_of, difference, floor, greater, lesser};
use crate::{BlockInfo, Liquid};
use std::ops::ControlFlow::{Break, Continue};

/// What must fill a box for it to need no closer look.
#[derive(Clone, Copy)]
pub(super) enum Plain {
    /// Nothing, over full cubes that the mob does not mind and that cost no more than this.
    Floor {
        dearest: f32,
    },
    Air,
    Water,
}

impl Mob<'_> {
    pub fn is_plain(&self, bounds: &Bounds, plain: Plain) -> bool {
        let (mut low, high) = (cell_of(bounds.min), cell_of(bounds.max));
        if !self.terrain.is_loaded(low) || !self.terrain.is_loaded(high) {
            return false;
        }
        let columns = i64::from(high.x - low.x + 1) * i64::from(high.z - low.z + 1);
        let mut missing = match plain {
            Plain::Floor { .. } => {
                low.y -= 1;
                columns
            }
            Plain::Air => 0,
            Plain::Water => columns * i64::from(high.y - low.y + 1),
        };
        let mut passed: Option<&BlockInfo> = None;
        let scan = self.terrain.each_cell(low, high, |cell, block| {
            missing -= 1;
            let is_good = match plain {
                Plain::Floor { dearest } => {
                    cell.y == low.y
                        && (passed.is_some_and(|same| std::ptr::eq(same, block))
                            || self.is_plain_floor(block, dearest))
                }
                Plain::Air => false,
                Plain::Water => {
                    block.liquid == Some(Liquid::Water)
                        && !block.has_collision()
                        && !self.profile.shuns(block)
                }
            };
            passed = Some(block);
            if is_good { Continue(()) } else { Break(()) }
        });
        // In air and water a fence may reach up from the layer below.
        scan.is_continue()
            && missing == 0
            && (matches!(plain, Plain::Floor { .. }) || self.terrain.is_clear(bounds))
    }

    fn is_plain_floor(&self, block: &BlockInfo, dearest: f32) -> bool {
        block.is_full_cube()
            && self.exposure_to(block) == 0
            && (dearest == f32::INFINITY || self.block_cost(block) <= dearest)
    }

    /// Whether everything that the mob's box covers on the straight line is plain.
    pub fn is_line_plain(&self, from: Point, to: Point, plain: Plain) -> bool {
        if self.terrain.is_above_everything(lesser(from[Y], to[Y])) && self.terrain.is_all_loaded()
        {
            return self.is_plain(&self.corridor(from, from), plain);
        }
        // One slice of cells at a time, across the line's longest axis.
        let motion = difference(to, from);
        let axis = [Z, Y].into_iter().fold(X, |longest, axis| {
            if motion[axis].abs() > motion[longest].abs() {
                axis
            } else {
                longest
            }
        });
        let (start, whole) = (self.corridor(from, from), self.corridor(from, to));
        if motion[axis] == 0.0 {
            return self.is_plain(&start, plain);
        }
        (floor(whole.min[axis])..=floor(whole.max[axis])).all(|slice| {
            let near_side = f64::from(slice);
            let [a, b] = [
                near_side - start.max[axis],
                near_side + 1.0 - start.min[axis],
            ]
            .map(|distance| {
                let fraction = lesser(greater(distance / motion[axis], 0.0), 1.0);
                [X, Y, Z].map(|axis| from[axis] + motion[axis] * fraction)
            });
            let mut part = self.corridor(a, b);
            (part.min[axis], part.max[axis]) = (
                greater(part.min[axis], near_side),
                lesser(part.max[axis], near_side + 0.999),
            );
            self.is_plain(&part, plain)
        })
    }
}
