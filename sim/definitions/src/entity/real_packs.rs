//! Tests on the game's own pack and on published add-ons.

use std::path::{Path, PathBuf};

use retick_content::{Diagnostics, JsonKind, PackStack, Params};
use retick_molang::Expression;

use crate::{Animations, EntityDefinition, Filter};

fn data(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../../shared/data")
        .join(path)
}

/// Reads the filters and Molang in a component's body, as its factory would.
fn read_nested(value: &Params) {
    match &value.json().kind {
        JsonKind::Array(_) => value.elements().iter().for_each(read_nested),
        JsonKind::Object(_) => {
            for (key, child) in value.entries() {
                if key.ends_with("filters")
                    || (key.ends_with("filter") && child.json().as_str().is_none())
                {
                    Filter::from_value(&child);
                } else {
                    read_nested(&child);
                }
            }
        }
        JsonKind::String(text)
            if ["query.", "math.", "q."]
                .iter()
                .any(|mark| text.to_lowercase().contains(mark)) =>
        {
            Expression::compile(text).unwrap_or_else(|error| panic!("{}: {error}", value.place()));
        }
        _ => {}
    }
}

/// The entities of a pack, and how many warnings it gets.
fn load(path: &str) -> (Vec<EntityDefinition>, usize) {
    let (stack, diagnostics) = (PackStack::open([data(path)]).unwrap(), Diagnostics::new());
    let entities: Vec<_> = EntityDefinition::load(&stack, &diagnostics)
        .into_values()
        .collect();
    let animations = Animations::load(&stack, &diagnostics);
    for entity in &entities {
        animations.check(entity, &diagnostics);
        for params in entity
            .all_components()
            .map(|component| component.params(&diagnostics))
        {
            read_nested(&params);
            params.report_unread();
        }
    }
    for file in stack.files_in("items") {
        read_nested(&Params::new(
            &file.parse(&diagnostics).unwrap(),
            &file.place(),
            &diagnostics,
        ));
    }
    diagnostics
        .to_vec()
        .iter()
        .for_each(|diagnostic| println!("{diagnostic}"));
    assert!(!entities.is_empty() && !diagnostics.has_errors(), "{path}");
    assert!(
        !diagnostics
            .codes()
            .iter()
            .any(|code| code.starts_with("filter.")),
        "{path}"
    );
    (entities, diagnostics.to_vec().len())
}

#[test]
#[ignore = "needs ../shared"]
fn vanilla_parses_with_no_error() {
    let (entities, warnings) = load("vanilla/1.26.40");
    assert_eq!(warnings, 22);
    assert_eq!(
        (
            entities.len(),
            entities.iter().map(|entity| entity.events.len()).sum()
        ),
        (127, 850)
    );
    assert_eq!(load("vanilla/1.21.0").1, 18);
}

#[test]
#[ignore = "needs ../shared"]
fn add_ons_parse_with_no_error() {
    for (pack, warnings) in [
        ("darkalar-elves", 42),
        ("insect-titans", 0),
        ("ms-aop-mobs", 2),
        ("ms-robot", 1),
        ("oss-legacy-guide", 0),
    ] {
        assert_eq!(load(&format!("packs/{pack}")).1, warnings, "{pack}");
    }
}
