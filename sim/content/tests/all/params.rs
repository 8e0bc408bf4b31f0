use retick_content::{Diagnostics, Json, Params, Place, Range};

/// The messages that reading `text` gives, unread keys included.
fn read(text: &str, reader: impl FnOnce(&Params<'_>)) -> Vec<String> {
    let (json, diagnostics) = (Json::parse(text).unwrap(), Diagnostics::new());
    let params = Params::new(&json, &Place::new("p", "x.json"), &diagnostics);
    reader(&params);
    params.report_unread();
    diagnostics
        .to_vec()
        .iter()
        .map(|found| format!("{}: {}", found.column, found.message))
        .collect()
}

#[test]
fn a_range_has_four_spellings() {
    let text = r#"{"a": 2, "b": [1, 3], "c": {"min": 1, "max": 3}, "d": {"range_min": 1, "range_max": 3}, "e": {"max": 3}}"#;
    let messages = read(text, |params| {
        assert_eq!(params.range("a", (0.0, 0.0)), Range::new(2.0, 2.0));
        for key in ["b", "c", "d", "e"] {
            assert_eq!(params.range(key, (1.0, 9.0)), Range::new(1.0, 3.0));
        }
    });
    assert_eq!(messages, [""; 0]);
    assert_eq!(
        [0.0, 0.34, 0.999_999_94].map(|unit| Range::new(1.0, 3.0).whole_at(unit)),
        [1, 2, 3]
    );
}

#[test]
fn aliases_and_loose_types_resolve() {
    let text = r#"{"totalSupply": "15", "on": "True", "one": {"x": 1}, "name": "a", "gone": null, "wait": 0.15, "at": {"y": 2}}"#;
    let messages = read(text, |params| {
        assert_eq!(params.integer("total_supply", 0), 15);
        assert!(params.flag("on", false));
        assert_eq!(params.children("one")[0].number("x", 0.0), 1.0);
        assert_eq!(params.texts("name"), ["a"]);
        assert_eq!(params.number("gone", 4.0), 4.0);
        assert_eq!(
            (params.ticks("wait", 0.0), params.ticks("absent", 2.0)),
            (3, 40)
        );
        assert_eq!(params.vector("at", [1.0; 3]), [1.0, 2.0, 1.0]);
    });
    assert_eq!(messages, [""; 0]);
    assert_eq!(
        read("null", |params| assert!(params.flag("on", true))),
        [""; 0]
    );
}

#[test]
fn a_wrong_type_gives_the_default_and_a_diagnostic() {
    let messages = read(r#"{"a": [], "b": 1e300, "c": 3, "d": "eazy"}"#, |params| {
        assert_eq!(
            (params.number("a", 7.0), params.number("b", 7.0)),
            (7.0, 7.0)
        );
        assert!(params.child("c").unwrap().flag("x", true));
        assert_eq!(params.choice("d", &[("easy", 1)]), None);
    });
    let expected = [
        "7: `a` should be a number, but is a list",
        "16: `b` is too large",
        "28: expected an object, found a number",
        "36: `d` cannot be `eazy`; did you mean `easy`?",
    ];
    assert_eq!(messages, expected);
}

#[test]
fn unread_keys_are_found_in_children_but_not_in_values_taken_whole() {
    let text = r#"{"list": [{"sped": 1, "a": 1, "b": 1}], "raw": {"x": 1}, "whole": {"x": 1}, "known": 1, "_note": 1, "odd": 1}"#;
    let messages = read(text, |params| {
        params.children("list")[0].ignore(&["speed", "a"]);
        params.children("list")[0].ignore(&["b"]);
        params.ignore(&["known", "raw"]);
        params.child("whole").unwrap().json();
    });
    assert_eq!(
        messages,
        [
            "12: `sped` has no effect here; did you mean `speed`?",
            "101: `odd` has no effect here"
        ]
    );
}
