//! The game's own keys, between the full game and its records.

use retick_codec::nbt::Compound;
use retick_codec::record;
use retick_sim::{Options, Scenario, Start};
use retick_store::{Name, Snapshot, Value};

use crate::support::{GAMES, project, session, shared, vanilla};

const FARM: &str = r#"{"ticks": 30, "ground": {"block": "grass_block"},
  "entities": [
    {"name": "wolf", "type": "wolf", "at": [1, 1, 4], "event": "minecraft:on_tame", "ai": false},
    {"name": "calf", "type": "cow", "at": [3, 1, 0], "event": "minecraft:entity_born", "ai": false},
    {"name": "sheep", "type": "sheep", "at": [-3, 1, 0], "event": "spawn_adult", "ai": false},
    {"name": "hen", "type": "chicken", "at": [-3, 1, 5], "event": "minecraft:spawn_adult", "ai": false},
    {"name": "pig", "type": "pig", "at": [9, 1, 9], "event": "minecraft:spawn_adult", "ai": false},
    {"name": "fletcher", "type": "villager_v2", "at": [0, 1, -3], "event": "minecraft:become_fletcher", "ai": false},
    {"name": "drop", "type": "item", "at": [20, 1, 0], "item": "torch"}],
  "players": [{"name": "p", "at": [0, 1, 0], "slots": {"inventory.0": "lead", "inventory.1": "shears", "inventory.2": "emerald"}},
              {"name": "q", "at": [9, 1, 8], "slots": {"inventory.0": "saddle"}}],
  "inputs": [
    {"tick": 1, "do": "set", "entity": "wolf", "field": "owner", "value": "p"},
    {"tick": 1, "do": "set", "entity": "wolf", "field": "sitting", "value": true},
    {"tick": 1, "do": "set", "entity": "sheep", "field": "color", "value": 11},
    {"tick": 1, "do": "effect", "entity": "calf", "effect": "speed", "duration": 500, "amplifier": 1},
    {"tick": 2, "do": "interact", "entity": "p", "target": "calf"},
    {"tick": 2, "do": "interact", "entity": "q", "target": "pig"},
    {"tick": 3, "do": "selectSlot", "entity": "p", "slot": 1},
    {"tick": 4, "do": "interact", "entity": "p", "target": "sheep"},
    {"tick": 5, "do": "trade", "entity": "p", "target": "fletcher", "gets": "arrow"},
    {"tick": 6, "do": "mount", "entity": "q", "vehicle": "pig"}]}"#;

fn farm() -> Snapshot {
    let session = session(FARM, &[vanilla()]);
    session.plan.run(&*session.game).last().unwrap().world
}

fn record_of(world: &Snapshot, name: &str) -> Compound {
    record::to_nbt(world, world.named(name).unwrap())
}

/// The state after a scenario that starts from restored entities.
fn run_from(world: &Snapshot, scenario: &str) -> Snapshot {
    let mut options = Options::default();
    options.packs = vec![vanilla()];
    options.start = Some(Start::restored(world));
    let session = Scenario::parse(scenario, project("scene.json"))
        .unwrap()
        .prepare(&GAMES, options)
        .unwrap();
    session.plan.run(&*session.game).last().unwrap().world
}

#[test]
#[ignore = "needs ../shared"]
fn what_components_keep_is_under_the_games_keys() {
    let world = farm();
    let player = record_of(&world, "p").int("UniqueID");
    for (name, key, wanted) in [
        ("wolf", "OwnerNew", player),
        ("wolf", "Sitting", Some(1)),
        ("wolf", "IsTamed", Some(1)),
        ("calf", "LeasherID", player),
        ("calf", "IsBaby", Some(1)),
        ("calf", "Age", Some(30 - 24_000)),
        ("sheep", "Color", Some(11)),
        ("sheep", "Sheared", Some(1)),
        ("pig", "Saddled", Some(1)),
        ("fletcher", "Variant", Some(4)),
        ("fletcher", "TradeExperience", Some(1)),
        ("drop", "Age", Some(30)),
    ] {
        assert_eq!(record_of(&world, name).int(key), wanted, "{key} of {name}");
    }
    let fletcher = record_of(&world, "fletcher");
    let used = fletcher
        .compound("Offers")
        .unwrap()
        .compounds("Recipes")
        .find(|recipe| recipe.int("uses") == Some(1));
    assert_eq!(
        used.unwrap().compound("sell").unwrap().str("Name"),
        Some("minecraft:arrow")
    );
}

#[test]
#[ignore = "needs ../shared"]
fn the_games_keys_alone_bring_that_state_back() {
    let world = farm();
    let records = world.entities().map(|entity| {
        let mut record = record::to_nbt(&world, entity);
        record.remove("retick");
        record
    });
    let mut setup = Snapshot::default().amend();
    let ids = record::restore(&mut setup, records, None).ids;
    let back = run_from(&setup.commit().0, r#"{"ticks": 1}"#);
    for (name, paths) in [
        (
            "wolf",
            &[
                "owner",
                "sitting",
                "tamed",
                "attribute.health.max",
                "variant",
            ][..],
        ),
        (
            "calf",
            &["leashHolder", "baby", "component.ageable", "effect.speed"],
        ),
        ("sheep", &["color", "sheared"]),
        ("hen", &["component.spawn_entity"]),
        ("pig", &["riders", "saddled"]),
        (
            "fletcher",
            &[
                "trade.offers",
                "trade.tier",
                "trade.table",
                "trade.experience",
                "variant",
            ],
        ),
        ("drop", &["component.expiry", "slot.item"]),
        ("q", &["vehicle"]),
    ] {
        let before = world.named(name).unwrap();
        let index = world
            .entities()
            .position(|entity| entity.id() == before.id())
            .unwrap();
        for path in paths.iter().map(|path| Name::new(path)) {
            let after = back
                .entity(ids[index])
                .unwrap()
                .get(path)
                .map(|value| later(value, world.tick()));
            assert_eq!(after.as_ref(), before.get(path), "{path} of {name}");
        }
    }
}

fn later(value: &Value, ticks: u64) -> Value {
    match value {
        Value::Tick(tick) => Value::Tick(tick + ticks),
        Value::List(items) => Value::list(items.iter().map(|item| later(item, ticks))),
        Value::Map(entries) => Value::map(
            entries
                .iter()
                .map(|(key, entry)| (*key, later(entry, ticks))),
        ),
        other => other.clone(),
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_real_villager_serves_its_saved_offers_tier_by_tier() {
    let scene = serde_json::json!({"ticks": 0, "structures": [{"file": shared("data/structures/mct-entity-backside/entity-backside.mcstructure"), "at": [0, 1, 0]}]});
    let session = session(&scene.to_string(), &[vanilla()]);
    let world = session.plan.run(&*session.game).last().unwrap().world;
    let offers = |world: &Snapshot, id| world.entity(id)?.get(Name::new("trade.offers")).cloned();
    let smith = world
        .entities()
        .filter(|entity| offers(&world, entity.id()).is_some())
        .last()
        .unwrap();
    let (id, feet) = (smith.id(), smith.position());
    let trade = |tick: u32, keys: &str| {
        format!(
            r#"{{"tick": {tick}, "do": "trade", "entity": "p", "target": {}, {keys}}}"#,
            id.0
        )
    };
    let after = run_from(
        &world,
        &format!(
            r#"{{"ticks": 3, "inputs": [{{"tick": 1, "do": "join", "identity": "p", "at": [{}, {}, {}], "slots": {{
                "inventory.0": {{"item": "coal", "count": 64}}, "inventory.1": {{"item": "coal", "count": 64}},
                "inventory.2": {{"item": "iron_ingot", "count": 64}}}}}}, {}, {}, {}]}}"#,
            feet.x,
            feet.y,
            feet.z,
            trade(2, r#""pays": "iron_ingot""#),
            trade(3, r#""pays": "coal", "count": 5"#),
            trade(3, r#""pays": "iron_ingot""#),
        ),
    );
    let uses = |offer: &Value| offer.get("uses").and_then(Value::as_i64).unwrap_or(0);
    let uses: Vec<i64> = offers(&after, id)
        .unwrap()
        .items()
        .iter()
        .map(uses)
        .collect();
    assert_eq!(uses, [5, 0, 1, 0, 0, 0, 0, 0, 0]);
}
