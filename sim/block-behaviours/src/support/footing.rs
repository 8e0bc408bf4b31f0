//! What one block offers to another that rests on it.

use retick_blocks::Liquid;

use crate::prelude::*;

/// Where land plants root.
const SOILS: [&str; 11] = [
    "grass_block",
    "dirt",
    "coarse_dirt",
    "podzol",
    "mycelium",
    "dirt_with_roots",
    "farmland",
    "moss_block",
    "pale_moss_block",
    "mud",
    "muddy_mangrove_roots",
];
/// Their collision boxes are smaller than they look.
const WHOLE_ALL_THE_SAME: [&str; 5] = [
    "grass_path",
    "soul_sand",
    "mud",
    "honey_block",
    "scaffolding",
];
/// How far within a cell's faces a point is tried.
const INSET: f32 = 0.01;

/// How much of a face must be there.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Whole,
    /// As of a hopper or a cauldron.
    Rim,
    /// As of a fence post.
    Centre,
}

/// Whether that part of one face of a block can bear another.
pub(crate) fn bears(site: Site<'_>, face: Face, part: Part) -> bool {
    let info = site.info();
    if info.kind == Kind::Leaves {
        return false;
    }
    let is_deep_snow = site.block.is("snow_layer") && site.block.number("height") == 7;
    if info.is_full_cube() || is_deep_snow || WHOLE_ALL_THE_SAME.contains(&site.block.short_name())
    {
        return true;
    }
    let (low, high) = (INSET, 1.0 - INSET);
    let depth = match face {
        Face::Up | Face::South | Face::East => high,
        _ => low,
    };
    let is_solid_at = |(u, v): (f32, f32)| {
        let point = match face {
            Face::Up | Face::Down => Vec3::new(u, depth, v),
            Face::North | Face::South => Vec3::new(u, v, depth),
            Face::West | Face::East => Vec3::new(depth, u, v),
        };
        let speck = Aabb::standing(point, INSET / 2.0, INSET / 2.0);
        info.boxes().iter().any(|solid| solid.overlaps(speck))
    };
    let has_rim = || {
        let corners = [(low, low), (low, high), (high, low), (high, high)];
        corners.into_iter().all(is_solid_at)
    };
    match part {
        Part::Whole => has_rim() && is_solid_at((0.5, 0.5)),
        Part::Rim => has_rim(),
        Part::Centre => is_solid_at((0.5, 0.5)),
    }
}

pub(crate) fn is_soil(block: Block) -> bool {
    SOILS.contains(&block.short_name())
}

pub(crate) fn is_sand(block: Block) -> bool {
    matches!(block.short_name(), "sand" | "red_sand" | "suspicious_sand")
}

/// Water itself, and not a block that holds some.
pub(crate) fn is_water(block: Block) -> bool {
    matches!(block.short_name(), "water" | "flowing_water")
}

pub(crate) fn is_water_source(block: Block) -> bool {
    is_water(block) && block.number("liquid_depth") == 0
}

pub(crate) fn is_wet(site: Site<'_>) -> bool {
    site.info().liquid == Some(Liquid::Water)
}

/// Neither air nor a liquid, nor a block on its way.
pub(crate) fn is_something(block: Block) -> bool {
    let is_nothing = matches!(
        block.short_name(),
        "air" | "lava" | "flowing_lava" | "moving_block"
    );
    !is_nothing && !is_water(block)
}

/// Whether a block that is placed or falls here takes this one's place.
pub(crate) fn is_replaceable(site: Site<'_>) -> bool {
    let blocks = &site.world.content().catalogue().blocks;
    blocks.is_replaceable(site.block)
}
