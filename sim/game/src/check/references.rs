//! What an entity's components name and nothing defines.

use retick_content::{Diagnostics, Json, Mention, Place, did_you_mean};
use retick_definitions::{Catalogue, EntityDefinition, mentions};

pub(super) fn check(
    entity: &EntityDefinition,
    mentions: &[Mention],
    catalogue: &Catalogue,
    found: &Diagnostics,
) {
    let in_its_file =
        |place: &Place| (&place.pack, &place.path) == (&entity.place.pack, &entity.place.path);
    let is_in_an_event = |place: &Place| {
        let mut triggers = entity.all_nodes().flat_map(|node| &node.triggers);
        let filters = entity.all_nodes().flat_map(|node| {
            node.filters
                .iter()
                .chain(node.triggers.iter().flat_map(|trigger| &trigger.filters))
        });
        triggers.any(|trigger| trigger.place == *place)
            || filters
                .flat_map(|filter| filter.tests())
                .any(|test| test.place == *place)
    };
    // The events' own triggers and filters were checked as they were read.
    for Mention { kind, name, place } in mentions
        .iter()
        .filter(|mention| in_its_file(&mention.place))
    {
        match *kind {
            mentions::OWN_EVENT if !entity.events.contains_key(name) && !is_in_an_event(place) => {
                entity.check_event(name, place, found)
            }
            mentions::OWN_PROPERTY if entity.property(name).is_none() && !is_in_an_event(place) => {
                let hint = did_you_mean(
                    name,
                    entity
                        .properties
                        .iter()
                        .map(|property| property.name.as_str()),
                );
                found.warn(
                    place,
                    "property.undeclared",
                    format!(
                        "`{}` declares no property `{name}`{hint}",
                        entity.identifier
                    ),
                );
            }
            _ => {}
        }
    }
    for component in entity.all_components() {
        each_text(&component.body, "", &mut |key, text, json| {
            let place = component.place.of(json);
            match (key, component.name.as_str()) {
                _ if text.is_empty() => {}
                ("table", "minecraft:trade_table" | "minecraft:economy_trade_table") => {
                    catalogue.trades.expect(text, &place, found)
                }
                ("table" | "barter_table" | "item_table" | "loot_table", _) => {
                    catalogue.loot.expect(text, &place, found)
                }
                _ => {}
            }
        });
    }
}

/// Visits every string in a value, with the nearest key above it.
pub(super) fn each_text<'j>(
    json: &'j Json,
    key: &str,
    visit: &mut impl FnMut(&str, &'j str, &'j Json),
) {
    if let Some(text) = json.as_str() {
        visit(key, text, json);
    }
    json.as_array()
        .unwrap_or_default()
        .iter()
        .for_each(|element| each_text(element, key, visit));
    json.members()
        .iter()
        .for_each(|member| each_text(&member.value, &member.key, visit));
}
