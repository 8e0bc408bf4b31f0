//! Behaviour packs as source text, and stacks of them.

mod archive;
mod container;
mod folder;
mod layout;
mod open;
mod stack;

use std::sync::Arc;

use crate::{Diagnostic, Diagnostics, Json, Place};
pub use layout::JAVA_STATS_FILE;
pub use open::PackError;
pub use stack::PackStack;

/// One file of a pack. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    pack: Arc<str>,
    path: Arc<str>,
    key: Arc<str>,
    text: Arc<str>,
}

impl SourceFile {
    /// The name of the file's pack.
    pub fn pack(&self) -> &str {
        &self.pack
    }

    /// The path inside the pack, with `/` between folders and in its author's letter case.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The path as [`PackStack::key`] spells it.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The source text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The start of the file.
    pub fn place(&self) -> Place {
        Place::new(self.pack.clone(), self.path.clone())
    }

    /// Parses the file, or reports why it cannot be.
    pub fn parse(&self, diagnostics: &Diagnostics) -> Option<Json> {
        Json::parse_at(&self.text, &self.place(), diagnostics)
    }
}

/// The simulation files of one behaviour pack. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Pack {
    name: Arc<str>,
    files: Arc<[SourceFile]>,
    diagnostics: Vec<Diagnostic>,
}

impl Pack {
    /// A pack from `(relative path, text)` pairs. Only simulation files are kept.
    pub fn from_files<P: AsRef<str>, T: AsRef<str>>(
        name: &str,
        files: impl IntoIterator<Item = (P, T)>,
    ) -> Self {
        let name: Arc<str> = name.into();
        let mut kept = Vec::new();
        for (path, text) in files {
            let path = layout::normalise(path.as_ref());
            let key = path.to_lowercase();
            if layout::is_simulation_file(&key) {
                let (path, key, text) = (path.into(), key.into(), text.as_ref().into());
                kept.push(SourceFile {
                    pack: name.clone(),
                    path,
                    key,
                    text,
                });
            }
        }
        Self::from_sources(name, kept)
    }

    fn from_sources(name: Arc<str>, mut files: Vec<SourceFile>) -> Self {
        files.sort_by(|a, b| (&a.key, &b.path, &a.text).cmp(&(&b.key, &a.path, &b.text)));
        let mut diagnostics = Vec::new();
        files.dedup_by(|dropped, kept| {
            let same = dropped.key == kept.key;
            if same {
                let message = format!(
                    "left out: `{}` has the same path, letter case aside",
                    kept.path
                );
                diagnostics.push(Diagnostic::error(
                    &dropped.place(),
                    "file.duplicate",
                    message,
                ));
            }
            same
        });
        Self {
            name,
            files: files.into(),
            diagnostics,
        }
    }

    /// The name that diagnostics use: that of the pack's folder or archive.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The simulation files, in order of their lower-case paths.
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// The files under a folder and its subfolders, whatever its letter case.
    pub fn files_in(&self, folder: &str) -> &[SourceFile] {
        let prefix = PackStack::key(folder) + "/";
        let rest = &self.files[self.files.partition_point(|file| *file.key < *prefix)..];
        &rest[..rest.partition_point(|file| file.key.starts_with(&prefix))]
    }

    /// The file at a path, whatever its letter case.
    pub fn find(&self, path: &str) -> Option<&SourceFile> {
        let key = PackStack::key(path);
        self.files
            .binary_search_by(|file| (*file.key).cmp(&key))
            .ok()
            .map(|index| &self.files[index])
    }

    /// The files that were left out, and why.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    fn rename(&mut self, name: Arc<str>) {
        self.files = self
            .files
            .iter()
            .map(|file| SourceFile {
                pack: name.clone(),
                ..file.clone()
            })
            .collect();
        for diagnostic in &mut self.diagnostics {
            diagnostic.pack = name.clone();
        }
        self.name = name;
    }
}
