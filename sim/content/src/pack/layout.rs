//! What a path says about a file. A `key` is a path in lower case.

use std::collections::{BTreeMap, BTreeSet};

use crate::Json;

pub const MANIFEST: &str = "manifest.json";
/// The file at a pack's root that holds a table of Java Edition's stats.
pub const JAVA_STATS_FILE: &str = "java_stats.json";

const SIMULATION_FOLDERS: [&str; 10] = [
    "animation_controllers",
    "animations",
    "biomes",
    "entities",
    "items",
    "loot_tables",
    "recipes",
    "spawn_rules",
    "tags",
    "trading",
];

/// Folders that only a resource pack has.
pub const RESOURCE_FOLDERS: [&str; 5] = [
    "attachables/",
    "entity/",
    "models/",
    "render_controllers/",
    "textures/",
];

pub fn normalise(path: &str) -> String {
    let parts = path
        .split(['/', '\\'])
        .filter(|part| !matches!(*part, "" | "."));
    parts.collect::<Vec<_>>().join("/")
}

/// What editors, archivers and package managers leave beside a pack.
pub fn is_clutter(name: &str) -> bool {
    (name.starts_with('.') && name != "..") || matches!(name, "__MACOSX" | "node_modules")
}

pub fn is_archive(key: &str) -> bool {
    [".mcpack", ".mcaddon", ".zip"]
        .iter()
        .any(|extension| key.ends_with(extension))
}

/// Whether a key, relative to a pack's root, names a file that a simulation reads.
pub fn is_simulation_file(key: &str) -> bool {
    let mut parts = key.split('/');
    let in_folder = match parts.next() {
        Some("data") => parts.nth(1) == Some("tags"),
        first => first.is_some_and(|folder| SIMULATION_FOLDERS.contains(&folder)),
    };
    key == MANIFEST || key == JAVA_STATS_FILE || (in_folder && key.ends_with(".json"))
}

/// Each way to split a path into a root (empty, or ending in `/`) and the rest, outermost first.
pub fn splits(path: &str) -> impl DoubleEndedIterator<Item = (&str, &str)> {
    let after_slashes = path.match_indices('/').map(|(index, _)| index + 1);
    std::iter::once(0)
        .chain(after_slashes)
        .map(|index| path.split_at(index))
}

/// Whether a manifest is a behaviour pack's, if it says.
pub fn declares_behaviour(manifest: &str) -> Option<bool> {
    let manifest = Json::parse(manifest).ok()?;
    let modules = manifest.get("modules")?.one_or_many().iter();
    let types: Vec<_> = modules
        .filter_map(|module| Some(module.get("type")?.as_str()?.to_lowercase()))
        .collect();
    let other =
        |kind: &String| matches!(kind.as_str(), "resources" | "skin_pack" | "world_template");
    (!types.is_empty()).then(|| !types.iter().all(other))
}

/// A container's files, as indexes, sorted into packs by their keys alone.
pub struct Contents<'a> {
    pub roots: BTreeMap<&'a str, Vec<usize>>,
    pub archives: BTreeMap<&'a str, usize>,
}

impl<'a> Contents<'a> {
    pub fn of(keys: &'a [String]) -> Self {
        let last_splits = keys.iter().filter_map(|key| splits(key).next_back());
        let with_manifest: BTreeSet<&str> = last_splits
            .filter(|(_, name)| *name == MANIFEST)
            .map(|(root, _)| root)
            .collect();
        let mut contents = Self {
            roots: BTreeMap::new(),
            archives: BTreeMap::new(),
        };
        for (index, key) in keys.iter().enumerate() {
            if is_archive(key) {
                contents.archives.insert(key, index);
            }
            // Under a manifest, only a manifest marks a root: `subpacks/x/entities/` is no pack.
            let claimed = splits(key).any(|(root, _)| with_manifest.contains(root));
            let is_root = |(root, rest): &(&str, &str)| {
                (!claimed || with_manifest.contains(root)) && is_simulation_file(rest)
            };
            // `models/entities/` in a resource pack with no manifest is no pack either.
            let in_resources = |root: &str| {
                !claimed && splits(root).any(|(_, rest)| RESOURCE_FOLDERS.contains(&rest))
            };
            if let Some((root, _)) = splits(key)
                .find(is_root)
                .filter(|(root, _)| !in_resources(root))
            {
                contents.roots.entry(root).or_default().push(index);
            }
        }
        contents
    }
}
