use retick_definitions::LootStack;

use crate::{catalogue, catalogue_with_codes};

fn file(version: &str, kind: &str, identifier: &str, body: &str) -> String {
    format!(
        r#"{{"format_version": "{version}", "minecraft:{kind}": {{"description": {{"identifier": "{identifier}"}}, {body}}}}}"#
    )
}

#[test]
fn an_item_reads_the_same_in_every_format() {
    let old = r#""components": {"minecraft:use_duration": 32, "minecraft:max_stack_size": 16, "tag:x:soup": {},
        "minecraft:food": {"nutrition": 5, "saturation_modifier": "normal", "using_converts_to": "bowl"}}"#;
    let between = old.replace("32", "1.6");
    let new = r#""components": {"minecraft:use_modifiers": {"use_duration": 1.6}, "minecraft:max_stack_size": {"value": 16},
        "minecraft:tags": {"tags": ["x:soup"]},
        "minecraft:food": {"nutrition": 5, "saturation_modifier": 0.6, "using_converts_to": "minecraft:bowl"}}"#;
    let [old, between, new] =
        [("1.10", old), ("1.16.100", &between), ("1.21.0", new)].map(|(version, body)| {
            let items =
                catalogue(&[("items/a.json", &file(version, "item", "x:broth", body))]).items;
            assert!(items.has_tag("x:broth", "x:soup"));
            assert_eq!(
                (
                    items.stack_size("x:broth"),
                    items.stack_size("minecraft:egg"),
                    items.stack_size("x:y")
                ),
                (16, 16, 64)
            );
            let mut item = items.get("x:broth").unwrap().clone();
            // Only the names of the components differ between formats.
            item.components.clear();
            item
        });
    assert_eq!((&old, &between), (&new, &new));
    assert_eq!(
        (new.use_duration_ticks, new.food.unwrap().saturation()),
        (Some(32), 6.0)
    );
}

#[test]
fn gear_and_effects_are_read_and_an_old_name_is_todays() {
    let body = r#""components": {"minecraft:wearable": {"slot": "slot.armor.head", "protection": 3}, "minecraft:damage": 4,
        "minecraft:durability": {"max_durability": 90}, "minecraft:food": {"effects": [{"name": "hunger", "duration": 2}], "nutrtion": 1}}"#;
    let (catalogue, codes) = catalogue_with_codes(&[(
        "items/a.json",
        &file("1.21.0", "item", "minecraft:fish", body),
    )]);
    let item = catalogue.items.get("minecraft:cod").unwrap();
    assert_eq!(
        (item.wearable_slot.as_deref(), item.protection),
        (Some("slot.armor.head"), Some(3))
    );
    assert_eq!((item.attack_damage, item.durability), (Some(4.0), Some(90)));
    assert_eq!(item.food.as_ref().unwrap().effects[0].duration_ticks, 40);
    assert_eq!(codes, ["parameter.unknown"]);
}

#[test]
fn recipes_answer_crafting_and_smelting() {
    let shaped = r#""tags": ["crafting_table"], "pattern": ["ww", "w "], "key": {"w": {"item": "wheat"}}, "result": {"item": "x:bun", "count": 2}"#;
    let mixed = r#""tags": ["crafting_table"], "ingredients": [{"item": "wheat"}, {"item": "egg"}], "result": "x:pie""#;
    let furnace =
        r#""tags": ["furnace"], "input": {"tag": "minecraft:planks"}, "output": "coal:1""#;
    let catalogue = catalogue(&[
        (
            "recipes/a.json",
            &file("1.12", "recipe_shaped", "x:a", shaped),
        ),
        (
            "recipes/b.json",
            &file("1.12", "recipe_shapeless", "x:b", mixed),
        ),
        (
            "recipes/c.json",
            &file("1.12", "recipe_furnace", "x:c", furnace),
        ),
    ]);
    let (recipes, items) = (&catalogue.recipes, &catalogue.items);
    assert_eq!(
        recipes.craft("minecraft:wheat", "x:bun", items),
        Some((3, &LootStack::new("x:bun", 2)))
    );
    assert_eq!(recipes.craft("minecraft:wheat", "x:pie", items), None);
    let smelted = ["oak_planks", "beef", "stick"]
        .map(|item| recipes.smelt(&format!("minecraft:{item}"), items));
    assert_eq!(
        smelted,
        [
            Some(LootStack::new("charcoal", 1)),
            Some(LootStack::new("cooked_beef", 1)),
            None
        ]
    );
}

#[test]
fn a_biome_has_tags_in_both_formats() {
    let body = r#""components": {"minecraft:climate": {"temperature": 2, "downfall": 0}, "minecraft:tags": {"tags": ["dry"]}, "hot": {}}"#;
    let biomes = catalogue(&[("biomes/a.json", &file("1.13.0", "biome", "dunes", body))]).biomes;
    let dunes = biomes.get("dunes").unwrap();
    assert!(dunes.has_tag("dry") && dunes.has_tag("hot") && !dunes.has_tag("wet"));
    assert_eq!(
        (dunes.temperature, dunes.downfall, dunes.is_humid),
        (2.0, 0.0, false)
    );
}
