//! Delta debugging.

use crate::{Input, Plan};

/// Cuts `items` down while `still_fails` holds, keeping their order. It is taken to hold for all
/// of them. No single item can be left out of the result.
///
/// ```
/// let items: Vec<u32> = (0..200).collect();
/// let needed = retick_replay::shrink(items, |kept| kept.contains(&3) && kept.contains(&150));
/// assert_eq!(needed, [3, 150]);
/// ```
pub fn shrink<T: Clone>(mut items: Vec<T>, mut still_fails: impl FnMut(&[T]) -> bool) -> Vec<T> {
    let mut chunk = items.len();
    while !items.is_empty() {
        let (mut start, before) = (0, items.len());
        while start < items.len() {
            let end = items.len().min(start + chunk);
            let rest = [&items[..start], &items[end..]].concat();
            if still_fails(&rest) {
                items = rest;
            } else {
                start = end;
            }
        }
        // Dropping one item can free an earlier one, so single items get a pass that drops none.
        if chunk == 1 && items.len() == before {
            break;
        }
        chunk = chunk.min(items.len()).div_ceil(2);
    }
    items
}

/// Cuts a plan down to the fewest inputs and ticks that still fail. `fails_at` gives the tick by
/// which a plan has failed in the way that matters. Returns `None` if the plan does not fail.
pub fn shrink_plan(plan: &Plan, mut fails_at: impl FnMut(&Plan) -> Option<u64>) -> Option<Plan> {
    let with = |inputs: &[(u64, Input)], last_tick: u64| {
        let mut smaller = Plan::new(plan.base.clone(), plan.seed, last_tick);
        for (tick, input) in inputs.iter().filter(|(tick, _)| *tick <= last_tick) {
            smaller.push(*tick, input.clone());
        }
        smaller
    };
    let mut last_tick = fails_at(plan)?.min(plan.last_tick);
    let inputs = plan
        .inputs
        .iter()
        .flat_map(|(tick, inputs)| inputs.iter().map(|input| (*tick, input.clone())));
    let inputs = shrink(inputs.collect(), |kept| {
        fails_at(&with(kept, last_tick))
            .inspect(|tick| last_tick = last_tick.min(*tick))
            .is_some()
    });
    Some(with(&inputs, last_tick))
}

#[cfg(test)]
mod tests {
    use retick_store::{Snapshot, Value};

    use super::*;

    #[test]
    fn two_of_a_thousand_take_few_trials() {
        let mut trials = 0;
        let needed = shrink((0..1000).collect(), |kept: &[u32]| {
            trials += 1;
            kept.contains(&17) && kept.contains(&940)
        });
        assert_eq!(needed, [17, 940]);
        assert!(trials < 60, "{trials}");
    }

    #[test]
    fn an_item_that_only_a_dropped_one_needed_goes_too() {
        let fails = |kept: &[u32]| kept.contains(&1) && (kept.contains(&0) || !kept.contains(&2));
        assert_eq!(shrink(vec![0, 1, 2], fails), [1]);
        assert!(shrink(vec![1, 2, 3], |_| true).is_empty());
    }

    #[test]
    fn a_plan_loses_inputs_and_ticks() {
        let mut plan = Plan::new(Snapshot::default(), 0, 500);
        (0..100).for_each(|tick| plan.push(tick, Value::Int(tick as i64)));
        let fails_at =
            |plan: &Plan| (!plan.inputs_at(40).is_empty() && plan.last_tick >= 45).then_some(45);
        let small = shrink_plan(&plan, fails_at).unwrap();
        assert_eq!(
            (small.inputs.into_keys().collect(), small.last_tick),
            (vec![40], 45)
        );
        assert!(shrink_plan(&plan, |_| None).is_none());
    }
}
