//! The thirty `math.ease_*` functions: Robert Penner's ten curves, each in three directions.

use std::f64::consts::{FRAC_PI_2, TAU};

#[derive(Clone, Copy)]
pub(crate) struct Easing {
    direction: Direction,
    ease_in: Curve,
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    In,
    Out,
    InOut,
}

type Curve = fn(f64) -> f64;

/// Makes the `back` curve overshoot by a tenth.
const OVERSHOOT: f64 = 1.70158;

impl Easing {
    pub(crate) fn named(name: &str) -> Option<Self> {
        let (direction, curve) = match name.rsplit_once('_')? {
            ("ease_in", curve) => (Direction::In, curve),
            ("ease_out", curve) => (Direction::Out, curve),
            ("ease_in_out", curve) => (Direction::InOut, curve),
            _ => return None,
        };
        let halved = direction == Direction::InOut;
        let ease_in: Curve = match curve {
            "quad" => |t| t * t,
            "cubic" => |t| t * t * t,
            "quart" => |t| t * t * t * t,
            "quint" => |t| t * t * t * t * t,
            "sine" => |t| 1.0 - libm::cos(t * FRAC_PI_2),
            "circ" => |t| 1.0 - libm::sqrt(1.0 - t * t),
            "expo" => exponential,
            "bounce" => |t| 1.0 - bounce_out(1.0 - t),
            // These two are retuned when they have half the time, to keep their shape.
            "back" if halved => |t| back(t, OVERSHOOT * 1.525),
            "back" => |t| back(t, OVERSHOOT),
            "elastic" if halved => |t| elastic(t, 0.45),
            "elastic" => |t| elastic(t, 0.3),
            _ => return None,
        };
        Some(Self { direction, ease_in })
    }

    /// The share of the way covered at time `t`, both from 0 to 1.
    pub(crate) fn progress(self, t: f64) -> f64 {
        let ease_in = self.ease_in;
        match self.direction {
            Direction::In => ease_in(t),
            Direction::Out => 1.0 - ease_in(1.0 - t),
            Direction::InOut if t < 0.5 => ease_in(2.0 * t) / 2.0,
            Direction::InOut => 1.0 - ease_in(2.0 - 2.0 * t) / 2.0,
        }
    }
}

fn exponential(t: f64) -> f64 {
    if t == 0.0 {
        0.0
    } else {
        libm::exp2(10.0 * (t - 1.0))
    }
}

fn back(t: f64, overshoot: f64) -> f64 {
    t * t * ((overshoot + 1.0) * t - overshoot)
}

fn elastic(t: f64, period: f64) -> f64 {
    exponential(t) * libm::cos((t - 1.0) * TAU / period)
}

/// A fall and three rebounds, each a quarter as high as the one before.
fn bounce_out(t: f64) -> f64 {
    let time = t * 2.75;
    let (peak_time, height) = match time {
        ..1.0 => (0.0, 1.0),
        1.0..2.0 => (1.5, 0.25),
        2.0..2.5 => (2.25, 0.0625),
        _ => (2.625, 0.015625),
    };
    1.0 - height + (time - peak_time) * (time - peak_time)
}
