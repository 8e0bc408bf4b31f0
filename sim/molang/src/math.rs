//! The `math.` functions. Each works in `f64` and rounds once, so `math.cos(60)` is exactly 0.5.

use std::f64::consts::PI;

use crate::easing::Easing;
use crate::limits::MAX_LOOP_PASSES;

const RADIANS_PER_DEGREE: f64 = PI / 180.0;

#[derive(Clone, Copy)]
pub(crate) enum Function {
    Pi,
    One(fn(f64) -> f64),
    Two(fn(f64, f64) -> f64),
    Three(fn(f64, f64, f64) -> f64),
    Ease(Easing),
    Random(Die),
    Roll(Die),
}

/// Maps a draw in `[0, 1)` to a number between `low` and `high`.
type Die = fn(low: f64, high: f64, draw: f64) -> f64;

impl Function {
    pub(crate) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "abs" => Self::One(libm::fabs),
            "acos" => Self::One(|x| libm::acos(x) / RADIANS_PER_DEGREE),
            "asin" => Self::One(|x| libm::asin(x) / RADIANS_PER_DEGREE),
            "atan" => Self::One(|x| libm::atan(x) / RADIANS_PER_DEGREE),
            "atan2" => Self::Two(|y, x| libm::atan2(y, x) / RADIANS_PER_DEGREE),
            "ceil" => Self::One(libm::ceil),
            "clamp" => Self::Three(|x, low, high| larger(low, smaller(x, high))),
            "copy_sign" => Self::Two(libm::copysign),
            "cos" => Self::One(|degrees| libm::cos(degrees * RADIANS_PER_DEGREE)),
            "die_roll" => Self::Roll(lerp),
            "die_roll_integer" => Self::Roll(integer_between),
            "exp" => Self::One(libm::exp),
            "floor" => Self::One(libm::floor),
            "hermite_blend" => Self::One(|t| t * t * (3.0 - 2.0 * t)),
            "inverse_lerp" => Self::Three(|start, end, x| (x - start) / (end - start)),
            "lerp" => Self::Three(lerp),
            "lerprotate" => Self::Three(|start, end, t| start + min_angle(end - start) * t),
            "ln" => Self::One(libm::log),
            "max" => Self::Two(larger),
            "min" => Self::Two(smaller),
            "min_angle" => Self::One(min_angle),
            "mod" => Self::Two(libm::fmod),
            "pi" => Self::Pi,
            "pow" => Self::Two(libm::pow),
            "random" => Self::Random(lerp),
            "random_integer" => Self::Random(integer_between),
            "round" => Self::One(libm::round),
            "sign" => Self::One(|x| if x > 0.0 { 1.0 } else { -1.0 }),
            "sin" => Self::One(|degrees| libm::sin(degrees * RADIANS_PER_DEGREE)),
            "sqrt" => Self::One(libm::sqrt),
            "trunc" => Self::One(libm::trunc),
            _ => Self::Ease(Easing::named(name)?),
        })
    }

    pub(crate) fn arity(self) -> usize {
        match self {
            Self::Pi => 0,
            Self::One(_) => 1,
            Self::Two(_) | Self::Random(_) => 2,
            Self::Three(_) | Self::Ease(_) | Self::Roll(_) => 3,
        }
    }

    pub(crate) fn is_random(self) -> bool {
        matches!(self, Self::Random(_) | Self::Roll(_))
    }

    pub(crate) fn call(self, args: [f32; 3], random: &mut dyn FnMut() -> f32) -> f32 {
        let [a, b, c] = args.map(f64::from);
        let result = match self {
            Self::Pi => PI,
            Self::One(function) => function(a),
            Self::Two(function) => function(a, b),
            Self::Three(function) => function(a, b, c),
            Self::Ease(easing) => lerp(a, b, easing.progress(c)),
            Self::Random(die) => die(a, b, random().into()),
            Self::Roll(die) => (0..(a as usize).min(MAX_LOOP_PASSES))
                .map(|_| die(b, c, random().into()))
                .sum(),
        };
        result as f32
    }
}

fn smaller(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

fn larger(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}

fn lerp(start: f64, end: f64, t: f64) -> f64 {
    start + (end - start) * t
}

fn min_angle(degrees: f64) -> f64 {
    let turned = libm::fmod(degrees + 180.0, 360.0);
    if turned < 0.0 {
        turned + 180.0
    } else {
        turned - 180.0
    }
}

fn integer_between(a: f64, b: f64, draw: f64) -> f64 {
    let (low, high) = (libm::round(smaller(a, b)), libm::round(larger(a, b)));
    smaller(libm::floor(lerp(low, high + 1.0, draw)), high)
}
