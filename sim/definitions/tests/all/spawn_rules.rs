use retick_definitions::*;
use retick_store::Stream;

/// Dark grass over stone on the surface, 30 blocks from a player, with two of every type nearby.
struct Meadow(SpawnMedium);

impl SpawnSite for Meadow {
    fn on_surface(&self) -> bool {
        true
    }
    fn medium(&self) -> SpawnMedium {
        self.0
    }
    fn height(&self) -> i32 {
        64
    }
    fn difficulty(&self) -> Difficulty {
        Difficulty::Normal
    }
    fn world_age_ticks(&self) -> u64 {
        200
    }
    fn player_distance_blocks(&self) -> f32 {
        30.0
    }
    fn brightness(&self, with_weather: bool) -> u8 {
        if with_weather { 2 } else { 5 }
    }
    fn has_block_below(&self, depth: u32, block: &SpawnBlock) -> bool {
        block.name
            == if depth == 1 {
                "minecraft:grass"
            } else {
                "minecraft:stone"
            }
    }
    fn passes(&self, filter: &Filter) -> bool {
        filter.passes(&mut |test| test.matches_names(["meadow"]))
    }
    fn nearby_count(&self, _: &str) -> u32 {
        2
    }
    fn mob_event_enabled(&self, event: &str) -> bool {
        event == "on"
    }
    fn delay_is_over(&self, delay: &SpawnDelay) -> bool {
        delay.wait_seconds.max < 10.0
    }
    fn player_in_village(&self, proximity: VillageProximity) -> bool {
        proximity.distance_blocks >= 30.0
    }
}

fn condition(keys: &str) -> SpawnCondition {
    let file = format!(
        r#"{{"minecraft:spawn_rules": {{"description": {{"identifier": "x:elk", "population_control": "animal"}}, "conditions": [{{{keys}}}]}}}}"#
    );
    crate::catalogue(&[("spawn_rules/a.json", &file)])
        .spawn_rules
        .get("x:elk")
        .unwrap()
        .conditions[0]
        .clone()
}

#[test]
fn each_filter_passes_and_fails() {
    for (key, passes, fails) in [
        ("height_filter", r#"{"max": 64}"#, r#"{"min": 65}"#),
        (
            "difficulty_filter",
            r#"{"min": "normal"}"#,
            r#"{"max": "easy"}"#,
        ),
        ("world_age_filter", r#"{"min": 10}"#, r#"{"min": 11}"#),
        ("distance_filter", r#"{"max": 32}"#, r#"{"min": 32}"#),
        (
            "brightness_filter",
            r#"{"max": 3, "adjust_for_weather": true}"#,
            r#"{"max": 3}"#,
        ),
        (
            "spawns_on_block_filter",
            r#""grass""#,
            r#"[{"name": "stone"}]"#,
        ),
        (
            "spawns_on_block_prevented_filter",
            r#"["stone"]"#,
            r#"["grass"]"#,
        ),
        (
            "spawns_above_block_filter",
            r#"{"blocks": "stone", "distance": 2}"#,
            r#"{"blocks": "stone"}"#,
        ),
        (
            "biome_filter",
            r#"{"test": "has_biome_tag", "value": "meadow"}"#,
            r#"{"test": "has_biome_tag", "value": "ice"}"#,
        ),
        (
            "density_limit",
            r#"{"surface": 3, "underground": 0}"#,
            r#"{"surface": 2}"#,
        ),
        (
            "mob_event_filter",
            r#"{"event": "on"}"#,
            r#"{"event": "off"}"#,
        ),
        (
            "delay_filter",
            r#"{"min": 1, "max": 2}"#,
            r#"{"min": 60, "max": 90, "spawn_chance": 20}"#,
        ),
        (
            "player_in_village_filter",
            r#"{"distance": 8}"#,
            r#"{"distance": 48}"#,
        ),
    ] {
        let allows = |value| {
            condition(&format!(
                r#""minecraft:spawns_on_surface": {{}}, "minecraft:{key}": {value}"#
            ))
            .allows(&Meadow(SpawnMedium::Air))
        };
        assert_eq!([passes, fails].map(allows), [true, false], "{key}");
    }
}

#[test]
fn a_condition_keeps_to_its_level_and_medium() {
    use SpawnMedium::{Air, Bubbles, Lava, Water};
    for (keys, expected) in [
        ("spawns_underground", &[][..]),
        ("spawns_on_surface", &[Air]),
        ("spawns_on_surface spawns_lava", &[Lava]),
        ("spawns_on_surface spawns_underwater", &[Water, Bubbles]),
        (
            "spawns_on_surface spawns_underwater disallow_spawns_in_bubble",
            &[Water],
        ),
    ] {
        let condition = condition(
            &keys
                .split(' ')
                .map(|key| format!(r#""minecraft:{key}": {{}},"#))
                .collect::<String>(),
        );
        let allowed: Vec<_> = [Air, Water, Bubbles, Lava]
            .into_iter()
            .filter(|&medium| condition.allows(&Meadow(medium)))
            .collect();
        assert_eq!(allowed, expected, "{keys}");
    }
}

#[test]
fn a_herd_has_its_sizes_events_and_permutations() {
    let condition = condition(
        r#""minecraft:herd": {"min_size": 3, "max_size": 4, "initial_event": "lead", "initial_event_count": 1, "event": "young", "event_skip_count": 2},
        "minecraft:permute_type": [{"weight": 3}, {"weight": 1, "entity_type": "cow<odd>"}], "minecraft:spawn_event": {"event": "plain"}"#,
    );
    let mut stream = Stream::seeded(3);
    let herds: Vec<_> = (0..1000).map(|_| condition.herd(&mut stream)).collect();
    crate::assert_share(
        herds.iter().filter(|herd| herd.len() == 4).count(),
        1000,
        0.5,
    );
    crate::assert_share(
        herds
            .iter()
            .filter(|herd| herd[1].entity_type == "minecraft:cow")
            .count(),
        1000,
        0.25,
    );
    for herd in herds {
        let second = if herd[1].entity_type == "x:elk" {
            "plain"
        } else {
            "odd"
        };
        assert_eq!(
            [herd[0].event, herd[1].event, herd[2].event],
            ["lead", second, "young"].map(Some)
        );
    }
}
