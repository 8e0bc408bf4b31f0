//! Small worlds, and a body that follows a path through them.

use retick_blocks::{Aabb, Navigation, PathFinder, Profile, Search, Terrain, block, resolve};
use retick_store::{
    Block, BlockPos, Dimension, Ground, Snapshot, Stream, Subchunk, SubchunkPos, Value, Vec3,
};
use std::collections::BTreeMap;

/// A block as `name key=value ...`, unresolved.
pub fn raw(text: &str) -> Block {
    let mut words = text.split(' ');
    let name = words.next().unwrap();
    let states = words.map(|word| word.split_once('=').unwrap());
    Block::new(
        name,
        states.map(|(key, value)| (key, value.parse().map_or(value.into(), Value::Int))),
    )
}

pub fn at(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

/// Stone up to y = 0, and these cells.
pub struct Scene(Snapshot);

impl Scene {
    pub fn of(cells: impl IntoIterator<Item = ([i32; 3], Block)>) -> Self {
        let (stone, air) = (block("stone"), Block::air());
        let mut cubes = BTreeMap::new();
        for (cell, block) in cells {
            let cube = SubchunkPos::of(Dimension::Overworld, cell.into());
            let flat = || {
                (0..4096)
                    .map(|index| if cube.cell(index).y <= 0 { stone } else { air })
                    .collect::<Vec<_>>()
            };
            cubes.entry(cube).or_insert_with(flat)[Subchunk::index_of(cell.into())] = block;
        }
        let mut setup = Snapshot::default().amend();
        setup.set_ground(Dimension::Overworld, Some(Ground { y: 0, block: stone }));
        for (cube, cells) in cubes {
            setup.set_subchunk(cube, Subchunk::from_fn(|index| cells[index]));
        }
        Self(setup.commit().0)
    }

    pub fn filled(fills: &[([i32; 3], [i32; 3], &str)]) -> Self {
        Self::of(fills.iter().flat_map(|&(low, high, text)| {
            let block = resolve(raw(text));
            cells(low, high).map(move |cell| (cell, block))
        }))
    }

    /// A lane along x at z = 0 between tall walls, from x = 0 to 8, with these things in it.
    pub fn lane(things: &[([i32; 2], [i32; 2], &str)]) -> Self {
        let mut fills = vec![
            ([-1, 1, -1], [9, 12, 1], "stone"),
            ([0, 1, 0], [8, 12, 0], "air"),
        ];
        fills.extend(
            things
                .iter()
                .map(|&(low, high, text)| ([low[0], low[1], 0], [high[0], high[1], 0], text)),
        );
        Self::filled(&fills)
    }

    pub fn terrain(&self) -> Terrain<'_> {
        Terrain::new(self.0.blocks(Dimension::Overworld))
    }

    /// The waypoints of a complete path.
    pub fn path(&self, profile: &Profile, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
        let mut finder = PathFinder::default();
        let path = finder.find(&self.terrain(), profile, from, to, Search::default());
        path.complete.then(|| path.waypoints.to_vec())
    }

    /// Steers at each waypoint and jumps when blocked. Returns whether anything hurt on the way.
    pub fn walk(&self, profile: &Profile, from: Vec3, waypoints: &[Vec3]) -> Result<bool, String> {
        let (terrain, body) = (self.terrain(), profile.body);
        let (mut feet, mut velocity, mut on_ground, mut was_hurt) = (from, Vec3::ZERO, true, false);
        for &waypoint in waypoints {
            let mut ticks_left = 100 + (feet.distance(waypoint) * 20.0) as u32;
            while (waypoint - feet).flat().length() > 0.25 || !on_ground {
                ticks_left = ticks_left.checked_sub(1).ok_or(format!(
                    "stuck at {feet:?} before {waypoint:?} of {waypoints:?}"
                ))?;
                velocity +=
                    (waypoint - feet).flat().normalized() * if on_ground { 0.06 } else { 0.02 };
                let swept = terrain.sweep(&body, feet, velocity);
                let drag = if on_ground { 0.546 } else { 0.91 };
                (feet, on_ground) = (swept.feet, swept.on_ground);
                let kept = |speed: f32, hit: bool| if hit { 0.0 } else { speed };
                velocity = at(
                    kept(velocity.x, swept.hit_x) * drag,
                    (kept(velocity.y, swept.hit_y) - 0.08) * 0.98,
                    kept(velocity.z, swept.hit_z) * drag,
                );
                let is_below = waypoint.y - feet.y > body.step_height
                    && (waypoint - feet).flat().length() < 1.0;
                if on_ground && (swept.hit_x || swept.hit_z || is_below) && profile.can_jump {
                    velocity.y = 0.42;
                }
                was_hurt |= !terrain
                    .surroundings(Aabb::standing(feet, body.width, body.height), 1.0)
                    .harms
                    .is_empty();
            }
        }
        match waypoints.last() {
            Some(end) if (end.y - feet.y).abs() > 1.01 => {
                Err(format!("ended at {feet:?}, not {end:?}"))
            }
            _ => Ok(was_hurt),
        }
    }
}

pub fn cells(low: [i32; 3], high: [i32; 3]) -> impl Iterator<Item = [i32; 3]> {
    (low[0]..=high[0]).flat_map(move |x| {
        (low[1]..=high[1]).flat_map(move |y| (low[2]..=high[2]).map(move |z| [x, y, z]))
    })
}

pub fn cell(x: i32, y: i32, z: i32) -> BlockPos {
    BlockPos::new(x, y, z)
}

pub fn walker(width: f32, height: f32) -> Profile<'static> {
    Profile::new(Navigation::Walk, width, height)
}

/// Each cell gets one of `kinds` with this chance.
pub fn scatter(
    random: &mut Stream,
    chance: f32,
    kinds: &[Block],
    cell: [i32; 3],
) -> Option<([i32; 3], Block)> {
    random
        .chance(chance)
        .then(|| (cell, *random.pick(kinds).unwrap()))
}
