//! Text in and out: numbered lines read with a bound, and words that are safe to print.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// A line that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct LineError {
    /// Counted from 1.
    pub line: u64,
    /// What is wrong there.
    pub cause: String,
}

pub(crate) struct Lines<R> {
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    limit_bytes: u64,
    number: u64,
    first_replaced: Option<u64>,
    /// The line that was read last.
    line: String,
}

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(input: R, limit_bytes: u64) -> Self {
        // UTF-8 passes through, so that a stray byte can be blamed on its line.
        let decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .build(input);
        Self {
            input: BufReader::new(decoded),
            limit_bytes,
            number: 0,
            first_replaced: None,
            line: String::new(),
        }
    }

    /// The first line in which bytes that are not text became U+FFFD.
    pub(crate) fn first_replaced(&self) -> Option<u64> {
        self.first_replaced
    }

    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    /// Blames the line that was read last.
    pub(crate) fn error(&self, cause: impl ToString) -> LineError {
        LineError {
            line: self.number.max(1),
            cause: cause.to_string(),
        }
    }

    /// The next line that is neither blank nor a comment.
    pub(crate) fn next_line(&mut self) -> Result<Option<&str>, LineError> {
        self.next_line_minding(|_| Ok(()))
    }

    /// As [`Self::next_line`], and shows `check` each comment on the way.
    pub(crate) fn next_line_minding(
        &mut self,
        check: impl Fn(&str) -> Result<(), String>,
    ) -> Result<Option<&str>, LineError> {
        while self.read_line()? {
            let start = self.trimmed().trim_start();
            if !(start.is_empty() || start.starts_with('#') || start.starts_with("//")) {
                return Ok(Some(self.trimmed()));
            }
            check(start).map_err(|cause| self.error(cause))?;
        }
        Ok(None)
    }

    fn trimmed(&self) -> &str {
        self.line.trim_start_matches('\u{feff}').trim_end()
    }

    /// Returns whether there was one more.
    fn read_line(&mut self) -> Result<bool, LineError> {
        let mut bytes = std::mem::take(&mut self.line).into_bytes();
        bytes.clear();
        let read = (&mut self.input)
            .take(self.limit_bytes + 1)
            .read_until(b'\n', &mut bytes);
        if bytes.is_empty() && read.is_ok() {
            return Ok(false);
        }
        self.number += 1;
        if read.map_err(|error| self.error(error))? as u64 > self.limit_bytes {
            return Err(self.error(format!(
                "longer than the limit of {} bytes",
                self.limit_bytes
            )));
        }
        // Without an early end, the compiler looks at many bytes at once.
        let lowest =
            (bytes.trim_ascii_end().iter()).fold(u8::MAX, |lowest, byte| lowest.min(*byte));
        if lowest == 0 {
            return Err(self.error("not UTF-8 text; save the file as UTF-8"));
        }
        self.line = String::from_utf8(bytes).unwrap_or_else(|error| {
            self.first_replaced.get_or_insert(self.number);
            String::from_utf8_lossy(error.as_bytes()).into_owned()
        });
        if lowest <= b'\r' && self.trimmed().contains('\r') {
            return Err(self.error("lines end in a bare CR; save the file with LF or CRLF"));
        }
        Ok(true)
    }
}

/// The start of a user's text, quoted for a message.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN_CHARS: usize = 70;
    match text.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// Text that is safe on a terminal and in XML: control codes and direction marks become `\u001b` and the like.
/// JSON stays valid and keeps its meaning.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let escape = |letter: char| match is_unsafe(letter) {
        true => format!("\\u{:04x}", u32::from(letter)),
        false => letter.into(),
    };
    text.chars().map(escape).collect::<String>().into()
}

/// A number with its noun, such as `1 tick` or `12,000 entities`.
pub fn counted(count: u64, noun: &str) -> String {
    let mut digits = count.to_string();
    for end in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(end, ',');
    }
    match noun.strip_suffix("ty") {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{digits} {stem}ties"),
        None => format!("{digits} {noun}s"),
    }
}

#[test]
fn text_for_people() {
    assert_eq!(
        printable("é\u{1b}[2J\u{9b}\n\u{202e}"),
        r"é\u001b[2J\u009b\u000a\u202e"
    );
    let counts = [1, 999, 1000, 1_234_567].map(|count| counted(count, "entity"));
    assert_eq!(
        counts,
        [
            "1 entity",
            "999 entities",
            "1,000 entities",
            "1,234,567 entities"
        ]
    );
}
