//! Identifiers, and suggestions for misspelt ones.

use crate::limits::MAX_SUGGESTED_NAME_BYTES;

/// The name with `minecraft:` in front if it has no namespace.
pub fn namespaced(name: &str) -> String {
    if name.contains(':') {
        name.to_owned()
    } else {
        format!("minecraft:{name}")
    }
}

/// The candidate that `name` is most likely a misspelling of, if any is close. Letter case and
/// `minecraft:` are disregarded, and the order of the candidates does not matter.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > MAX_SUGGESTED_NAME_BYTES {
        return None;
    }
    let wanted = comparable(name);
    let allowed_edits = (wanted.len() / 3).clamp(1, 3);
    let scored = candidates.into_iter().filter_map(|candidate| {
        let offered = comparable(candidate);
        (offered.len().abs_diff(wanted.len()) <= allowed_edits)
            .then(|| (strsim::osa_distance(&wanted, &offered), candidate))
    });
    let (edits, best) = scored.min()?;
    (edits <= allowed_edits).then_some(best)
}

/// The end of a message about an unknown name: ``; did you mean `x`?``, or nothing.
pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    suggestion(nearest(name, candidates))
}

pub(crate) fn suggestion(name: Option<&str>) -> String {
    name.map(|name| format!("; did you mean `{name}`?"))
        .unwrap_or_default()
}

fn comparable(name: &str) -> String {
    name.strip_prefix("minecraft:")
        .unwrap_or(name)
        .to_ascii_lowercase()
}
