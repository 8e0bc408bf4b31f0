//! Single steps, tried with the mob's own box against the real collision boxes.

use super::Profile;
use crate::aabb::{Bounds, Point, X, Y, Z, cell_of, difference, floor, greater, lesser, slack};
use crate::limits::MAX_PATH_RISE_BLOCKS;
use crate::terrain::sweep::LIQUID_FLOOR_BLOCKS;
use crate::{BlockInfo, Body, Climbable, Kind, Liquid, Terrain};
use retick_store::{BlockPos, Name};
use std::cell::Cell;
use std::ops::ControlFlow::Continue;

/// Heights this near are the same.
pub(super) const SAME_HEIGHT_BLOCKS: f64 = 1e-3;
const RUN_UP_SHARE: f64 = 0.25;
pub(super) const DEEPEST_BLOCKS: f64 = MAX_PATH_RISE_BLOCKS as f64;

/// One mob in one terrain.
pub(super) struct Mob<'a> {
    pub terrain: &'a Terrain<'a>,
    pub profile: &'a Profile<'a>,
    pub body: Body,
    pub slack: Point,
    /// The costs of the floors met last. A villager lists a hundred blocks, and walks on few.
    block_costs: [Cell<Option<(Name, f32)>>; 8],
}

/// Where a step ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Step {
    pub feet: Point,
    pub jumps: bool,
    /// It flies, swims or climbs there rather than stands.
    pub is_free: bool,
}

impl<'a> Mob<'a> {
    pub fn new(terrain: &'a Terrain<'a>, profile: &'a Profile<'a>, near: Point) -> Self {
        Self {
            terrain,
            profile,
            body: profile.body.limited(),
            slack: slack(near).map(|slack| slack + 1e-4),
            block_costs: Default::default(),
        }
    }

    #[inline]
    pub fn block_cost(&self, block: &BlockInfo) -> f32 {
        let slot = &self.block_costs[block.name.fingerprint() as usize % self.block_costs.len()];
        let known = slot.get().filter(|(name, _)| *name == block.name);
        let (name, cost) = known.unwrap_or_else(|| (block.name, self.profile.block_cost(block)));
        slot.set(Some((name, cost)));
        cost
    }

    /// How many cells wide it is.
    pub fn cells(&self) -> i32 {
        -floor(1e-4 - f64::from(self.body.width))
    }

    /// Where in its cell a node lies: the middle, or the corner for a mob that is 2, 4, ... cells wide.
    pub fn anchor(&self) -> f64 {
        let cells = self.cells();
        if cells > 0 && cells % 2 == 0 {
            0.0
        } else {
            0.5
        }
    }

    /// The smallest box that holds the mob at both places.
    #[inline]
    pub fn corridor(&self, from: Point, to: Point) -> Bounds {
        Bounds::standing(from, self.body.width, self.body.height)
            .shrunk(self.slack)
            .swept(difference(to, from))
    }

    pub fn is_water(&self, at: Point) -> bool {
        self.terrain.info(cell_of(at)).liquid == Some(Liquid::Water)
    }

    /// Whether the mob needs no floor here.
    pub fn is_free_at(&self, at: Point) -> bool {
        match self.terrain.info(cell_of(at)).liquid {
            Some(Liquid::Water) => self.profile.can_swim,
            Some(Liquid::Lava) => false,
            None => self.profile.can_fly,
        }
    }

    /// The top of the highest box in `bounds`, closed doors that the mob gets through left out.
    pub fn highest_top(&self, bounds: &Bounds) -> Option<f64> {
        let mut highest = f64::MIN;
        let _ = self.terrain.each_obstacle(bounds, |cell, block| {
            if !self.opens(cell, block) {
                highest = self
                    .terrain
                    .boxes_within(cell, block, bounds)
                    .fold(highest, |top, solid| greater(top, solid.max[Y]));
            }
            Continue(())
        });
        (highest > f64::MIN).then_some(highest)
    }

    pub fn fits(&self, from: Point, to: Point) -> bool {
        self.highest_top(&self.corridor(from, to)).is_none()
    }

    fn opens(&self, cell: BlockPos, block: &BlockInfo) -> bool {
        let Kind::Door { iron, .. } = block.kind else {
            return false;
        };
        let Profile {
            can_open_doors,
            can_open_iron_doors,
            can_break_doors,
            ..
        } = *self.profile;
        let can_open = if iron {
            can_open_doors && can_open_iron_doors
        } else {
            can_open_doors || can_break_doors
        };
        can_open && self.terrain.door_at(cell).is_some_and(|door| !door.open)
    }

    /// The height at which the mob comes to rest when let go here, if that is not below `lowest`.
    pub fn landing(&self, at: Point, lowest: f64) -> Option<f64> {
        let mut shaft = self.corridor(at, at);
        (shaft.min[Y], shaft.max[Y]) = (lowest - SAME_HEIGHT_BLOCKS, at[Y] + self.slack[Y]);
        let middle = cell_of(at);
        if f64::from(middle.y) == at[Y] && self.terrain.info(middle.offset(0, -1, 0)).is_full_cube()
        {
            return Some(at[Y]);
        }
        let mut rest = f64::MIN;
        let _ = self.terrain.each_obstacle(&shaft, |cell, block| {
            let platform = self
                .body
                .platform(block)
                .map(|top| f64::from(cell.y) + f64::from(top));
            let hold = if (cell.x, cell.z) == (middle.x, middle.z) {
                self.hold(cell, block)
            } else {
                None
            };
            let solids = self
                .terrain
                .boxes_within(cell, block, &shaft)
                .filter(|_| !self.opens(cell, block));
            let tops = solids
                .map(|solid| solid.max[Y])
                .chain(platform)
                .filter(|&top| top <= shaft.max[Y]);
            rest = tops
                .chain(hold.map(|top| lesser(top, at[Y])))
                .fold(rest, greater);
            Continue(())
        });
        (rest >= shaft.min[Y]).then_some(rest)
    }

    /// The height at which a liquid or a ladder in this cell holds the mob.
    fn hold(&self, cell: BlockPos, block: &BlockInfo) -> Option<f64> {
        let (profile, bottom) = (self.profile, f64::from(cell.y));
        let is_deep =
            || !block.has_collision() && !self.terrain.info(cell.offset(0, -1, 0)).has_collision();
        match block.liquid {
            _ if profile.can_climb && block.climbable == Some(Climbable::Ladder) => {
                Some(bottom + 1.0)
            }
            Some(Liquid::Water) if profile.can_swim => Some(bottom),
            Some(Liquid::Water) if profile.floats() && is_deep() => {
                Some(bottom + f64::from(LIQUID_FLOOR_BLOCKS))
            }
            Some(Liquid::Lava) if profile.can_path_over_lava && is_deep() => {
                Some(bottom + f64::from(LIQUID_FLOOR_BLOCKS))
            }
            _ => None,
        }
    }

    /// A step to the column at `x`, `z`. Jumps are made only straight ahead.
    pub fn sideways(&self, from: Point, x: f64, z: f64, is_diagonal: bool) -> Option<Step> {
        let (profile, level) = (self.profile, [x, from[Y], z]);
        if (profile.can_fly || profile.can_swim)
            && self.may_move_freely(from, level)
            && self.fits(from, level)
        {
            return Some(Step {
                feet: level,
                jumps: false,
                is_free: true,
            });
        }
        if !profile.can_walk && !profile.is_amphibious {
            return None;
        }
        // The game counts a drop in whole cells.
        let lowest = f64::from(floor(from[Y]))
            - lesser(greater(profile.fall_limit.into(), 0.0), DEEPEST_BLOCKS);
        // Two halves, because stairs rise twice in a cell and a thin panel may stand between two cells.
        let half = self.stride(
            from,
            (from[X] + x) / 2.0,
            (from[Z] + z) / 2.0,
            lowest,
            !is_diagonal,
        )?;
        let whole = self.stride(half.feet, x, z, lowest, !is_diagonal)?;
        if whole.feet[Y] > from[Y] + SAME_HEIGHT_BLOCKS && !self.has_run_up(from, level) {
            return None;
        }
        (profile.can_walk || self.is_water(whole.feet)).then_some(Step {
            jumps: half.jumps || whole.jumps,
            ..whole
        })
    }

    /// A body that is perched on a sliver, such as an open trapdoor's edge, slips off before it can
    /// climb on. Its floor must last a little way ahead.
    fn has_run_up(&self, from: Point, toward: Point) -> bool {
        let ahead = [X, Y, Z].map(|axis| from[axis] + (toward[axis] - from[axis]) * RUN_UP_SHARE);
        self.landing(ahead, from[Y]).is_some() || self.landing(from, from[Y]).is_none()
    }

    /// Rises as little as clears the way, moves across, and drops.
    fn stride(&self, from: Point, x: f64, z: f64, lowest: f64, may_jump: bool) -> Option<Step> {
        let stepped = from[Y] + f64::from(self.body.step_height) + SAME_HEIGHT_BLOCKS;
        let mut y = from[Y];
        while let Some(top) = self.highest_top(&self.corridor([from[X], y, from[Z]], [x, y, z])) {
            if top > stepped && !(may_jump && top <= self.highest_jump(from)) {
                return None;
            }
            y = top;
        }
        if y > from[Y] && !self.fits(from, [from[X], y, from[Z]]) {
            return None;
        }
        // Water breaks a fall, so the limit ends at its surface.
        let sinking = || {
            self.is_water([x, lowest, z])
                .then(|| self.landing([x, y, z], lowest - DEEPEST_BLOCKS))?
        };
        let rest = self.landing([x, y, z], lowest).or_else(sinking)?;
        Some(Step {
            feet: [x, rest, z],
            jumps: y > stepped,
            is_free: false,
        })
    }

    fn highest_jump(&self, from: Point) -> f64 {
        let profile = self.profile;
        if profile.can_climb_walls {
            return from[Y] + DEEPEST_BLOCKS;
        }
        let cell = cell_of(from);
        let block = self.terrain.info(cell);
        // Afloat, a mob only gets onto a bank that is level with the liquid's cell.
        let base = if block.liquid.is_some() && !block.has_collision() {
            cell.y.into()
        } else {
            from[Y]
        };
        base + if profile.can_jump {
            lesser(profile.jump_height.into(), DEEPEST_BLOCKS)
        } else {
            0.0
        }
    }

    fn may_move_freely(&self, from: Point, to: Point) -> bool {
        let breaches = || self.is_water(from) && self.is_water([to[X], to[Y] - 1.0, to[Z]]);
        self.is_free_at(to) || (self.profile.can_swim && self.profile.can_breach && breaches())
    }

    /// Whether [`Self::upright`] can ever succeed.
    pub fn may_leave_the_floor(&self) -> bool {
        self.profile.can_fly
            || self.profile.can_swim
            || self.profile.can_climb
            || self.profile.floats()
    }

    /// A step straight up or down, by air, water or ladder, to the next whole height or to a floor.
    pub fn upright(&self, from: Point, is_up: bool) -> Option<Step> {
        let y = if is_up {
            floor(from[Y]) + 1
        } else {
            floor(from[Y] - SAME_HEIGHT_BLOCKS)
        };
        let mut to = [from[X], y.into(), from[Z]];
        let lower = self.terrain.info(cell_of(if is_up { from } else { to }));
        let climbs = self.profile.can_climb && lower.climbable == Some(Climbable::Ladder);
        let surfaces = is_up
            && self.profile.floats()
            && lower.liquid == Some(Liquid::Water)
            && self.is_water(to);
        if !(climbs
            || surfaces
            || ((self.profile.can_fly || self.profile.can_swim) && self.may_move_freely(from, to)))
        {
            return None;
        }
        if let Some(top) = self.highest_top(&self.corridor(from, to)) {
            if is_up || top > from[Y] - SAME_HEIGHT_BLOCKS {
                return None;
            }
            to[Y] = top;
        }
        Some(Step {
            feet: to,
            jumps: false,
            is_free: true,
        })
    }
}
