//! Checks against outside files, which stay outside the project.

use crate::scene::{Scene, cells, walker};
use retick_blocks::{Navigation, Profile, block_states, info, is_known, item, item_names, resolve};
use retick_codec::nbt::{Encoding, Tag};
use retick_codec::world::World;
use retick_store::{Block, Value, Vec3};
use serde_json::Value as Json;
use std::fs;
use std::path::{Path, PathBuf};

fn shared(path: &str) -> PathBuf {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"));
    manifest
        .ancestors()
        .map(|folder| folder.join("shared").join(path))
        .find(|path| path.exists())
        .unwrap()
}

fn json(path: &Path) -> Json {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    let deeper = |path: PathBuf| {
        if path.is_dir() {
            files(&path, extension)
        } else {
            vec![path]
        }
    };
    paths
        .into_iter()
        .flat_map(deeper)
        .filter(|path| path.extension().is_some_and(|e| e == extension))
        .collect()
}

fn member<'a>(tag: &'a Tag, path: &str) -> Option<&'a Tag> {
    path.split('.')
        .try_fold(tag, |tag, key| tag.as_compound()?.get(key))
}

/// A structure's cells, unresolved, with its corner at 0, 1, 0.
fn structure(path: &Path) -> Vec<([i32; 3], Block)> {
    let root = Encoding::Binary
        .read(&fs::read(path).unwrap())
        .unwrap()
        .remove(0)
        .tag;
    let list = |path| {
        member(&root, path)
            .and_then(Tag::as_list)
            .unwrap_or_default()
    };
    let palette: Vec<Block> = list("structure.palette.default.block_palette")
        .iter()
        .map(|entry| {
            let states = member(entry, "states")
                .and_then(Tag::as_compound)
                .into_iter()
                .flat_map(|states| states.iter());
            let value = |tag: &Tag| {
                tag.as_int()
                    .map_or_else(|| tag.as_str().unwrap().into(), Value::Int)
            };
            Block::new(
                member(entry, "name").unwrap().as_str().unwrap(),
                states.map(|(key, tag)| (key.as_str().unwrap(), value(tag))),
            )
        })
        .collect();
    let [x, y, z] = [0, 1, 2].map(|axis| list("size")[axis].as_int().unwrap() as i32);
    let indices = list("structure.block_indices")[0].as_list().unwrap();
    cells([0, 1, 0], [x - 1, y, z - 1])
        .zip(indices)
        .filter_map(|(cell, index)| Some((cell, *palette.get(index.as_int()? as usize)?)))
        .collect()
}

#[test]
#[ignore = "needs ../shared"]
fn mojangs_blocks_and_items_are_all_known() {
    for block in json(&shared("reference/mojang/mojang-blocks.json"))["data_items"]
        .as_array()
        .unwrap()
    {
        let name = block["name"].as_str().unwrap();
        assert!(is_known(name), "{name}");
        for state in block["properties"].as_array().unwrap() {
            let is_current = block_states(name)
                .iter()
                .any(|(key, _)| state["name"] == *key);
            // Mojang's list keeps some retired states beside their successors.
            assert!(
                is_current || !state["name"].as_str().unwrap().starts_with("minecraft:"),
                "{name} {state}"
            );
        }
    }
    for entry in json(&shared("reference/mojang/mojang-items.json"))["data_items"]
        .as_array()
        .unwrap()
    {
        assert!(item(entry["name"].as_str().unwrap()).is_some(), "{entry}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn numbers_agree_with_other_projects_tables() {
    let mut wrong = Vec::new();
    let mut compare = |name: &str, row: &Json, key: &str, ours: f32| {
        if (row[key].as_f64().unwrap() as f32 - ours).abs() > 1e-3 {
            wrong.push(format!("{name} {key} {ours} {}", row[key]));
        }
    };
    for (name, row) in json(&shared("data/tables/block-properties.json"))
        .as_object()
        .unwrap()
    {
        let block = info(Block::named(name));
        compare(name, row, "friction", block.friction);
        compare(name, row, "hardness", block.hardness);
        compare(name, row, "blastResistance", block.blast_resistance);
        compare(name, row, "brightness", block.light_emission.into());
    }
    let mut wrong_tags = Vec::new();
    for (name, row) in json(&shared("data/tables/item-properties.json"))
        .as_object()
        .unwrap()
    {
        // The table also lists the retired group names, as items without properties.
        let Some(item) = item(name).filter(|item| item.name == *name) else {
            continue;
        };
        compare(name, row, "maxStackSize", item.stack_size.into());
        compare(name, row, "maxDamage", item.durability.into());
        compare(name, row, "attackDamage", item.attack_damage.into());
        compare(
            name,
            row,
            "armorValue",
            item.armor.map_or(0, |armor| armor.points).into(),
        );
        compare(
            name,
            row,
            "toughnessValue",
            item.armor.map_or(0, |armor| armor.toughness).into(),
        );
        let theirs: Vec<&str> = row["tags"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|tag| &tag.as_str().unwrap()[10..])
            .collect();
        wrong_tags.extend(
            theirs
                .iter()
                .filter(|tag| !item.has_tag(tag))
                .map(|tag| format!("{name} lacks {tag}")),
        );
        wrong_tags.extend(
            item.tags
                .iter()
                .filter(|tag| !theirs.contains(tag))
                .map(|tag| format!("{name} has {tag}")),
        );
    }
    wrong.extend(wrong_tags);
    // Their table has one row for a block, and gives air and `unknown` a friction that nothing stands on.
    let excused = [
        "air friction",
        "unknown friction",
        "campfire brightness",
        "soul_campfire brightness",
        "vault brightness",
        // Oddities of their tags that no vanilla file depends on.
        "glow_berries has is_food",
        "golden_boots lacks transformable",
        "mace lacks diamond_tier",
        "netherite_horse_armor lacks",
        "netherite_nautilus_armor lacks",
    ];
    wrong.retain(|line| !excused.iter().any(|start| line[10..].starts_with(start)));
    assert!(
        wrong.is_empty(),
        "{}: {}",
        wrong.len(),
        wrong.join("; ").replace("minecraft:", "")
    );
}

#[test]
#[ignore = "needs ../shared"]
fn every_name_in_real_files_resolves() {
    let mut unknown = std::collections::BTreeSet::new();
    for path in [shared("data/structures"), shared("scenarios")]
        .iter()
        .flat_map(|folder| files(folder, "mcstructure"))
    {
        let vanilla = structure(&path)
            .into_iter()
            .filter(|(_, block)| block.name().starts_with("minecraft:"));
        unknown.extend(
            vanilla
                .filter(|(_, block)| !info(*block).known)
                .map(|(_, block)| block.name().to_string()),
        );
    }
    for folder in fs::read_dir(shared("data/worlds"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let world = World::open(files(&folder, "mcworld").pop().unwrap_or(folder), None).unwrap();
        let blocks = world.subchunks.iter().flat_map(|(_, cube)| cube.palette());
        let vanilla = blocks.filter(|block| block.name().starts_with("minecraft:"));
        unknown.extend(
            vanilla
                .filter(|block| !info(**block).known)
                .map(|block| block.name().to_string()),
        );
    }
    let mut names = 0;
    for path in files(&shared("data/vanilla"), "json")
        .iter()
        .filter(|path| !path.to_string_lossy().contains("biomes"))
    {
        let text = fs::read_to_string(path).unwrap();
        // Odd pieces are the strings, and even ones the punctuation between them.
        let pieces: Vec<&str> = text.split('"').collect();
        let mut key = "";
        for at in (1..pieces.len() - 1).step_by(2) {
            if pieces[at + 1].trim_start().starts_with(':') {
                let is_loot = pieces[at] == "name" && at > 2 && pieces[at - 2] == "item";
                key = if is_loot { "item" } else { pieces[at] };
            } else if ["item", "items", "block", "blocks"]
                .iter()
                .any(|end| key.ends_with(end))
                && !pieces[at].contains(['/', ' ', '('])
            {
                names += 1;
                unknown.extend(
                    (item(pieces[at]).is_none() && !is_known(pieces[at]))
                        .then(|| pieces[at].to_owned()),
                );
            }
        }
    }
    // Some lists of items name tags too.
    unknown.retain(|tag| !item_names().any(|name| item(name).unwrap().has_tag(tag)));
    assert!(names > 5000 && unknown.is_empty(), "{names} {unknown:?}");
}

fn triple(list: &Json) -> [f32; 3] {
    [0, 1, 2].map(|axis| list[axis].as_f64().unwrap() as f32)
}

fn scene_of(path: &Path, scenario: &Json) -> Scene {
    let mut blocks =
        structure(&path.with_file_name(scenario["structures"][0]["file"].as_str().unwrap()));
    for fill in scenario["fill"].as_array().into_iter().flatten() {
        let states = fill["states"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(key, value)| (key.as_str(), value.as_str().unwrap().into()));
        let block = resolve(Block::new(fill["block"].as_str().unwrap(), states));
        let [low, high] =
            [&fill["from"], &fill["to"]].map(|corner| triple(corner).map(|at| at as i32));
        blocks.extend(cells(low, high).map(|cell| (cell, block)));
    }
    Scene::of(blocks)
}

fn profile_of(kind: &str) -> Profile<'static> {
    let mut profile = walker(0.6, 1.9);
    match kind {
        "villager_v2" => {
            (
                profile.can_open_doors,
                profile.avoid_water,
                profile.can_path_over_water,
            ) = (true, true, true)
        }
        "pig" => profile = walker(0.9, 0.9),
        "tropicalfish" => profile = Profile::new(Navigation::Swim, 0.4, 0.4),
        "axolotl" => {
            profile = Profile::new(Navigation::Generic, 0.75, 0.42);
            (
                profile.can_swim,
                profile.is_amphibious,
                profile.avoid_damage_blocks,
            ) = (true, true, true);
        }
        _ => {}
    }
    profile
}

#[test]
#[ignore = "needs ../shared"]
fn the_geometry_of_mojangs_path_tests_is_solved() {
    let (mut tried, mut failures) = (0, Vec::new());
    for path in files(&shared("scenarios/gametests"), "json") {
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        if !name.contains("pathfinding") && !name.starts_with("fireavoid") {
            continue;
        }
        tried += 1;
        let scenario = json(&path);
        let (scene, mob) = (
            scene_of(&path, &scenario),
            scenario["entities"].as_array().unwrap().last().unwrap(),
        );
        let (profile, from) = (
            profile_of(mob["type"].as_str().unwrap()),
            Vec3::from(triple(&mob["at"])),
        );
        let arrival = &scenario["expect"].as_array().unwrap().last().unwrap()["all"];
        let to = Vec3::from(triple(&arrival[0]["box"][0]))
            .cell()
            .bottom_center();
        let has_door = name.contains("doorway");
        let outcome = match (scene.path(&profile, from, to), arrival[0]["count"] != 0) {
            (None, false) => Ok(()),
            (None, true) => Err("no path".to_owned()),
            (Some(_), false) => Err("a path where there must be none".to_owned()),
            // The test body neither opens doors nor swims.
            (Some(_), true) if has_door || profile.can_swim => Ok(()),
            (Some(waypoints), true) => {
                scene.walk(&profile, from, &waypoints).and_then(|was_hurt| {
                    if was_hurt && arrival[1]["hurt"] == false {
                        Err(format!("hurt on {waypoints:?}"))
                    } else {
                        Ok(())
                    }
                })
            }
        };
        failures.extend(outcome.err().map(|why| format!("{name}: {why}")));
    }
    assert!(tried == 50 && failures.is_empty(), "{tried} {failures:#?}");
}
