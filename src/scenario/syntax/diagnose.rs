//! From a parser's complaint to the slip that a person made.

use std::ops::Range;

use ron::error::{Position, SpannedError};

use crate::error::Error;
use crate::text::shortened;

/// Explains an error that ron met in `text`, and says which bytes to point at.
pub(super) fn syntax_error(text: &str, error: &SpannedError) -> (Range<usize>, Error) {
    let end = offset(text, error.span.end);
    let (span, message, remedy) = known_slip(text, end).unwrap_or_else(|| {
        let (message, remedy) = match &error.code {
            ron::Error::ExceededRecursionLimit => {
                ("the values are nested too deeply".to_owned(), "remove some brackets")
            }
            _ if text.trim().is_empty() => {
                ("the file is empty".to_owned(), "`polhode new` prints a scenario to start from")
            }
            _ if end >= text.trim_end().len() => (
                "the file ends before the scenario does".to_owned(),
                "close every bracket, string and comment; `polhode new` prints a scenario to start from",
            ),
            ron::Error::TrailingCharacters => (
                "there is text after the end of the scenario".to_owned(),
                "put all the fields inside one `Scenario(…)`, and check that no bracket closes early",
            ),
            code => (
                format!("this is not valid RON: {}", shortened(&code.to_string(), 200)),
                "write fields as `name: value`, with commas between them and text in double quotes",
            ),
        };
        let at = text.floor_char_boundary(end.min(text.trim_end().len().saturating_sub(1)));
        (at..text.ceil_char_boundary(at + 1), message, remedy.to_owned())
    });
    (span, Error::input(message, remedy))
}

/// ron counts lines and characters from 1.
fn offset(text: &str, position: Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    text[line..].char_indices().nth(position.col.saturating_sub(1)).map_or(text.len(), |(at, _)| line + at)
}

/// Looks at the word in which the parser stopped.
fn known_slip(text: &str, at: usize) -> Option<(Range<usize>, String, String)> {
    let ends_word = |c: char| c.is_ascii_whitespace() || "():[]".contains(c);
    let start = text[..at].trim_end_matches(|c| !ends_word(c)).len();
    let end = text[at..].find(ends_word).map_or(text.len(), |length| at + length);
    let word = text[start..end].trim_end_matches(',');

    for (index, c) in word.char_indices().chain(text[at..].chars().next().map(|c| (at - start, c))) {
        let (what, remedy) = match c {
            '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
                ("a curly quote", "use straight double quotes: \"…\"")
            }
            '−' | '–' | '—' | '‐' | '‑' => {
                ("a typographic minus or dash", "use the plain hyphen-minus: -")
            }
            '\u{a0}' | '\u{202f}' | '\u{3000}' => ("a non-breaking or wide space", "use an ordinary space"),
            '\u{1b}' => ("a terminal's colour code", "save the text without colours"),
            '°' => ("a degree sign", "write an angle as `Deg(90)`"),
            '#' => ("not a comment here", "begin a comment with //"),
            '\'' => ("a single quote", "put text in double quotes: \"…\""),
            '=' => ("not how a field is set", "write `name: value`"),
            ';' => ("not a separator here", "put commas between values"),
            _ => continue,
        };
        return Some((
            start + index..start + index + c.len_utf8(),
            format!("`{c}` is {what}"),
            remedy.to_owned(),
        ));
    }
    if text[at..].starts_with(['[', '{']) && word.starts_with(char::is_uppercase) {
        let name = shortened(text[start..at].trim_end(), 30);
        return Some((at..at + 1, "a name takes round brackets".to_owned(), format!("write `{name}(…)`")));
    }
    if let Some(found) = fraction(text, at) {
        return Some(found);
    }
    let remedy = decimal_comma(word)?;
    Some((start..start + word.len(), "a number has a decimal comma".to_owned(), remedy))
}

/// Arithmetic such as `dt: 1/60`, with or without spaces.
fn fraction(text: &str, at: usize) -> Option<(Range<usize>, String, String)> {
    let in_sum = |c: char| c.is_ascii_digit() || " ./*".contains(c);
    let before = text[..at].trim_end_matches(in_sum);
    let sum = &text[before.len()..text[at..].find(|c| !in_sum(c)).map_or(text.len(), |length| at + length)];
    let (top, bottom) = sum.split_once(['/', '*'])?;
    let (top, bottom): (f64, f64) = (top.trim().parse().ok()?, bottom.trim().parse().ok()?);
    let remedy = match (sum.contains('/'), before.ends_with("dt:")) {
        (true, true) => format!("write `rate: {}` in place of `dt`", bottom / top),
        (true, false) => format!("write the result, {}", top / bottom),
        (false, _) => format!("write the result, {}", top * bottom),
    };
    let start = before.len() + sum.len() - sum.trim_start().len();
    Some((start..start + sum.trim().len(), "a scenario cannot hold arithmetic".to_owned(), remedy))
}

/// The remedy, if `text` has a comma between two digits.
pub(in crate::scenario) fn decimal_comma(text: &str) -> Option<String> {
    let digit = |c: char| c.is_ascii_digit();
    let (at, _) = text
        .match_indices(',')
        .find(|&(at, _)| text[..at].ends_with(digit) && text[at + 1..].starts_with(digit))?;
    let whole = shortened(&text[text[..at].trim_end_matches(digit).len()..at], 20);
    let rest = &text[at + 1..];
    let decimals = shortened(&rest[..rest.len() - rest.trim_start_matches(digit).len()], 20);
    Some(format!("if `{whole},{decimals}` has a decimal comma, write it with a point: `{whole}.{decimals}`"))
}
