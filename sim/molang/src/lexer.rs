use crate::Error;
use crate::limits::{MAX_NAME_BYTES, MAX_SOURCE_BYTES};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Number(f32),
    /// A string, with its quotes.
    Text,
    /// A keyword or a dotted name.
    Name,
    Symbol,
    End,
}

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub offset: usize,
}

/// Longer symbols come before their prefixes.
const SYMBOLS: [&str; 26] = [
    "??", "->", "&&", "||", "==", "!=", "<=", ">=", "<", ">", "=", "!", "+", "-", "*", "/", "?",
    ":", "(", ")", "[", "]", "{", "}", ",", ";",
];

/// Splits a text into tokens, the last of which is [`Kind::End`].
pub(crate) fn tokens(source: &str) -> Result<Vec<Token<'_>>, Error> {
    if source.len() > MAX_SOURCE_BYTES {
        return Err(Error::new(
            0,
            format!("the expression is longer than {MAX_SOURCE_BYTES} bytes"),
        ));
    }
    let mut tokens = Vec::new();
    let mut rest = source;
    loop {
        rest = rest.trim_start();
        let offset = source.len() - rest.len();
        let (kind, length) = next(rest).map_err(|message| Error::new(offset, message))?;
        tokens.push(Token {
            kind,
            text: &rest[..length],
            offset,
        });
        if kind == Kind::End {
            return Ok(tokens);
        }
        rest = &rest[length..];
    }
}

fn next(rest: &str) -> Result<(Kind, usize), String> {
    match rest.chars().next() {
        None => Ok((Kind::End, 0)),
        Some('\'') => match rest[1..].find('\'') {
            Some(length) => Ok((Kind::Text, length + 2)),
            None => Err("this string has no closing '".into()),
        },
        Some('0'..='9' | '.') => number(rest),
        Some('a'..='z' | 'A'..='Z' | '_') => match word_length(rest) {
            length if length > MAX_NAME_BYTES => {
                Err(format!("this name is longer than {MAX_NAME_BYTES} bytes"))
            }
            length => Ok((Kind::Name, length)),
        },
        Some(first) => match SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
            Some(symbol) => Ok((Kind::Symbol, symbol.len())),
            None => Err(unexpected(first)),
        },
    }
}

fn word_length(text: &str) -> usize {
    text.bytes()
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(byte))
        .count()
}

fn number(rest: &str) -> Result<(Kind, usize), String> {
    let mut length = word_length(rest);
    if rest[..length].ends_with(['e', 'E']) && rest[length..].starts_with(['+', '-']) {
        length += 1 + word_length(&rest[length + 1..]);
    }
    let text = &rest[..length];
    match text.strip_suffix(['f', 'F']).unwrap_or(text).parse::<f32>() {
        Ok(number) if number.is_finite() => Ok((Kind::Number(number), length)),
        Ok(_) => Err(format!("`{text}` is too large for a float")),
        Err(_) => Err(format!("`{text}` is not a number")),
    }
}

fn unexpected(character: char) -> String {
    let hint = match character {
        '"' | '‘' | '’' | '“' | '”' => "; strings take plain single quotes",
        '&' => "; write `&&`",
        '|' => "; write `||`",
        '%' => "; use math.mod",
        '^' => "; use math.pow",
        _ => "",
    };
    format!("unexpected character {character:?}{hint}")
}
