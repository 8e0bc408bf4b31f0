use retick_sim::Session;
use retick_store::{Digest, EntityId, Entry};

use crate::support::{on_threads, session, vanilla};

fn herd(seed: u64, types: [&str; 2], appended: &str) -> String {
    let [prey, hunter] = types;
    format!(
        r#"{{"seed": {seed}, "ticks": 120, "time": 14000, "ground": {{"y": 0, "block": "grass_block"}}, "entities": [
            {{"type": "{prey}", "at": [0, 1, 0], "count": 520, "spread": 50}},
            {{"type": "{hunter}", "at": [0, 1, 0], "count": 40, "spread": 50}}{appended}]}}"#
    )
}

const BUILT_IN: [&str; 2] = ["retick:grazer", "retick:stalker"];

fn digests(session: &Session) -> Vec<Digest> {
    session
        .plan
        .run(&*session.game)
        .map(|step| step.world.digest())
        .collect()
}

fn threads_agree_and_seeds_differ(types: [&str; 2], packs: &[std::path::PathBuf]) {
    let run =
        |seed, threads| on_threads(threads, || digests(&session(&herd(seed, types, ""), packs)));
    let alone = run(1, 1);
    assert_eq!(alone, run(1, 2));
    assert_eq!(alone, run(1, 5));
    assert!(
        alone
            .iter()
            .zip(run(2, 2))
            .all(|(one, other)| *one != other)
    );
}

#[test]
fn digests_depend_on_the_seed_and_not_on_threads() {
    threads_agree_and_seeds_differ(BUILT_IN, &[]);
}

#[test]
#[ignore = "needs ../shared"]
fn vanilla_digests_depend_on_the_seed_and_not_on_threads() {
    threads_agree_and_seeds_differ(["villager_v2", "zombie"], &[vanilla()]);
}

#[test]
fn a_distant_entity_changes_nothing_for_the_others() {
    let changes = |appended: &str| -> Vec<Entry> {
        let session = session(&herd(1, BUILT_IN, appended), &[]);
        let logs = session.plan.run(&*session.game).map(|step| step.log);
        let of_the_herd = |entry: &Entry| entry.entity.is_some_and(|id| id <= EntityId(560));
        logs.flat_map(|log| log.entries().filter(of_the_herd).collect::<Vec<_>>())
            .collect()
    };
    let alone = changes("");
    assert!(alone.len() > 20_000);
    assert!(alone == changes(r#", {"type": "retick:stalker", "at": [5000, 1, 5000]}"#));
}
