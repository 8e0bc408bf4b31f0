use retick_blocks::{Surroundings, Terrain};
use retick_store::Vec3;

use crate::{Actor, Facts, Observe, Seen, World};

/// The blocks around a body, remembered for as long as neither it nor they change.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    feet: Vec3,
    is_sleeping: bool,
    surroundings: Surroundings,
}

impl World<'_> {
    /// What the blocks around any entity are to it.
    pub fn surroundings(&self, entity: &Seen<'_>) -> Surroundings {
        self.terrain(entity.dimension())
            .surroundings(entity.bounds(), entity.eye_height())
    }
}

impl<'a> Actor<'a> {
    /// The blocks of its dimension.
    #[inline]
    pub fn terrain(&self) -> Terrain<'a> {
        self.world.terrain(self.dimension())
    }

    /// What the blocks around it are to it: liquid, ladders, harm, the block underfoot.
    #[inline]
    pub fn surroundings(&self) -> Surroundings {
        let (feet, is_sleeping) = (self.position(), self.is(Facts::SLEEPING));
        if let Some(spot) = self
            .memo
            .spot
            .get()
            .filter(|spot| spot.feet == feet && spot.is_sleeping == is_sleeping)
        {
            return spot.surroundings;
        }
        let surroundings = self.world.surroundings(&self.as_seen());
        self.memo.spot.set(Some(Spot {
            feet,
            is_sleeping,
            surroundings,
        }));
        surroundings
    }

    /// Whether no block stands between its eyes and another's.
    pub fn can_see(&self, other: &Seen<'_>) -> bool {
        self.terrain().line_of_sight(self.eyes(), other.eyes())
    }
}
