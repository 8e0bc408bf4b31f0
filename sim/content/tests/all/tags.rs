use retick_content::{Diagnostics, Holder, Registry, Tags};

fn registry() -> Registry<u8> {
    [("minecraft:cow", 0), ("minecraft:pig", 1), ("x:elf", 2)]
        .into_iter()
        .collect()
}

fn load(packs: &[&[(&str, &str)]]) -> (Tags, Diagnostics) {
    let diagnostics = Diagnostics::new();
    (
        Tags::load(
            &crate::stack(packs),
            "entity_type",
            &registry(),
            &diagnostics,
        ),
        diagnostics,
    )
}

fn keys<'a>(tags: &'a Tags, tag: &str) -> Vec<&'a str> {
    tags.members(tag).iter().map(Holder::key).collect()
}

const A: &str = "tags/entity_type/a.json";
const B: &str = "data/x/tags/entity_type/b.json";

#[test]
fn a_later_file_appends_unless_it_replaces() {
    let below = [
        (A, r#"{"values": ["pig"]}"#),
        (B, r#"{"values": ["pig"]}"#),
        ("tags/item/a.json", r#"{"values": ["no"]}"#),
    ];
    let above = [
        (A, r#"{"values": ["cow", "pig"]}"#),
        (B, r#"{"replace": true, "values": ["x:elf"]}"#),
    ];
    let (tags, diagnostics) = load(&[&below, &above]);
    assert_eq!(
        keys(&tags, "minecraft:a"),
        ["minecraft:pig", "minecraft:cow"]
    );
    assert_eq!(keys(&tags, "x:b"), ["x:elf"]);
    diagnostics.strict().unwrap();
}

#[test]
fn references_expand_in_place_and_transitively() {
    let c = ("Tags/Entity_Type/C.json", r#"{"values": ["x:elf"]}"#);
    let (tags, _) = load(&[&[
        (A, r##"{"values": ["#x:b", "cow"]}"##),
        (B, r##"{"values": ["#C", "pig"]}"##),
        c,
    ]]);
    assert_eq!(
        keys(&tags, "minecraft:a"),
        ["x:elf", "minecraft:pig", "minecraft:cow"]
    );
    assert!(tags.contains("x:b", "x:elf") && !tags.contains("x:b", "minecraft:cow"));
}

#[test]
fn a_reference_that_closes_a_cycle_is_dropped_and_reported() {
    let (tags, diagnostics) = load(&[&[
        (A, r##"{"values": ["cow", "#x:b"]}"##),
        (B, r##"{"values": ["#a", "pig"]}"##),
    ]]);
    assert_eq!(
        keys(&tags, "minecraft:a"),
        ["minecraft:cow", "minecraft:pig"]
    );
    assert_eq!(diagnostics.codes(), ["tag.cycle"]);
    assert!(
        diagnostics.to_vec()[0]
            .message
            .ends_with("#minecraft:a -> #x:b -> #minecraft:a")
    );
}

#[test]
fn only_a_required_member_is_missed() {
    let values = r##"{"values": ["caw", {"id": "yak", "required": false}, "#no", {"id": "#nor", "required": false}]}"##;
    let (tags, diagnostics) = load(&[&[(A, values)]]);
    assert!(tags.members("minecraft:a").is_empty());
    assert_eq!(
        diagnostics.codes(),
        ["tag.unknown_member", "tag.unknown_reference"]
    );
}

#[test]
fn members_follow_a_rebuild() {
    let (tags, _) = load(&[&[(A, r#"{"values": ["pig"]}"#)]]);
    let mut registry = registry();
    registry.rebuild([("minecraft:pig", 9)]);
    assert_eq!(tags.members("minecraft:a")[0].get(&registry), Some(&9));
}
