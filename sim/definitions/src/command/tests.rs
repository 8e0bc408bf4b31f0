use retick_content::Json;

use super::Coordinate::{Absolute, Relative};
use super::*;

fn parse(text: &str) -> Command {
    Command::parse(text).unwrap_or_else(|cause| panic!("{text}: {cause}"))
}

fn selector(text: &str) -> Selector {
    let Command::Kill { targets } = parse(&format!("kill {text}")) else {
        panic!("{text}")
    };
    targets
}

fn position(text: &str) -> Position {
    let Command::SetBlock { position, .. } = parse(&format!("setblock {text} air")) else {
        panic!("{text}")
    };
    position
}

fn names(matches: &[SelectorMatch]) -> Vec<(&str, bool)> {
    matches
        .iter()
        .map(|entry| (&*entry.value, entry.negated))
        .collect()
}

#[test]
fn selectors() {
    let all = selector(
        r#"@E [type=!cow, family = mob,tag=,tag=!a,name="Old Tom",r=5,rm=1.5,c=-2,x=~1,z=-3,dy=4]"#,
    );
    assert_eq!(all.base, SelectorBase::AllEntities);
    assert_eq!(names(&all.types), [("minecraft:cow", true)]);
    assert_eq!(names(&all.families), [("mob", false)]);
    assert_eq!(names(&all.tags), [("", false), ("a", true)]);
    assert_eq!(names(&all.names), [("Old Tom", false)]);
    assert_eq!(
        (all.min_distance_blocks, all.max_distance_blocks, all.count),
        (Some(1.5), Some(5.0), Some(-2))
    );
    assert_eq!(
        all.origin,
        [Some(Relative(1.0)), None, Some(Absolute(-3.0))]
    );
    assert_eq!(all.extent_blocks, Some([0.0, 4.0, 0.0]));
    assert_eq!(selector(""), selector("@s"));
    assert_eq!(selector("Steve"), selector("@a[name=Steve]"));
}

#[test]
fn coordinates() {
    let origin = [10.0, 20.0, 30.0];
    for (text, rotation, expected) in [
        ("~~1.5~-2", [0.0, 0.0], [10.0, 21.5, 28.0]),
        ("~ 5 ~", [0.0, 0.0], [10.0, 5.0, 30.0]),
        ("-1 2 3.0", [0.0, 0.0], [-0.5, 2.0, 3.0]),
        ("^1 ^2 ^3", [0.0, 0.0], [11.0, 22.0, 33.0]),
        ("^1^^3", [90.0, 0.0], [7.0, 20.0, 31.0]),
        ("^ ^2 ^3", [0.0, 90.0], [10.0, 17.0, 32.0]),
    ] {
        let point = position(text).resolve(origin, rotation);
        assert!(
            (0..3).all(|axis| (point[axis] - expected[axis]).abs() < 1e-4),
            "{text}: {point:?}"
        );
    }
}

#[test]
fn events_tags_effects_and_damage() {
    let targets = Selector::default;
    let effect = |seconds, amplifier, hide_particles| Command::Effect {
        targets: targets(),
        effect: "speed".into(),
        seconds,
        amplifier,
        hide_particles,
    };
    for (text, expected) in [
        (
            "/Event entity @s a:Go",
            Command::Event {
                targets: targets(),
                event: "a:Go".into(),
            },
        ),
        (
            "tag @s add A",
            Command::Tag {
                targets: targets(),
                add: true,
                tag: "A".into(),
            },
        ),
        (
            "tag @s remove \"a b\"",
            Command::Tag {
                targets: targets(),
                add: false,
                tag: "a b".into(),
            },
        ),
        ("effect @s speed", effect(Some(30), 0, false)),
        (
            "effect @s minecraft:speed infinite 4 true",
            effect(None, 4, true),
        ),
        (
            "effect @s speed 0",
            Command::ClearEffect {
                targets: targets(),
                effect: Some("speed".into()),
            },
        ),
        (
            "effect @s clear",
            Command::ClearEffect {
                targets: targets(),
                effect: None,
            },
        ),
        (
            "damage @s 3 fire entity @p",
            Command::Damage {
                targets: targets(),
                amount: 3.0,
                cause: Some("fire".into()),
                damager: Some(selector("@p")),
            },
        ),
    ] {
        assert_eq!(parse(text), expected);
    }
}

#[test]
fn summon_in_each_form() {
    let up = position("~ ~1 ~");
    for (text, position, facing, event, name) in [
        ("", Position::HERE, None, None, None),
        ("Tom ~ ~1 ~", up, None, None, Some("Tom")),
        ("~ ~1 ~ a:go Tom", up, None, Some("a:go"), Some("Tom")),
        (
            "~ ~1 ~ 90 ~ * Tom",
            up,
            Some(Facing::Rotation([Absolute(90.0), Relative(0.0)])),
            None,
            Some("Tom"),
        ),
    ] {
        let (event, name) = (event.map(Into::into), name.map(Into::into));
        let expected = Command::Summon {
            identifier: "minecraft:pig".into(),
            position,
            facing,
            event,
            name,
        };
        assert_eq!(parse(&format!("summon pig {text}")), expected);
    }
}

#[test]
fn teleport_in_each_form() {
    let (here, player) = (
        Destination::Position(Position::HERE),
        Destination::Entity(selector("@p").into()),
    );
    for (text, who, to, facing, check_for_blocks) in [
        ("tp ~ ~ ~", "@s", &here, None, false),
        ("tp @p true", "@s", &player, None, true),
        ("teleport @e @p", "@e", &player, None, false),
        (
            "tp @e ~~~ facing @p true",
            "@e",
            &here,
            Some(Facing::Towards(player.clone())),
            true,
        ),
        (
            "tp @s ~~~ ~5",
            "@s",
            &here,
            Some(Facing::Rotation([Relative(5.0), Relative(0.0)])),
            false,
        ),
    ] {
        assert_eq!(
            parse(text),
            Command::Teleport {
                targets: selector(who),
                to: to.clone(),
                facing,
                check_for_blocks
            }
        );
    }
}

#[test]
fn setblock_with_states_in_both_spellings() {
    let states: Vec<_> = [("a", "true"), ("b", "2"), ("c", "\"3\"")]
        .map(|(key, value)| (key.into(), Json::parse(value).unwrap()))
        .into();
    let expected = Command::SetBlock {
        position: Position::HERE,
        block: "minecraft:stone".into(),
        states,
        mode: SetBlockMode::Keep,
    };
    assert_eq!(
        parse(r#"setblock ~ ~ ~ stone["a"=true, "b"=2,"c"="3"] keep"#),
        expected
    );
    assert_eq!(
        parse(r#"setblock ~ ~ ~ stone ["a":true,"b":2,"c":"3"] keep"#),
        expected
    );
}

#[test]
fn forms_that_are_not_parsed_keep_their_name() {
    for text in [
        "say \"hi",
        "execute rotated 0 0 run kill",
        "kill @e[scores={a=1}]",
        "tag @s list",
        "setblock 0 0 0 wool 3",
    ] {
        assert_eq!(
            parse(text),
            Command::Other {
                name: text.split(' ').next().unwrap().into()
            }
        );
    }
}

#[test]
fn malformed_commands_name_the_cause() {
    for (text, cause) in [
        ("", "name"),
        ("event @s go", "expected `entity`"),
        ("kill @x", "found `@x`"),
        ("kill @e[tyep=cow]", "did you mean `type`?"),
        ("kill @e[r=nan]", "a distance"),
        ("kill @e[r=1", "`,` or `]`"),
        ("tp @s ^ ~ ^", "three coordinates"),
        ("effect @s speed 1 256", "found `256`"),
        ("damage @s -1", "negative"),
    ] {
        let error = Command::parse(text).unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn every_prefix_of_a_command_parses_or_is_refused_with_a_cause() {
    let text = r#"tp @e[name="é ü",x=~-1.5,tag=!é] ^1^^-2 facing ~ ~é ~"#;
    for (end, _) in text.char_indices() {
        assert!(
            Command::parse(&text[..end])
                .err()
                .is_none_or(|cause| cause.starts_with("expected"))
        );
    }
}
