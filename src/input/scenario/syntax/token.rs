//! Splits text into words, strings and symbols, and skips its spaces and comments.
//!
//! It takes any text, valid RON or not.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// A name, or a number without its sign.
    Word,
    /// A string or a character, with its quotes. One that is never closed runs to the end.
    Quoted,
    /// Any other single character.
    Symbol(char),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(&self) -> Range<usize> {
        self.start..self.end()
    }

    pub fn is_number(&self) -> bool {
        begins_with_number(self.text)
    }

    /// Whether it is one of the characters in `symbols`.
    pub fn is_any_of(&self, symbols: &str) -> bool {
        matches!(self.kind, Kind::Symbol(symbol) if symbols.contains(symbol))
    }
}

/// The tokens from the byte `from` on.
pub(super) fn tokens(text: &str, from: usize) -> impl Iterator<Item = Token<'_>> {
    let mut rest = &text[from..];
    std::iter::from_fn(move || {
        rest = skip_blanks(rest);
        let first = rest.chars().next()?;
        let (kind, length) = match quoted_length(rest) {
            Some(length) => (Kind::Quoted, length),
            None if is_in_word(first) => (Kind::Word, word_length(rest)),
            None => (Kind::Symbol(first), first.len_utf8()),
        };
        let token = Token { kind, text: &rest[..length], start: text.len() - rest.len() };
        rest = &rest[length..];
        Some(token)
    })
}

fn skip_blanks(mut text: &str) -> &str {
    // RON's own list, which leaves out the non-breaking space.
    let is_space =
        |c| matches!(c, ' ' | '\t'..='\r' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}');
    loop {
        text = text.trim_start_matches(is_space);
        if text.starts_with("//") {
            text = text.trim_start_matches(|c| c != '\n');
        } else if text.starts_with("/*") {
            text = &text[block_comment_length(text)..];
        } else {
            return text;
        }
    }
}

/// Block comments nest.
fn block_comment_length(text: &str) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < text.len() {
        match text.as_bytes()[at..] {
            [b'/', b'*', ..] => (at, depth) = (at + 2, depth + 1),
            [b'*', b'/', ..] => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    at
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

fn begins_with_number(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit() || c == '.')
}

fn word_length(text: &str) -> usize {
    let is_number = begins_with_number(text);
    let is_exponent_sign =
        |at: usize, c| is_number && matches!(c, '+' | '-') && text[..at].ends_with(['e', 'E']);
    text.char_indices()
        .find(|&(at, c)| !is_in_word(c) && !is_exponent_sign(at, c))
        .map_or(text.len(), |(at, _)| at)
}

/// The length of the string or character that `text` begins with, if it does.
fn quoted_length(text: &str) -> Option<usize> {
    // A `b` makes any of them bytes.
    let literal = text.strip_prefix('b').unwrap_or(text);
    let after = match literal.chars().next()? {
        '"' => after_string(&literal[1..]),
        '\'' => after_character(&literal[1..])?,
        'r' => after_raw_string(&literal[1..])?,
        _ => return None,
    };
    Some(text.len() - after.len())
}

fn after_string(inside: &str) -> &str {
    let mut chars = inside.chars();
    while let Some(c) = chars.next() {
        match c {
            '"' => break,
            '\\' => _ = chars.next(),
            _ => {}
        }
    }
    chars.as_str()
}

fn after_character(inside: &str) -> Option<&str> {
    let mut chars = inside.chars();
    if chars.next()? != '\\' {
        return chars.as_str().strip_prefix('\'');
    }
    chars.next();
    chars.as_str().trim_start_matches(|c: char| c.is_ascii_hexdigit() || "{}".contains(c)).strip_prefix('\'')
}

/// A raw string ends at a quote with as many `#` after it as stood before its first quote.
fn after_raw_string(after_r: &str) -> Option<&str> {
    let (hashes, rest) = after_r.split_at(after_r.find(|c| c != '#')?);
    let inside = rest.strip_prefix('"')?;
    Some(inside.split_once(&format!("\"{hashes}")).map_or("", |(_, after)| after))
}
