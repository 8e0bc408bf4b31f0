//! The first layer of content: one identifier's JSON, from the topmost pack that has it.

use std::collections::BTreeMap;
use std::fmt;

use crate::{
    Diagnostic, Diagnostics, Json, PackStack, Params, Place, SourceFile, did_you_mean, namespaced,
};

/// A file's `format_version`. Versions compare by number, so 1.8 is before 1.10.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub [u32; 3]);

impl Version {
    /// Reads `1.21`, `1.21.0` or `1.21.0.3`, whose fourth part is dropped.
    pub fn parse(text: &str) -> Option<Self> {
        let mut parts = [0; 3];
        for (part, digits) in parts.iter_mut().zip(text.trim().split('.')) {
            *part = digits.parse().ok()?;
        }
        Some(Self(parts))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, minor, patch] = self.0;
        write!(f, "{major}.{minor}.{patch}")
    }
}

/// The parsed, immutable JSON for one identifier. A later pack replaces it whole.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Definition {
    /// With its namespace.
    pub identifier: String,
    /// The key that holds the data in its file, such as `minecraft:item`.
    pub kind: &'static str,
    /// The file's version, if it gives one.
    pub format_version: Option<Version>,
    /// Where the identifier was written.
    pub place: Place,
    /// The value under `kind`.
    pub data: Json,
}

impl Definition {
    /// A definition from data that need not come from a pack.
    pub fn new(identifier: &str, kind: &'static str, place: Place, data: Json) -> Self {
        Self {
            identifier: namespaced(identifier),
            kind,
            format_version: None,
            place,
            data,
        }
    }

    /// The winning definition of each identifier under `folder`, in order of identifier. A file
    /// holds one of the keys in `kinds`, and `description.identifier` inside that.
    pub fn load(
        stack: &PackStack,
        folder: &str,
        kinds: &[&'static str],
        diagnostics: &Diagnostics,
    ) -> Vec<Self> {
        let mut winners: BTreeMap<String, Self> = BTreeMap::new();
        for definition in stack
            .files_in(folder)
            .filter_map(|file| Self::read(file, kinds, diagnostics))
        {
            let place = definition.place.clone();
            let replaced = winners.insert(definition.identifier.clone(), definition);
            if let Some(earlier) = replaced.filter(|earlier| earlier.place.pack == place.pack) {
                let message = format!(
                    "`{}` is defined twice in this pack; this one wins",
                    earlier.identifier
                );
                let warning = Diagnostic::warning(&place, "definition.duplicate", message);
                diagnostics.push(warning.with_related(earlier.place, "also defined here"));
            }
        }
        winners.into_values().collect()
    }

    /// One file's definition.
    pub fn read(
        file: &SourceFile,
        kinds: &[&'static str],
        diagnostics: &Diagnostics,
    ) -> Option<Self> {
        let json = file.parse(diagnostics)?;
        let root = Params::new(&json, &file.place(), diagnostics);
        let Some((kind, body)) = kinds
            .iter()
            .find_map(|&kind| Some((kind, root.child(kind)?)))
        else {
            let hints = json
                .members()
                .iter()
                .map(|member| did_you_mean(&member.key, kinds.iter().copied()));
            let message = format!(
                "the file has no `{}`{}",
                kinds.join("` or `"),
                hints.max().unwrap_or_default()
            );
            root.error("", "definition.missing", message);
            return None;
        };
        let description = body.child("description").unwrap_or(body.clone());
        let identifier = description.required_text("identifier")?;
        let format_version = root.raw("format_version").and_then(|written| {
            let version = Version::parse(
                &written
                    .as_str()
                    .map_or_else(|| written.to_string(), Into::into),
            );
            if version.is_none() {
                root.warn(
                    "format_version",
                    "parameter.value",
                    "expected a version such as \"1.21.0\"",
                );
            }
            version
        });
        let place = description.place_of("identifier");
        Some(Self {
            format_version,
            ..Self::new(identifier, kind, place, body.json().clone())
        })
    }

    /// A reader of the data.
    pub fn params(&self, diagnostics: &Diagnostics) -> Params<'_> {
        Params::new(&self.data, &self.place, diagnostics)
    }
}
