use retick_definitions::{Catalogue, Difficulty, LootFacts, LootStack, limits};
use retick_store::{Stream, Value};

use crate::{assert_share, catalogue, catalogue_with_codes};

const TABLE: &str = "loot_tables/a.json";

pub fn rolls(
    catalogue: &Catalogue,
    path: &str,
    facts: &LootFacts,
    count: usize,
) -> Vec<Vec<LootStack>> {
    let mut stream = Stream::seeded(7);
    (0..count)
        .map(|_| catalogue.roll_loot(path, &mut (facts, &mut stream)))
        .collect()
}

fn roll_pool(pool: &str, facts: &LootFacts, count: usize) -> Vec<LootStack> {
    rolls(
        &catalogue(&[(TABLE, &format!(r#"{{"pools": [{{{pool}}}]}}"#))]),
        TABLE,
        facts,
        count,
    )
    .concat()
}

fn roll_function(item: &str, function: &str, facts: &LootFacts, count: usize) -> Vec<LootStack> {
    roll_pool(
        &format!(r#""entries": [{{"name": "{item}", "functions": [{{"function": {function}}}]}}]"#),
        facts,
        count,
    )
}

fn count(stacks: &[LootStack], item: &str) -> usize {
    stacks.iter().filter(|stack| stack.item == item).count()
}

/// A burning baby sheep, shot off a chicken by a player with Looting II.
fn eventful() -> LootFacts {
    let mut facts = LootFacts::default();
    (
        facts.is_baby,
        facts.on_fire,
        facts.variant,
        facts.mark_variant,
        facts.color,
    ) = (true, true, 2, 3, 14);
    [
        facts.entity_type,
        facts.vehicle,
        facts.killer,
        facts.damager,
        facts.victim,
    ] = ["sheep", "chicken", "player", "arrow", "slime"]
        .map(|name| Some(format!("minecraft:{name}").as_str().into()));
    (
        facts.difficulty,
        facts.regional_difficulty,
        facts.biome_tags,
    ) = (Difficulty::Hard, 1.0, vec!["cold".into()]);
    facts.properties = vec![
        ("x:b".into(), true.into()),
        ("x:i".into(), 2.into()),
        ("x:e".into(), "red".into()),
    ];
    let mut sword = LootStack::new("iron_sword", 1);
    sword.enchantments.insert("looting", 2);
    facts.tool = Some(sword.into());
    facts
}

#[test]
fn each_condition_holds_on_its_fact_and_not_without() {
    for condition in [
        r#""is_baby""#,
        r#""killed_by_player""#,
        r#""minecraft:killed_by_player_or_pets""#,
        r#""killed_by_entity", "entity_type": "player""#,
        r#""damaged_by_entity", "entity_type": "minecraft:arrow""#,
        r#""entity_killed", "entity_type": "slime""#,
        r#""passenger_of_entity", "entity_type": "chicken""#,
        r#""has_variant", "value": 2"#,
        r#""has_mark_variant", "value": 3"#,
        r#""entity_properties", "entity": "this", "properties": {"on_fire": true, "on_ground": false}"#,
        r#""biome_has_tag", "tag": "cold""#,
        r#""bool_property", "domain": "x:b", "value": true"#,
        r#""int_property", "domain": "x:i", "value": 2"#,
        r#""float_property", "domain": "x:i", "value": 2.0"#,
        r#""enum_property", "domain": "x:e", "value": "red""#,
        r#""match_tool", "item": "iron_sword", "enchantments": [{"enchantment": "looting", "levels": {"range_min": 2}}]"#,
        r#""random_chance_with_looting", "chance": 0, "looting_multiplier": 0.5"#,
        r#""random_difficulty_chance", "default_chance": 0, "hard": 1"#,
        r#""random_regional_difficulty_chance", "max_chance": 1"#,
    ] {
        let pool = format!(
            r#""conditions": [{{"condition": {condition}}}], "entries": [{{"name": "stick"}}]"#
        );
        let drops =
            [eventful(), LootFacts::default()].map(|facts| roll_pool(&pool, &facts, 20).len());
        assert_eq!(drops, [20, 0], "{condition}");
    }
}

#[test]
fn each_function_changes_the_stack() {
    for (item, function, expected) in [
        (
            "stick",
            r#""set_count", "count": 2, "add": true"#,
            r#""count":3"#,
        ),
        (
            "stick",
            r#""looting_enchant", "count": 2, "limit": 4"#,
            r#""count":4"#,
        ),
        (
            "iron_sword",
            r#""set_damage", "damage": 0.2"#,
            r#""damage":200"#,
        ),
        ("dye", r#""set_data", "data": 4"#, "lapis_lazuli"),
        ("bed", r#""random_aux_value", "values": 5"#, r#""data":5"#),
        (
            "wool",
            r#""random_block_state", "block_state": "color", "values": 15"#,
            "black_wool",
        ),
        (
            "wool",
            r#""minecraft:set_data_from_color_index""#,
            "red_wool",
        ),
        ("muttonRaw", r#""furnace_smelt""#, "cooked_mutton"),
        ("potion", r#""set_potion", "id": "poison""#, r#""data":25"#),
        ("arrow", r#""set_potion", "id": "slowness""#, r#""data":18"#),
        (
            "suspicious_stew",
            r#""set_stew_effect", "effects": [{"id": 3}]"#,
            r#""data":3"#,
        ),
        (
            "ominous_bottle",
            r#""set_ominous_bottle_amplifier", "amplifier": 2"#,
            r#""data":2"#,
        ),
        ("stick", r#""set_name", "name": "Wand""#, r#""name":"Wand""#),
        (
            "stick",
            r#""set_lore", "lore": ["old"]"#,
            r#""Lore":["old"]"#,
        ),
        (
            "written_book",
            r#""set_book_contents", "title": "T", "pages": ["p"]"#,
            r#""pages":[{"text":"p"}]"#,
        ),
        (
            "iron_boots",
            r#""set_armor_trim", "material": "gold", "pattern": "eye""#,
            r#""Pattern":"eye""#,
        ),
        (
            "banner",
            r#""set_banner_details", "type": 1"#,
            r#""Type":1"#,
        ),
        (
            "chest",
            r#""fill_container", "loot_table": "x""#,
            r#""LootTable":"x""#,
        ),
        ("leather_boots", r#""random_dye""#, "customColor"),
        ("spawn_egg", r#""set_actor_id""#, "sheep_spawn_egg"),
        (
            "stick",
            r#""specific_enchants", "enchants": ["smite", {"id": "knockback", "level": 2}]"#,
            r#"{"knockback":2,"smite":1}"#,
        ),
        ("book", r#""enchant_randomly""#, "enchanted_book"),
        (
            "iron_axe",
            r#""enchant_random_gear", "chance": 1"#,
            "enchantments",
        ),
    ] {
        let stack =
            Value::from(roll_function(item, function, &eventful(), 1).remove(0)).to_string();
        assert!(stack.contains(expected), "{function}: {stack}");
    }
}

#[test]
fn enchantments_fit_the_item_and_each_other() {
    let boots = roll_function(
        "diamond_boots",
        r#""enchant_with_levels", "levels": 30"#,
        &LootFacts::default(),
        300,
    );
    for stack in &boots {
        let names = || stack.enchantments.keys();
        let allowed = |name: &&str| {
            name.ends_with("protection")
                || ["feather_falling", "thorns", "depth_strider", "unbreaking"].contains(name)
        };
        assert!(names().count() > 0 && names().all(allowed), "{stack:?}");
        assert!(names().filter(|name| name.ends_with("protection")).count() <= 1);
    }
    assert!(boots.iter().any(|stack| stack.enchantments.len() > 2));
    assert!(
        roll_function("apple", r#""enchant_randomly""#, &LootFacts::default(), 1)[0]
            .enchantments
            .is_empty()
    );
}

#[test]
fn weights_quality_luck_and_explosions_set_the_odds() {
    let pool = r#""rolls": 1, "bonus_rolls": 1, "entries": [{"name": "x:a", "weight": 1, "quality": 4}, {"name": "x:b", "weight": 2}, {"type": "empty"}]"#;
    let mut facts = LootFacts::default();
    assert_share(count(&roll_pool(pool, &facts, 2000), "x:a"), 2000, 0.25);
    facts.luck = 1.0;
    assert_share(count(&roll_pool(pool, &facts, 1000), "x:a"), 2000, 0.625);
    facts.explosion_radius_blocks = Some(4.0);
    assert_share(
        roll_function("x:a", r#""explosion_decay""#, &facts, 1000).len(),
        1000,
        0.25,
    );
    let pool = r#""conditions": {"condition": "survives_explosion"}, "entries": {"name": "x:a"}"#;
    assert_share(roll_pool(pool, &facts, 1000).len(), 1000, 0.25);
}

#[test]
fn tiers_pick_by_position_and_an_entrys_pools_follow_it() {
    let pool = r#""tiers": {"initial_range": 2, "bonus_rolls": 1, "bonus_chance": 0.5},
        "entries": [{"name": "x:a"}, {"name": "x:b"}, {"name": "x:c", "pools": [{"entries": [{"name": "x:d"}]}]}]"#;
    let stacks = roll_pool(pool, &LootFacts::default(), 2000);
    assert_share(count(&stacks, "x:a"), 2000, 0.25);
    assert_share(count(&stacks, "x:b"), 2000, 0.5);
    assert_eq!(count(&stacks, "x:c"), count(&stacks, "x:d"));
}

#[test]
fn a_large_count_is_split_into_stacks() {
    let stacks = roll_function(
        "egg",
        r#""set_count", "count": 40"#,
        &LootFacts::default(),
        1,
    );
    assert_eq!(
        stacks.iter().map(|stack| stack.count).collect::<Vec<_>>(),
        [16, 16, 8]
    );
}

#[test]
fn a_table_that_never_ends_is_cut_short() {
    let table = |rolls: &str| {
        format!(
            r#"{{"pools": [{{"entries": [{{"name": "stick"}}]}}, {{"rolls": {rolls}, "entries": [{{"type": "loot_table", "name": "Loot_Tables/A"}}]}}]}}"#
        )
    };
    let stacks = |count: &str| {
        rolls(
            &catalogue(&[(TABLE, &table(count))]),
            TABLE,
            &LootFacts::default(),
            1,
        )[0]
        .len()
    };
    assert_eq!(stacks("1"), limits::MAX_LOOT_DEPTH as usize);
    assert!(stacks("1e30") <= limits::MAX_LOOT_STACKS);
}

#[test]
fn faults_are_reported_and_the_rest_still_drops() {
    let table = r#"{"pools": [{"entries": [{"type": "loot_table", "name": "loot_tables/gone.json"}]},
        {"conditions": [{"condition": "is_babby"}], "entries": [{"name": "stick"}]},
        {"entries": [{"name": "x:map", "functions": [{"function": "exploration_map", "destination": "ruins"}]}]}]}"#;
    let (catalogue, codes) = catalogue_with_codes(&[(TABLE, table)]);
    assert_eq!(codes, ["loot.missing", "loot.unknown"]);
    assert_eq!(
        catalogue
            .not_simulated()
            .map(|(_, name)| name)
            .collect::<Vec<_>>(),
        ["is_babby", "exploration_map"]
    );
    assert_eq!(
        rolls(&catalogue, TABLE, &eventful(), 1)[0],
        [LootStack::new("x:map", 1)]
    );
}
