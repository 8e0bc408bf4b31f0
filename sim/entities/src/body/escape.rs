//! Bodies that overlap a block work their way out.

use retick_blocks::{Aabb, Surroundings};

use crate::prelude::*;

const ESCAPE_SPEED: f32 = 0.1;
const WAYS: [(f32, f32); 8] = [
    (-1.0, 0.0),
    (1.0, 0.0),
    (0.0, -1.0),
    (0.0, 1.0),
    (-1.0, -1.0),
    (-1.0, 1.0),
    (1.0, -1.0),
    (1.0, 1.0),
];

impl Actor<'_> {
    /// A nudge towards the nearest free place. A body that is more than half inside a block stays
    /// there, unless it has `push_towards_closest_space`.
    #[inline]
    pub(super) fn escape_from_blocks(&self, around: &Surroundings) -> Vec3 {
        let is_stuck = around.near_solid
            && self.physique().has_collision
            && self.terrain().collides(self.bounds());
        if is_stuck {
            self.way_out() * ESCAPE_SPEED
        } else {
            Vec3::ZERO
        }
    }

    fn way_out(&self) -> Vec3 {
        let (terrain, body, width) = (self.terrain(), self.body(false), self.width());
        let reaches = [width / 4.0, width / 2.0, width / 2.0 + 0.5];
        let reaches = &reaches[..if self.physique().escapes_blocks { 3 } else { 2 }];
        let frees = |way: &Vec3| {
            let feet = terrain.sweep(&body, self.position(), *way).feet;
            !terrain.collides(Aabb::standing(feet, width, self.height()))
        };
        let mut ways = reaches
            .iter()
            .flat_map(|reach| WAYS.map(|(x, z)| Vec3::new(x, 0.0, z) * *reach));
        ways.find(frees).map_or(Vec3::ZERO, Vec3::normalized)
    }
}
