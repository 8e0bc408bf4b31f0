/// Why a text is not Molang, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message} (at offset {offset})")]
#[non_exhaustive]
pub struct Error {
    /// Bytes from the start of the text.
    pub offset: usize,
    /// The cause, as a phrase.
    pub message: String,
}

impl Error {
    pub(crate) fn new(offset: usize, message: impl Into<String>) -> Self {
        Self {
            offset,
            message: message.into(),
        }
    }
}
