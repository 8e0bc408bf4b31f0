use retick_content::limits::{MAX_FILE_BYTES, MAX_JSON_DEPTH};
use retick_content::{Diagnostics, Json, Place, nearest};

#[test]
fn a_bom_crlf_comments_and_trailing_commas_change_nothing() {
    let saved =
        Json::parse("\u{feff}// note\r\n{\"a\": [1, 2.5,], /* x */\r\n\"b\": null,}\r\n").unwrap();
    assert_eq!(saved.to_string(), r#"{"a":[1,2.5],"b":null}"#);
    assert_eq!(saved, Json::parse(&saved.to_string()).unwrap());
}

#[test]
fn other_looseness_is_refused() {
    for text in [
        r#"{"a": 1 "b": 2}"#,
        "[1 2]",
        "{a: 1}",
        "['a']",
        "0x10",
        "+1",
        "NaN",
        "1e999",
        "",
        "{} {}",
    ] {
        assert!(Json::parse(text).is_err(), "{text}");
    }
    let error = Json::parse("{\n  \"a\": 1\n  \"b\": 2}").unwrap_err();
    assert_eq!(error.to_string(), "line 2, column 9: Expected comma");
}

#[test]
fn a_string_may_span_lines_as_molang_often_does() {
    let json = Json::parse("[\"v.a = 1;\n\tv.b = 2;\", 3]").unwrap();
    assert_eq!(json.one_or_many()[0].as_str(), Some("v.a = 1;\n\tv.b = 2;"));
    assert_eq!(json.one_or_many()[1].line, 2);
}

#[test]
fn positions_count_characters() {
    let json = Json::parse("\u{feff}{\"é\": 1,\r\n \"ü\": true}").unwrap();
    let places: Vec<_> = json
        .members()
        .iter()
        .map(|m| (m.line, m.column, m.value.column))
        .collect();
    assert_eq!(places, [(1, 2, 7), (2, 2, 7)]);
}

#[test]
fn integers_keep_all_64_bits() {
    assert_eq!(
        Json::parse("18446744073709551615").unwrap().as_u64(),
        Some(u64::MAX)
    );
    assert_eq!(
        Json::parse("-9007199254740993").unwrap().as_i64(),
        Some(-9007199254740993)
    );
    assert_eq!(Json::parse("2.5").unwrap().as_i64(), None);
}

#[test]
fn of_a_key_given_twice_the_later_wins_and_both_are_shown() {
    let text = "{\"a\": 1,\n \"b\": 2,\n \"a\": 3}";
    let stack = crate::stack(&[&[("entities/x.json", text)]]);
    let diagnostics = Diagnostics::new();
    let json = stack
        .find("entities/x.json")
        .unwrap()
        .parse(&diagnostics)
        .unwrap();
    assert_eq!(json.to_string(), r#"{"b":2,"a":3}"#);
    let shown = diagnostics.to_vec()[0].render(&stack, false);
    for part in [
        "warning[json.duplicate_key]: `a`",
        "p0/entities/x.json:3:2",
        "3 |  \"a\": 3}",
        "^^^",
        "--- first given here",
    ] {
        assert!(shown.contains(part), "{shown}");
    }
}

#[test]
fn every_cut_of_a_file_renders_without_control_characters() {
    let text = "{\"é\u{1b}[31m\": [1, \"\\\"\"],\r\n\t\"b\": tru}";
    for (end, _) in text.char_indices() {
        let diagnostics = Diagnostics::new();
        assert!(Json::parse_at(&text[..end], &Place::new("", "s.json"), &diagnostics).is_none());
        let shown = diagnostics.to_vec()[0].render_in(&text[..end], false);
        assert!(
            shown.contains("s.json") && !shown.contains('\u{1b}'),
            "{shown}"
        );
    }
}

#[test]
fn depth_and_size_are_bounded() {
    let nested = |depth| Json::parse(&("[".repeat(depth) + &"]".repeat(depth)));
    assert!(nested(MAX_JSON_DEPTH).is_ok());
    assert!(
        nested(MAX_JSON_DEPTH + 2)
            .unwrap_err()
            .message
            .contains("limit")
    );
    assert!(nested(100_000).is_err());
    assert!(
        Json::parse(&" ".repeat(MAX_FILE_BYTES as usize + 1))
            .unwrap_err()
            .message
            .contains("limit")
    );
}

#[test]
fn only_close_names_are_suggested() {
    let names = ["minecraft:health", "minecraft:healable"];
    assert_eq!(nearest("minecraft:helth", names), Some("minecraft:health"));
    assert_eq!(nearest("Health", names), Some("minecraft:health"));
    assert_eq!(nearest("minecraft:timer", names), None);
}
