//! The keys that only a player has.

use retick_store::{BlockPos, Dimension, Value};

use super::{Context, Fields, Mapping, entry, scalars};
use crate::nbt::{Compound, Kind};

/// Stands in `player.gameMode` for the world's own mode, until that is known.
pub(in crate::record) const DEFAULT_GAME_MODE: &str = "default";

/// Ids 3 and 4 were kinds of spectator in older versions.
const GAME_MODES: [(i32, &str); 7] = [
    (0, "survival"),
    (1, "creative"),
    (2, "adventure"),
    (5, DEFAULT_GAME_MODE),
    (6, "spectator"),
    (3, "spectator"),
    (4, "spectator"),
];

fn mode_name(id: i64) -> Option<&'static str> {
    GAME_MODES
        .iter()
        .find(|mode| i64::from(mode.0) == id)
        .map(|mode| mode.1)
}

/// The mode that a world's `GameType` stands for.
pub(crate) fn game_mode_name(id: i64) -> Option<&'static str> {
    mode_name(id).filter(|name| *name != DEFAULT_GAME_MODE)
}

pub(super) struct GameMode;

impl Mapping for GameMode {
    fn keys(&self) -> Vec<(&'static str, Kind)> {
        vec![("PlayerGameMode", Kind::Int)]
    }

    fn read(&self, record: &Compound, _: Context<'_>, fields: &mut Fields) {
        fields.set(
            "player.gameMode",
            record
                .int("PlayerGameMode")
                .and_then(mode_name)
                .unwrap_or(DEFAULT_GAME_MODE),
        );
    }

    fn write(&self, fields: &Fields, _: &Compound, _: Context<'_>) -> Compound {
        let name = fields.get("player.gameMode").and_then(Value::as_str);
        entry(
            "PlayerGameMode",
            GAME_MODES
                .iter()
                .find(|mode| Some(mode.1) == name)
                .map(|mode| mode.0),
        )
    }
}

pub(super) struct Dead;

impl Mapping for Dead {
    fn keys(&self) -> Vec<(&'static str, Kind)> {
        vec![("Dead", Kind::Byte)]
    }

    fn read(&self, record: &Compound, _: Context<'_>, fields: &mut Fields) {
        let health = record
            .compounds("Attributes")
            .find(|entry| entry.str("Name") == Some("minecraft:health"));
        let has_no_health = health
            .and_then(|health| health.number("Current"))
            .is_some_and(|health| health <= 0.0);
        fields.set(
            "player.dead",
            has_no_health || record.int("Dead").is_some_and(|dead| dead != 0),
        );
    }

    fn write(&self, fields: &Fields, _: &Compound, _: Context<'_>) -> Compound {
        Compound::new().with("Dead", fields.is_set("player.dead"))
    }
}

const SPAWN_KEYS: [&str; 4] = ["SpawnX", "SpawnY", "SpawnZ", "SpawnDimension"];
const NO_SPAWN: [i32; 4] = [i32::MIN, i32::MIN, i32::MIN, 3];
/// The height of a spawn point that the game has yet to put on the surface.
const UNSETTLED_Y: i32 = 32767;

pub(super) struct SpawnPoint;

impl Mapping for SpawnPoint {
    fn keys(&self) -> Vec<(&'static str, Kind)> {
        SPAWN_KEYS.map(|key| (key, Kind::Int)).into()
    }

    fn read(&self, record: &Compound, _: Context<'_>, fields: &mut Fields) {
        let [x, y, z, dimension] = SPAWN_KEYS.map(|key| record.int(key).map(|part| part as i32));
        let dimension = scalars::dimension(dimension.unwrap_or(0).into());
        if let (Some(x), Some(y), Some(z), Some(dimension)) = (x, y, z, dimension)
            && !matches!(y, i32::MIN | UNSETTLED_Y)
        {
            let at = BlockPos::new(x, y, z);
            fields.set(
                "player.spawnPoint",
                Value::map([("at", at.into()), ("dimension", dimension.into())]),
            );
        }
    }

    fn write(&self, fields: &Fields, _: &Compound, _: Context<'_>) -> Compound {
        let parts = fields.get("player.spawnPoint").and_then(|point| {
            let at: BlockPos = point.get("at")?.to()?;
            let dimension: Dimension = point
                .get("dimension")
                .and_then(Value::to)
                .unwrap_or_default();
            Some([at.x, at.y, at.z, dimension as i32])
        });
        SPAWN_KEYS
            .into_iter()
            .zip(parts.unwrap_or(NO_SPAWN))
            .map(|(key, part)| (key.into(), part.into()))
            .collect()
    }
}

const ABILITIES: [(&str, &str); 2] = [("flying", "player.flying"), ("mayfly", "player.mayFly")];

pub(super) struct Abilities;

impl Mapping for Abilities {
    fn keys(&self) -> Vec<(&'static str, Kind)> {
        vec![("abilities", Kind::Compound)]
    }

    fn read(&self, record: &Compound, _: Context<'_>, fields: &mut Fields) {
        for (key, path) in ABILITIES {
            let flag = record
                .compound("abilities")
                .and_then(|abilities| abilities.int(key));
            fields.put(path, flag.is_some_and(|flag| flag != 0).then_some(true));
        }
    }

    fn write(&self, fields: &Fields, old: &Compound, _: Context<'_>) -> Compound {
        let mut abilities = old.compound("abilities").cloned().unwrap_or_default();
        ABILITIES
            .into_iter()
            .for_each(|(key, path)| abilities.set(key, fields.is_set(path)));
        Compound::new().with("abilities", abilities)
    }
}
