use retick_content::*;

fn definition(identifier: &str, data: &str) -> Definition {
    Definition::new(
        identifier,
        "thing",
        Place::new("p", "x.json"),
        Json::parse(data).unwrap(),
    )
}

#[test]
fn a_later_pack_replaces_a_definition_whole_and_a_bad_file_costs_only_itself() {
    let old = r#"{"thing": {"description": {"identifier": "cow"}, "old": 1}}"#;
    let new =
        r#"{"format_version": "1.10", "thing": {"description": {"identifier": "minecraft:cow"}}}"#;
    let above = [
        ("items/a.json", "{"),
        ("items/b.json", "{}"),
        ("items/c.json", r#"{"thing": {}}"#),
        ("items/d.json", old),
        ("items/e.json", new),
    ];
    let diagnostics = Diagnostics::new();
    let loaded = Definition::load(
        &crate::stack(&[&[("items/z.json", old)], &above]),
        "items",
        &["thing"],
        &diagnostics,
    );
    let [cow] = &loaded[..] else {
        panic!("{loaded:?}")
    };
    assert_eq!(
        (cow.place.file_name().as_str(), cow.data.get("old")),
        ("p1/items/e.json", None)
    );
    assert!(cow.format_version > Version::parse("1.8.0"));
    assert_eq!(
        diagnostics.codes(),
        [
            "json.syntax",
            "definition.missing",
            "parameter.missing",
            "definition.duplicate"
        ]
    );
}

#[test]
fn ids_follow_insertion_order_and_holders_follow_rebuilds() {
    let (cow, elf) = (Holder::new("a:cow"), Holder::new("b:elf"));
    let mut registry: Registry<u8> = [("a:pig", 1), ("a:cow", 2), ("a:pig", 3)]
        .into_iter()
        .collect();
    assert_eq!(
        (cow.id(&registry), elf.id(&registry), registry[0]),
        (Some(1), None, 3)
    );
    registry.rebuild([("a:cow", 7), ("b:elf", 8)]);
    assert_eq!(
        (cow.id(&registry), cow.get(&registry), elf.get(&registry)),
        (Some(0), Some(&7), Some(&8))
    );
    assert_eq!(
        registry.keys_with_prefix("a:").collect::<Vec<_>>(),
        ["a:cow"]
    );
    registry.rebuild([("b:elf", 8)]);
    assert_eq!((cow.get(&registry), &cow), (None, &Holder::new("a:cow")));
}

#[test]
fn an_unknown_name_is_reported_once_per_pack_and_fails_a_strict_load() {
    let (mut factories, diagnostics) = (Factories::new("component.unknown"), Diagnostics::new());
    factories.register("minecraft:health", 1).unwrap();
    assert!(factories.register("minecraft:health", 2).is_err());
    assert_eq!(
        factories.resolve("minecraft:health", &Place::default(), &diagnostics),
        Some(&1)
    );
    diagnostics.strict().unwrap();
    for (pack, path) in [("p", "a"), ("p", "b"), ("q", "c")] {
        assert_eq!(
            factories.resolve("minecraft:helth", &Place::new(pack, path), &diagnostics),
            None
        );
    }
    let message = "1:1: warning[component.unknown]: unknown component `minecraft:helth`; did you mean `minecraft:health`?";
    assert_eq!(
        diagnostics.strict().unwrap_err().to_string(),
        format!("p/a:{message}\nq/c:{message}")
    );
    assert!(!diagnostics.has_errors());
}

#[test]
fn behaviours_attach_by_identifier_list_predicate_or_custom_component() {
    let mut behaviours = Behaviours::new();
    for name in ["one", "list", "test", "custom"] {
        behaviours.register(name, ()).unwrap();
    }
    behaviours
        .attach(
            "test",
            Selector::predicate(|definition| definition.data.get("wet").is_some()),
        )
        .unwrap();
    behaviours.attach("list", ["cow", "pig"]).unwrap();
    behaviours.attach("one", "cow").unwrap();
    behaviours.attach("list", "cow").unwrap();
    assert!(behaviours.attach("none", "cow").is_err());
    let diagnostics = Diagnostics::new();
    let names = |identifier, data| {
        let definition = definition(identifier, data);
        behaviours
            .of(&definition, &diagnostics)
            .iter()
            .map(|(name, _)| *name)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(names("cow", r#"{"wet": 1}"#), "test list one");
    assert_eq!(
        names(
            "pig",
            r#"{"components": {"minecraft:custom_components": ["custom", "odd"]}}"#
        ),
        "custom list"
    );
    assert_eq!(diagnostics.codes(), ["behaviour.unknown"]);
}

#[test]
fn handlers_keep_their_order_and_an_override_replaces_only_its_own_hooks() {
    let (tick, hurt) = (HookSet::of(0), HookSet::of(31));
    let table = HookTable::new([
        ("a", tick | hurt, false),
        ("b", tick, false),
        ("c", hurt, true),
        ("d", hurt, false),
    ]);
    assert_eq!(
        (table.handlers(0), table.handlers(31)),
        (&["a", "b"][..], &["c", "d"][..])
    );
    assert!(table.handlers(5).is_empty());
    assert_eq!(table.hooks(), tick | hurt);
}

#[test]
fn declared_hooks_are_an_upper_bound() {
    let declared = HookSet::of(1) | HookSet::of(2);
    assert_eq!(HookSet::of(1).within(declared, "timer"), Ok(HookSet::of(1)));
    assert!(matches!(
        HookSet::of(3).within(declared, "timer"),
        Err(RegistrationError::UndeclaredHook { hook: 3, .. })
    ));
}

#[test]
fn a_gap_takes_the_default_then_an_exception_or_fails() {
    let gap = Exception {
        id: 1,
        column: Some("a"),
        value: 9.0,
        reason: "no row",
    };
    let table = || Flatten::new([(0, 5.0)], 2, &[gap]).unwrap();
    let mut used = table();
    assert_eq!(
        used.column::<u8>("a", None, |value| Some(*value)),
        Ok(vec![5, 9])
    );
    assert_eq!(
        used.column::<u8>("b", None, |value| Some(*value)),
        Err(FlattenError::Missing("b", 1))
    );
    assert_eq!(used.finish(), Ok(()));
    let mut unused = table();
    assert_eq!(
        unused.column::<f32>("a", Some(0.5), |value| Some(*value)),
        Ok(vec![5.0, 0.5])
    );
    assert_eq!(unused.finish(), Err(FlattenError::UnusedException(gap)));
}

#[test]
fn values_and_ids_are_range_checked() {
    for value in [300.0, 0.5, -1.0, f64::NAN] {
        let column = Flatten::new([(0, value)], 1, &[])
            .unwrap()
            .column::<u8>("a", None, |value| Some(*value));
        assert!(matches!(column, Err(FlattenError::DoesNotFit("a", 0, _))));
    }
    assert_eq!(
        (f32::checked(1e300), i8::checked(-128.0)),
        (None, Some(-128))
    );
    assert_eq!(
        Flatten::new([(0, ()), (0, ())], 2, &[]).err(),
        Some(FlattenError::BadId(0))
    );
    assert_eq!(
        Flatten::new([(2, ())], 2, &[]).err(),
        Some(FlattenError::BadId(2))
    );
}
