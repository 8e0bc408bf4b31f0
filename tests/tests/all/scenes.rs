//! Real structures and block volumes, as a scenario lays them.

use std::path::PathBuf;

use retick_store::{Dimension, Snapshot};
use serde_json::{Value, json};

use crate::support::{session, shared, vanilla};

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(shared(folder)).sort_by_file_name();
    let paths = entries.into_iter().map(|entry| entry.unwrap().into_path());
    paths
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .collect()
}

fn read(path: PathBuf) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// The state after the set-up, of a scene that also runs.
fn laid(mut scene: Value) -> Snapshot {
    scene["ticks"] = 20.into();
    let session = session(&scene.to_string(), &[vanilla()]);
    let steps: Vec<_> = session.plan.run(&*session.game).collect();
    assert_eq!(steps.len(), 21);
    steps[0].world.clone()
}

#[test]
#[ignore = "needs ../shared"]
fn every_structure_is_laid_with_its_blocks_and_entities() {
    let paths = files("data/structures", "mcstructure");
    assert!(paths.len() >= 16);
    for path in paths {
        let expected = read(path.with_file_name("expected.json"));
        let world = laid(json!({"structures": [{"file": path, "at": [0, 0, 0]}]}));
        let [width, height, depth]: [i32; 3] =
            serde_json::from_value(expected["size"].clone()).unwrap();
        let cells = (0..width)
            .flat_map(|x| (0..height).flat_map(move |y| (0..depth).map(move |z| [x, y, z])));
        let filled = cells.filter(|cell| {
            world
                .blocks(Dimension::Overworld)
                .get((*cell).into())
                .name()
                != "minecraft:air"
        });
        let counts = expected["block_counts"].as_object().unwrap().iter();
        let wanted =
            counts.filter(|(name, _)| !["minecraft:air", "<void>"].contains(&name.as_str()));
        assert_eq!(
            (filled.count() as u64, world.len()),
            (
                wanted.filter_map(|(_, count)| count.as_u64()).sum(),
                expected["entities"].as_array().unwrap().len()
            ),
            "{}",
            path.display()
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_volume_is_laid_cell_for_cell() {
    let paths = files("data/volumes", "json");
    assert!(paths.len() >= 6);
    for path in paths {
        let (world, volume) = (laid(json!({"volumes": [path]})), read(path.clone()));
        let corner =
            ["x", "y", "z"].map(|axis| volume["southWestBottom"][axis].as_i64().unwrap() as i32);
        let size = ["x", "y", "z"].map(|axis| volume["size"][axis].as_i64().unwrap_or(i64::MAX));
        let layers: Vec<Vec<String>> =
            serde_json::from_value(volume["blockLayersBottomToTop"].clone()).unwrap();
        for (y, layer) in (0..size[1]).zip(&layers) {
            for (z, row) in (0..size[2]).zip(layer) {
                for (x, symbol) in (0..size[0]).zip(row.chars()) {
                    let cell = [
                        corner[0] + x as i32,
                        corner[1] + y as i32,
                        corner[2] + z as i32,
                    ];
                    let wanted = volume["key"][symbol.to_string()]["typeId"]
                        .as_str()
                        .unwrap_or("air");
                    assert_eq!(
                        world.blocks(Dimension::Overworld).get(cell.into()).name(),
                        retick_blocks::block(wanted).name(),
                        "{cell:?} of {}",
                        path.display()
                    );
                }
            }
        }
        assert_eq!(
            world.len(),
            volume["entities"].as_array().map_or(0, Vec::len)
        );
    }
}
