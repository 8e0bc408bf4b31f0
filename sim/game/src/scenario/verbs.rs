//! The keys of each input, besides `tick` and `do`.

use super::schema::{
    AMOUNT, DIFFICULTY, DIMENSION, GAME_MODE, GAME_RULES, SPAWN, STACK, STATES, TICK, TIME, WEATHER,
};
use super::shape::Shape::{
    Any, Bool, Cell, Entity, Map, Named, Numbers, Object, Point, Text, Whole,
};
use super::shape::{Key, Kind, optional, required};

pub(super) const COMMON: &[Key] = &[required("tick", TICK), required("do", Text)];
const KEY: super::shape::Shape = super::shape::Shape::Number(-1.0, 1.0);
const WHO: Key = required("entity", Entity);

pub(super) const VERBS: &[(&str, &[Key])] = &[
    ("spawn", SPAWN),
    ("remove", &[WHO]),
    ("kill", &[WHO]),
    ("respawn", &[WHO]),
    (
        "event",
        &[WHO, required("event", Text), optional("other", Entity)],
    ),
    (
        "set",
        &[
            optional("entity", Entity),
            required("field", Text),
            required("value", Any),
        ],
    ),
    (
        "damage",
        &[
            WHO,
            required("amount", AMOUNT),
            optional("cause", Text),
            optional("source", Entity),
        ],
    ),
    (
        "effect",
        &[
            WHO,
            required("effect", Text),
            optional("duration", TICK),
            optional("amplifier", Whole(0, 255)),
        ],
    ),
    (
        "move",
        &[
            WHO,
            required("to", Point),
            optional("onGround", Bool),
            optional("rotation", Numbers(2)),
        ],
    ),
    (
        "walkTo",
        &[WHO, required("to", Point), optional("speed", AMOUNT)],
    ),
    ("mount", &[WHO, required("vehicle", Entity)]),
    ("dismount", &[WHO]),
    (
        "steer",
        &[
            WHO,
            optional("forward", KEY),
            optional("left", KEY),
            optional("rotation", Numbers(2)),
        ],
    ),
    ("jump", &[WHO, optional("power", AMOUNT)]),
    ("teleport", &[WHO, required("to", Point)]),
    ("attack", &[WHO, required("target", Entity)]),
    ("interact", &[WHO, required("target", Entity)]),
    (
        "ringBell",
        &[required("at", Cell), optional("dimension", DIMENSION)],
    ),
    ("use", &[WHO, optional("rotation", Numbers(2))]),
    ("useBlock", &[WHO, required("at", Cell)]),
    ("mine", &[WHO, required("at", Cell)]),
    (
        "place",
        &[WHO, required("at", Cell), optional("states", STATES)],
    ),
    ("stop", &[WHO]),
    ("selectSlot", &[WHO, required("slot", Whole(0, 8))]),
    ("drop", &[WHO, optional("count", Whole(1, 32_767))]),
    ("sprint", &[WHO, optional("on", Bool)]),
    ("sneak", &[WHO, optional("on", Bool)]),
    ("fly", &[WHO, optional("on", Bool)]),
    ("gameMode", &[WHO, required("gameMode", GAME_MODE)]),
    ("sleep", &[WHO, required("at", Cell)]),
    ("wake", &[WHO]),
    (
        "setSpawn",
        &[WHO, required("at", Cell), optional("dimension", DIMENSION)],
    ),
    (
        "changeDimension",
        &[WHO, required("dimension", DIMENSION), optional("to", Point)],
    ),
    (
        "join",
        &[
            required("identity", Text),
            optional("name", Text),
            optional("at", Point),
            optional("dimension", DIMENSION),
            optional("rotation", Numbers(2)),
            optional("gameMode", GAME_MODE),
            optional("simulated", Bool),
            optional("slots", Map(&STACK)),
        ],
    ),
    (
        "leave",
        &[optional("entity", Entity), optional("identity", Text)],
    ),
    (
        "trade",
        &[
            WHO,
            required("target", Entity),
            optional("offer", Whole(0, 32_767)),
            optional("pays", Named(Kind::Item)),
            optional("gets", Named(Kind::Item)),
            optional("count", Whole(1, 4_096)),
        ],
    ),
    ("closeTrade", &[WHO, required("target", Entity)]),
    ("setTime", &[required("time", TIME)]),
    ("setWeather", &[required("weather", WEATHER)]),
    ("setDifficulty", &[required("difficulty", DIFFICULTY)]),
    ("setGameRules", &[required("gameRules", Object(GAME_RULES))]),
    (
        "setBlock",
        &[
            required("at", Cell),
            required("block", Named(Kind::Block)),
            optional("states", STATES),
            optional("dimension", DIMENSION),
        ],
    ),
];
