//! What 10,000 kills leave, against the vanilla loot tables.

use std::collections::BTreeMap;

use retick_store::{Value, name};

use crate::support::{session, vanilla};

const KILLS: usize = 10_000;
/// A right table fails one comparison in 15,000 seeds.
const STANDARD_ERRORS: f64 = 4.0;

/// For each item, how many kills dropped how many of it. A player kills, and leaves no time to merge.
fn drops(kind: &str, event: &str) -> BTreeMap<String, BTreeMap<i64, usize>> {
    let blows: Vec<String> = (1..=KILLS)
        .map(|id| {
            format!(
                r#"{{"tick": 1, "do": "damage", "entity": {id}, "amount": 1000, "source": "p"}}"#
            )
        })
        .collect();
    let scene = format!(
        r#"{{"ticks": 1, "time": 18000, "ground": {{"block": "stone"}}, "players": [{{"name": "p", "at": [0, 99, 0]}}],
            "entities": [{{"type": "{kind}", "event": "{event}", "ai": false, "at": [0, 1, 0], "count": {KILLS}, "spread": 4000}}],
            "inputs": [{}]}}"#,
        blows.join(",")
    );
    let session = session(&scene, &[vanilla()]);
    let world = session.plan.run(&*session.game).last().unwrap().world;
    assert!(
        world
            .entities()
            .all(|entity| entity.kind() != format!("minecraft:{kind}").as_str())
    );
    let mut found: BTreeMap<String, BTreeMap<i64, usize>> = BTreeMap::new();
    for stack in world
        .entities()
        .filter_map(|entity| entity.get(name!("slot.item")))
    {
        let item = stack.get("item").and_then(Value::as_str).unwrap();
        let count = stack.get("count").and_then(Value::as_i64).unwrap();
        *found
            .entry(item.replace("minecraft:", ""))
            .or_default()
            .entry(count)
            .or_default() += 1;
    }
    found
}

/// Each of `counts` comes with this chance, and no other count does.
#[track_caller]
fn assert_chances(found: &BTreeMap<i64, usize>, counts: &[i64], chance: f64) {
    assert!(found.keys().eq(counts), "{found:?}");
    let expected = KILLS as f64 * chance;
    let error = (expected * (1.0 - chance)).sqrt();
    for &kills in found.values() {
        assert!(
            (kills as f64 - expected).abs() < STANDARD_ERRORS * error,
            "{found:?}, not {expected} each"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_cow_drops_as_its_table_says() {
    let found = drops("cow", "minecraft:spawn_adult");
    assert!(found.keys().eq(["beef", "leather"]), "{found:?}");
    assert_chances(&found["leather"], &[1, 2], 1.0 / 3.0);
    assert_chances(&found["beef"], &[1, 2, 3], 1.0 / 3.0);
}

#[test]
#[ignore = "needs ../shared"]
fn a_zombie_drops_as_its_table_says() {
    let found = drops("zombie", "minecraft:as_adult");
    assert_chances(&found["rotten_flesh"], &[1, 2], 1.0 / 3.0);
    for rare in ["iron_ingot", "carrot", "potato"] {
        assert_chances(&found[rare], &[1], 0.025 / 3.0);
    }
}
