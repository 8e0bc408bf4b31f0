//! The words of a command.

use std::str::FromStr;

pub(super) enum Fault {
    /// The game would refuse it, for this cause.
    Malformed(String),
    /// The game may take it, but this form is not parsed here.
    Unsupported,
}

pub(super) type Parsed<T> = Result<T, Fault>;

/// What is left of a command. Every method skips leading space.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a>(pub &'a str);

impl<'a> Cursor<'a> {
    pub(super) fn rest(self) -> &'a str {
        self.0.trim_start()
    }

    pub(super) fn is_done(self) -> bool {
        self.rest().is_empty()
    }

    pub(super) fn expected(self, what: &str) -> Fault {
        let found = self
            .rest()
            .split_whitespace()
            .next()
            .map_or("the end".into(), |word| format!("`{word}`"));
        Fault::Malformed(format!("expected {what}, found {found}"))
    }

    pub(super) fn symbol(&mut self, symbol: char) -> bool {
        self.rest()
            .strip_prefix(symbol)
            .map(|rest| self.0 = rest)
            .is_some()
    }

    pub(super) fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.0.split_at(
            self.0
                .find(|letter| !belongs(letter))
                .unwrap_or(self.0.len()),
        );
        self.0 = rest;
        taken
    }

    /// A bare word or a quoted string.
    pub(super) fn optional_word(&mut self) -> Option<&'a str> {
        if let Some(quoted) = self.rest().strip_prefix('"') {
            let (word, rest) = quoted.split_once('"')?;
            self.0 = rest;
            return Some(word);
        }
        self.0 = self.rest();
        Some(self.take_while(|letter| !letter.is_whitespace() && !"[],=~^\"".contains(letter)))
            .filter(|word| !word.is_empty())
    }

    pub(super) fn word(&mut self, what: &str) -> Parsed<&'a str> {
        self.optional_word().ok_or_else(|| self.expected(what))
    }

    /// Runs `parse`, and moves on only if it gives something.
    pub(super) fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        parse(&mut ahead).inspect(|_| *self = ahead)
    }

    pub(super) fn keyword(&mut self, keyword: &str) -> bool {
        self.attempt(|ahead| {
            ahead
                .optional_word()
                .filter(|word| word.eq_ignore_ascii_case(keyword))
        })
        .is_some()
    }

    /// The next word, if it is a whole number or a boolean of this type.
    pub(super) fn literal<T: FromStr>(&mut self) -> Option<T> {
        self.attempt(|ahead| ahead.optional_word()?.to_ascii_lowercase().parse().ok())
    }

    pub(super) fn number(&mut self, what: &str) -> Parsed<f32> {
        self.attempt(|ahead| ahead.literal().filter(|number: &f32| number.is_finite()))
            .ok_or_else(|| self.expected(what))
    }

    /// Calls `entry` after each `KEY=` of `[KEY=VALUE, ...]`, if such a list comes next.
    pub(super) fn pairs(
        &mut self,
        mut entry: impl FnMut(&'a str, &mut Self) -> Parsed<()>,
    ) -> Parsed<()> {
        if !self.symbol('[') {
            return Ok(());
        }
        while !self.symbol(']') {
            let key = self.word("a name or `]`")?;
            // Block states were written with a colon before 1.20.
            if !self.symbol('=') && !self.symbol(':') {
                return Err(self.expected("`=`"));
            }
            entry(key, self)?;
            if !self.symbol(',') && !self.rest().starts_with(']') {
                return Err(self.expected("`,` or `]`"));
            }
        }
        Ok(())
    }
}
