//! What scripts throw as they start, and the members that they seem to use and retick lacks.

use std::collections::{BTreeMap, BTreeSet};

use retick_content::{Diagnostics, Place};
use retick_entities::Content;

pub(super) fn check(
    content: &Content,
    checked: &BTreeSet<&str>,
    not_simulated: &mut BTreeMap<String, String>,
    found: &Diagnostics,
) {
    if !content.is_driven() {
        return;
    }
    check_source_maps(content, found);
    let replies = retick_scripts::query(content, "unbuiltUses");
    for error in replies.errors {
        let (path, line) = error.place.rsplit_once(':').unwrap_or((&error.place, "1"));
        let packs = content.stack().packs().iter().rev();
        // A source map names a file that no pack holds; the top pack then takes the blame.
        let holder = packs.clone().find(|pack| pack.find(path).is_some());
        if holder.is_none() && path == error.place {
            // The manifest's check tells of an entry that is not there.
            continue;
        }
        let pack = holder.or(packs.clone().next()).map(|pack| pack.name());
        let place = Place::new(pack.unwrap_or_default(), path).at(line.parse().unwrap_or(1), 1);
        // The world is empty here, so only what stops a script from loading is surely the pack's fault.
        if ["SyntaxError", "ReferenceError"]
            .iter()
            .any(|class| error.message.starts_with(class))
        {
            found.error(&place, "script.start", error.message);
        } else {
            let message = format!("in an empty world, the script throws {}", error.message);
            found.warn(&place, "script.start", message);
        }
    }
    for used in replies.items {
        let text = |key: &str| used[key].as_str().unwrap_or_default();
        if checked.contains(text("pack")) {
            let reason = format!("{}:{} seems to use it", text("path"), used["line"]);
            not_simulated
                .entry(text("member").to_owned())
                .or_insert(reason);
        }
    }
}

fn check_source_maps(content: &Content, found: &Diagnostics) {
    let packs = content.stack().packs().iter();
    let files = packs.flat_map(|pack| pack.files_in("scripts"));
    for map in files.filter(|file| file.key().ends_with(".js.map")) {
        let cause = match serde_json::from_str::<serde_json::Value>(map.text()) {
            Ok(json) if json["mappings"].is_string() && json["sources"].is_array() => continue,
            Ok(_) => "it lacks `sources` or `mappings`".to_owned(),
            Err(error) => error.to_string(),
        };
        let message = format!(
            "places will be the script's own, since its source map cannot be read: {cause}"
        );
        found.warn(&map.place(), "script.map", message);
    }
}
