//! A trader's offers: choosing them, their price under demand, and restocking.

use retick_store::{Value, state};

use super::{Goods, Trade, TradeTable};
use crate::{Catalogue, Filter, Items, LootContext, LootStack};

state! {
    /// One trade as a trader offers it. It is state: store it on the trader.
    #[non_exhaustive]
    pub struct Offer {
        /// The stacks to pay, before demand; see [`Offer::cost`].
        pub wants: Vec<Value>,
        /// The stacks received.
        pub gives: Vec<Value>,
        /// The tier that it came from, counted from 0.
        pub tier: u32,
        /// Uses since the last restock.
        pub uses: u32,
        /// Uses between restocks; no limit if negative.
        pub max_uses: i32,
        /// How far use has outrun supply.
        pub demand: u32,
        /// How strongly demand raises the count of the first stack to pay.
        pub price_multiplier: f32,
        /// Points that the trader gains by each use.
        pub trader_experience: u32,
        /// Whether the customer gets experience.
        pub rewards_experience: bool,
    }
}

impl Offer {
    /// Whether it can be used before the next restock.
    pub fn in_stock(&self) -> bool {
        u32::try_from(self.max_uses).map_or(true, |most| self.uses < most)
    }

    /// The stacks to pay now. Demand raises the first one's count, and `discount` lowers it,
    /// within 1 and the item's stack size.
    pub fn cost(&self, discount: i32, items: &Items) -> Vec<Value> {
        let mut stacks = self.wants.clone();
        if let Some(first) = stacks.first_mut() {
            let base = first.get("count").and_then(Value::as_f32).unwrap_or(1.0);
            let raised = base + (base * self.demand as f32 * self.price_multiplier).floor()
                - discount as f32;
            let most = items.stack_size(
                first
                    .get("item")
                    .and_then(Value::as_str)
                    .unwrap_or_default(),
            );
            let count = ("count".into(), (raised as u32).clamp(1, most).into());
            *first = Value::map(first.entries().iter().cloned().chain([count]));
        }
        stacks
    }

    /// Refills the offer. Demand rises by the uses made and falls by the uses left, but not below 0.
    pub fn restock(&mut self) {
        let left =
            u32::try_from(self.max_uses).map_or(u32::MAX, |most| most.saturating_sub(self.uses));
        self.demand = self.demand.saturating_add(self.uses).saturating_sub(left);
        self.uses = 0;
    }
}

impl Catalogue {
    /// Chooses the offers that one tier adds. `passes` answers the table's filters for the trader;
    /// a trade is left out if they leave one of its slots without a choice.
    pub fn offers(
        &self,
        table: &TradeTable,
        tier: usize,
        passes: &dyn Fn(&Filter) -> bool,
        context: &mut dyn LootContext,
    ) -> Vec<Offer> {
        let mut chooser = Chooser {
            catalogue: self,
            passes,
            context,
        };
        let mut offers = Vec::new();
        for group in table.tiers.get(tier).iter().flat_map(|tier| &tier.groups) {
            let open = group
                .trades
                .iter()
                .filter(|trade| chooser.is_open(trade))
                .collect();
            for trade in chooser.select(open, group.number_to_select) {
                offers.push(Offer {
                    tier: tier as u32,
                    ..chooser.offer(trade)
                });
            }
        }
        offers
    }
}

struct Chooser<'a> {
    catalogue: &'a Catalogue,
    passes: &'a dyn Fn(&Filter) -> bool,
    context: &'a mut dyn LootContext,
}

impl Chooser<'_> {
    fn open_choices<'g>(&self, slot: &'g [Goods]) -> Vec<&'g Goods> {
        slot.iter()
            .filter(|goods| goods.filter.as_ref().is_none_or(self.passes))
            .collect()
    }

    fn is_open(&self, trade: &Trade) -> bool {
        trade
            .wants
            .iter()
            .chain(&trade.gives)
            .all(|slot| !self.open_choices(slot).is_empty())
    }

    fn select<'t>(&mut self, mut open: Vec<&'t Trade>, number: Option<usize>) -> Vec<&'t Trade> {
        let Some(number) = number.filter(|&number| number < open.len()) else {
            return open;
        };
        let draw = |_| {
            self.context
                .weighted(open.iter().map(|trade| trade.weight))
                .map(|index| open.remove(index))
        };
        (0..number).map_while(draw).collect()
    }

    fn offer(&mut self, trade: &Trade) -> Offer {
        let mut wants: Vec<_> = trade
            .wants
            .iter()
            .filter_map(|slot| self.fill(slot))
            .collect();
        let gives: Vec<_> = trade
            .gives
            .iter()
            .filter_map(|slot| self.fill(slot))
            .collect();
        if let Some((first, price)) = wants
            .first_mut()
            .zip(gives.iter().find_map(|filled| filled.price))
        {
            first.stack.count = price;
        }
        let value = |Filled { mut stack, .. }| {
            stack.count = stack
                .count
                .clamp(1, self.catalogue.items.stack_size(&stack.item));
            Value::from(stack)
        };
        Offer {
            price_multiplier: wants.first().map_or(0.0, |first| first.price_multiplier),
            wants: wants.into_iter().map(value).collect(),
            gives: gives.into_iter().map(value).collect(),
            max_uses: trade.max_uses,
            trader_experience: trade.trader_experience,
            rewards_experience: trade.rewards_experience,
            ..Offer::default()
        }
    }

    fn fill(&mut self, slot: &[Goods]) -> Option<Filled> {
        let open = self.open_choices(slot);
        let goods = open.get(self.context.below(open.len()))?;
        let mut stack = goods.stack.clone();
        stack.count = self.context.whole(goods.quantity).max(1) as u32;
        let price = goods
            .functions
            .apply(&mut stack, self.catalogue, self.context);
        Some(Filled {
            stack: stack.resolved(),
            price,
            price_multiplier: goods.price_multiplier,
        })
    }
}

struct Filled {
    stack: LootStack,
    /// What a function says that the stack costs.
    price: Option<u32>,
    price_multiplier: f32,
}
