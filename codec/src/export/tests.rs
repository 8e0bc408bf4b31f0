use retick_store::{
    BlockPos, Dimension, EntityRef, Ground, Name, Place, Stored, StreamKey, Subchunk, Transaction,
    Value, Vec3, name,
};
use tempfile::TempDir;

use super::*;
use crate::palette::layered;
use crate::record::block_entity;
use crate::save::{self, Listing};
use crate::structure::{self, Structure};
use crate::testing::{binary, compound};
use crate::world::{self, Area, World, raw};

const OVERWORLD: Dimension = Dimension::Overworld;
const CHEST_AT: BlockPos = BlockPos::new(3, 1, -2);
const CHEST: &str = r#"{id: "Chest", LootTable: "a.json", x: 3, y: 1, z: -2}"#;

fn block(name: &str) -> Block {
    Block::named(&format!("minecraft:{name}"))
}

fn spawn(setup: &mut Transaction, kind: &str, name: &str, at: [f32; 3]) -> EntityId {
    let kind = Name::new(&format!("minecraft:{kind}"));
    let mut entity = setup.spawn(kind, StreamKey::named(name), Some(name));
    entity.set_position(at.into());
    entity.set(name!("dimension"), "overworld");
    entity.id()
}

fn moon(at: [i32; 3]) -> Place {
    Place {
        dimension: Name::new("my:moon"),
        at: at.into(),
    }
}

fn farm() -> Snapshot {
    let mut setup = Snapshot::default().amend();
    let (y, stone) = (0, block("stone"));
    setup.set_ground(OVERWORLD, Some(Ground { y, block: stone }));
    setup.set_block(OVERWORLD, CHEST_AT, block("chest"));
    let chest = block_entity::to_value(&compound(CHEST));
    let place = Place::new(OVERWORLD, CHEST_AT);
    setup.set_placed(Table::block_entities(), place, Some(chest));
    let snowy_fern = layered(block("snow_layer"), block("fern"));
    setup.set_block(OVERWORLD, BlockPos::new(0, 1, 0), snowy_fern);
    let cube = Subchunk::from_fn(|_| stone).to_value();
    setup.set_placed(Table::cubes(), moon([16, 32, 0]), Some(cube));
    setup.set_world(name!("gameRule.keepinventory"), Some(true.into()));
    let steve = spawn(&mut setup, "player", "steve", [1.5, 1.0, 1.5]);
    let wolf = spawn(&mut setup, "wolf", "rex", [2.5, 1.0, 2.5]);
    let cow = spawn(&mut setup, "cow", "daisy", [40.5, 1.0, 2.5]);
    let mut wolf = setup.entity_mut(wolf).unwrap();
    wolf.set(name!("owner"), steve);
    wolf.set(name!("goal.herd"), Value::map([("whom", cow.into())]));
    let alien = spawn(&mut setup, "pig", "alien", [17.0, 48.0, 1.0]);
    let mut alien = setup.entity_mut(alien).unwrap();
    alien.set(name!("dimension"), "my:moon");
    setup.commit().0
}

struct Folder(TempDir);

impl Folder {
    /// With `farm` in it, as a new world.
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("farm", &farm(), None, |_| {}).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(
        &self,
        name: &str,
        world: &Snapshot,
        base: Option<&str>,
        choose: impl FnOnce(&mut WorldOptions),
    ) -> Result<Written, LoadError> {
        let mut options = WorldOptions {
            base: base.map(|base| self.path(base)),
            ..WorldOptions::default()
        };
        choose(&mut options);
        write_world(self.path(name), world, &options, |block| block)
    }

    fn load(&self, name: &str, area: Option<Area>) -> Snapshot {
        let mut setup = Snapshot::default().amend();
        let loaded = save::load_world(&mut setup, self.path(name), area, |block| block);
        assert_eq!(loaded.unwrap().warnings, [""; 0]);
        setup.commit().0
    }

    fn changed_keys(&self, a: &str, b: &str) -> Vec<Vec<u8>> {
        let [a, b] = [a, b].map(|name| raw::entries(&self.path(name)).unwrap());
        let keys: BTreeSet<&Vec<u8>> = a.keys().chain(b.keys()).collect();
        let changed = keys.into_iter().filter(|key| a.get(*key) != b.get(*key));
        changed.cloned().collect()
    }
}

fn edited(world: &Snapshot, edit: impl FnOnce(&mut Transaction)) -> Snapshot {
    let mut transaction = world.amend();
    edit(&mut transaction);
    transaction.commit().0
}

fn id(world: &Snapshot, name: &str) -> EntityId {
    world.named(name).unwrap().id()
}

fn chest(world: &Snapshot) -> Option<&Value> {
    world.placed(Table::block_entities(), Place::new(OVERWORLD, CHEST_AT))
}

#[test]
fn a_new_world_loads_as_the_state_that_it_was_written_from() {
    let (folder, farm) = (Folder::new(), farm());
    let mut pack = EmbeddedPack::new("My pack");
    pack.files.push(("entities/a.json".into(), "{}".into()));
    let embed = |options: &mut WorldOptions| options.packs = vec![pack];
    folder.write("farm.mcworld", &farm, None, embed).unwrap();
    let packs = World::open(folder.path("farm.mcworld"), None)
        .unwrap()
        .packs;
    assert_eq!(packs[0].files[0].0, "entities/a.json");
    for name in ["farm", "farm.mcworld"] {
        let world = folder.load(name, None);
        for at in [[0, 1, 0], [3, 1, -2], [-9, 0, 20], [5, -64, 5], [5, 2, 5]] {
            let [a, b] = [&farm, &world].map(|side| side.blocks(OVERWORLD).get(at.into()));
            assert_eq!(a, b, "{at:?}");
        }
        assert_eq!(chest(&world), chest(&farm));
        let cubes = [&farm, &world].map(|side| side.placed(Table::cubes(), moon([16, 32, 0])));
        assert_eq!(cubes[0], cubes[1]);
        let field = |name, path| world.named(name).unwrap().field(Name::new(path)).unwrap();
        assert_eq!(field("alien", "dimension"), "my:moon".into());
        assert_eq!(field("steve", "player.identity"), "~local_player".into());
        assert_eq!(field("rex", "owner"), id(&world, "steve").into());
        assert_eq!(
            field("rex", "goal.herd").get("whom"),
            Some(&id(&world, "daisy").into())
        );
        assert_eq!(
            world.world(name!("gameRule.keepinventory")),
            Some(&true.into())
        );
        assert_eq!(
            world.world(name!("chunk.overworld.0.0")),
            Some(&"minecraft:plains".into())
        );
    }
}

#[test]
fn only_the_keys_that_changed_are_written() {
    let folder = Folder::new();
    let world = folder.load("farm", None);
    let same = folder.write("same", &world, Some("farm"), |_| {}).unwrap();
    assert_eq!((same.changed_keys, same.warnings.len()), (0, 0));
    assert_eq!(folder.load("same", None).digest(), world.digest());

    let later = edited(&world, |edit| {
        edit.set_block(OVERWORLD, CHEST_AT, block("gold_block"));
        edit.set_placed(
            Table::block_entities(),
            Place::new(OVERWORLD, CHEST_AT),
            None,
        );
        let mut cow = edit.entity_mut(id(&world, "daisy")).unwrap();
        cow.set_position(Vec3::new(3.0, 1.0, 3.0));
        edit.remove(id(&world, "alien"), name!("died"));
        spawn(edit, "llama", "new", [4.0, 1.0, 4.0]);
    });
    let written = folder.write("later.mcworld", &later, Some("farm"), |_| {});
    // A subchunk, a chunk's block entities, three actors, and the lists of three chunks.
    assert_eq!(written.unwrap().changed_keys, 8);
    assert_eq!(folder.changed_keys("farm", "later.mcworld").len(), 8);
    let loaded = folder.load("later.mcworld", Some(Area::between([0, -16], [15, 15])));
    assert_eq!(loaded.blocks(OVERWORLD).get(CHEST_AT), block("gold_block"));
    assert_eq!(chest(&loaded), None);
    let names: BTreeSet<&str> = loaded.entities().filter_map(EntityRef::name).collect();
    assert!(names.into_iter().eq(["daisy", "new", "rex", "steve"]));
    let herded = loaded.named("rex").unwrap().field(name!("goal.herd"));
    assert_eq!(
        herded.unwrap().get("whom"),
        Some(&id(&loaded, "daisy").into())
    );
}

#[test]
fn a_run_on_an_area_leaves_the_rest_alone() {
    let folder = Folder::new();
    let part = folder.load("farm", Some(Area::between([0, 0], [15, 15])));
    let beyond = BlockPos::new(33, 0, 3);
    let later = edited(&part, |edit| {
        edit.set_block(OVERWORLD, beyond, block("dirt"))
    });
    folder.write("later", &later, Some("farm"), |_| {}).unwrap();
    assert_eq!(folder.changed_keys("farm", "later").len(), 1);
    let whole = folder.load("later", None);
    let cells = [beyond, beyond.offset(1, 0, 0)].map(|at| whole.blocks(OVERWORLD).get(at));
    assert_eq!(cells, [block("dirt"), block("stone")]);
}

#[test]
fn an_old_world_keeps_its_actors_in_their_chunks() {
    let (folder, old) = (Folder::new(), world::tests::folder(&world::tests::sample()));
    std::fs::rename(old.path(), folder.path("old")).unwrap();
    let mut edit = Snapshot::default().amend();
    save::load_world(&mut edit, folder.path("old"), None, |block| block).unwrap();
    // The ghast and the blaze have one `UniqueID`.
    edit.remove(EntityId(2), name!("died"));
    let mut blaze = edit.entity_mut(EntityId(3)).unwrap();
    blaze.set_position(Vec3::new(-140.0, 5.0, 33.0));
    folder
        .write("new", &edit.commit().0, Some("old"), |_| {})
        .unwrap();
    let changed = folder.changed_keys("old", "new");
    assert!(matches!(&changed[..], [key] if key.ends_with(&[0x32])));
    let entities = World::open(folder.path("new"), None).unwrap().entities;
    let kinds = entities
        .iter()
        .map(|(_, record)| record.str("identifier").unwrap());
    assert!(kinds.eq(["minecraft:cow", "minecraft:blaze"]));
}

#[test]
fn a_part_goes_into_a_later_copy_and_the_whole_does_not() {
    let folder = Folder::new();
    let (then, built) = (folder.load("farm", None), BlockPos::new(9, 1, 9));
    let griefed = edited(&then, |edit| {
        edit.set_block(OVERWORLD, CHEST_AT, Block::air());
        edit.set_placed(
            Table::block_entities(),
            Place::new(OVERWORLD, CHEST_AT),
            None,
        );
        edit.set_block(OVERWORLD, built, block("dirt"));
        edit.remove(id(&then, "rex"), name!("died"));
        for name in ["steve", "daisy"] {
            let mut entity = edit.entity_mut(id(&then, name)).unwrap();
            entity.set_position(Vec3::new(20.0, 1.0, 20.0));
        }
    });
    folder
        .write("later", &griefed, Some("farm"), |_| {})
        .unwrap();
    let refusal = folder.write("undone", &then, Some("later"), |_| {});
    assert!(refusal.unwrap_err().cause.contains("not the run's source"));
    assert!(!folder.path("undone").exists());

    let choose = |options: &mut WorldOptions| {
        options.entities = vec![id(&then, "daisy"), id(&then, "steve")];
        options.region = Some(Region::between(
            "overworld",
            [0, 0, -5].into(),
            [5, 5, 5].into(),
        ));
    };
    folder
        .write("undone", &then, Some("later"), choose)
        .unwrap();
    let undone = folder.load("undone", None);
    assert_eq!((chest(&undone), undone.len()), (chest(&then), then.len()));
    let cells = [CHEST_AT, built].map(|at| undone.blocks(OVERWORLD).get(at));
    assert_eq!(cells, [block("chest"), block("dirt")]);
    for name in ["steve", "daisy", "rex"] {
        let [a, b] = [&then, &undone].map(|side| side.named(name).unwrap().position());
        assert_eq!(a, b, "{name}");
    }

    folder
        .write("other", &farm(), None, |options| options.seed = 5)
        .unwrap();
    let refusal = folder.write("undone", &then, Some("other"), choose);
    assert!(refusal.unwrap_err().cause.contains("its seed is 5"));
}

#[test]
fn what_a_world_cannot_hold_is_reported() {
    let odd = edited(&farm(), |edit| {
        edit.set_block(OVERWORLD, BlockPos::new(0, 400, 0), block("dirt"));
        edit.set_world(name!("village.1"), Some(true.into()));
        spawn(edit, "player", "alex", [0.0, 1.0, 0.0]);
    });
    let warnings = Folder::new()
        .write("odd", &odd, None, |_| {})
        .unwrap()
        .warnings;
    for cause in [
        "no account",
        "the world's heights: 1",
        "not written: village",
    ] {
        assert!(
            warnings.iter().any(|line| line.contains(cause)),
            "{cause}: {warnings:?}"
        );
    }
}

#[test]
fn a_failed_write_leaves_the_old_output_and_no_draft() {
    let folder = Folder::new();
    let old = folder.load("farm", None).digest();
    let mut pack = EmbeddedPack::new("a");
    pack.files.push(("../../../a.json".into(), "{}".into()));
    let embed = |options: &mut WorldOptions| options.packs = vec![pack];
    let refusal = folder.write("farm", &Snapshot::default(), None, embed);
    assert!(refusal.unwrap_err().cause.contains("outside the world"));
    assert_eq!(folder.load("farm", None).digest(), old);
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_listing_gives_the_entities_that_loading_does() {
    let folder = Folder::new();
    let described = |world: &Snapshot| -> Vec<_> {
        let entities = world.entities();
        entities
            .map(|entity| (entity.id(), entity.fields()))
            .collect()
    };
    let listing = Listing::open(folder.path("farm")).unwrap();
    assert_eq!(listing.entity_count(), 4);
    let listed: Vec<_> = listing
        .flat_map(|batch| described(&batch.unwrap()))
        .collect();
    assert_eq!(listed, described(&folder.load("farm", None)));
}

fn placed(structure: &Structure, at: BlockPos) -> Snapshot {
    edited(&Snapshot::default(), |setup| {
        save::place_structure(setup, structure, OVERWORLD, at, |block| block);
    })
}

#[test]
fn a_box_becomes_a_structure_with_its_block_entities_and_mobs() {
    let (farm, low) = (farm(), BlockPos::new(-1, 0, -3));
    let region = Region::between("overworld", [4, 2, 4].into(), low);
    let options = StructureOptions::default();
    let (bytes, _) = structure_bytes("a", &farm, &region, &options, |block| block).unwrap();
    let structure = Structure::from_bytes(&bytes, "a").unwrap();
    let again = placed(&structure, low);
    assert_eq!(structure.blocks().count(), 6 * 3 * 8);
    for (cell, _) in structure.blocks() {
        let at = low.offset(cell.x, cell.y, cell.z);
        assert_eq!(
            again.blocks(OVERWORLD).get(at),
            farm.blocks(OVERWORLD).get(at)
        );
    }
    assert_eq!(chest(&again), chest(&farm));
    let positions: Vec<Vec3> = again.entities().map(EntityRef::position).collect();
    assert_eq!(positions, [Vec3::new(2.5, 1.0, 2.5)]);
}

#[test]
fn a_structure_keeps_the_tags_of_its_base_that_have_not_changed() {
    let (folder, bytes) = (TempDir::new().unwrap(), binary(structure::tests::PEN));
    let base = folder.path().join("pen.mcstructure");
    std::fs::write(&base, &bytes).unwrap();
    let low = BlockPos::new(7, 7, 7);
    let world = placed(&Structure::open(&base).unwrap(), low);
    let region = Region::between("overworld", low, low.offset(0, 1, 1));
    let options = StructureOptions {
        base: Some(base),
        ..StructureOptions::default()
    };
    let write = |world| {
        structure_bytes("a", world, &region, &options, |block| block)
            .unwrap()
            .0
    };
    assert_eq!(write(&world), bytes);

    let later = edited(&world, |edit| {
        edit.set_block(OVERWORLD, low.offset(0, 1, 0), block("dirt"));
        let mut pig = edit.entity_mut(EntityId(1)).unwrap();
        pig.set_position(Vec3::new(7.25, 7.0, 7.25));
    });
    let changed = Structure::from_bytes(&write(&later), "a").unwrap();
    let blocks = changed.blocks().map(|(_, block)| block.name().as_str());
    assert!(blocks.eq(["minecraft:chest", "minecraft:dirt", "minecraft:wool"]));
    let pig = placed(&changed, low).entities().next().unwrap().position();
    assert_eq!(pig, Vec3::new(7.25, 7.0, 7.25));
}

#[test]
fn scores_and_dynamic_properties_go_both_ways() {
    let (folder, farm) = (Folder::new(), farm());
    let fakes = Value::map([("#total", 7.into())]);
    let sidebar = Value::map([("descending", true.into()), ("objective", "kills".into())]);
    let fields = [
        (
            "scoreboard.kills",
            Value::map([("displayName", "Kills".into())]),
        ),
        ("score.kills", fakes),
        ("scoreboardDisplay", Value::map([("sidebar", sidebar)])),
        ("dynamic.ratio", Value::exact(0.1)),
    ];
    let scored = edited(&farm, |edit| {
        for (path, value) in &fields {
            edit.set_world(Name::new(path), Some(value.clone()));
        }
        for (name, score) in [("steve", 1), ("rex", 2), ("daisy", 3)] {
            let mut entity = edit.entity_mut(id(&farm, name)).unwrap();
            entity.set(name!("score.kills"), score);
            entity.set(name!("dynamic.mood"), name);
        }
    });
    let unowned = folder.write("scored", &scored, None, |_| {}).unwrap();
    assert!(unowned.warnings[0].contains("dynamic properties"));
    let own = |options: &mut WorldOptions| options.script_pack = Some("a-pack".into());
    folder.write("scored", &scored, None, own).unwrap();
    let player = &World::open(folder.path("scored"), None).unwrap().players[0].1;
    let properties = player.compound("DynamicProperties").unwrap();
    assert_eq!(*properties, compound(r#"{"a-pack": {mood: "steve"}}"#));

    // The cow is outside the area, and keeps its score.
    let part = folder.load("scored", Some(Area::between([0, 0], [15, 15])));
    let later = edited(&part, |edit| {
        let mut wolf = edit.entity_mut(id(&part, "rex")).unwrap();
        wolf.set(name!("score.kills"), 20);
        wolf.unset(name!("dynamic.mood"));
    });
    folder
        .write("later", &later, Some("scored"), |_| {})
        .unwrap();
    let world = folder.load("later", None);
    for (path, value) in &fields {
        assert_eq!(world.world(Name::new(path)), Some(value), "{path}");
    }
    let of_each =
        |path| ["steve", "rex", "daisy"].map(|name| world.named(name).unwrap().field(path));
    assert_eq!(
        of_each(name!("score.kills")),
        [1, 20, 3].map(|score| Some(score.into()))
    );
    assert_eq!(
        of_each(name!("dynamic.mood")),
        [Some("steve".into()), None, Some("daisy".into())]
    );
}

#[test]
fn pending_ticks_go_both_ways_and_only_their_chunk_is_rewritten() {
    use crate::pending_ticks::{PendingTick, ticks_at};
    let folder = Folder::new();
    let [spring, button, far] =
        [[1, 1, 1], [2, 1, 1], [40, 1, 1]].map(|at| Place::new(OVERWORLD, at.into()));
    let due = |name: &str, tick: u64| Some(Value::map([(name, retick_store::Tick(tick).into())]));
    let tick = |name: &str, delay_ticks| PendingTick {
        block: Some(block(name)),
        delay_ticks,
    };
    let running = edited(&farm(), |edit| {
        edit.set_block(OVERWORLD, spring.at, block("water"));
        edit.set_block(OVERWORLD, button.at, block("stone_button"));
        edit.set_placed(
            retick_store::Table::scheduled_ticks(),
            spring,
            due("water", 5),
        );
        edit.set_placed(
            retick_store::Table::scheduled_ticks(),
            button,
            due("button", 20),
        );
        edit.set_placed(
            retick_store::Table::scheduled_ticks(),
            far,
            due("redstone", 2),
        );
        edit.set_placed(Table(name!("redstone")), far, Some(15.into()));
        tick("fire", 9).store(edit, far);
    });
    let written = folder.write("running", &running, None, |_| {}).unwrap();
    assert!(
        !written.warnings.concat().contains("not written"),
        "{written:?}"
    );
    let world = folder.load("running", None);
    assert_eq!(
        world.blocks(OVERWORLD).get(spring.at),
        block("flowing_water")
    );
    assert_eq!(
        [spring, button, far].map(|place| ticks_at(&world, place)),
        [
            [tick("flowing_water", 5)],
            [tick("stone_button", 20)],
            [tick("fire", 9)]
        ]
    );
    let same = folder
        .write("same", &world, Some("running"), |_| {})
        .unwrap();
    assert_eq!(same.changed_keys, 0);

    let later = edited(&world, |edit| {
        edit.set_placed(retick_store::Table::pending_ticks(), spring, None)
    });
    folder
        .write("later", &later, Some("running"), |_| {})
        .unwrap();
    assert_eq!(
        folder.changed_keys("running", "later"),
        [[0, 0, 0, 0, 0, 0, 0, 0, 0x33]]
    );
    let later = folder.load("later", None);
    assert_eq!(
        [spring, button].map(|place| ticks_at(&later, place).len()),
        [0, 1]
    );

    let (region, options) = (
        Region::between("overworld", spring.at, button.at),
        StructureOptions::default(),
    );
    let (bytes, _) = structure_bytes("box", &running, &region, &options, |block| block).unwrap();
    let structure = Structure::from_bytes(&bytes, "box").unwrap();
    let placed = edited(&Snapshot::default(), |edit| {
        save::place_structure(edit, &structure, OVERWORLD, spring.at, |block| block);
    });
    assert_eq!(ticks_at(&placed, button), [tick("stone_button", 20)]);
}

#[test]
fn a_chunks_ticks_count_from_its_own_clock() {
    let list = r#"{currentTick: 100, tickList: [
        {blockState: {name: "minecraft:fire", states: {}}, time: 130L, x: 1, y: 2, z: 3}, {time: 7L, x: 0, y: 0, z: 0}]}"#;
    let ticks = crate::pending_ticks::parse(&binary(list)).unwrap();
    let read: Vec<_> = ticks
        .iter()
        .map(|(_, tick)| (tick.block, tick.delay_ticks))
        .collect();
    assert_eq!(read, [(Some(block("fire")), 30), (None, 0)]);
    assert!(crate::pending_ticks::parse(&binary("{tickList: [{time: 7L}]}")).is_err());
}

#[test]
fn a_block_in_mid_stroke_is_written_as_itself() {
    let folder = Folder::new();
    let moving = edited(&farm(), |edit| {
        let carried = chest(&farm()).unwrap().clone();
        let cargo = [
            ("id", "MovingBlock".into()),
            ("block", block("chest").to_value()),
            ("carried", carried),
        ];
        edit.set_block(OVERWORLD, CHEST_AT, block("moving_block"));
        edit.set_placed(
            Table::block_entities(),
            Place::new(OVERWORLD, CHEST_AT),
            Some(Value::map(cargo)),
        );
    });
    folder.write("moving", &moving, None, |_| {}).unwrap();
    let world = folder.load("moving", None);
    assert_eq!(world.blocks(OVERWORLD).get(CHEST_AT), block("chest"));
    assert_eq!(chest(&world), chest(&farm()));
}
