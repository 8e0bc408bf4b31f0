//! What `diff` says differed going in.

use retick_codec::recording::Source;
use retick_replay::*;
use retick_store::{Snapshot, Value, name};

use crate::compare::diffed;
use crate::faulty::Fault;
use crate::lines::ingested;
use crate::{ANTS, game, recorded};

fn subjects(report: Report) -> Vec<String> {
    let premises = report.going_in.into_iter();
    premises.map(|premise| premise.what).collect()
}

#[test]
fn the_first_differing_input_is_named_unless_it_comes_after_the_difference() {
    let plan = game::plan(2, 1, 30);
    let good = recorded(&ANTS, &plan);
    for (ticks, expected) in [
        ([4, 6], vec!["input 1 of tick 4"]),
        ([8, 9], vec!["input 1 of tick 8"]),
        ([9, 12], vec![]),
    ] {
        let mut other = plan.clone();
        for tick in ticks {
            other.push(tick, Value::Int(0));
        }
        let bad = recorded(&Fault::FloatBit(8), &other);
        assert_eq!(subjects(diffed(&good, &bad, |_| ())), expected);
    }
}

#[test]
fn a_base_is_compared_only_with_a_base() {
    let plan = game::plan(2, 1, 9);
    let whole = recorded(&ANTS, &plan);
    let from = |base: Snapshot, mut plan: Plan| {
        let mut rainy = base.amend();
        rainy.set_world(name!("rain"), Some(true.into()));
        plan.base = rainy.commit().0;
        subjects(diffed(&whole, &recorded(&ANTS, &plan), |_| ()))
    };
    assert_eq!(
        from(plan.base.clone(), plan.clone()),
        ["state before set-up"]
    );

    let mut resumed = Plan::new(Snapshot::default(), 1, 9);
    resumed.push(4, Value::Int(0));
    assert_eq!(from(whole.state_at(4).unwrap(), resumed), [""; 0]);
}

#[test]
fn another_programs_log_has_no_seed_to_compare() {
    let theirs = ingested(r#"{"tick":0,"field":"a","new":1}"#).1.unwrap();
    let ours = recorded(&ANTS, &game::plan(2, 1, 0));
    assert_eq!(subjects(diffed(&ours, &theirs, |_| ())), ["simulation"]);
}

#[test]
fn a_long_line_is_shown_around_its_difference() {
    let minified = |health: u32| {
        let text = format!("{}{health}{}", "x".repeat(500), "y".repeat(500));
        [Source {
            pack: "farm".into(),
            path: "cow.json".into(),
            text,
        }]
    };
    let shown = |health| format!("{}{health}{}", "x".repeat(40), "y".repeat(59));
    assert_eq!(
        differing_sources(&minified(7), &minified(8))[0].values,
        [shown(7), shown(8)]
    );
}
