//! Natural spawning in a real world, judged from its blocks and not by the spawner's own tests.

use retick_blocks::{Liquid, Terrain};
use retick_entities::Observe;
use retick_sim::{Options, Scenario, Session, Start};
use retick_store::{Dimension, EntityRef, Name, Snapshot, Value};

use crate::support::{GAMES, assert_passes_audit, project, shared, vanilla};

const MONSTER_CAPS: [usize; 2] = [16, 8];
/// What vanilla's rules allow in the plains, forests and rivers around this world's player.
const LOCAL_MONSTERS: [&str; 8] = [
    "zombie", "skeleton", "creeper", "spider", "enderman", "witch", "drowned", "slime",
];

fn night() -> Session {
    let mut filling = Snapshot::default().amend();
    retick_codec::save::load_world(
        &mut filling,
        shared("data/worlds/amulet-1.16.200"),
        None,
        retick_blocks::resolve,
    )
    .unwrap();
    let world = filling.commit().0;
    let player = world
        .entities()
        .find(|entity| entity.kind() == "minecraft:player")
        .unwrap()
        .id()
        .0;
    let scenario = format!(
        r#"{{"ticks": 10000, "time": 13000, "gameRules": {{"doMobSpawning": true}},
            "inputs": [{{"tick": 1, "do": "set", "entity": {player}, "field": "player.gameMode", "value": "creative"}}]}}"#
    );
    let mut options = Options::default();
    (options.packs, options.start) = (vec![vanilla()], Some(Start::restored(&world)));
    Scenario::parse(&scenario, project("night.json"))
        .unwrap()
        .prepare(&GAMES, options)
        .unwrap()
}

/// The rule that brought a monster, and whether it did so on the surface.
fn origin(session: &Session, mob: EntityRef<'_>) -> Option<(String, bool)> {
    let born = mob.get(Name::new("naturalSpawn"))?;
    let rule = session
        .game
        .content()
        .catalogue()
        .spawn_rules
        .get(born.get("rule")?.as_str()?)?;
    (rule.population == retick_definitions::Population::Monster).then(|| {
        (
            rule.identifier.replace("minecraft:", ""),
            born.get("surface") == Some(&Value::Bool(true)),
        )
    })
}

fn check_site(world: &Snapshot, mob: EntityRef<'_>, rule: &str, on_surface: bool) {
    let (terrain, cell) = (
        Terrain::new(world.blocks(Dimension::Overworld)),
        mob.position().cell(),
    );
    let player = world
        .entities()
        .find(|entity| entity.kind() == "minecraft:player")
        .unwrap();
    assert!(LOCAL_MONSTERS.contains(&rule), "{mob:?}");
    assert!(
        (24.0..=44.0).contains(&player.position().distance(mob.position())),
        "{mob:?}"
    );
    assert!(
        !terrain.info(cell).has_collision() && (on_surface || !terrain.sees_sky(cell)),
        "{mob:?}"
    );
    assert_eq!(
        terrain.info(cell).liquid == Some(Liquid::Water),
        rule == "drowned",
        "{mob:?}"
    );
    assert!(
        rule == "drowned" || terrain.info(cell.offset(0, -1, 0)).is_full_cube(),
        "{mob:?}"
    );
    assert!(rule == "slime" || terrain.block_light(cell) == 0, "{mob:?}");
}

#[test]
#[ignore = "needs ../shared"]
fn a_night_brings_monsters_where_their_rules_allow_and_within_the_caps() {
    let session = night();
    let (mut spawned, mut first_new_id) = ([0; 2], None);
    assert_passes_audit(&session, 250, |step| {
        let world = &step.world;
        let newcomers = world
            .entities()
            .filter(|mob| first_new_id.is_some_and(|first| mob.id() >= first));
        for (mob, (rule, on_surface)) in
            newcomers.filter_map(|mob| Some((mob, origin(&session, mob)?)))
        {
            check_site(world, mob, &rule, on_surface);
            let chunk =
                |mob: EntityRef<'_>| [mob.position().cell().x >> 4, mob.position().cell().z >> 4];
            let is_counted = |other: &EntityRef<'_>| {
                other.id() <= mob.id()
                    && session.game.content().see(*other).is_alive()
                    && origin(&session, *other).is_some_and(|(_, level)| level == on_surface)
                    && chunk(*other)
                        .iter()
                        .zip(chunk(mob))
                        .all(|(theirs, own)| theirs.abs_diff(own) <= 4)
            };
            assert!(
                world.entities().filter(is_counted).count()
                    <= MONSTER_CAPS[usize::from(on_surface)],
                "{mob:?}"
            );
            spawned[usize::from(on_surface)] += 1;
        }
        first_new_id = Some(world.next_id());
    });
    println!(
        "{} monsters spawned in caves and {} on the surface",
        spawned[0], spawned[1]
    );
    assert!(spawned[1] >= MONSTER_CAPS[1]);
}
