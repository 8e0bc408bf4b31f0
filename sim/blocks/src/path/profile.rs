//! What a mob can do and what it shuns.

use crate::{BlockInfo, Body};
use retick_store::Name;

/// The kinds of `minecraft:navigation.*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Navigation {
    /// On the ground.
    Walk,
    /// On the ground, and as its flags say.
    Generic,
    /// On the ground and up walls, as a spider.
    Climb,
    /// Through water.
    Swim,
    /// Through the air and on the ground, as a parrot.
    Fly,
    /// Through the air, as a bee.
    Hover,
    /// Through the air, as a ghast.
    Float,
}

/// A mob as the path finder sees it. The flags are those of `minecraft:navigation.*`, with the
/// game's defaults. It is `Copy`, so that one mob's size or flags can be set for one search.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Profile<'a> {
    /// Its size and step height.
    pub body: Body,
    /// The highest ledge it jumps onto.
    pub jump_height: f32,
    /// The deepest drop it takes.
    pub fall_limit: f32,
    /// Refuses blocks that hurt. Without it they cost 16 extra, but magma is always refused.
    pub avoid_damage_blocks: bool,
    /// Refuses portals.
    pub avoid_portals: bool,
    /// A mob that starts in the shade pays 8 extra for a step under the sky. Set it only by day.
    pub avoid_sun: bool,
    /// Water costs 8 extra if it floats, swims or is amphibious, and is refused otherwise.
    pub avoid_water: bool,
    /// A swimmer may rise one cell out of the water.
    pub can_breach: bool,
    /// Passes closed doors, iron ones excepted.
    pub can_break_doors: bool,
    /// Goes up and down ladders (`minecraft:can_climb`).
    pub can_climb: bool,
    /// Goes up bare walls.
    pub can_climb_walls: bool,
    /// The surface of water carries it.
    pub can_float: bool,
    /// Goes through open air.
    pub can_fly: bool,
    /// Uses `jump_height`.
    pub can_jump: bool,
    /// Passes closed doors, iron ones excepted.
    pub can_open_doors: bool,
    /// With `can_open_doors`, passes closed iron doors too.
    pub can_open_iron_doors: bool,
    /// May enter a door's cell at all.
    pub can_pass_doors: bool,
    /// May start higher above the ground than a jump.
    pub can_path_from_air: bool,
    /// The surface of lava carries it.
    pub can_path_over_lava: bool,
    /// The surface of water carries it.
    pub can_path_over_water: bool,
    /// Goes to the bottom of water that does not carry it. Without it, it floats.
    pub can_sink: bool,
    /// Goes through water in any direction.
    pub can_swim: bool,
    /// Walks on the ground.
    pub can_walk: bool,
    /// Walks through lava.
    pub can_walk_in_lava: bool,
    /// Walks on the ground under water, even without `can_walk`.
    pub is_amphibious: bool,
    /// Fire, magma and campfires are harmless to it.
    pub fire_immune: bool,
    /// Blocks that it will not stand on or in, as [`BlockInfo::name`]s: see [`crate::successors`].
    pub blocks_to_avoid: &'a [Name],
    /// The same by block tag.
    pub tags_to_avoid: &'a [Name],
    /// `minecraft:preferred_path`: the extra cost of a block's length on each of these.
    pub preferred_blocks: &'a [(Name, f32)],
    /// The extra cost of a block's length on any other.
    pub default_block_cost: f32,
    /// The extra cost of a jump.
    pub jump_cost: f32,
}

impl Profile<'_> {
    /// The defaults of this kind of navigation, for a mob of this size.
    pub fn new(navigation: Navigation, width: f32, height: f32) -> Self {
        use Navigation::{Climb, Float, Fly, Hover, Swim};
        Self {
            body: Body::new(width, height, 0.5625),
            jump_height: 1.25,
            fall_limit: 3.0,
            avoid_damage_blocks: false,
            avoid_portals: false,
            avoid_sun: false,
            avoid_water: false,
            can_breach: false,
            can_break_doors: false,
            can_climb: false,
            can_climb_walls: navigation == Climb,
            can_float: false,
            can_fly: matches!(navigation, Fly | Hover | Float),
            can_jump: true,
            can_open_doors: false,
            can_open_iron_doors: false,
            can_pass_doors: true,
            can_path_from_air: false,
            can_path_over_lava: false,
            can_path_over_water: false,
            can_sink: true,
            can_swim: navigation == Swim,
            can_walk: !matches!(navigation, Swim | Hover | Float),
            can_walk_in_lava: false,
            is_amphibious: false,
            fire_immune: false,
            blocks_to_avoid: &[],
            tags_to_avoid: &[],
            preferred_blocks: &[],
            default_block_cost: 0.0,
            jump_cost: 0.0,
        }
    }

    pub(super) fn floats(&self) -> bool {
        self.can_float || self.can_path_over_water || !self.can_sink
    }

    #[inline]
    pub(super) fn shuns(&self, block: &BlockInfo) -> bool {
        self.blocks_to_avoid.contains(&block.name)
            || self.tags_to_avoid.iter().any(|tag| block.has_tag(tag))
    }

    #[inline]
    pub(super) fn block_cost(&self, block: &BlockInfo) -> f32 {
        let listed = self
            .preferred_blocks
            .iter()
            .find(|(name, _)| *name == block.name);
        retick_store::math::max(
            listed.map_or(self.default_block_cost, |(_, cost)| *cost),
            0.0,
        )
    }
}
