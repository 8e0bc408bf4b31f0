//! Animations, which on a server are timelines of steps.

use retick_content::{Params, Place};
use retick_molang::Expression;

use super::AnimationStep;
use crate::read_expression;

/// A timeline.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Animation {
    /// `animation_length`; without it, the time of the last keyframe.
    pub length_seconds: f32,
    /// What happens at the end.
    pub looping: Looping,
    /// `anim_time_update`: gives the new time each tick, in place of the clock.
    pub time_update: Option<Expression>,
    /// In order of time.
    pub keyframes: Vec<Keyframe>,
    /// Where it is written.
    pub place: Place,
}

/// The value of `loop`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Looping {
    /// It ends.
    Once,
    /// It starts again.
    Repeat,
    /// `hold_on_last_frame`: it stays at its end.
    Hold,
}

/// What happens at one time.
#[derive(Clone, Debug, PartialEq)]
pub struct Keyframe {
    /// From the start; never negative.
    pub time_seconds: f32,
    /// In order.
    pub steps: Vec<AnimationStep>,
}

impl Animation {
    pub(super) fn read(body: &Params) -> Self {
        body.ignore(&[
            "bones",
            "blend_weight",
            "override_previous_animation",
            "particle_effects",
            "sound_effects",
        ]);
        let entries = body.child_or_empty("timeline").entries();
        let mut keyframes: Vec<_> = entries
            .iter()
            .filter_map(|(time, steps)| Keyframe::read(time, steps))
            .collect();
        keyframes.sort_by(|a, b| a.time_seconds.total_cmp(&b.time_seconds));
        let last_seconds = keyframes
            .last()
            .map_or(0.0, |keyframe| keyframe.time_seconds);
        let looping = match body.raw("loop").and_then(|json| json.as_str()) {
            Some(text) if text.eq_ignore_ascii_case("hold_on_last_frame") => Looping::Hold,
            _ if body.flag("loop", false) => Looping::Repeat,
            _ => Looping::Once,
        };
        Self {
            length_seconds: body
                .optional_number("animation_length")
                .filter(|&seconds| seconds >= 0.0)
                .unwrap_or(last_seconds),
            looping,
            time_update: read_expression(body, "anim_time_update"),
            keyframes,
            place: body.place(),
        }
    }
}

impl Keyframe {
    fn read(time: &str, steps: &Params) -> Option<Self> {
        let Some(time_seconds) = time
            .trim()
            .parse()
            .ok()
            .filter(|seconds| (0.0..f32::INFINITY).contains(seconds))
        else {
            steps.diagnostics().error(
                &steps.place(),
                "animation.invalid",
                format!("`{time}` is not a time in seconds"),
            );
            return None;
        };
        Some(Self {
            time_seconds,
            steps: AnimationStep::read_all(&steps.elements()),
        })
    }
}
