//! A zip archive as a list of files. Nothing is ever unpacked to disk.

use std::io::{self, Read, Seek, SeekFrom};

use zip::ZipArchive;

use super::container::{Budget, Container, Refusal};
use super::layout::{is_clutter, normalise};

pub struct Archive<R> {
    zip: ZipArchive<R>,
    paths: Vec<String>,
    zip_indexes: Vec<usize>,
}

impl<R: Read + Seek> Archive<R> {
    pub fn list(mut reader: R, budget: &mut Budget) -> Result<Self, Refusal> {
        let unreadable =
            |error| Refusal::Unreadable(format!("it is not a readable zip archive ({error})"));
        budget.foresee_entries(stated_entries(&mut reader)?)?;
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

/// The entries that a zip64 archive says it has, or 0. Listing millions would take seconds.
fn stated_entries(archive: &mut (impl Read + Seek)) -> io::Result<u64> {
    // The end records, and the longest comment.
    const TAIL_BYTES: u64 = 98 + 65_535;
    let (length, mut tail) = (archive.seek(SeekFrom::End(0))?, Vec::new());
    archive.seek(SeekFrom::Start(length.saturating_sub(TAIL_BYTES)))?;
    archive.take(TAIL_BYTES).read_to_end(&mut tail)?;
    let is_end = |bytes: &&[u8]| bytes.starts_with(b"PK\x06\x06") && bytes.ends_with(b"PK\x06\x07");
    let count = tail
        .windows(60)
        .rfind(is_end)
        .and_then(|end| end[32..].first_chunk());
    Ok(count.map_or(0, |count| u64::from_le_bytes(*count)))
}
