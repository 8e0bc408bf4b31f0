//! A trader's offers.

use retick_store::Value;

use super::{Context, Fields, Mapping, entry, finite, short_text};
use crate::nbt::{Compound, Kind, List};
use crate::record::stack;

const OFFERS: &str = "trade.offers";
/// Each stack to pay, and its count before demand and discounts.
const PRICES: [(&str, &str); 2] = [("buyA", "buyCountA"), ("buyB", "buyCountB")];
const COUNTS: [(&str, &str); 5] = [
    ("demand", "demand"),
    ("maxUses", "max_uses"),
    ("tier", "tier"),
    ("traderExp", "trader_experience"),
    ("uses", "uses"),
];

/// Every mob has a `TradeTier`, so it and the table count only beside offers.
pub(super) struct Offers;

impl Mapping for Offers {
    fn keys(&self) -> Vec<(&'static str, Kind)> {
        vec![
            ("Offers", Kind::Compound),
            ("TradeTier", Kind::Int),
            ("TradeTablePath", Kind::String),
        ]
    }

    fn read(&self, record: &Compound, _: Context<'_>, fields: &mut Fields) {
        let offers: Vec<Value> = recipes(record).map(read_offer).collect();
        if !offers.is_empty() {
            fields.set(OFFERS, Value::list(offers));
            fields.set("trade.tier", record.int("TradeTier").unwrap_or(0));
            fields.put(
                "trade.table",
                record.str("TradeTablePath").filter(|path| !path.is_empty()),
            );
        }
    }

    fn write(&self, fields: &Fields, old: &Compound, _: Context<'_>) -> Compound {
        let offers = fields.get(OFFERS).map_or(&[][..], Value::items);
        if offers.is_empty() && old.get("Offers").is_none() {
            return Compound::new();
        }
        let mut before = recipes(old);
        let list: List = offers
            .iter()
            .map(|offer| write_offer(offer, before.next()))
            .collect();
        entry(
            "TradeTablePath",
            fields.get("trade.table").and_then(short_text),
        )
        .with("TradeTier", fields.typed::<i32>("trade.tier").unwrap_or(0))
        .with(
            "Offers",
            old.compound("Offers")
                .cloned()
                .unwrap_or_default()
                .with("Recipes", list),
        )
    }
}

fn recipes(record: &Compound) -> impl Iterator<Item = &Compound> {
    record
        .compound("Offers")
        .into_iter()
        .flat_map(|offers| offers.compounds("Recipes"))
}

/// Members at their default are left out, as the game's code stores them.
fn read_offer(recipe: &Compound) -> Value {
    let price = |(key, base_key)| {
        let mut item = recipe.compound(key)?.clone();
        if let Some(base) = recipe.int(base_key).filter(|base| *base > 0) {
            item.set("Count", base);
        }
        stack::read(&item)
    };
    let count = |(key, member)| {
        let number = recipe
            .int(key)
            .filter(|number| *number > 0 || *number < 0 && key == "maxUses");
        (member, number.map(Value::Int))
    };
    let multiplier = recipe
        .get("priceMultiplierA")
        .and_then(finite)
        .filter(|number| *number != 0.0);
    let members = [
        (
            "wants",
            Some(Value::list(PRICES.into_iter().filter_map(price))),
        ),
        (
            "gives",
            Some(Value::list(recipe.compound("sell").and_then(stack::read))),
        ),
        ("price_multiplier", multiplier.map(Value::from)),
        (
            "rewards_experience",
            recipe
                .int("rewardExp")
                .filter(|flag| *flag != 0)
                .map(|_| true.into()),
        ),
    ];
    Value::map(
        members
            .into_iter()
            .chain(COUNTS.map(count))
            .filter_map(|(member, value)| Some((member, value?))),
    )
}

fn write_offer(offer: &Value, old: Option<&Compound>) -> Compound {
    let mut recipe = old.cloned().unwrap_or_default();
    if read_offer(&recipe) == *offer {
        return recipe;
    }
    let stacks = |member| offer.get(member).map_or(&[][..], Value::items);
    let whole = |holder: Option<&Value>, member| {
        holder
            .and_then(|holder| holder.get(member)?.to::<i32>())
            .unwrap_or(0)
    };
    let [first, second] = [0, 1].map(|index| stacks("wants").get(index));
    for (key, item) in [
        ("buyA", first),
        ("buyB", second),
        ("sell", stacks("gives").first()),
    ] {
        if item.is_some() || recipe.get(key).is_some() {
            recipe.set(key, stack::write(item, recipe.compound(key)));
        }
    }
    for ((_, base_key), item) in PRICES.into_iter().zip([first, second]) {
        recipe.set(base_key, whole(item, "count"));
    }
    for (key, member) in COUNTS {
        recipe.set(key, whole(Some(offer), member));
    }
    recipe
        .with(
            "priceMultiplierA",
            offer
                .get("price_multiplier")
                .and_then(Value::as_f32)
                .unwrap_or(0.0),
        )
        .with(
            "rewardExp",
            offer.get("rewards_experience").and_then(Value::to) == Some(true),
        )
}
