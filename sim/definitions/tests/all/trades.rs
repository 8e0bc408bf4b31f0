use retick_definitions::{Items, LootFacts, Offer};
use retick_store::{Stored, Stream, Value};

const TABLE: &str = r#"{"tiers": [
    {"trades": [{"wants": {"item": "coal:1", "quantity": 20, "price_multiplier": 0.1}, "gives": {"item": "emerald"}, "max_uses": 4}]},
    {"total_exp_required": 10, "groups": [{"num_to_select": 2, "trades": [
        {"wants": {"item": "emerald"}, "gives": {"choice": [{"item": "x:a"}, {"item": "x:no", "filters": {"test": "is_baby"}}]}},
        {"wants": {"item": "emerald"}, "gives": {"item": "x:b"}},
        {"wants": {"item": "emerald"}, "gives": {"item": "x:c"}},
        {"wants": {"item": "emerald"}, "gives": {"item": "x:no", "filters": {"test": "is_baby"}}}]}]},
    {"total_exp_required": 70, "trades": [{"wants": [{"item": "emerald"}, {"item": "book"}], "gives": {"item": "book",
        "functions": {"function": "enchant_book_for_trading", "enchantments": [{"name": "mending"}]}}}]}]}"#;

fn offers(tier: usize, times: usize) -> Vec<Vec<Offer>> {
    let (catalogue, mut stream) = (
        crate::catalogue(&[("trading/a.json", TABLE)]),
        Stream::seeded(1),
    );
    let table = catalogue.trades.get("Trading/A.json").unwrap();
    assert_eq!(
        [0, 9, 10, 69, 500].map(|points| table.tier_at(points)),
        [0, 0, 1, 1, 2]
    );
    (0..times)
        .map(|_| {
            catalogue.offers(
                table,
                tier,
                &|_| false,
                &mut (&LootFacts::default(), &mut stream),
            )
        })
        .collect()
}

fn count(stacks: &[Value]) -> i64 {
    stacks[0].get("count").unwrap().as_i64().unwrap()
}

#[test]
fn a_group_selects_different_trades_that_pass_their_filters() {
    let all = offers(1, 600);
    assert!(
        all.iter()
            .all(|offers| offers.len() == 2 && offers[0] != offers[1])
    );
    let giving = |item| {
        all.iter()
            .flatten()
            .filter(|offer| offer.gives[0].get("item").unwrap().as_str() == Some(item))
            .count()
    };
    assert_eq!(giving("x:no"), 0);
    crate::assert_share(giving("x:a"), 600, 2.0 / 3.0);
}

#[test]
fn demand_raises_the_price_and_falls_again() {
    let (mut offer, items) = (offers(0, 1).remove(0).remove(0), Items::default());
    assert_eq!(
        offer.cost(0, &items)[0].to_string(),
        r#"{"count":20,"item":"minecraft:charcoal"}"#
    );
    offer.uses = 4;
    assert!(!offer.in_stock());
    offer.restock();
    assert!(offer.in_stock());
    assert_eq!(
        [0, 3, 99, -99].map(|discount| count(&offer.cost(discount, &items))),
        [28, 25, 1, 64]
    );
    assert_eq!(Offer::from_value(&offer.to_value()).as_ref(), Some(&offer));
    offer.restock();
    assert_eq!(count(&offer.cost(0, &items)), 20);
}

#[test]
fn a_treasure_book_costs_double() {
    let prices: Vec<_> = offers(2, 200)
        .iter()
        .map(|offers| count(&offers[0].wants))
        .collect();
    assert_eq!(
        (prices.iter().min(), prices.iter().max()),
        (Some(&10), Some(&38))
    );
}
