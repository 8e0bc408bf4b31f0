//! The part of an entity's description that runs animations. Their names are kept in lower case.

use std::collections::BTreeMap;

use retick_content::{Params, Place};
use retick_molang::Expression;

use crate::expression::{compile, expression_from};

/// `description.animations` and `description.scripts`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scripts {
    /// The entity's short names for controllers and timelines.
    pub animations: BTreeMap<String, AnimationAlias>,
    /// What runs by itself, in order.
    pub animate: Vec<AnimationUse>,
    /// Run once, when the entity is made.
    pub initialize: Vec<Expression>,
    /// Run each tick, before `animate`.
    pub pre_animation: Vec<Expression>,
}

/// What a short name stands for.
#[derive(Clone, Debug, PartialEq)]
pub struct AnimationAlias {
    /// A key of [`Animations`](super::Animations).
    pub identifier: String,
    /// Where it is written.
    pub place: Place,
}

/// A controller or timeline to run.
#[derive(Clone, Debug, PartialEq)]
pub struct AnimationUse {
    /// A key of [`Scripts::animations`].
    pub alias: String,
    /// It runs while this is not 0.
    pub condition: Option<Expression>,
    /// Where it is written.
    pub place: Place,
}

impl Scripts {
    pub(crate) fn read(description: &Params) -> Self {
        let (aliases, scripts) = (
            description.child_or_empty("animations"),
            description.child_or_empty("scripts"),
        );
        let alias = |(name, value): (&str, Params)| {
            let identifier = aliases.text(name)?.to_ascii_lowercase();
            Some((
                name.to_ascii_lowercase(),
                AnimationAlias {
                    identifier,
                    place: value.place(),
                },
            ))
        };
        scripts.ignore(&["variables"]);
        Self {
            animations: aliases.entries().into_iter().filter_map(alias).collect(),
            animate: AnimationUse::read_all(&scripts, "animate"),
            initialize: read_lines(&scripts, "initialize"),
            pre_animation: read_lines(&scripts, "pre_animation"),
        }
    }
}

impl AnimationUse {
    /// A list of names, and of objects from name to condition.
    pub(super) fn read_all(params: &Params, key: &str) -> Vec<Self> {
        let mut uses = Vec::new();
        for entry in params.children(key) {
            let used = |alias: &str, condition| Self {
                alias: alias.to_ascii_lowercase(),
                condition,
                place: entry.place(),
            };
            match entry.json().as_str() {
                Some(alias) => uses.push(used(alias, None)),
                None => {
                    uses.extend(entry.entries().iter().filter_map(|(alias, value)| {
                        Some(used(alias, Some(expression_from(value)?)))
                    }))
                }
            }
        }
        uses
    }
}

/// One expression for each line, except that a block may run over several.
fn read_lines(scripts: &Params, key: &str) -> Vec<Expression> {
    let mut expressions = Vec::new();
    let mut lines = scripts.children(key).into_iter();
    let open_braces =
        |text: &str| text.matches('{').count() as isize - text.matches('}').count() as isize;
    while let Some(first) = lines.next() {
        let Some(mut text) = first.json().as_str().map(str::to_owned) else {
            expressions.extend(expression_from(&first));
            continue;
        };
        let mut open = open_braces(&text);
        while open > 0
            && let Some(next) = lines.next()
        {
            let line = next.json().as_str().unwrap_or_default();
            open += open_braces(line);
            text.extend([" ", line]);
        }
        expressions.extend(compile(&text, &first));
    }
    expressions
}
