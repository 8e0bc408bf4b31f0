//! Writes the record of a player to each path given: `.nbt`, `.snbt` or `.json`.

use retick_codec::{LoadError, save};
use retick_store::{Snapshot, StreamKey, Value, Vec3, name};

fn main() -> Result<(), LoadError> {
    let mut setup = Snapshot::default().amend();
    let mut player = setup.spawn(name!("minecraft:player"), StreamKey::named("p"), Some("p"));
    player.set_position(Vec3::new(8.5, 64.0, -3.5));
    player.set_attribute("health", 17.0);
    player.set_attribute("health.max", 20.0);
    player.set(name!("player.food"), 12);
    let bread = Value::map([("item", "minecraft:bread".into()), ("count", 3.into())]);
    player.set_slot("inventory.4", Some(bread));
    let (world, _) = setup.commit();

    let player = world.named("p").expect("it was spawned above");
    std::env::args_os()
        .skip(1)
        .try_for_each(|path| save::write_entity(path, &world, player))
}
