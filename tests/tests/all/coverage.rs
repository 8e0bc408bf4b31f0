//! Nothing that the vanilla pack says goes unheard, and nothing that is simulated goes untested.

use std::collections::BTreeSet;

use retick_content::{Diagnostics, Mention, Pack};
use retick_entities::{Content, Support};
use retick_sim::{PackReport, registry};

use crate::support::{project, vanilla};

const VANILLA_GOALS: usize = 170;
const MOST_CLIENT_ONLY: usize = 25;
const MOST_NOT_SIMULATED: usize = 10;

/// The keys of vanilla's entity files that have no effect here, by reason.
const WITHOUT_EFFECT: &[(&str, &[&str])] = &[];

fn is_goal(name: &str) -> bool {
    name.starts_with("minecraft:behavior.")
}

#[test]
#[ignore = "needs ../shared"]
fn every_vanilla_goal_is_simulated() {
    let report = PackReport::open(&[], &[vanilla()], &registry()).unwrap();
    let idle = report.not_simulated.keys().chain(report.client_only.keys());
    assert_eq!(Vec::from_iter(idle.filter(|name| is_goal(name))), [""; 0]);
    let components = report
        .client_only
        .keys()
        .filter(|name| name.starts_with("minecraft:"));
    assert!(
        components.count() <= MOST_CLIENT_ONLY,
        "{:#?}",
        report.client_only
    );
    assert!(
        report.not_simulated.len() <= MOST_NOT_SIMULATED,
        "{:#?}",
        report.not_simulated
    );
}

#[test]
#[ignore = "needs ../shared"]
fn every_vanilla_parameter_is_read_or_listed_with_its_reason() {
    let (pack, found) = (
        Pack::open(vanilla()).unwrap().remove(0),
        Diagnostics::keeping_mentions(),
    );
    let pack_name = pack.name().to_owned();
    let content = Content::load([pack], &registry(), &found);
    let definitions = content.entity_types().filter_map(|kind| kind.definition());
    let components = definitions
        .filter(|entity| *entity.place.pack == pack_name)
        .flat_map(|entity| entity.all_components());
    let goals = BTreeSet::from_iter(
        components
            .map(|component| &component.name)
            .filter(|name| is_goal(name)),
    );
    assert_eq!(goals.len(), VANILLA_GOALS);

    let is_of_an_entity =
        |pack: &str, path: &str| pack == pack_name && path.starts_with("entities/");
    let unread = found.to_vec().into_iter().filter(|found| {
        found.code == "parameter.unknown" && is_of_an_entity(&found.pack, &found.path)
    });
    let ignored = found.mentions().into_iter().filter(|mention| {
        mention.kind == Mention::IGNORED_KEY
            && is_of_an_entity(&mention.place.pack, &mention.place.path)
    });
    let unread = unread.map(|found| found.message.split('`').nth(1).unwrap().to_owned());
    let idle = BTreeSet::from_iter(unread.chain(ignored.map(|mention| mention.name)));
    let listed = BTreeSet::from_iter(
        WITHOUT_EFFECT
            .iter()
            .flat_map(|(_, keys)| *keys)
            .map(|key| (*key).to_owned()),
    );
    assert_eq!(
        Vec::from_iter(idle.difference(&listed)),
        [""; 0],
        "unread, and not listed"
    );
    assert_eq!(
        Vec::from_iter(listed.difference(&idle)),
        [""; 0],
        "listed, but read or not in vanilla"
    );
}

/// The test files of the game's crates, and the test modules at the end of the others.
fn test_sources() -> String {
    let files = walkdir::WalkDir::new(project("sim"))
        .into_iter()
        .chain(walkdir::WalkDir::new(project("tools/retick/tests")))
        .map(|entry| entry.unwrap().into_path());
    let sources = files.filter(|path| path.extension().is_some_and(|extension| extension == "rs"));
    sources
        .map(|path| {
            let text = std::fs::read_to_string(&path).unwrap();
            let inside = path.strip_prefix(project("")).unwrap().to_string_lossy();
            if inside.contains("tests") {
                return text;
            }
            text.split_once("mod tests {")
                .map_or_else(String::new, |(_, tests)| tests.to_owned())
        })
        .collect()
}

#[test]
fn every_goal_and_simulated_component_is_named_by_a_test() {
    let (tests, registry) = (test_sources(), registry());
    let simulated = registry
        .names()
        .filter(|(_, support)| *support == Support::Simulated);
    let untested = simulated
        .map(|(name, _)| name)
        .filter(|name| !tests.contains(&format!("{name}\"")));
    assert_eq!(Vec::from_iter(untested), [""; 0]);
}
