//! The keys of each input, besides `tick` and `do`.

use super::schema::{AMOUNT, DIMENSION, SPAWN, STATES, TICK};
use super::shape::Shape::{Any, Bool, Cell, Entity, Named, Numbers, Point, Text, Whole};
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
    ("use", &[WHO]),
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
