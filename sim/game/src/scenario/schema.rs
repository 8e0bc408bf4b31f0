//! What a scenario may hold. Validation and the JSON Schema both come from these tables.

use super::shape::Shape::{
    Any, Bool, Cell, Choice, Entity, List, Map, Named, Number, Numbers, Object, OneOf, Pair, Point,
    Seed, Text, TextOr, Whole,
};
use super::shape::{Key, Kind, Shape, optional, required};
use crate::limits::{MAX_HORIZONTAL_BLOCKS, MAX_SPAWNED, MAX_TICKS, MAX_VERTICAL_BLOCKS};

pub(super) const TICK: Shape = Whole(0, MAX_TICKS);
pub(super) const TIME: Shape = Whole(0, i32::MAX as i64);
pub(super) const AMOUNT: Shape = Number(0.0, 1e30);
const ANY_NUMBER: Shape = Number(-1e30, 1e30);
const COUNT: Shape = Whole(0, i32::MAX as i64);
const ID: Shape = Whole(1, 1 << 53);
const HEIGHT: Shape = Whole(-MAX_VERTICAL_BLOCKS as i64, MAX_VERTICAL_BLOCKS as i64);
const SIDEWAYS: Shape = Whole(-MAX_HORIZONTAL_BLOCKS as i64, MAX_HORIZONTAL_BLOCKS as i64);
pub(super) const DIMENSION: Shape = Choice(&["overworld", "nether", "the_end"]);
pub(super) const DIFFICULTY: Shape = Choice(&["peaceful", "easy", "normal", "hard"]);
pub(super) const WEATHER: Shape = Choice(&["clear", "rain", "thunder"]);
pub(super) const GAME_MODE: Shape = Choice(&["survival", "creative", "adventure", "spectator"]);
pub(super) const STATES: Shape = Map(&Any);

pub(super) const STACK: Shape = TextOr(
    &Named(Kind::Item),
    &Object(&[
        required("item", Named(Kind::Item)),
        optional("count", Whole(0, 32_767)),
        optional("data", Whole(0, 32_767)),
        optional("damage", COUNT),
        optional("enchantments", Map(&Whole(0, 32_767))),
        optional("name", Text),
        optional("tag", Any),
    ]),
);

pub(super) const SPAWN: &[Key] = &[
    required("type", Named(Kind::Type)),
    optional("name", Text),
    optional("id", ID),
    optional("at", Point),
    optional("dimension", DIMENSION),
    optional("rotation", Numbers(2)),
    optional("velocity", Numbers(3)),
    optional("event", Text),
    optional("count", Whole(0, MAX_SPAWNED)),
    optional("spread", Number(0.0, MAX_HORIZONTAL_BLOCKS)),
    optional("ai", Bool),
    optional("item", STACK),
    optional("slots", Map(&STACK)),
    optional("gameMode", GAME_MODE),
    optional("simulated", Bool),
    optional("identity", Text),
];

pub(super) const PLAYER: &[Key] = &[
    optional("name", Text),
    optional("id", ID),
    optional("at", Point),
    optional("dimension", DIMENSION),
    optional("rotation", Numbers(2)),
    optional("event", Text),
    optional("gameMode", GAME_MODE),
    optional("simulated", Bool),
    optional("identity", Text),
    optional("slots", Map(&STACK)),
];

const CORNER: Shape = Object(&[
    required("x", SIDEWAYS),
    required("y", HEIGHT),
    required("z", SIDEWAYS),
]);
const OFFSET: Shape = Object(&[
    required("x", Number(-1e6, 1e6)),
    required("y", Number(-1e4, 1e4)),
    required("z", Number(-1e6, 1e6)),
]);

/// Creator Tools' `IBlockVolume`.
pub(super) const VOLUME: Shape = Object(&[
    required("southWestBottom", CORNER),
    optional(
        "size",
        Object(&[
            required("x", Whole(0, 100_000)),
            required("y", Whole(0, 10_000)),
            required("z", Whole(0, 100_000)),
        ]),
    ),
    required("blockLayersBottomToTop", List(&List(&Text))),
    required(
        "key",
        Map(&Object(&[
            required("typeId", Named(Kind::Block)),
            optional("properties", STATES),
        ])),
    ),
    optional(
        "entities",
        List(&Object(&[
            required("typeId", Named(Kind::Type)),
            required("locationWithinVolume", OFFSET),
        ])),
    ),
    optional("dimension", DIMENSION),
]);

const CHECK: Shape = OneOf(&[
    &[
        required("entity", Entity),
        required("field", Text),
        optional("is", Any),
        optional("below", ANY_NUMBER),
        optional("above", ANY_NUMBER),
        optional("within", AMOUNT),
    ],
    &[required("entity", Entity), required("exists", Bool)],
    &[required("entity", Entity), required("hurt", Bool)],
    &[
        required("type", Named(Kind::Type)),
        optional("count", COUNT),
        optional("atLeast", COUNT),
        optional("atMost", COUNT),
        optional("box", Pair(&Cell)),
        optional("item", Named(Kind::Item)),
        optional("dimension", DIMENSION),
    ],
    &[
        required("block", Cell),
        required("is", Named(Kind::Block)),
        optional("states", STATES),
        optional("dimension", DIMENSION),
    ],
    &[
        required("entity", Entity),
        required("event", Text),
        optional("fired", Bool),
    ],
]);

const EXPECTATION: Shape = OneOf(&[
    &[
        required("at", TICK),
        required("all", List(&CHECK)),
        optional("description", Text),
    ],
    &[
        required("by", TICK),
        optional("since", TICK),
        required("all", List(&CHECK)),
        optional("description", Text),
    ],
    &[
        required("through", TICK),
        optional("since", TICK),
        required("all", List(&CHECK)),
        optional("description", Text),
    ],
]);

/// The game's rules, as its commands spell them.
pub(super) const GAME_RULES: &[Key] = &[
    optional("commandBlockOutput", Bool),
    optional("commandBlocksEnabled", Bool),
    optional("doDaylightCycle", Bool),
    optional("doEntityDrops", Bool),
    optional("doFireTick", Bool),
    optional("doImmediateRespawn", Bool),
    optional("doInsomnia", Bool),
    optional("doLimitedCrafting", Bool),
    optional("doMobLoot", Bool),
    optional("doMobSpawning", Bool),
    optional("doTileDrops", Bool),
    optional("doWeatherCycle", Bool),
    optional("drowningDamage", Bool),
    optional("fallDamage", Bool),
    optional("fireDamage", Bool),
    optional("freezeDamage", Bool),
    optional("functionCommandLimit", COUNT),
    optional("keepInventory", Bool),
    optional("locatorBar", Bool),
    optional("maxCommandChainLength", COUNT),
    optional("mobGriefing", Bool),
    optional("naturalRegeneration", Bool),
    optional("playersSleepingPercentage", COUNT),
    optional("projectilesCanBreakBlocks", Bool),
    optional("pvp", Bool),
    optional("randomTickSpeed", COUNT),
    optional("recipesUnlock", Bool),
    optional("respawnBlocksExplode", Bool),
    optional("sendCommandFeedback", Bool),
    optional("showBorderEffect", Bool),
    optional("showCoordinates", Bool),
    optional("showDaysPlayed", Bool),
    optional("showDeathMessages", Bool),
    optional("showRecipeMessages", Bool),
    optional("showTags", Bool),
    optional("spawnRadius", COUNT),
    optional("tntExplodes", Bool),
    optional("tntExplosionDropDecay", Bool),
];

const GROUND: Shape = Object(&[
    optional("y", HEIGHT),
    required("block", Named(Kind::Block)),
    optional("states", STATES),
    optional("dimension", DIMENSION),
]);

pub(super) const SCENARIO: Shape = Object(&[
    optional("$schema", Text),
    optional("description", Text),
    optional("seed", Seed),
    optional("ticks", TICK),
    optional("packs", List(&Text)),
    optional("from", Text),
    optional("dimension", DIMENSION),
    optional("time", TIME),
    optional("difficulty", DIFFICULTY),
    optional("weather", WEATHER),
    optional("biome", Named(Kind::Biome)),
    optional("spawnPoint", Cell),
    optional("gameRules", Object(GAME_RULES)),
    optional("ground", GROUND),
    optional(
        "structures",
        List(&Object(&[
            required("file", Text),
            optional("at", Cell),
            optional("dimension", DIMENSION),
        ])),
    ),
    optional("volumes", List(&TextOr(&Text, &VOLUME))),
    optional(
        "fill",
        List(&Object(&[
            required("from", Cell),
            required("to", Cell),
            required("block", Named(Kind::Block)),
            optional("states", STATES),
            optional("dimension", DIMENSION),
        ])),
    ),
    optional("entities", List(&Object(SPAWN))),
    optional("players", List(&Object(PLAYER))),
    optional("inputs", List(&Shape::Input)),
    optional("expect", List(&EXPECTATION)),
]);
