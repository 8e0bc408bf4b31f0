//! Files that are named by their path rather than by an identifier.

use std::collections::BTreeMap;

use retick_content::{Diagnostics, PackStack, Params, Place, did_you_mean};

/// What a reader notes down besides its result.
#[derive(Default)]
pub(crate) struct Notes {
    /// Names that are known and have no effect here.
    pub not_simulated: Vec<(Place, String)>,
    /// Paths of other files of the same kind.
    pub references: Vec<(Place, String)>,
}

#[derive(Clone, Debug)]
pub(crate) struct ByPath<T> {
    files: BTreeMap<String, T>,
    pub not_simulated: Vec<(Place, String)>,
}

impl<T> ByPath<T> {
    /// Reads the topmost readable file at each path under `folder`, and returns their references.
    pub fn load(
        stack: &PackStack,
        folder: &str,
        diagnostics: &Diagnostics,
        read: fn(&Params<'_>, &mut Notes) -> T,
    ) -> (Self, Vec<(Place, String)>) {
        let (mut files, mut notes) = (BTreeMap::new(), Notes::default());
        for file in stack.files_in(folder).rev() {
            if !files.contains_key(file.key())
                && let Some(json) = file.parse(diagnostics)
            {
                let params = Params::new(&json, &file.place(), diagnostics);
                params.ignore(&["format_version"]);
                files.insert(file.key().to_owned(), read(&params, &mut notes));
                params.report_unread();
            }
        }
        (
            Self {
                files,
                not_simulated: notes.not_simulated,
            },
            notes.references,
        )
    }

    /// Takes any letter case, and a path without its `.json`.
    pub fn get(&self, path: &str) -> Option<&T> {
        self.files.get(path).or_else(|| {
            let key = PackStack::key(path);
            self.files
                .get(&key)
                .or_else(|| self.files.get(&(key + ".json")))
        })
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn expect(&self, path: &str, place: &Place, code: &'static str, diagnostics: &Diagnostics) {
        if !path.is_empty() && self.get(path).is_none() {
            let hint = did_you_mean(path, self.paths());
            diagnostics.warn(place, code, format!("no pack has the table `{path}`{hint}"));
        }
    }
}

impl<T> Default for ByPath<T> {
    fn default() -> Self {
        Self {
            files: BTreeMap::new(),
            not_simulated: Vec::new(),
        }
    }
}
