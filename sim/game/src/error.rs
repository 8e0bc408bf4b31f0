use std::fmt;

use retick_content::{PackError, Place};

/// Why a scenario cannot run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read.
    #[error("{path}: {cause}")]
    Unreadable {
        /// The file.
        path: String,
        /// Why.
        cause: String,
    },
    /// What is wrong in a file, each with its place.
    #[error("{}", Lines(.0))]
    Invalid(Vec<(Place, String)>),
    /// A pack could not be opened.
    #[error(transparent)]
    Pack(#[from] PackError),
}

/// More than these are rarely separate mistakes.
const PROBLEMS_SHOWN: usize = 10;

struct Lines<'a>(&'a [(Place, String)]);

impl fmt::Display for Lines<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self
            .0
            .iter()
            .take(PROBLEMS_SHOWN)
            .map(|(place, cause)| format!("{place}: {cause}"))
            .collect();
        f.write_str(&lines.join("\n"))?;
        match self.0.len().saturating_sub(PROBLEMS_SHOWN) {
            0 => Ok(()),
            more => write!(f, "\nand {more} more"),
        }
    }
}

impl Error {
    pub(crate) fn at(place: Place, cause: impl Into<String>) -> Self {
        Self::Invalid(vec![(place, cause.into())])
    }
}
