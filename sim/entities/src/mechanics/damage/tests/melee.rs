use super::{assert_health, effect, scene};
use crate::harness::{Run, Scene};

const BESIDE: [f32; 3] = [2.5, 1.0, 0.5];

fn attack<'r>(run: &'r mut Run, attacker: &str, target: &str) -> &'r mut Run {
    run.input(&format!(
        r#"{{"do": "attack", "entity": "{attacker}", "target": "{target}"}}"#
    ))
    .ticks(1)
}

fn duel(attacker: &str, victim: &str) -> Scene {
    scene().mob("a", attacker).mob("b", victim).at(BESIDE)
}

#[test]
fn ten_health_takes_ten_bare_hits_or_seven_critical_ones() {
    for (is_falling, expected) in [(false, 10), (true, 7)] {
        let cow = scene()
            .mob("cow", r#""minecraft:health": {"value": 10}"#)
            .at(BESIDE);
        let mut run = cow.player("p", "").at([0.5, 2.0, 0.5]).start();
        run.set("p", "fallDistance", if is_falling { "1" } else { "null" });
        let hits = (1..20).find(|_| !attack(&mut run, "p", "cow").ticks(10).exists("cow"));
        assert_eq!(hits, Some(expected));
    }
}

#[test]
fn weapon_strength_and_enchantments_add_up() {
    let sword = r#""slots": {"inventory.0": {"item": "iron_sword", "enchantments": {"sharpness": 2, "fire_aspect": 1}}}"#;
    let mut run = scene()
        .spawn("p", "player", sword)
        .mob("b", "")
        .at(BESIDE)
        .start();
    attack(run.input(&effect("p", "strength", 0)), "p", "b");
    assert_health(&run, "b", 20.0 - (7.0 * 1.3 + 1.0 + 2.5));
    assert!(run.has("b", "fireUntil"));
}

#[test]
fn a_blow_carries_its_effect_and_knocks_back() {
    let sting =
        r#""minecraft:attack": {"damage": 4, "effect_name": "slowness", "effect_duration": 5}"#;
    let mut run = duel(sting, "").start();
    assert_eq!(attack(&mut run, "a", "b").health("b"), 16.0);
    assert!(run.has("b", "effect.slowness") && run.has("a", "lastAttack"));
    assert!(run.ticks(20).position("b").x > 3.3);
}

#[test]
fn a_knockback_past_the_limit_is_logged() {
    for (power, limits) in [(3, 0), (300, 1)] {
        let rules = format!(
            r#""minecraft:apply_knockback_rules": {{"presets": [{{"horizontal_power": {power}}}]}}"#
        );
        let mut run = duel(&rules, "").start();
        assert_eq!(
            attack(&mut run, "a", "b").occurrences("limit").len(),
            limits
        );
    }
}

#[test]
fn resistance_and_rules_change_the_knockback() {
    let thrown = |attacker, victim| {
        attack(&mut duel(attacker, victim).start(), "a", "b")
            .ticks(30)
            .position("b")
            .x
            - BESIDE[0]
    };
    let hard = r#""minecraft:apply_knockback_rules": {"presets": [{"horizontal_power": 3}]}"#;
    assert!(thrown(hard, "") > 2.5 * thrown("", ""));
    assert_eq!(
        thrown(hard, r#""minecraft:knockback_resistance": {"value": 1}"#),
        0.0
    );
}

#[test]
fn difficulty_scales_a_mobs_blow_and_the_client_is_told_of_the_knockback() {
    for (difficulty, lost) in [
        ("peaceful", 0.0),
        ("easy", 2.5),
        ("normal", 3.0),
        ("hard", 4.5),
    ] {
        let scene = scene().world_field("difficulty", &format!("{difficulty:?}"));
        let mut run = scene.mob("a", "").player("p", "").at(BESIDE).start();
        assert_health(attack(&mut run, "a", "p"), "p", 20.0 - lost);
        assert_eq!(run.occurrences("knockback").len(), usize::from(lost > 0.0));
        assert_eq!(run.ticks(5).position("p"), BESIDE.into());
    }
}

#[test]
fn some_cannot_attack_and_some_cannot_be_attacked() {
    let left = |attacker, victim| attack(&mut duel(attacker, victim).start(), "a", "b").health("b");
    let aloof = r#""minecraft:cannot_be_attacked": {}"#;
    assert_eq!(left("", aloof), 20.0);
    assert_eq!(
        left(r#""minecraft:ignore_cannot_be_attacked": {}"#, aloof),
        17.0
    );
    assert_eq!(left(r#""minecraft:is_stunned": {}"#, ""), 20.0);
}

#[test]
fn an_axe_keeps_a_shield_down_and_breach_gets_past_armour() {
    let health_after = |weapon: &str, slots: &str| {
        let scene = crate::harness::Scene::new(crate::Registry::default());
        let scene = scene.spawn("p", "player", &format!(r#""slots": {{{slots}}}"#));
        let mut run = scene.mob("m", "").at([0.5, 1.0, 2.5]).start();
        run.set("m", "slot.weapon.mainhand", weapon)
            .input(r#"{"do": "sneak", "entity": "p"}"#);
        for _ in 0..2 {
            run.input(r#"{"do": "attack", "entity": "m", "target": "p"}"#)
                .ticks(11);
        }
        run.health("p")
    };
    let shield = r#""weapon.offhand": "shield""#;
    assert_eq!(health_after(r#""iron_sword""#, shield), 20.0);
    assert!(health_after(r#""iron_axe""#, shield) < 20.0);
    let (armour, breach) = (
        r#""armor.chest": "diamond_chestplate""#,
        r#"{"item": "mace", "enchantments": {"breach": 4}}"#,
    );
    assert!(health_after(breach, armour) < health_after(r#""mace""#, armour));
}
