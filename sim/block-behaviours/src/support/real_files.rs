//! The rules, held to what the game has saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use retick_codec::save;
use retick_codec::structure::Structure;
use retick_content::Diagnostics;
use retick_store::{Change, Seeded, Snapshot, Subchunk};

use super::needs::{is_among, needs_of};
use crate::prelude::*;

const WORLDS: [&str; 4] = [
    "amulet-1.16.200",
    "mct-2000world-1.26.0/2000world.mcworld",
    "ms-jigsaw-1.21.50",
    "rbedrock-1.21.72/example2.mcworld",
];

/// Where a later step of world generation, such as a beach, a path, a pool or a tree, has taken a
/// plant's ground or its top. The game leaves it standing until a neighbour changes, as we do.
const LEFT_BY_GENERATION: [&str; 14] = [
    "big_dripleaf has water at its down",
    "big_dripleaf has water at its up",
    "dandelion has sand at its down",
    "lilac has oak_leaves at its up",
    "peony has oak_leaves at its up",
    "rose_bush has sand at its down",
    "short_grass has air at its down",
    "short_grass has grass_path at its down",
    "short_grass has gravel at its down",
    "short_grass has sand at its down",
    "tall_grass has grass_path at its down",
    "tall_grass has sand at its down",
    "tall_grass has water at its down",
    "wildflowers has sand at its down",
];
/// Their levers have a `facing_direction`, which is no state of a lever, and so get the default.
const ODD_LEVERS: [&str; 2] = [
    "itemframe_override: lever has air at its up",
    "wireredirect_nonconductor: lever has air at its up",
];

fn shared(path: &str) -> PathBuf {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    data.join(path)
}

/// With no entities, so that only blocks act.
fn world(name: &str) -> Snapshot {
    let (mut filling, path) = (Snapshot::default().amend(), shared("worlds").join(name));
    save::load_world(&mut filling, &path, None, retick_blocks::resolve).unwrap();
    let loaded = filling.commit().0;
    let mut emptying = loaded.amend();
    for entity in loaded.entities() {
        emptying.remove(entity.id(), name!("test"));
    }
    emptying.commit().0
}

fn report_lacks(stage: &mut Stage<'_>) {
    let (world, mut lacks, mut judged) = (stage.world(), Vec::new(), 0);
    for (cube, blocks) in world.snapshot().subchunks() {
        let palette = blocks.palette().iter();
        let is_judged: Vec<bool> = palette.map(|it| !needs_of(*it).is_empty()).collect();
        for index in (0..Subchunk::CELLS).filter(|index| is_judged[blocks.place_of(*index)]) {
            let site = Site::new(world, cube.dimension, cube.cell(index));
            let side = Face::ALL
                .into_iter()
                .find(|side| super::lack(site, *side).is_some());
            judged += 1;
            lacks.extend(side.map(|side| {
                let other = site.beside(side);
                let (name, found) = (site.block.short_name(), other.block.short_name());
                let what = format!("{name} has {found} at its {}", side.name());
                Value::map([("what", what.as_str().into()), ("at", other.at.to_value())])
            }));
        }
    }
    let data = [("lacks", Value::list(lacks)), ("judged", judged.into())];
    stage.occur(None, "report", data);
}

/// How many blocks were judged, and each that lacks something, with the cell where it does.
fn lacks(snapshot: &Snapshot) -> (i64, Vec<(String, BlockPos)>) {
    let mut registry = Registry::default();
    registry.world_rule("report", report_lacks);
    let content = Content::load([], &registry, &Diagnostics::new());
    let (_, log) = content.step(&mut Cache::default(), snapshot, &[], &Seeded(0));
    let report = log.entries().find_map(|entry| match entry.change {
        Change::Occurrence { name, data } if name == "report" => Some(data),
        _ => None,
    });
    let report = report.unwrap();
    let read = |lack: &Value| Some((lack.get("what")?.to()?, lack.get("at")?.to()?));
    let lacks = report.get("lacks").unwrap().items().iter().filter_map(read);
    (
        report.get("judged").unwrap().as_i64().unwrap(),
        lacks.collect(),
    )
}

fn structures_under(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder)
        .unwrap()
        .map(|it| it.unwrap().path());
    let within = |path: PathBuf| match path.extension() {
        _ if path.is_dir() => structures_under(&path),
        Some(extension) if extension == "mcstructure" => vec![path],
        _ => Vec::new(),
    };
    paths.flat_map(within).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn what_the_game_saved_is_supported() {
    let (mut found, mut judged) = (BTreeMap::<String, Vec<BlockPos>>::new(), 0);
    for name in WORLDS {
        let (count, lacks) = lacks(&world(name));
        judged += count;
        let is_new = |(what, _): &&(String, BlockPos)| !LEFT_BY_GENERATION.contains(&&**what);
        assert!(lacks.len() as i64 * 100 <= count, "{name}: {lacks:?}");
        for (what, at) in lacks.iter().filter(is_new).cloned() {
            found.entry(format!("{name}: {what}")).or_default().push(at);
        }
    }
    for path in ["structures", "gametests"]
        .iter()
        .flat_map(|it| structures_under(&shared(it)))
    {
        let (structure, mut filling) =
            (Structure::open(&path).unwrap(), Snapshot::default().amend());
        let (dimension, origin) = (Dimension::Overworld, BlockPos::default());
        save::place_structure(
            &mut filling,
            &structure,
            dimension,
            origin,
            retick_blocks::resolve,
        );
        let (count, lacks) = lacks(&filling.commit().0);
        judged += count;
        // What held a block at the edge was not saved with it.
        let is_inside = |at: BlockPos| {
            let mut axes = [at.x, at.y, at.z].into_iter().zip(structure.size);
            axes.all(|(along, size)| (0..size as i32).contains(&along))
        };
        let name = path.file_stem().unwrap().display();
        for (what, at) in lacks.into_iter().filter(|(_, at)| is_inside(*at)) {
            found.entry(format!("{name}: {what}")).or_default().push(at);
        }
    }
    assert!(judged > 30_000);
    assert_eq!(Vec::from_iter(found.keys()), ODD_LEVERS, "{found:?}");
}

/// Growth, and the death of grass under an opaque block.
fn is_natural([old, new]: [Block; 2], above: Block) -> bool {
    let has_grown = "grass_block mycelium kelp *vine *vines *_with_berries *_bud amethyst_cluster \
                     reeds cactus cactus_flower bamboo *_mushroom pointed_dripstone";
    let is_smothered = old.is("grass_block") && info(above).light_opacity == 15;
    (old.name() == new.name() && info(old).liquid_depth == info(new).liquid_depth)
        || is_among(new, has_grown)
        || is_smothered
}

#[test]
#[ignore = "needs ../shared"]
fn nothing_collapses_or_floods_in_a_saved_world() {
    let mut registry = Registry::default();
    crate::register(&mut registry);
    let content = Content::load([], &registry, &Diagnostics::new());
    let mut found = BTreeMap::<String, Vec<BlockPos>>::new();
    for name in WORLDS {
        let saved = world(name);
        // Every chunk ticks, however far from a player.
        let chunks: std::collections::BTreeSet<_> = (saved.subchunks())
            .map(|(cube, _)| {
                (
                    cube.dimension,
                    BlockPos {
                        y: 0,
                        ..cube.cell(0)
                    },
                )
            })
            .collect();
        let area = |(dimension, at): &(Dimension, BlockPos)| {
            Value::map([
                ("dimension", dimension.to_value()),
                ("from", at.to_value()),
                ("to", at.to_value()),
            ])
        };
        let mut setup = saved.amend();
        setup.set_world(
            name!("tickingAreas"),
            Some(Value::list(chunks.iter().map(area))),
        );
        setup.set_world(name!("gameRule.domobspawning"), Some(false.into()));
        // Chunks that no player came near were saved with springs yet to run, and with lava
        // that has yet to light what lies beside it. Neither stood in the game.
        let pending = retick_store::Table::pending_ticks();
        for (place, _) in saved.placed_in(pending) {
            setup.set_placed(pending, place, None);
        }
        setup.set_world(name!("gameRule.dofiretick"), Some(false.into()));
        let (mut now, mut cache) = (setup.commit().0, Cache::default());
        for _ in 0..2000 {
            let (next, log) = content.step(&mut cache, &now, &[], &Seeded(0));
            for entry in log.entries() {
                if let Change::Block {
                    dimension,
                    at,
                    old,
                    new,
                } = entry.change
                    && !is_natural([old, new], now.blocks(dimension).get(at.offset(0, 1, 0)))
                {
                    let what = format!("{} to {}", old.short_name(), new.short_name());
                    found
                        .entry(format!("{name}: {}: {what}", entry.cause.0))
                        .or_default()
                        .push(at);
                }
            }
            now = next;
        }
    }
    assert_eq!(found, BTreeMap::new());
}
