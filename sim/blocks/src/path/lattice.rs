//! Steps among air, rock and water alone, worked out on bit masks.
//!
//! Each answer is the one that [`super::steps`] gives with the real boxes, at a tenth of the cost.
//! Wherever another kind of block could matter there is no answer, and the boxes decide.
//! Heights are in half blocks above the bottom of the node's cell, since a mob floats half a block up.

use super::Profile;
use super::astar::Edge;
use super::exposure::{Exposure, WATER};
use super::grid::Grid;
use super::steps::{DEEPEST_BLOCKS, Mob, SAME_HEIGHT_BLOCKS, Step};
use crate::aabb::{Point, X, Y, Z, floor, greater, lesser};
use crate::terrain::column::{LEVEL, Layers};
use retick_store::BlockPos;

const MOST_CELLS: i32 = 4;
const TALLEST_BLOCKS: f64 = 8.0;
/// More than the slack of a mob that has a lattice. Nearer to a cell's side, rounding could decide.
const MARGIN_BLOCKS: f64 = 0.009;

/// `None` if the masks cannot tell, and `Some(None)` if there is no such step.
type Told = Option<Option<Edge>>;

/// A mob's measures in cells and half blocks.
pub(super) struct Lattice<'a> {
    profile: &'a Profile<'a>,
    cells: i32,
    /// From its feet to the top of its box.
    height_blocks: f64,
    /// The layers that it fills on the bottom of a cell, and half a block up.
    bodies: [u64; 2],
    step_halves: i32,
    jump_halves: i32,
    fall_halves: i32,
    /// Water carries it.
    is_buoyant: bool,
}

/// A node's own place and the eight beside it.
pub(super) struct Vicinity {
    /// By east and south, each plus 1: all the columns that the mob covers there.
    places: [[Layers; 3]; 3],
    cell_y: f64,
    feet_y: f64,
    /// The layers that the mob fills.
    body: u64,
    /// Its height, unless that is no whole number of half blocks.
    halves: Option<i32>,
}

impl<'a> Lattice<'a> {
    pub fn of(mob: &Mob<'a>) -> Option<Self> {
        let (profile, cells) = (mob.profile, mob.cells());
        let overhang_blocks = f64::from(mob.body.width) - f64::from(cells - 1);
        let height_blocks = f64::from(mob.body.height) - mob.slack[Y];
        let is_usual = (1..=MOST_CELLS).contains(&cells)
            && overhang_blocks > 4.0 * MARGIN_BLOCKS
            && (MARGIN_BLOCKS..TALLEST_BLOCKS).contains(&height_blocks)
            && mob.slack.iter().all(|slack| *slack < MARGIN_BLOCKS);
        if !is_usual {
            return None;
        }
        let halves = |blocks: f64| floor(2.0 * blocks);
        let jump_blocks = match (profile.can_climb_walls, profile.can_jump) {
            (true, _) => DEEPEST_BLOCKS,
            (_, true) => lesser(profile.jump_height.into(), DEEPEST_BLOCKS),
            _ => 0.0,
        };
        let fall_blocks = lesser(greater(profile.fall_limit.into(), 0.0), DEEPEST_BLOCKS);
        Some(Self {
            profile,
            cells,
            height_blocks,
            bodies: [body_up_to(height_blocks)?, body_up_to(0.5 + height_blocks)?],
            step_halves: halves(f64::from(mob.body.step_height) + SAME_HEIGHT_BLOCKS),
            jump_halves: halves(jump_blocks),
            fall_halves: halves(fall_blocks + SAME_HEIGHT_BLOCKS),
            is_buoyant: profile.can_swim || profile.floats(),
        })
    }

    /// Around a node that lies on its cell's anchor.
    #[inline]
    pub fn vicinity(&self, grid: &mut Grid<'_>, cell: BlockPos, feet_y: f64) -> Option<Vicinity> {
        let cell_y = f64::from(cell.y);
        let above = feet_y - cell_y;
        let halves = [0.0, 0.5].iter().position(|height| *height == above);
        let body = match halves {
            Some(halves) => self.bodies[halves],
            None if !(2.0 * MARGIN_BLOCKS..1.0 - MARGIN_BLOCKS).contains(&above) => return None,
            None => body_up_to(above + self.height_blocks)?,
        };
        let mut places = [[Layers::default(); 3]; 3];
        let corner = cell.offset(-1 - self.cells / 2, 0, -1 - self.cells / 2);
        for (x, row) in (0..).zip(&mut places) {
            for (z, place) in (0..).zip(row) {
                *place = grid.layers(corner.offset(x, 0, z));
                for more in 1..self.cells * self.cells {
                    let (x, z) = (x + more / self.cells, z + more % self.cells);
                    *place = *place | grid.layers(corner.offset(x, 0, z));
                }
            }
        }
        Some(Vicinity {
            places,
            cell_y,
            feet_y,
            body,
            halves: halves.map(|halves| halves as i32),
        })
    }

    /// As [`Mob::sideways_edge`], to the place at `x`, `z`.
    #[inline]
    pub fn sideways(&self, around: &Vicinity, way: [i32; 2], [x, z]: [f64; 2]) -> Told {
        let (profile, body) = (self.profile, around.body);
        let [own, end] = [around.place([0, 0]), around.place(way)];
        let swept = own | end | around.place([way[0], 0]) | around.place([0, way[1]]);
        let is_diagonal = way[0] != 0 && way[1] != 0;
        let edge = |step: Step, there: u64, passed: Layers| {
            let passing = wetness(passed, span(body, there));
            Some(Some((step, [wetness(end, there), passing])))
        };
        // Most steps are level ones over whole ground.
        let floor = 1 << (LEVEL - 1);
        let unusual = ((swept.solid | swept.water | swept.other) & body)
            | ((swept.air | swept.water | swept.other) & floor);
        if unusual == 0 && around.halves == Some(0) && profile.can_walk && !profile.can_fly {
            let step = Step {
                feet: [x, around.feet_y, z],
                jumps: false,
                is_free: false,
            };
            return Some(Some((step, [0; 2])));
        }
        if (profile.can_fly || profile.can_swim) && swept.solid & body == 0 {
            is_known(swept, LEVEL - 1, body)?;
            if self.may_move_freely(own, end, LEVEL)? {
                let step = Step {
                    feet: [x, around.feet_y, z],
                    jumps: false,
                    is_free: true,
                };
                return edge(step, body, if is_diagonal { swept } else { end });
            }
        }
        if !profile.can_walk {
            return (!profile.is_amphibious).then_some(None);
        }

        let from = around.halves?;
        let stepped = from + self.step_halves;
        let is_afloat = !profile.can_climb_walls && from == 1 && is_water(own, LEVEL)?;
        let highest = match is_diagonal {
            true => stepped,
            false => stepped.max(self.jump_halves + if is_afloat { 0 } else { from }),
        };
        let mut raised = from;
        while let Some(layer) = (swept.solid & self.body(raised)).checked_ilog2() {
            if top_of(layer) > highest {
                // Whatever else is there, it is no lower for it.
                return (raised == from || is_known(swept, LEVEL - 1, self.body(raised)).is_some())
                    .then_some(None);
            }
            raised = top_of(layer);
        }
        let raised_body = self.body(raised);
        is_known(swept, LEVEL - 1, raised_body)?;
        if own.solid & span(body, raised_body) != 0 && raised > from {
            return Some(None);
        }
        // Halfway, the mob's middle is over the column to the east or south of the two.
        let middle = around.place(way.map(|step| step.max(0)));
        let halfway = self.landing(swept, middle, raised)?;
        let rest = self.landing(end, end, halfway)?;
        let lowest = rest.max(-self.fall_halves - 1);
        is_known(swept, LEVEL + (lowest >> 1) - 1, raised_body)?;
        if rest < -self.fall_halves {
            // Water breaks a fall.
            let shaft = span(1 << (LEVEL + (lowest >> 1) - 1), body);
            return (swept.water & shaft == 0).then_some(None);
        }
        let step = Step {
            feet: [x, around.cell_y + f64::from(rest) / 2.0, z],
            jumps: raised > stepped,
            is_free: false,
        };
        let there = self.body(rest);
        match (is_diagonal, rest < from) {
            (true, _) => edge(step, there, swept),
            (false, true) => edge(step, there, end),
            (false, false) => Some(Some((step, [wetness(end, there); 2]))),
        }
    }

    /// As [`Mob::upright_edge`].
    #[inline]
    pub fn upright(&self, around: &Vicinity, from: Point, is_up: bool) -> Told {
        let (profile, own) = (self.profile, around.place([0, 0]));
        let up = match (is_up, around.halves) {
            (true, _) => 1,
            (false, Some(0)) => -1,
            (false, _) => 0,
        };
        let there = self.body(2 * up);
        let passed = span(around.body, there);
        if own.solid & passed != 0 {
            return Some(None);
        }
        is_known(own, LEVEL + up.min(0) - 1, passed)?;
        let surfaces =
            is_up && profile.floats() && is_water(own, LEVEL)? && is_water(own, LEVEL + 1)?;
        let step = Step {
            feet: [from[X], around.cell_y + f64::from(up), from[Z]],
            jumps: false,
            is_free: true,
        };
        let may_go = surfaces || self.may_move_freely(own, own, LEVEL + up)?;
        Some(may_go.then(|| (step, [wetness(own, there); 2])))
    }

    /// The layers that the mob fills at a height.
    #[inline]
    fn body(&self, halves: i32) -> u64 {
        self.bodies[(halves & 1) as usize] >> LEVEL << (LEVEL + (halves >> 1))
    }

    #[inline]
    fn may_move_freely(&self, from: Layers, to: Layers, layer: i32) -> Option<bool> {
        let profile = self.profile;
        let is_free = match is_water(to, layer)? {
            true => profile.can_swim,
            false => profile.can_fly,
        };
        let may_breach = profile.can_swim && profile.can_breach;
        Some(is_free || (may_breach && is_water(from, LEVEL)? && is_water(to, layer - 1)?))
    }

    /// Where the mob comes to rest over `under` when let go at a height; far below if nowhere.
    #[inline]
    fn landing(&self, under: Layers, middle: Layers, from: i32) -> Option<i32> {
        const NOWHERE: i32 = -1000;
        if from == NOWHERE {
            return Some(NOWHERE);
        }
        let own_layer = 1 << (LEVEL + (from >> 1));
        let floor = (under.solid & (own_layer - 1)).checked_ilog2();
        let floor = floor.map_or(NOWHERE, top_of);
        if !self.is_buoyant || under.water == 0 || floor == from {
            return Some(floor);
        }
        // Which of a wide mob's columns is under its middle is not kept.
        (self.cells == 1).then_some(())?;
        let (carrying, sunk) = match self.profile.can_swim {
            true => (middle.water, 2),
            false => (middle.water & !(middle.solid << 1), 1),
        };
        let hold = (carrying & (2 * own_layer - 1)).checked_ilog2();
        Some(hold.map_or(floor, |layer| floor.max(from.min(top_of(layer) - sunk))))
    }
}

impl Vicinity {
    #[inline]
    fn place(&self, [east, south]: [i32; 2]) -> Layers {
        self.places[(east + 1) as usize][(south + 1) as usize]
    }
}

/// The layers from the node's own up to this height above its bottom.
fn body_up_to(top_blocks: f64) -> Option<u64> {
    let layers = floor(top_blocks);
    let is_clear = (1e-6..1.0 - 1e-6).contains(&(top_blocks - f64::from(layers)));
    is_clear.then(|| ((2 << layers) - 1) << LEVEL)
}

#[inline]
fn top_of(layer: u32) -> i32 {
    2 * (layer as i32 + 1 - LEVEL)
}

/// Two sets of layers, and all between them.
#[inline]
fn span(a: u64, b: u64) -> u64 {
    let both = a | b;
    (u64::MAX >> both.leading_zeros()) & (u64::MAX << both.trailing_zeros())
}

/// `Some` if the masks hold everything from one layer up to the top of `body`.
#[inline]
fn is_known(layers: Layers, lowest: i32, body: u64) -> Option<()> {
    (lowest >= 0 && layers.other & span(1 << lowest, body) == 0).then_some(())
}

/// `None` if the columns differ.
#[inline]
fn is_water(layers: Layers, layer: i32) -> Option<bool> {
    let is_wet = layers.water >> layer & 1 == 1;
    let unlike = layers.other | if is_wet { layers.air | layers.solid } else { 0 };
    (unlike >> layer & 1 == 0).then_some(is_wet)
}

#[inline]
fn wetness(layers: Layers, touched: u64) -> Exposure {
    if layers.water & touched == 0 {
        0
    } else {
        WATER
    }
}

#[cfg(test)]
mod tests {
    use super::super::grid::{Columns, Grid};
    use super::*;
    use crate::testing::{SIDE, landscape};
    use crate::{Navigation, Terrain, block};
    use retick_store::{Dimension, Stream};

    fn any_mob(random: &mut Stream) -> Profile<'static> {
        use Navigation::{Climb, Fly, Hover, Swim, Walk};
        let kind = *random
            .pick(&[Walk, Walk, Walk, Climb, Swim, Fly, Hover])
            .unwrap();
        let sizes = [
            (0.6, 1.9),
            (0.4, 0.4),
            (1.0, 1.0),
            (0.9, 1.5),
            (1.4, 2.9),
            (2.5, 2.0),
        ];
        let (width, height) = *random.pick(&sizes).unwrap();
        let mut mob = Profile::new(kind, width, height);
        mob.body.step_height = *random.pick(&[0.0, 0.5625, 1.0625]).unwrap();
        mob.fall_limit = *random.pick(&[0.0, 1.0, 2.6, 3.0, 20.0]).unwrap();
        mob.jump_height = *random.pick(&[0.5, 1.25, 3.0]).unwrap();
        mob.can_swim |= random.chance(0.2);
        mob.can_jump = random.chance(0.9);
        for flag in [
            &mut mob.can_float,
            &mut mob.can_breach,
            &mut mob.can_climb,
            &mut mob.is_amphibious,
        ] {
            *flag = random.chance(0.4);
        }
        if random.chance(0.1) {
            mob.blocks_to_avoid = vec![block("sand").name()].leak();
        }
        mob
    }

    #[test]
    fn the_masks_answer_most_steps_and_always_as_the_boxes_do() {
        let (mut asked, mut told, mut columns) = (0, 0, Columns::default());
        for seed in 0..40 {
            let mut random = Stream::seeded(seed);
            let world = landscape(&mut random);
            let terrain = Terrain::new(world.blocks(Dimension::Overworld));
            for _ in 0..400 {
                let profile = any_mob(&mut random);
                let mob = Mob::new(&terrain, &profile, [0.0, 15.0, 0.0]);
                let [x, z] = [0; 2].map(|_| random.integer(-SIDE, SIDE));
                let cell = BlockPos::new(x, random.integer(10, 19), z);
                let feet_y = f64::from(cell.y) + random.pick(&[0.0, 0.0, 0.5, 0.3]).unwrap();
                let at = |cell: i32| f64::from(cell) + mob.anchor();
                let (from, lattice) = ([at(x), feet_y, at(z)], Lattice::of(&mob).unwrap());
                let grid = &mut Grid::new(&mob, &mut columns);
                let around = lattice.vicinity(grid, cell, feet_y).unwrap();
                let mut check = |by_masks: Told, by_boxes: Option<Edge>, way: &[i32]| {
                    asked += 1;
                    if let Some(by_masks) = by_masks {
                        told += 1;
                        assert_eq!(by_masks, by_boxes, "{seed} {from:?} {way:?} {profile:?}");
                    }
                };
                for way in (0..9).filter(|way| *way != 4) {
                    let way = [way / 3 - 1, way % 3 - 1];
                    let to = [at(x + way[0]), at(z + way[1])];
                    let by_boxes = mob.sideways_edge(from, to, !way.contains(&0), false);
                    check(lattice.sideways(&around, way, to), by_boxes, &way);
                }
                for is_up in [true, false] {
                    let by_masks = lattice.upright(&around, from, is_up);
                    check(by_masks, mob.upright_edge(from, is_up), &[is_up.into()]);
                }
            }
        }
        assert!(2 * told > asked, "{told} of {asked}");
    }
}
