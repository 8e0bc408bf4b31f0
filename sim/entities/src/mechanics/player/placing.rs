//! Placing what a player holds, and using it on a block.

use retick_blocks::{Aabb, Kind, Liquid, info, resolve, with_water};
use retick_definitions::{Face, Placer};
use retick_store::Dimension;

use super::building::offer_to_block;
use super::orienting::{board_of, doubled, oriented};
use super::{Verdict, act_in_world, cooldowns, held_uses, require, require_reach, tools};
use crate::mechanics::custom_blocks::{settled, stands_on};
use crate::mechanics::items::breaking::is_tall_plant;
use crate::occurrences::ItemUsedOn;
use crate::ops::Outcome;
use crate::prelude::*;
use crate::verbs::{STATES, Shape, WHO, optional, required};

const FACE: Shape = Shape::Choice(&Face::NAMES);
const NO_BLOCK: &str = "the item is no block";
const NO_SUPPORT: &str = "the block cannot stand there";
/// Items whose block has another name, and what is left in the hand.
const PLACED_AS: [(&str, &str, Option<&str>); 10] = [
    ("water_bucket", "water", Some("bucket")),
    ("lava_bucket", "lava", Some("bucket")),
    ("powder_snow_bucket", "powder_snow", Some("bucket")),
    ("wheat_seeds", "wheat", None),
    ("beetroot_seeds", "beetroot", None),
    ("carrot", "carrots", None),
    ("potato", "potatoes", None),
    ("sweet_berries", "sweet_berry_bush", None),
    ("redstone", "redstone_wire", None),
    ("sugar_cane", "reeds", None),
];

pub(super) fn register(registry: &mut Registry) {
    registry.verb(
        "place",
        &[WHO, required("at", Shape::Cell), optional("states", STATES)],
        |stage, input| {
            let states = input.raw("states").map_or(&[][..], Value::entries);
            place(stage, input.who(stage)?, input.need("at")?, states)
        },
    );
    registry.verb(
        "useOn",
        &[
            WHO,
            required("at", Shape::Cell),
            optional("face", FACE),
            optional("high", Shape::Bool),
        ],
        |stage, input| {
            let face = input
                .text("face")
                .map_or(Some(Face::Up), Face::from_name)
                .ok_or("there is no such face")?;
            use_on(
                stage,
                input.who(stage)?,
                input.need("at")?,
                face,
                input.get("high").unwrap_or(false),
            )
        },
    );
}

/// Where something is placed, and against what.
#[derive(Clone, Copy)]
struct Site {
    cell: BlockPos,
    /// Of the neighbour that it is put on. `None` takes the first that will do.
    face: Option<Face>,
    /// The upper half of a side was touched.
    is_high: bool,
}

/// A player places what it holds: a block with these states, or the entity that the item stands for.
pub fn place(
    stage: &mut Stage<'_>,
    player: EntityId,
    at: BlockPos,
    states: &[(Name, Value)],
) -> Outcome {
    act_in_world(stage, player, |me| {
        require_reach(me, at)?;
        place_held(
            me,
            Site {
                cell: at,
                face: None,
                is_high: false,
            },
            states,
        )
    })
}

/// A player uses what it holds on a face of a block, on its upper half if `is_high`.
pub fn use_on(
    stage: &mut Stage<'_>,
    player: EntityId,
    at: BlockPos,
    face: Face,
    is_high: bool,
) -> Outcome {
    let held = stage.entity(player).and_then(|player| player.held());
    let is_taken = offer_to_block(stage, player, at, BlockEvent::ItemUsed { player, face })?;
    act_in_world(stage, player, |me| {
        let held = held.ok_or("the player holds nothing")?;
        if !is_taken {
            require(!me.terrain().info(at).is_air(), "there is no block there")?;
            cooldowns::require_ready(me, &held, false)?;
        }
        if !is_taken && !tools::work(me, &held, at, face)? {
            let (cell, face) = if is_replaceable(me, at) {
                (at, Face::Up)
            } else if doubled(me.terrain().block(at), &held.item, Some(face)).is_some() {
                (at, face)
            } else {
                (face.beyond(at), face)
            };
            let placed = place_held(
                me,
                Site {
                    cell,
                    face: Some(face),
                    is_high,
                },
                &[],
            );
            placed.map_err(|why| {
                if why == NO_BLOCK {
                    "the item has no use on that block"
                } else {
                    why
                }
            })?;
        }
        cooldowns::begin(me, &held, false, 0);
        me.emit(ItemUsedOn {
            item: held.item,
            at,
            face: face.name().into(),
        });
        Ok(())
    })
}

fn place_held(me: &mut Actor<'_>, site: Site, states: &[(Name, Value)]) -> Verdict {
    let held = me.held().ok_or("the player holds nothing")?;
    let (dimension, uses) = (me.dimension(), held_uses(me));
    let entity_placer = uses.and_then(|uses| uses.places_entity.as_ref());
    if let Some(kind) = entity_placer
        .map(|placer| placer.placed.clone())
        .or_else(|| entity_of(&held.item, me.content()))
    {
        faces_for(me, site, entity_placer)?;
        let spawn = Spawn::new(&kind, dimension, site.cell.bottom_center());
        require(
            me.content().entity_type(&spawn.kind).is_some(),
            "no pack defines the entity",
        )?;
        let (at, by) = (spawn.at, Some(me.id()));
        me.intend(move |stage| {
            if stage.spawn(spawn).is_some() {
                stage.vibrate("entity_place", dimension, at, by);
            }
        });
        me.use_up_held(None);
        return Ok(());
    }
    require(!me.plays_in("adventure"), "an adventurer changes no block")?;
    let renamed = PLACED_AS
        .iter()
        .find(|(item, ..)| *item == held.short_name());
    let placer = uses
        .and_then(|uses| uses.places_block.as_ref())
        .filter(|_| renamed.is_none());
    let board = board_of(&held.item, site.face.unwrap_or(Face::Up));
    let name = renamed
        .map(|(_, block, _)| *block)
        .or(board.as_deref())
        .or(placer.map(|placer| &*placer.placed))
        .unwrap_or(&held.item);
    require(me.content().catalogue().blocks.is_known(name), NO_BLOCK)?;
    let block = block_for(me, site, Block::new(name, states.iter().cloned()), placer)?;
    let whole = doubled(me.terrain().block(site.cell), &held.item, None);
    let cells = with_other_half(site.cell, whole.unwrap_or(block));
    for (cell, block) in &cells {
        require(
            whole.is_some() || is_replaceable(me, *cell),
            "the cell is taken",
        )?;
        require(!is_blocked(me, *cell, *block), "an entity is in the way")?;
    }
    let by = Some(me.id());
    me.intend(move |stage| {
        for (cell, block) in cells {
            stage.work_block(dimension, cell, block, by);
            super::golems::raise(stage, dimension, cell);
        }
    });
    me.use_up_held(renamed.and_then(|(_, _, left)| Some(ItemStack::new((*left)?, 1))));
    Ok(())
}

/// The faces of the site's neighbours that the item can be used on.
fn faces_for(
    me: &Actor<'_>,
    site: Site,
    placer: Option<&Placer>,
) -> Result<Vec<Face>, &'static str> {
    let any = [
        Face::Up,
        Face::North,
        Face::South,
        Face::West,
        Face::East,
        Face::Down,
    ];
    let allowed = placer.map_or(&[][..], |placer| &placer.use_on);
    let will_do = |face: &Face| {
        let support = me.terrain().block(face.opposite().beyond(site.cell));
        let is_allowed = allowed.is_empty()
            || allowed
                .iter()
                .any(|wanted| wanted.matches(support, me.terrain().info_of(support)));
        is_allowed && site.face.is_none_or(|touched| touched == *face)
    };
    let faces: Vec<Face> = any.into_iter().filter(will_do).collect();
    require(!faces.is_empty(), "the item cannot be used on that block").map(|()| faces)
}

/// The block with the states that placing gives it, under those that were asked for.
fn block_for(
    me: &Actor<'_>,
    site: Site,
    asked: Block,
    placer: Option<&Placer>,
) -> Result<Block, &'static str> {
    let (blocks, faces) = (
        &me.content().catalogue().blocks,
        faces_for(me, site, placer)?,
    );
    let Some(definition) = blocks.get(&asked.name().to_lowercase()) else {
        let on_face = |face| oriented(asked, me.rotation(), face, site.is_high);
        let there = me.terrain().info(site.cell);
        if info(asked).name == "minecraft:water" && me.dimension() == Dimension::Nether {
            // It boils away.
            return Ok(me.terrain().block(site.cell));
        }
        let is_submerged = there.liquid == Some(Liquid::Water) && there.liquid_depth == 0;
        let soaked = |block: Block| match is_submerged && info(block).is_waterloggable() {
            true => with_water(block, Some(0)),
            false => block,
        };
        // States that are asked for are taken as they are.
        let rules = me.content().block_rules();
        let Some(rules) = rules.filter(|_| asked.states().is_empty()) else {
            return Ok(soaked(site.face.map_or_else(|| resolve(asked), on_face)));
        };
        let plain = site.face.is_none().then(|| (resolve(asked), Face::Up));
        let mut ways = (plain.into_iter()).chain(faces.iter().map(|face| (on_face(*face), *face)));
        let fit = |(block, face)| rules.fitted(me.world(), me.dimension(), site.cell, block, face);
        return ways.find_map(fit).map(soaked).ok_or(NO_SUPPORT);
    };
    let against = |face: Face| {
        let by_traits = definition.placed_states(me.rotation(), face, site.is_high);
        let is_open =
            |(key, _): &(Name, Value)| asked.state(key.trim_start_matches("minecraft:")).is_none();
        let states = by_traits
            .into_iter()
            .filter(is_open)
            .chain(asked.states().iter().cloned());
        let facts = blocks.facts(Block::new(&asked.name(), states))?;
        let is_wet =
            facts.holds_water && me.terrain().info(site.cell).liquid == Some(Liquid::Water);
        let block = if is_wet {
            facts.block.with_state("waterlogged", true)
        } else {
            facts.block
        };
        stands_on(me.world(), me.dimension(), site.cell, facts, face)
            .then(|| settled(me.world(), me.dimension(), site.cell, block))?
    };
    faces.into_iter().find_map(against).ok_or(NO_SUPPORT)
}

fn is_replaceable(me: &Actor<'_>, cell: BlockPos) -> bool {
    let block = me.terrain().block(cell);
    me.content().catalogue().blocks.is_replaceable(block)
}

fn is_blocked(me: &Actor<'_>, cell: BlockPos, block: Block) -> bool {
    let (block, corner) = (me.terrain().info_of(block), Aabb::of_cell(cell).min);
    let is_body = |other: Seen<'_>| other.health() > 0.0 && !other.traits().is_item;
    (block.is_full_cube() || block.is_custom)
        && block.boxes().iter().any(|solid| {
            me.world()
                .overlapping(me.dimension(), solid.moved(corner))
                .any(is_body)
        })
}

/// The entity type that a spawn egg, a boat or a minecart stands for.
pub fn entity_of(item: &str, content: &Content) -> Option<String> {
    let kind = match item.strip_suffix("_spawn_egg") {
        Some("minecraft:villager") => "minecraft:villager_v2",
        Some(kind) => kind,
        None if item.ends_with("_chest_boat") || item.ends_with("_chest_raft") => {
            "minecraft:chest_boat"
        }
        None if item.ends_with("_boat") || item.ends_with("_raft") => "minecraft:boat",
        None if item == "minecraft:firework_rocket" => "minecraft:fireworks_rocket",
        None if item == "minecraft:end_crystal" => "minecraft:ender_crystal",
        None if item.ends_with("minecart") || item == "minecraft:armor_stand" => item,
        None => return None,
    };
    content.entity_type(kind).map(|_| kind.to_owned())
}

fn with_other_half(at: BlockPos, block: Block) -> Vec<(BlockPos, Block)> {
    let (other, state) = match info(block).kind {
        Kind::Door { .. } => (at.offset(0, 1, 0), "upper_block_bit"),
        Kind::Bed { facing, .. } => (
            at.offset(facing.offset().0, 0, facing.offset().1),
            "head_piece_bit",
        ),
        _ if is_tall_plant(block) => (at.offset(0, 1, 0), "upper_block_bit"),
        _ => return vec![(at, block)],
    };
    let dry = block.with_state("waterlogged", false);
    [(at, block, false), (other, dry, true)]
        .map(|(cell, half, is_set)| (cell, resolve(half.with_state(state, is_set))))
        .into()
}
