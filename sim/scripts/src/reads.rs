//! What scripts read of the live world. A read changes nothing, so none is on the tape.

use retick_block_behaviours::limits::MAX_SCULK_CHARGE;
use retick_block_behaviours::ops::{can_place, piston_stroke, redstone_power, sculk_cursors};
use retick_definitions::Face;
use retick_entities::ops::Outcome;
use retick_entities::{Observe, Seen, Stage};
use retick_store::{BlockPos, Change, Entry, Key, Name, Place, Snapshot, Table, Vec3};
use serde_json::{Map, Value as Json, json};

use crate::arguments::{Arguments, block_json, boxes_json, stored_json, to_json};
use crate::{structures, tables};

pub(crate) fn answer(
    stage: &Stage<'_>,
    opening: &Snapshot,
    name: &str,
    given: &Arguments,
) -> Outcome<Json> {
    let (world, dimension) = (stage.world(), given.dimension());
    let snapshot = world.snapshot();
    let seen = || -> Outcome<Seen<'_>> { Ok(stage.entity(given.who()?).ok_or("it is gone")?) };
    let cell = || given.need::<BlockPos>("at");
    Ok(match name {
        "entities" => entities(stage, given),
        "named" => json!(snapshot.named(given.text("name")?).map(|it| it.id().0)),
        "identity" => {
            let id = given.who()?;
            let entity = snapshot.entity(id).or(opening.entity(id));
            json!(entity.map(|it| json!({"type": &*it.kind(), "name": it.name()})))
        }
        "opening" => json!(opening.entity(given.who()?).map(|it| {
            json!({"position": stored_json(&it.position()), "velocity": stored_json(&it.velocity())})
        })),
        "body" => body(stage, &seen()?),
        "components" => {
            let parts = seen()?.profile().parts();
            parts.map(|part| part.name().to_string()).collect()
        }
        "component" => component(&seen()?, given.text("name")?).unwrap_or_default(),
        "field" => {
            let path = Key::new(given.text("path")?);
            let value = match given.entity() {
                Some(_) => seen()?.entity().field_by_key(&path),
                None => snapshot.world_value(&path).cloned(),
            };
            json!(value.as_ref().map(to_json))
        }
        "fields" => {
            let all = match given.entity() {
                Some(_) => seen()?.entity().keyed_fields(),
                None => snapshot.world_entries(),
            };
            let prefix = given.text("prefix")?;
            let under = all.iter().filter_map(|(path, value)| {
                Some((path.strip_prefix(prefix)?.to_owned(), to_json(value)))
            });
            Json::Object(under.collect::<Map<_, _>>())
        }
        "block" => block_json(stage.block(dimension, cell()?)),
        "blockEntity" => {
            let place = Place::new(dimension, cell()?);
            json!(snapshot.placed(Table::block_entities(), place).map(to_json))
        }
        "blocksOfTypes" => blocks_of_types(snapshot, &given.texts("types")),
        "container" => {
            let slots = stage.container(dimension, cell()?).map(|it| it.slots);
            let stack = |slot: &Option<_>| json!(slot.as_ref().map(stored_json));
            json!(slots.map(|slots| slots.iter().map(stack).collect::<Json>()))
        }
        "boxes" => boxes_json(world.terrain(dimension).boxes(cell()?)),
        "isLoaded" => json!(world.is_loaded(dimension, cell()?.center())),
        "isReplaceable" => {
            let blocks = &stage.content().catalogue().blocks;
            json!(blocks.is_replaceable(stage.block(dimension, cell()?)))
        }
        "light" => json!(world.light(dimension, cell()?)),
        "canPlace" => {
            let face = given.text("face").ok().and_then(Face::from_name);
            json!(can_place(world, dimension, cell()?, given.block()?, face))
        }
        "biome" => json!(world.biome(dimension, cell()?)),
        "skyLight" => json!(world.terrain(dimension).sky_light(cell()?)),
        "redstonePower" => json!(redstone_power(world, dimension, cell()?)),
        "piston" => {
            let (state, load) = piston_stroke(world, dimension, cell()?);
            json!({"state": state, "load": load.iter().map(stored_json).collect::<Json>()})
        }
        "sculkSpreader" => json!(sculk_cursors(world, dimension, cell()?).map(|cursors| {
            let shown = |(at, charge): &(BlockPos, u32)| json!({"at": stored_json(at), "charge": charge});
            json!({"maxCharge": MAX_SCULK_CHARGE, "cursors": cursors.iter().map(shown).collect::<Json>()})
        })),
        "time" => json!(world.time()),
        "rule" => json!(world.rule(given.text("name")?)),
        "structure" => structures::read(stage, given.text("name")?)?,
        "held" => json!(stage.held().map(|(action, subject)| {
            json!({"action": action, "subject": to_json(subject), "watchers": world.watchers(action)})
        })),
        "log" => log(stage, given),
        _ => tables::answer(stage.content(), name, given)?,
    })
}

fn entities(stage: &Stage<'_>, given: &Arguments) -> Json {
    let dimension = given.text("dimension").ok().map(|_| given.dimension());
    let kind = given.text("type").ok();
    let is_wanted = |seen: &Seen<'_>| {
        dimension.is_none_or(|dimension| seen.dimension() == dimension)
            && kind.is_none_or(|kind| seen.kind() == kind)
    };
    let sphere = given.get::<Vec3>("at").zip(given.get::<f32>("radius"));
    let mut ids: Vec<u64> = match sphere {
        Some((at, radius)) => {
            let near = stage.world().near(given.dimension(), at, radius);
            near.filter(is_wanted).map(|seen| seen.id().0).collect()
        }
        None => {
            let all = stage.world().entities();
            all.filter(is_wanted).map(|seen| seen.id().0).collect()
        }
    };
    ids.sort_unstable();
    json!(ids)
}

fn body(stage: &Stage<'_>, seen: &Seen<'_>) -> Json {
    let around = stage.world().surroundings(seen);
    let families = seen.traits().families.iter();
    json!({
        "width": seen.width(),
        "height": seen.height(),
        "eyeHeight": seen.eye_height(),
        "scale": seen.traits().scale,
        "families": families.map(|family| family.to_string()).collect::<Json>(),
        "inventorySize": seen.inventory_size(),
        "isAlive": seen.is_alive(),
        "isInWater": around.in_water,
        "areEyesInWater": around.eyes_in_water,
        "isClimbing": around.climbable.is_some(),
    })
}

/// The parameters of an active component, as its file has them.
fn component(seen: &Seen<'_>, name: &str) -> Option<Json> {
    let profile = seen.profile();
    let part = profile.parts().find(|part| part.name() == name)?;
    let mut written = profile.kind().definition()?.all_components();
    let written = written.find(|written| written.name == name && written.place == *part.place());
    Some(written.map_or_else(|| json!({}), |written| tables::plain(&written.body)))
}

/// Every stored cell that holds one of these blocks, as `[dimension, x, y, z]`.
fn blocks_of_types(snapshot: &Snapshot, types: &[&str]) -> Json {
    let is_wanted = |name: Name| types.contains(&&*name);
    let mut found = Vec::new();
    for (place, cube) in snapshot.subchunks() {
        if cube.palette().iter().any(|block| is_wanted(block.name())) {
            let cells = 0..retick_store::Subchunk::CELLS;
            let cells = cells.filter(|index| is_wanted(cube.get(*index).name()));
            let cells = cells.map(|index| place.cell(index));
            found.extend(cells.map(|at| json!([place.dimension.name(), at.x, at.y, at.z])));
        }
    }
    Json::Array(found)
}

/// This tick's entries after the first `since`: spawns, removals, and the occurrences, fields and
/// blocks that are asked for.
fn log(stage: &Stage<'_>, given: &Arguments) -> Json {
    let since = given.get::<u32>("since").unwrap_or(0);
    let (occurrences, prefixes) = (given.texts("occurrences"), given.texts("fields"));
    let (wants_blocks, mut count, mut entries) = (given.flag("blocks"), 0, Vec::new());
    let write = |path: &str, old: &Option<_>, new: &Option<_>| {
        prefixes.iter().any(|prefix| path.starts_with(prefix)).then(
            || json!({"path": path, "old": old.as_ref().map(to_json), "new": new.as_ref().map(to_json)}),
        )
    };
    stage.visit_log(|entry: &Entry| {
        // How the log is packed decides whether it shows these here.
        let is_motion = matches!(
            entry.change,
            Change::Position { .. } | Change::Velocity { .. } | Change::Rotation { .. }
        );
        count += u32::from(!is_motion);
        if count <= since {
            return;
        }
        let shown = match &entry.change {
            Change::Spawn { kind, name, .. } => {
                Some(json!({"spawned": &**kind, "name": name.as_deref()}))
            }
            Change::Remove { reason } => Some(json!({"removed": &**reason})),
            Change::Occurrence { name, data } if occurrences.contains(&&**name) => {
                Some(json!({"occurrence": &**name, "data": to_json(data)}))
            }
            Change::Subchunk { .. } if wants_blocks => Some(json!({"cube": true})),
            Change::Field { path, old, new } => write(path, old, new),
            Change::Keyed { path, old, new } => write(path, old, new),
            Change::Block {
                dimension,
                at,
                old,
                new,
            } if wants_blocks => Some(json!({
                "dimension": dimension.name(),
                "at": stored_json(at),
                "old": block_json(*old),
                "new": block_json(*new),
            })),
            _ => None,
        };
        entries.extend(shown.map(|mut shown| {
            shown["entity"] = json!(entry.entity.map(|id| id.0));
            shown["cause"] = json!(&*entry.cause.0);
            shown
        }));
    });
    json!({"count": count, "entries": entries})
}
