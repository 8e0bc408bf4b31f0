//! How a home's radius holds a mob back.

use crate::prelude::*;

/// The `restriction_type` of `minecraft:home`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Restriction {
    /// It goes where it likes.
    None,
    /// It draws no random place outside the radius.
    RandomMovement,
    /// No path of its own leads outside the radius.
    AllMovement,
}

impl Actor<'_> {
    /// Its home, and how far from there it may go: no further than now, once it is outside.
    fn tether(&self) -> Option<(Vec3, f32)> {
        let radius = self.traits().home_radius_blocks?;
        let home = self.get(&fields::HOME)?.bottom_center();
        Some((home, max(radius, home.distance(self.position()))))
    }

    /// Whether its home lets it choose this place at random.
    pub fn may_roam_to(&self, spot: Vec3) -> bool {
        self.traits().home_restriction == Restriction::None
            || self
                .tether()
                .is_none_or(|(home, radius)| home.distance(spot) <= radius)
    }

    /// Where a path to a point ends instead, if its home keeps it from going there.
    pub(super) fn within_bounds(&self, to: Vec3) -> Option<Vec3> {
        if self.traits().home_restriction != Restriction::AllMovement || self.may_roam_to(to) {
            return None;
        }
        let home = self.tether()?.0;
        Some(home + (to - home).normalized() * self.traits().home_radius_blocks?)
    }
}
