//! The kinds of [`Mention`](retick_content::Mention) that reading a pack leaves for a checker.

use retick_content::Params;
use retick_molang::Expression;

/// An event that a trigger fires on `self`.
pub const OWN_EVENT: &str = "own event";
/// A property that a filter or an expression reads from its own entity.
pub const OWN_PROPERTY: &str = "own property";
/// A Molang query.
pub const QUERY: &str = "query";
/// A command that is not parsed, by its first word.
pub const OTHER_COMMAND: &str = "other command";

pub(crate) fn note(at: &Params, kind: &'static str, name: &str) {
    at.diagnostics().mention(kind, name, &at.place());
}

pub(crate) fn note_expression(at: &Params, expression: &Expression) {
    expression
        .queries()
        .for_each(|query| note(at, QUERY, query));
    let source = expression.source();
    for (start, call) in source.match_indices(".property('") {
        let before = source[..start].trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
        if let Some((name, _)) = source[start + call.len()..].split_once('\'')
            && !before.trim_end().ends_with("->")
        {
            note(at, OWN_PROPERTY, name);
        }
    }
}
