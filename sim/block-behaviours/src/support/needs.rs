//! What each family of blocks needs of its neighbours. The rules are from memory of both editions,
//! and the more lenient where they differ.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use retick_blocks::Liquid;

use self::Need::{Each, Fixed, OtherHalf, Rooted, UntilItFalls};
use super::footing::{Part, bears, is_sand, is_soil, is_something, is_wet};
use crate::plants::{chorus, dripstone, vines};
use crate::prelude::*;

/// Which side a block is fixed on, if any.
type Anchor = fn(Block) -> Option<Face>;
/// Whether a block, with that face, holds another.
type Hold = fn(Site<'_>, Face) -> bool;
/// Whether a block is content with what is on that side.
type Judge = fn(Site<'_>, Face) -> bool;

pub(super) enum Need {
    Fixed(Anchor, Hold),
    /// The block below is of a kind. An upper half is exempt, and a pack's own block always does.
    Rooted(fn(Block) -> bool),
    OtherHalf,
    Each(Judge),
    /// Without it, it gives way after a delay.
    UntilItFalls(Judge),
}

const BELOW: Anchor = |block| (!block.flag("upper_block_bit")).then_some(Face::Down);
const ABOVE: Anchor = |_| Some(Face::Up);
const ATTACHED: Anchor = |block| Some(attachment(block));
/// The default state of a ladder or a wall sign names no wall.
const ON_WALL: Anchor = |block| Some(attachment(block)).filter(|side| is_level(*side));

const WHOLE: Hold = |site, face| bears(site, face, Part::Whole);
const RIM: Hold = |site, face| bears(site, face, Part::Rim);
const CENTRE: Hold = |site, face| bears(site, face, Part::Centre);
const ANYTHING: Hold = |site, _| is_something(site.block);
const SOLID: Hold = |site, _| site.info().has_collision();

/// Names, in which a leading `*` stands for any beginning. A block has every need that names it.
static NEEDS: &[(&str, Need)] = &[
    (
        "*torch colored_torch_blue colored_torch_green colored_torch_purple colored_torch_red lever",
        Fixed(ATTACHED, CENTRE),
    ),
    (
        "*_button",
        Fixed(ATTACHED, |site, face| CENTRE(site, face) || RIM(site, face)),
    ),
    ("tripwire_hook ladder", Fixed(ON_WALL, CENTRE)),
    (
        "redstone_wire *_repeater *_comparator *rail *_door leaf_litter",
        Fixed(BELOW, RIM),
    ),
    ("*rail", Fixed(high_end, RIM)),
    (
        "*_pressure_plate *candle sea_pickle",
        Fixed(BELOW, |site, face| CENTRE(site, face) || RIM(site, face)),
    ),
    (
        "*_carpet *cake *standing_sign standing_banner",
        Fixed(BELOW, ANYTHING),
    ),
    ("*wall_sign wall_banner", Fixed(ON_WALL, ANYTHING)),
    ("frame glow_frame", Fixed(ATTACHED, ANYTHING)),
    (
        "*_hanging_sign",
        Fixed(|sign| sign.flag("hanging").then_some(Face::Up), ANYTHING),
    ),
    (
        "lantern soul_lantern *copper_lantern",
        Fixed(|lantern| Some(up_if(lantern.flag("hanging"))), SOLID),
    ),
    ("bell grindstone", Fixed(floor_or_ceiling, SOLID)),
    (
        "*_amethyst_bud amethyst_cluster",
        Fixed(
            |bud| Face::from_name(bud.text("minecraft:block_face")).map(Face::opposite),
            WHOLE,
        ),
    ),
    (
        "*_door bed straw_bed sunflower lilac rose_bush peony tall_grass large_fern pitcher_plant \
         pitcher_crop small_dripleaf_block pale_moss_carpet seagrass",
        OtherHalf,
    ),
    (
        "*dandelion poppy blue_orchid allium azure_bluet *_tulip oxeye_daisy cornflower \
         lily_of_the_valley torchflower *_eyeblossom sunflower lilac rose_bush peony pitcher_plant \
         short_grass tall_grass fern large_fern bush firefly_bush pink_petals wildflowers \
         sweet_berry_bush *oak_sapling spruce_sapling birch_sapling jungle_sapling acacia_sapling \
         cherry_sapling poplar_sapling",
        Rooted(is_soil),
    ),
    (
        "wheat carrots potatoes beetroot melon_stem pumpkin_stem torchflower_crop pitcher_crop",
        Rooted(|ground| ground.is("farmland")),
    ),
    ("nether_wart", Rooted(|ground| ground.is("soul_sand"))),
    (
        "*azalea small_dripleaf_block",
        Rooted(|ground| is_soil(ground) || ground.is("clay")),
    ),
    (
        "wither_rose",
        Rooted(|ground| is_soil(ground) || is_among(ground, "netherrack soul_sand soul_soil")),
    ),
    (
        "*_fungus crimson_roots warped_roots nether_sprouts",
        Rooted(|ground| is_soil(ground) || is_among(ground, "*_nylium soul_soil")),
    ),
    (
        "deadbush *_dry_grass",
        Rooted(|ground| {
            is_soil(ground) || is_sand(ground) || is_among(ground, "*_terracotta hardened_clay")
        }),
    ),
    (
        "bamboo bamboo_sapling",
        Rooted(|ground| {
            is_soil(ground) || is_sand(ground) || is_among(ground, "*gravel bamboo bamboo_sapling")
        }),
    ),
    (
        "big_dripleaf",
        Rooted(|ground| is_soil(ground) || is_among(ground, "clay big_dripleaf")),
    ),
    (
        "big_dripleaf",
        Fixed(
            |part| (!part.flag("big_dripleaf_head")).then_some(Face::Up),
            |site, _| site.block.is("big_dripleaf"),
        ),
    ),
    (
        "cactus",
        Rooted(|ground| is_sand(ground) || ground.is("cactus")),
    ),
    ("cactus", Each(cactus_has_room)),
    ("cactus_flower", Fixed(BELOW, SOLID)),
    ("reeds", Each(reeds_are_watered)),
    ("brown_mushroom red_mushroom", Fixed(BELOW, WHOLE)),
    ("mangrove_propagule", Each(propagule_is_held)),
    (
        "cocoa",
        Fixed(
            |pod| Some(facing(pod)),
            |site, _| is_among(site.block, "*jungle_log *jungle_wood"),
        ),
    ),
    (
        "waterlily frog_spawn",
        Fixed(BELOW, |site, _| {
            is_wet(site) || is_among(site.block, "ice frosted_ice")
        }),
    ),
    (
        "kelp",
        Fixed(BELOW, |site, face| {
            site.block.is("kelp") || WHOLE(site, face)
        }),
    ),
    (
        "seagrass",
        Fixed(
            |grass| (!is_second_half(grass)).then_some(Face::Down),
            WHOLE,
        ),
    ),
    ("*_coral *_coral_fan", Fixed(BELOW, CENTRE)),
    ("*_coral_wall_fan", Fixed(fan_wall, CENTRE)),
    ("spore_blossom hanging_roots", Fixed(ABOVE, CENTRE)),
    (
        "cave_vines *_with_berries weeping_vines pale_hanging_moss",
        Each(|site, side| vine_is_held(site, side, Face::Up)),
    ),
    (
        "twisting_vines",
        Each(|site, side| vine_is_held(site, side, Face::Down)),
    ),
    (
        "vine",
        Each(|site, side| side == Face::Down || vines::clings(site)),
    ),
    ("chorus_plant chorus_flower", Each(chorus::is_held)),
    ("pointed_dripstone", UntilItFalls(dripstone::is_held)),
];

/// Whether the block's name fits one of these [patterns](retick_blocks::BlockInfo::is_any_of).
pub(crate) fn is_among(block: Block, patterns: &str) -> bool {
    retick_blocks::info(block).is_any_of(patterns)
}

pub(super) fn needs_of(block: Block) -> &'static [&'static Need] {
    static BY_NAME: LazyLock<BTreeMap<&str, Vec<&Need>>> = LazyLock::new(|| {
        let all: Vec<&str> = retick_blocks::block_names().collect();
        let mut by_name: BTreeMap<&str, Vec<&Need>> = BTreeMap::new();
        for (names, need) in NEEDS {
            for pattern in names.split_ascii_whitespace() {
                let named = match pattern.strip_prefix('*') {
                    Some(end) => all.iter().copied().filter(|it| it.ends_with(end)).collect(),
                    None => vec![pattern],
                };
                for name in named {
                    by_name.entry(name).or_default().push(need);
                }
            }
        }
        by_name
    });
    BY_NAME.get(block.short_name()).map_or(&[], Vec::as_slice)
}

impl Need {
    pub(super) fn is_met(&self, site: Site<'_>, side: Face) -> bool {
        match self {
            Fixed(anchor, holds) => {
                anchor(site.block) != Some(side) || holds(site.beside(side), side.opposite())
            }
            Rooted(will_do) => {
                let ground = site.beside(Face::Down).block;
                BELOW(site.block) != Some(side) || will_do(ground) || ground.short_name().is_empty()
            }
            OtherHalf => {
                other_half(site.block) != Some(side) || {
                    // Any kind will do, so that a script can swap a door one half at a time.
                    let other = site.beside(side).block;
                    let is_stump = side == Face::Down && may_stand_alone(other);
                    is_stump || other_half(other) == Some(side.opposite())
                }
            }
            Each(judge) | UntilItFalls(judge) => judge(site, side),
        }
    }
}

/// The top of a door or a plant, or the foot of a bed.
pub(super) fn is_second_half(block: Block) -> bool {
    block.flag("upper_block_bit")
        || block.text("sea_grass_type") == "double_top"
        || (block.state("head_piece_bit").is_some() && !block.flag("head_piece_bit"))
}

fn may_stand_alone(block: Block) -> bool {
    is_among(block, "pitcher_crop pale_moss_carpet") && !is_second_half(block)
}

fn other_half(block: Block) -> Option<Face> {
    if block.state("head_piece_bit").is_some() {
        let to_head = facing(block);
        return Some(match block.flag("head_piece_bit") {
            true => to_head.opposite(),
            false => to_head,
        });
    }
    let is_double = block.state("upper_block_bit").is_some()
        || block.text("sea_grass_type").starts_with("double");
    (is_double && !may_stand_alone(block)).then(|| up_if(!is_second_half(block)))
}

fn up_if(is_up: bool) -> Face {
    if is_up { Face::Up } else { Face::Down }
}

fn high_end(rail: Block) -> Option<Face> {
    let ends = [Face::East, Face::West, Face::North, Face::South];
    let slope = usize::try_from(rail.number("rail_direction") - 2).ok()?;
    ends.get(slope).copied()
}

fn floor_or_ceiling(block: Block) -> Option<Face> {
    match block.text("attachment") {
        "standing" => Some(Face::Down),
        "hanging" => Some(Face::Up),
        _ => None,
    }
}

fn fan_wall(fan: Block) -> Option<Face> {
    let walls = [Face::East, Face::West, Face::South, Face::North];
    walls.get(fan.number("coral_direction") as usize).copied()
}

fn cactus_has_room(site: Site<'_>, side: Face) -> bool {
    let other = site.beside(side);
    let is_in_the_way = (other.info().has_collision() && !is_among(other.block, "*_carpet"))
        || other.info().liquid == Some(Liquid::Lava)
        || is_among(other.block, "*_sign *_banner");
    !is_level(side) || !is_in_the_way
}

/// The water is no neighbour of theirs, so any change has them look.
fn reeds_are_watered(site: Site<'_>, _: Face) -> bool {
    let ground = site.beside(Face::Down);
    let waters = |side: Face| {
        let other = ground.beside(side);
        is_wet(other) || other.block.is("frosted_ice") || !other.is_buildable()
    };
    let is_fertile = is_soil(ground.block) || is_sand(ground.block) || ground.info().is_custom;
    ground.block.is("reeds") || (is_fertile && SIDES.into_iter().any(waters))
}

fn propagule_is_held(site: Site<'_>, side: Face) -> bool {
    let other = site.beside(side).block;
    match site.block.flag("hanging") {
        true => side != Face::Up || other.is("mangrove_leaves"),
        false => side != Face::Down || is_soil(other) || other.is("clay"),
    }
}

fn vine_is_held(site: Site<'_>, side: Face, root: Face) -> bool {
    let other = site.beside(side);
    side != root
        || vines::is_same_vine(site.block, other.block)
        || other.info().is_full_cube()
        || CENTRE(other, side.opposite())
}

#[test]
fn every_name_in_the_table_is_a_block() {
    for pattern in NEEDS.iter().flat_map(|row| row.0.split_ascii_whitespace()) {
        let mut names = retick_blocks::block_names();
        assert!(
            names.any(|name| is_among(retick_blocks::block(name), pattern)),
            "{pattern}"
        );
    }
}
