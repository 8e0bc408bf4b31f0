//! A zip archive as a list of files. Nothing is ever unpacked to disk.

use std::io::{self, Read, Seek};

use zip::ZipArchive;

use super::container::{Budget, Container, Refusal};
use super::layout::{is_clutter, normalise};

pub struct Archive<R> {
    zip: ZipArchive<R>,
    paths: Vec<String>,
    zip_indexes: Vec<usize>,
}

impl<R: Read + Seek> Archive<R> {
    pub fn list(reader: R, budget: &mut Budget) -> Result<Self, Refusal> {
        let unreadable =
            |error| Refusal::Unreadable(format!("it is not a readable zip archive ({error})"));
        let mut zip = ZipArchive::new(reader).map_err(unreadable)?;
        budget.spend_entries(zip.len())?;
        let (mut paths, mut zip_indexes) = (Vec::new(), Vec::new());
        for index in 0..zip.len() {
            let name =
                String::from_utf8_lossy(zip.by_index_raw(index).map_err(unreadable)?.name_raw())
                    .into_owned();
            let path = normalise(&name);
            if !name.ends_with(['/', '\\']) && !path.split('/').any(is_clutter) {
                paths.push(path);
                zip_indexes.push(index);
            }
        }
        Ok(Self {
            zip,
            paths,
            zip_indexes,
        })
    }
}

impl<R: Read + Seek> Container for Archive<R> {
    fn paths(&self) -> &[String] {
        &self.paths
    }

    fn size(&mut self, index: usize) -> Option<u64> {
        Some(self.zip.by_index_raw(self.zip_indexes[index]).ok()?.size())
    }

    fn open(&mut self, index: usize) -> io::Result<(u64, Box<dyn Read + '_>)> {
        let file = self.zip.by_index(self.zip_indexes[index])?;
        if file.is_symlink() || self.paths[index].split('/').any(|part| part == "..") {
            return Err(io::Error::other(
                "it is a link or a path that may lead outside the pack",
            ));
        }
        Ok((file.size(), Box::new(file)))
    }
}
