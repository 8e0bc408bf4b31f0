use super::tag::{check_depth, check_text};
use super::{Compound, Error, Kind, List, Root, Tag, Text, error_after};

pub(super) fn is_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-' | '.' | '+')
}

pub(super) fn read(text: &str) -> Result<Vec<Root>, Error> {
    let mut parser = Parser { rest: text };
    parser
        .roots()
        .map_err(|cause| error_after(&text[..text.len() - parser.rest.len()], cause))
}

/// On an error, `rest` begins at the place to report.
struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    /// The next letter that is neither white space nor in a comment.
    fn peek(&mut self) -> Option<char> {
        loop {
            self.rest = self.rest.trim_start();
            let end = if self.rest.starts_with("//") || self.rest.starts_with('#') {
                "\n"
            } else if self.rest.starts_with("/*") && self.rest.contains("*/") {
                "*/"
            } else {
                return self.rest.chars().next();
            };
            self.rest = self.rest.split_once(end).map_or("", |(_, rest)| rest);
        }
    }

    fn eat(&mut self, letter: char) -> bool {
        let found = self.peek() == Some(letter);
        if found {
            self.rest = &self.rest[1..];
        }
        found
    }

    fn expected(&mut self, what: &str) -> String {
        match self.peek() {
            Some(letter) => format!("expected {what}, found {letter:?}"),
            None => format!("expected {what}, found the end of the text"),
        }
    }

    fn require(&mut self, letter: char) -> Result<(), String> {
        if self.eat(letter) {
            Ok(())
        } else {
            Err(self.expected(&format!("{letter:?}")))
        }
    }

    fn word(&mut self, what: &str) -> Result<&'a str, String> {
        self.peek();
        let end = self.rest.find(|letter| !is_word(letter));
        let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        if word.is_empty() {
            Err(self.expected(what))
        } else {
            Ok(word)
        }
    }

    fn roots(&mut self) -> Result<Vec<Root>, String> {
        let mut roots = Vec::new();
        while self.peek().is_some() {
            let start = self.rest;
            let name = self.key().ok().filter(|_| self.eat(':'));
            if name.is_none() {
                self.rest = start;
            }
            roots.push(Root {
                name: name.unwrap_or_default(),
                tag: self.tag(0)?,
            });
        }
        Ok(roots)
    }

    fn key(&mut self) -> Result<Text, String> {
        match self.peek() {
            Some(quote @ ('"' | '\'')) => self.quoted(quote),
            _ => self.word("a key").map(Text::from),
        }
    }

    fn tag(&mut self, depth: usize) -> Result<Tag, String> {
        match self.peek() {
            Some('{') => self.compound(depth),
            Some('[') => self.list(depth),
            Some(quote @ ('"' | '\'')) => self.quoted(quote).map(Tag::String),
            _ => self.unquoted(),
        }
    }

    /// Consumes what follows an item, and says whether `close` ended the sequence.
    fn after_item(&mut self, close: char) -> Result<bool, String> {
        match (self.eat(','), self.eat(close)) {
            (false, false) => Err(self.expected(&format!("',' or {close:?}"))),
            (_, closed) => Ok(closed),
        }
    }

    fn compound(&mut self, depth: usize) -> Result<Tag, String> {
        check_depth(depth)?;
        self.require('{')?;
        let mut compound = Compound::new();
        let mut closed = self.eat('}');
        while !closed {
            let key = self.key()?;
            self.require(':')?;
            compound.push(key, self.tag(depth + 1)?);
            closed = self.after_item('}')?;
        }
        Ok(compound.into())
    }

    fn list(&mut self, depth: usize) -> Result<Tag, String> {
        self.require('[')?;
        self.peek();
        match self.rest.as_bytes() {
            [b'B', b';', ..] => return self.array(Kind::Byte).map(Tag::ByteArray),
            [b'I', b';', ..] => return self.array(Kind::Int).map(Tag::IntArray),
            [b'L', b';', ..] => return self.array(Kind::Long).map(Tag::LongArray),
            _ => check_depth(depth)?,
        }
        let mut list = List::default();
        let mut closed = self.eat(']');
        while !closed {
            list.push(self.tag(depth + 1)?)?;
            closed = self.after_item(']')?;
        }
        Ok(list.into())
    }

    fn array<T: TryFrom<i64>>(&mut self, kind: Kind) -> Result<Vec<T>, String> {
        self.rest = &self.rest[2..];
        let mut items = Vec::new();
        let mut closed = self.eat(']');
        while !closed {
            let word = self.word("a number")?;
            let digits = word.strip_suffix(['b', 'B', 'l', 'L']).unwrap_or(word);
            let item = digits
                .parse::<i64>()
                .ok()
                .and_then(|wide| T::try_from(wide).ok());
            items.push(item.ok_or_else(|| out_of_range(word, kind))?);
            closed = self.after_item(']')?;
        }
        Ok(items)
    }

    fn unquoted(&mut self) -> Result<Tag, String> {
        let word = self.word("a value")?;
        if !self.eat('(') {
            return scalar(word);
        }
        let argument = self.word("an argument")?;
        self.require(')')?;
        let bits = hex_bits(argument);
        match word {
            "list" => Kind::from_name(argument).map(|kind| List::empty(kind).into()),
            "float" => bits
                .and_then(|bits| bits.try_into().ok())
                .map(f32::from_bits)
                .map(Tag::Float),
            "double" => bits.map(f64::from_bits).map(Tag::Double),
            _ => None,
        }
        .ok_or_else(|| {
            format!("{word}({argument}) is not list(TYPE), float(0xBITS) or double(0xBITS)")
        })
    }

    fn quoted(&mut self, quote: char) -> Result<Text, String> {
        self.rest = &self.rest[1..];
        let mut text = Text::default();
        loop {
            let stop = self
                .rest
                .find([quote, '\\'])
                .ok_or("this string is never closed")?;
            text.0.extend(&self.rest.as_bytes()[..stop]);
            let closed = self.rest[stop..].starts_with(quote);
            self.rest = &self.rest[stop + 1..];
            if closed {
                return check_text(&text).map(|()| text);
            }
            self.escape(&mut text.0)
                .ok_or(r#"unknown escape; use \\, \", \', \n, \r, \t, \xNN or \uNNNN"#)?;
        }
    }

    fn escape(&mut self, out: &mut Vec<u8>) -> Option<()> {
        let hex = |digits: usize| u32::from_str_radix(self.rest.get(1..=digits)?, 16).ok();
        let mut length = 1;
        match *self.rest.as_bytes().first()? {
            byte @ (b'\\' | b'"' | b'\'') => out.push(byte),
            b'n' => out.push(b'\n'),
            b'r' => out.push(b'\r'),
            b't' => out.push(b'\t'),
            b'x' => {
                out.push(hex(2)? as u8);
                length = 3;
            }
            b'u' => {
                out.extend(char::from_u32(hex(4)?)?.encode_utf8(&mut [0; 4]).bytes());
                length = 5;
            }
            _ => return None,
        }
        self.rest = &self.rest[length..];
        Some(())
    }
}

pub(super) fn hex_bits(text: &str) -> Option<u64> {
    u64::from_str_radix(text.strip_prefix("0x")?, 16).ok()
}

fn out_of_range(word: &str, kind: Kind) -> String {
    format!("{word} does not fit the type {}", kind.name())
}

/// A word that starts like a number must be one, so that a typing error never becomes a string.
fn scalar(word: &str) -> Result<Tag, String> {
    if let Ok(flag) = word.to_ascii_lowercase().parse::<bool>() {
        return Ok(flag.into());
    }
    if word.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_') {
        return Ok(word.into());
    }
    let (digits, suffix) = word.split_at(word.len() - 1);
    let (kind, digits) = match suffix {
        "b" | "B" => (Kind::Byte, digits),
        "s" | "S" => (Kind::Short, digits),
        "l" | "L" => (Kind::Long, digits),
        "f" | "F" => (Kind::Float, digits),
        "d" | "D" => (Kind::Double, digits),
        _ if word.contains(['.', 'e', 'E']) => (Kind::Double, word),
        _ => (Kind::Int, word),
    };
    match kind {
        Kind::Byte => digits.parse().ok().map(Tag::Byte),
        Kind::Short => digits.parse().ok().map(Tag::Short),
        Kind::Long => digits.parse().ok().map(Tag::Long),
        Kind::Float => digits
            .parse()
            .ok()
            .filter(|v: &f32| v.is_finite())
            .map(Tag::Float),
        Kind::Double => digits
            .parse()
            .ok()
            .filter(|v: &f64| v.is_finite())
            .map(Tag::Double),
        _ => digits.parse().ok().map(Tag::Int),
    }
    .ok_or_else(|| out_of_range(word, kind))
}
