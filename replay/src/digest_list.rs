//! A run as text: one line of digests per tick.

use std::fmt;
use std::io::BufRead;

use retick_codec::recording::FORMAT_VERSION;
use retick_store::{Digest, Snapshot, TickLog};

use crate::limits::MAX_DIGEST_LINE_BYTES;
use crate::text::{Lines, excerpt};
use crate::{LineError, Step};

/// What a tick is compared by. It prints as `TICK DIGEST OCCURRENCES`, with `-` for no occurrence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TickDigest {
    /// The tick.
    pub tick: u64,
    /// The digest of the state after it.
    pub digest: Digest,
    /// The hash of its occurrences, unless a list leaves that column out.
    pub occurrences: Option<u64>,
}

impl TickDigest {
    /// Of the tick that left `world` and `log`.
    pub fn of(world: &Snapshot, log: &TickLog) -> Self {
        Self {
            tick: world.tick(),
            digest: world.digest(),
            occurrences: Some(log.occurrence_hash()),
        }
    }

    pub(crate) fn occurrences_differ(&self, other: &Self) -> bool {
        self.occurrences
            .zip(other.occurrences)
            .is_some_and(|(a, b)| a != b)
    }

    fn parse(line: &str) -> Result<Self, String> {
        let columns =
            line.split(|letter: char| letter.is_whitespace() || [',', ';'].contains(&letter));
        let mut columns = columns.filter(|column| !column.is_empty());
        let (Some(Ok(tick)), Some(digest)) = (columns.next().map(str::parse), columns.next())
        else {
            return Err(format!("expected `TICK DIGEST`, found {}", excerpt(line)));
        };
        let digest = digest
            .parse()
            .map_err(|error| format!("{error}, found {}", excerpt(digest)))?;
        let occurrences = match columns.next() {
            Some("-") => Some(0),
            Some(hash) if hash.len() == 16 => u64::from_str_radix(hash, 16).ok(),
            _ => None,
        };
        Ok(Self {
            tick,
            digest,
            occurrences,
        })
    }
}

impl From<&Step> for TickDigest {
    fn from(step: &Step) -> Self {
        Self::of(&step.world, &step.log)
    }
}

impl fmt::Display for TickDigest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.tick, self.digest)?;
        match self.occurrences {
            None => Ok(()),
            Some(0) => f.write_str(" -"),
            Some(hash) => write!(f, " {hash:016x}"),
        }
    }
}

/// The digests of a run, in order of tick. It prints as the text that [`Self::read`] takes.
///
/// Collect one from a run: `plan.run(&game).map(|step| TickDigest::from(&step)).collect()`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DigestList(Vec<TickDigest>);

impl DigestList {
    /// Reads lines of `TICK DIGEST`. Blank lines, comments (`#` or `//`) and further columns of
    /// another program's are passed over.
    pub fn read(input: impl BufRead) -> Result<Self, LineError> {
        let mut lines = Lines::new(input, MAX_DIGEST_LINE_BYTES);
        let mut ticks: Vec<TickDigest> = Vec::new();
        while let Some(line) = lines.next_line_minding(check_version)? {
            let next = TickDigest::parse(line).map_err(|cause| lines.error(cause))?;
            if let Some(last) = ticks.last().filter(|last| last.tick >= next.tick) {
                return Err(lines.error(format!(
                    "tick {} follows tick {}; ticks must rise",
                    next.tick, last.tick
                )));
            }
            ticks.push(next);
        }
        if ticks.is_empty() {
            return Err(lines.error("the list holds no digest"));
        }
        Ok(Self(ticks))
    }

    /// The ticks.
    pub fn ticks(&self) -> &[TickDigest] {
        &self.0
    }
}

/// A list of format 1 needs no mark. A later one begins with `# retick format N`.
fn check_version(comment: &str) -> Result<(), String> {
    let comment = comment.to_ascii_lowercase();
    let version = comment.strip_prefix("# retick format ");
    match version.and_then(|version| version.parse::<u64>().ok()) {
        Some(newer) if newer > FORMAT_VERSION.into() => Err(format!(
            "the list has format version {newer}, and this build reads up to version {FORMAT_VERSION}; use a newer retick"
        )),
        _ => Ok(()),
    }
}

impl FromIterator<TickDigest> for DigestList {
    fn from_iter<I: IntoIterator<Item = TickDigest>>(ticks: I) -> Self {
        Self(ticks.into_iter().collect())
    }
}

impl fmt::Display for DigestList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|tick| writeln!(f, "{tick}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<DigestList, String> {
        DigestList::read(text.as_bytes()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_list_reads_the_same_however_it_was_saved() {
        let (a, b) = ("ab".repeat(32), "0c".repeat(32));
        let clean = format!("0 {a} -\n1 {b} 00000000000000ff\n");
        assert_eq!(read(&clean).unwrap().to_string(), clean);
        let saved = format!(
            "\u{feff}# retick format 1\r\n\r\n  0\t{a} - # set-up\r\n// next\r\n1 {b} 00000000000000ff"
        );
        assert_eq!(read(&saved.to_uppercase()), read(&clean));
        assert_eq!(
            read(&format!("7 {a}")).unwrap().ticks()[0].occurrences,
            None
        );
    }

    #[test]
    fn a_bad_list_names_the_line_and_the_cause() {
        let a = "ab".repeat(32);
        for (text, message) in [
            (
                format!("0 {a}\n<<<<<<< HEAD"),
                "line 2: expected `TICK DIGEST`",
            ),
            (format!("0 {a}\n1 abc"), "line 2: a digest is 64 hex digits"),
            (format!("1 {a}\n\n1 {a}"), "line 3: tick 1 follows tick 1"),
            (format!("0 {a}\r1 {a}\r"), "line 1: lines end in a bare CR"),
            ("# nothing".to_owned(), "line 1: the list holds no digest"),
            ("0".repeat(100_000), "line 1: longer than the limit"),
        ] {
            let error = read(&text).unwrap_err();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
