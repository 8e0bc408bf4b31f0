use std::collections::BTreeSet;
use std::path::Path;

use retick_content::{Diagnostics, PackStack};
use retick_definitions::{Catalogue, LootFacts, LootStack};
use retick_store::Stream;

use crate::assert_share;
use crate::loot::rolls;

fn load(paths: &[&str]) -> (Catalogue, Diagnostics) {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    let (stack, diagnostics) = (
        PackStack::open(paths.iter().map(|path| data.join(path))).unwrap(),
        Diagnostics::new(),
    );
    (Catalogue::load(&stack, &diagnostics), diagnostics)
}

#[test]
#[ignore = "needs ../shared"]
fn every_real_table_loads_and_rolls() {
    for paths in [&["vanilla/1.21.0"][..], &["vanilla/1.26.40", "packs"]] {
        let (catalogue, diagnostics) = load(paths);
        let found = diagnostics.to_vec();
        // That file gives an entry a `count`, which only a function can set.
        assert!(
            matches!(&found[..], [only] if only.path.ends_with("snow_golem_shear.json")),
            "{found:?}"
        );
        let idle: BTreeSet<_> = catalogue
            .not_simulated()
            .map(|(_, name)| name.as_str())
            .collect();
        assert_eq!(idle, BTreeSet::from(["exploration_map"]));
        let facts = LootFacts::default();
        let drops = catalogue
            .loot
            .paths()
            .flat_map(|path| rolls(&catalogue, path, &facts, 20).concat());
        let mut items: BTreeSet<String> = drops.map(|stack| stack.item.to_string()).collect();
        for table in catalogue
            .trades
            .paths()
            .filter_map(|path| catalogue.trades.get(path))
        {
            let offers = (0..table.tier_count()).flat_map(|tier| {
                catalogue.offers(
                    table,
                    tier,
                    &|_| true,
                    &mut (&facts, &mut Stream::seeded(1)),
                )
            });
            let stacks: Vec<_> = offers
                .flat_map(|offer| [offer.wants, offer.gives].concat())
                .collect();
            assert!(!stacks.is_empty());
            items.extend(
                stacks
                    .iter()
                    .filter_map(|stack| Some(stack.get("item")?.as_str()?.into())),
            );
        }
        // One table names `minecraft:lapis`, which is no item.
        let unknown =
            |item: &&String| item.starts_with("minecraft:") && retick_blocks::item(item).is_none();
        assert!(
            items
                .iter()
                .filter(unknown)
                .all(|item| item == "minecraft:lapis")
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn cows_and_zombies_drop_what_their_tables_say() {
    const KILLS: usize = 10_000;
    let (catalogue, _) = load(&["vanilla/1.26.40"]);
    let kills = |mob: &str, facts: &LootFacts| {
        rolls(
            &catalogue,
            &format!("loot_tables/entities/{mob}.json"),
            facts,
            KILLS,
        )
    };
    let giving = |kills: &[Vec<LootStack>], item: &str, count: u32| {
        kills
            .iter()
            .filter(|drops| drops.contains(&LootStack::new(item, count)))
            .count()
    };
    let mut facts = LootFacts::default();
    let (cows, zombies) = (kills("cow", &facts), kills("zombie", &facts));
    for (kills, item, most) in [
        (&cows, "leather", 2),
        (&cows, "beef", 3),
        (&zombies, "rotten_flesh", 2),
    ] {
        (1..=most).for_each(|count| assert_share(giving(kills, item, count), KILLS, 1.0 / 3.0));
    }
    assert_eq!(giving(&zombies, "carrot", 1), 0);
    (facts.killer, facts.on_fire) = (Some("minecraft:player".into()), true);
    let (cows, zombies) = (kills("cow", &facts), kills("zombie", &facts));
    assert_share(giving(&cows, "cooked_beef", 1), KILLS, 1.0 / 3.0);
    for rare in ["iron_ingot", "carrot", "potato"] {
        assert_share(giving(&zombies, rare, 1), KILLS, 0.025 / 3.0);
    }
    let bread = catalogue
        .recipes
        .craft("minecraft:wheat", "minecraft:bread", &catalogue.items);
    assert_eq!(bread, Some((3, &LootStack::new("bread", 1))));
}
