//! From `level.dat` to the world's fields.

use retick_store::{Block, BlockPos, Dimension, Name, Transaction, Value};

use crate::nbt::Compound;
use crate::record::{WORLD_GAME_MODE, game_mode_name, value::carried};

const DIFFICULTIES: [&str; 4] = ["peaceful", "easy", "normal", "hard"];
const OVERWORLD_HEIGHTS: std::ops::Range<i32> = -64..320;

#[rustfmt::skip]
const RULES_ON_BY_DEFAULT: [&str; 26] = [
    "commandblockoutput", "commandblocksenabled", "dodaylightcycle", "doentitydrops", "dofiretick",
    "doinsomnia", "domobloot", "domobspawning", "dotiledrops", "doweathercycle", "drowningdamage",
    "falldamage", "firedamage", "freezedamage", "mobgriefing", "naturalregeneration",
    "projectilescanbreakblocks", "pvp", "recipesunlock", "respawnblocksexplode", "sendcommandfeedback",
    "showbordereffect", "showdeathmessages", "showrecipemessages", "showtags", "tntexplodes",
];
#[rustfmt::skip]
const RULES_OFF_BY_DEFAULT: [&str; 6] = [
    "doimmediaterespawn", "dolimitedcrafting", "keepinventory", "showcoordinates", "showdaysplayed",
    "tntexplosiondropdecay",
];
const NUMBER_RULES: [(&str, i64); 5] = [
    ("functioncommandlimit", 10_000),
    ("maxcommandchainlength", 65_535),
    ("playerssleepingpercentage", 100),
    ("randomtickspeed", 1),
    ("spawnradius", 10),
];

/// Call it with the blocks in place, since a spawn point may be given as "on the surface".
pub(super) fn set_fields(transaction: &mut Transaction, level: Compound) {
    let mut fields: Vec<(String, Option<Value>)> = game_rules(&level).collect();
    let time = level.int("Time").unwrap_or(0);
    let day_turns = level.int("dodaylightcycle") != Some(0);
    let is_falling = |key| level.number(key).is_some_and(|strength| strength > 0.0);
    let weather = match (is_falling("rainLevel"), is_falling("lightningLevel")) {
        (false, _) => "clear",
        (true, false) => "rain",
        (true, true) => "thunder",
    };
    let difficulty = level
        .int("Difficulty")
        .and_then(|id| DIFFICULTIES.get(id as usize));
    let named: [(&str, Option<Value>); 8] = [
        (
            "time.offset",
            day_turns.then(|| time.wrapping_sub(transaction.tick() as i64).into()),
        ),
        ("time.frozen", (!day_turns).then(|| time.into())),
        ("weather", Some(weather.into())),
        (
            "difficulty",
            Some((*difficulty.unwrap_or(&"normal")).into()),
        ),
        (
            "spawnPoint",
            spawn_point(transaction, &level).map(Value::from),
        ),
        ("bounded", Some(true.into())),
        (
            WORLD_GAME_MODE,
            level
                .int("GameType")
                .and_then(game_mode_name)
                .map(Value::from),
        ),
        ("record.level", carried(level)),
    ];
    fields.extend(named.map(|(path, value)| (path.into(), value)));
    for (path, value) in fields {
        transaction.set_world(Name::new(&path), value);
    }
}

/// Each rule's field, with a value only where that is not the default.
fn game_rules(level: &Compound) -> impl Iterator<Item = (String, Option<Value>)> {
    let flags = RULES_ON_BY_DEFAULT
        .map(|rule| (rule, true))
        .into_iter()
        .chain(RULES_OFF_BY_DEFAULT.map(|rule| (rule, false)));
    let flags = flags.map(|(rule, default)| {
        (
            rule,
            level
                .int(rule)
                .map(|flag| flag != 0)
                .filter(|&flag| flag != default)
                .map(Value::Bool),
        )
    });
    let numbers = NUMBER_RULES.map(|(rule, default)| {
        (
            rule,
            level
                .int(rule)
                .filter(|&number| number != default)
                .map(Value::Int),
        )
    });
    flags
        .chain(numbers)
        .map(|(rule, value)| (format!("gameRule.{rule}"), value))
}

fn spawn_point(transaction: &Transaction, level: &Compound) -> Option<BlockPos> {
    let [x, y, z] =
        ["SpawnX", "SpawnY", "SpawnZ"].map(|key| level.int(key).map(|part| part as i32));
    let at = BlockPos::new(x?, y?, z?);
    if OVERWORLD_HEIGHTS.contains(&at.y) {
        return Some(at);
    }
    let mut column = OVERWORLD_HEIGHTS.rev().map(|y| BlockPos { y, ..at });
    let top = column.find(|&cell| transaction.block(Dimension::Overworld, cell) != Block::air())?;
    Some(top.offset(0, 1, 0))
}
