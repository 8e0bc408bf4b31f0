use retick_content::Pack;

use super::*;

const ENTITY: &str = r#"{"minecraft:entity": {"events": {"go": {}}, "description": {"identifier": "a:mob",
    "animations": {"Brain": "controller.Brain", "tick": "animation.tick"},
    "scripts": {"animate": ["brain", {"tick": "q.is_baby"}], "initialize": "v.a = 1;",
                "pre_animation": ["v.a ? {", "v.b = q.health;", "};", "v.c = 1;"]}}}}"#;
const STATES: &str = r#""states": {"first": {}, "default": {}}"#;

fn load(controller: &str, timeline: &str) -> (EntityDefinition, Animations, Diagnostics) {
    let files = [
        ("entities/mob.json", ENTITY.to_owned()),
        (
            "animation_controllers/a.json",
            format!(r#"{{"animation_controllers": {{"controller.brain": {{{controller}}}}}}}"#),
        ),
        (
            "animations/a.json",
            format!(
                r#"{{"format_version": "1.8.0", "animations": {{"animation.tick": {{{timeline}}}}}}}"#
            ),
        ),
    ];
    let (stack, diagnostics) = (
        PackStack::from_iter([Pack::from_files("pack", files)]),
        Diagnostics::new(),
    );
    let entity = EntityDefinition::load(&stack, &diagnostics)
        .remove("a:mob")
        .unwrap();
    let animations = Animations::load(&stack, &diagnostics);
    animations.check(&entity, &diagnostics);
    (entity, animations, diagnostics)
}

#[test]
fn scripts_and_controllers() {
    let (entity, animations, diagnostics) = load(
        r#""initial_state": "Idle", "states": {"default": {}, "idle": {"animations": ["tick"], "blend_transition": 1,
            "transitions": [{"Default": "q.is_moving"}, {"idle": true}], "on_entry": ["@s go", "/kill @s", "v.a = q.variant;"]}}"#,
        "",
    );
    assert_eq!(diagnostics.to_vec(), []);
    assert_eq!(
        (
            entity.scripts.initialize.len(),
            entity.scripts.pre_animation.len()
        ),
        (1, 2)
    );
    let controller = &animations.controllers[&entity.scripts.animations["brain"].identifier];
    let state = &controller.states[&controller.initial_state];
    assert_eq!(
        [&state.transitions[0].to, &state.transitions[1].to],
        ["default", "idle"]
    );
    assert!(
        matches!(&state.on_entry[..], [AnimationStep::Event(go, _), AnimationStep::Command(_), AnimationStep::Molang(_)] if go == "go")
    );
    let queries: Vec<_> = animations
        .expressions_of(&entity)
        .flat_map(Expression::queries)
        .collect();
    assert_eq!(queries, ["health", "is_baby", "is_moving", "variant"]);
}

#[test]
fn the_initial_state_is_default_or_else_the_first() {
    for (states, initial) in [
        (STATES, "default"),
        (r#""states": {"z": {}, "a": {}}"#, "z"),
    ] {
        assert_eq!(
            load(states, "").1.controllers["controller.brain"].initial_state,
            initial
        );
    }
}

#[test]
fn timelines_are_sorted_and_end_at_their_last_keyframe() {
    for (keys, length_seconds, looping) in [
        ("", 10.0, Looping::Once),
        (
            r#", "animation_length": 12, "loop": true"#,
            12.0,
            Looping::Repeat,
        ),
        (r#", "loop": "hold_on_last_frame""#, 10.0, Looping::Hold),
    ] {
        let (_, animations, diagnostics) = load(
            STATES,
            &format!(r#""timeline": {{"10.0": "@s go", "2": ["v.a = 1;", "/say hi"]}}{keys}"#),
        );
        let timeline = &animations.timelines["animation.tick"];
        let keyframes: Vec<_> = timeline
            .keyframes
            .iter()
            .map(|keyframe| (keyframe.time_seconds, keyframe.steps.len()))
            .collect();
        assert_eq!(keyframes, [(2.0, 2), (10.0, 1)]);
        assert_eq!(
            (
                timeline.length_seconds,
                timeline.looping,
                diagnostics.to_vec()
            ),
            (length_seconds, looping, vec![])
        );
    }
}

#[test]
fn faults_are_reported() {
    for (controller, timeline, codes) in [
        (
            r#""states": {"a": {"transitions": [{"b": "1"}]}}"#,
            "",
            &["animation.missing"][..],
        ),
        (
            r#""states": {"a": {"animations": ["tock"]}}"#,
            "",
            &["animation.missing"],
        ),
        (
            r#""states": {"a": {"on_exit": ["@s stop", "say hi"]}}"#,
            "",
            &["event.missing", "molang.syntax"],
        ),
        (
            r#""states": {}"#,
            "",
            &["animation.invalid", "animation.missing"],
        ),
        (
            STATES,
            r#""timeline": {"nan": "@s go", "1": "/event entity @s stop"}"#,
            &["animation.invalid", "event.missing"],
        ),
    ] {
        assert_eq!(
            load(controller, timeline).2.codes(),
            codes,
            "{controller} {timeline}"
        );
    }
}
