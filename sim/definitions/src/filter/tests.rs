use retick_content::{Diagnostics, Json, Params, Place};

use super::*;
use crate::Trigger;

fn with<T>(value: &str, read: fn(&Params, &str) -> T) -> (T, Diagnostics) {
    let (json, diagnostics) = (
        Json::parse(&format!(r#"{{"key": {value}}}"#)).unwrap(),
        Diagnostics::new(),
    );
    let params = Params::new(&json, &Place::new("pack", "a.json"), &diagnostics);
    let result = read(&params, "key");
    params.report_unread();
    (result, diagnostics)
}

fn clean(text: &str) -> Filter {
    let (filter, diagnostics) = with(text, Filter::read);
    assert_eq!(diagnostics.to_vec(), [], "{text}");
    filter.unwrap()
}

fn leaf(fields: &str) -> FilterTest {
    clean(&format!("{{{fields}}}"))
        .tests()
        .next()
        .unwrap()
        .clone()
}

/// `Y` is a test that passes, and `N` one that fails.
fn passes(shape: &str) -> bool {
    let text = shape
        .replace("<Y>", r#"{"test": "is_baby"}"#)
        .replace("<N>", r#"{"test": "is_tamed"}"#);
    clean(&text).passes(&mut |leaf| leaf.test == Test::IsBaby)
}

#[test]
fn there_are_107_tests_each_found_by_name() {
    assert_eq!(Test::ALL.len(), 107);
    assert!(
        Test::ALL
            .iter()
            .all(|&test| Test::named(&test.name().to_uppercase()) == Some(test))
    );
}

#[test]
fn groups_and_their_aliases() {
    for (keys, verdicts) in [
        (&["all_of", "all", "AND"][..], [true, false, false]),
        (&["any_of", "any", "OR", "anyOf"], [true, true, false]),
        (&["none_of", "NOT"], [false, false, true]),
    ] {
        for key in keys {
            let seen = ["[<Y>, <Y>]", "[<N>, <Y>]", "<N>"]
                .map(|members| passes(&format!(r#"{{"{key}": {members}}}"#)));
            assert_eq!(seen, verdicts, "{key}");
        }
    }
}

#[test]
fn lists_and_several_groups_in_one_object_are_all_of() {
    assert!(passes("[<Y>, <Y>]") && !passes("[<Y>, <N>]"));
    assert!(passes(
        r#"{"all_of": [<Y>], "any_of": [<N>, <Y>], "NOT": null}"#
    ));
    assert!(!passes(r#"{"all_of": [<Y>], "any_of": [<N>]}"#));
    assert!(!passes(r#"{"test": "is_tamed", "any_of": [<Y>]}"#));
    assert!(!passes(r#"{"any_of": [[<Y>, <N>], <N>]}"#));
}

#[test]
fn an_empty_filter_is_no_filter() {
    for text in ["{}", "[]", "null", r#"{"all_of": []}"#] {
        assert_eq!(with(text, Filter::read).0, None);
    }
}

#[test]
fn defaults_encodings_and_coercions() {
    for (fields, shown) in [
        (r#""test": "in_water""#, "self.in_water == true"),
        (
            r#""Test": "IN_WATER", "subject": "Other", "operator": "NOT", "value": "false""#,
            "other.in_water != false",
        ),
        (
            r#""test": "is_difficulty", "subject": 1, "operator": 1, "value": 0"#,
            "other.is_difficulty != peaceful",
        ),
        (
            r#""test": "actor_health", "subject": 7, "operator": 5, "value": 4.5"#,
            "damager.actor_health <= 4",
        ),
        (
            r#""test": "moon_intensity", "operator": "greater", "value": "0.5""#,
            "self.moon_intensity > 0.5",
        ),
        (
            r#""test": "has_equipment", "value": "Wheat""#,
            "self.has_equipment(any) == wheat",
        ),
        (
            r#""test": "has_equipment", "domain": 7, "operator": "<>", "value": "x""#,
            "self.has_equipment(feet) != x",
        ),
        (
            r#""test": "all_slots_empty""#,
            "self.all_slots_empty == any",
        ),
        (r#""test": "has_tag""#, "self.has_tag == "),
        (
            r#""test": "is_game_rule", "domain": "tntExplodes""#,
            "self.is_game_rule(tntexplodes) == true",
        ),
        (
            r#""test": "enum_property", "domain": "a:Mood", "value": "Sad""#,
            "self.enum_property(a:Mood) == Sad",
        ),
    ] {
        assert_eq!(leaf(fields).to_string(), shown);
    }
}

#[test]
fn legacy_shorthands() {
    assert_eq!(
        leaf(r#""other_with_families": "lightning""#).to_string(),
        "other.is_family == lightning"
    );
    let filter = clean(r#"{"with_families": ["a", "b"], "target_without_components": "c"}"#);
    assert!(filter.passes(&mut |leaf| leaf.text() == "b"));
    assert!(!filter.passes(&mut |leaf| leaf.text() != "a"));
}

#[test]
fn comparisons() {
    for (operator, verdicts) in [
        ("<", "100"),
        ("<=", "110"),
        ("=", "010"),
        ("!=", "101"),
        (">=", "011"),
        (">", "001"),
    ] {
        let test = leaf(&format!(
            r#""test": "rider_count", "operator": "{operator}", "value": 2"#
        ));
        let seen: String = [1.0, 2.0, 3.0]
            .map(|count| if test.matches_number(count) { '1' } else { '0' })
            .iter()
            .collect();
        assert_eq!(seen, verdicts, "{operator}");
    }
    assert!(leaf(r#""test": "in_lava", "operator": "!=", "value": false"#).matches_bool(true));
    let not_undead = leaf(r#""test": "is_family", "operator": "!=", "value": "Undead""#);
    assert!(not_undead.matches_names(["mob"]) && !not_undead.matches_names(["mob", "undead"]));
}

#[test]
fn an_unreadable_test_is_reported_once_and_is_false() {
    for (text, message) in [
        (
            r#"{"test": "is_babby", "value": true}"#,
            "did you mean `is_baby`?",
        ),
        (r#"{"test": "is_family"}"#, "needs a `value`"),
        (
            r#"{"test": "int_property", "value": 1}"#,
            "needs a `domain`",
        ),
        (
            r#"{"test": "is_baby", "subject": "othr", "value": true}"#,
            "did you mean `other`?",
        ),
        (r#"{"test": "is_baby", "operator": 6}"#, "cannot be 6"),
        (
            r#"{"test": "actor_health", "value": "lots"}"#,
            "should be a number",
        ),
    ] {
        let (filter, diagnostics) = with(text, Filter::read);
        assert!(!filter.unwrap().passes(&mut |_| true), "{text}");
        assert!(
            matches!(&diagnostics.to_vec()[..], [only] if only.message.contains(message)),
            "{diagnostics:?}"
        );
    }
}

#[test]
fn tests_come_in_order_with_their_lines() {
    let filter = clean("[{\"test\": \"on_fire\"},\n{\"NOT\": [\n{\"test\": \"in_lava\"}]}]");
    let seen: Vec<_> = filter
        .tests()
        .map(|leaf| (leaf.test, leaf.place.line))
        .collect();
    assert_eq!(seen, [(Test::OnFire, 1), (Test::InLava, 3)]);
}

#[test]
fn a_trigger_is_a_name_an_object_or_a_list() {
    let text = r#"["a", {"event": "b", "target": "baby"}, {"filters": {"test": "on_fire"}}, {}]"#;
    let (triggers, diagnostics) = with(text, Trigger::read_all);
    let seen: Vec<_> = triggers
        .iter()
        .map(|trigger| (&*trigger.event, trigger.target, trigger.filters.is_some()))
        .collect();
    assert_eq!(
        seen,
        [
            ("a", Subject::Own, false),
            ("b", Subject::Baby, false),
            ("", Subject::Own, true)
        ]
    );
    assert!(diagnostics.is_empty());
    assert_eq!(with(r#""a""#, Trigger::read).0.unwrap().event, "a");
}
