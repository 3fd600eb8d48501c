//! The numbers on a line of a console log.

use std::borrow::Cow;
use std::ops::Range;

use super::number;

/// The places of the last `count` numbers, or of all if there are fewer.
///
/// A number stands by itself. So the digits of `Body2`, a version, a date or a time of day are none.
pub(super) fn last_numbers(line: &str, count: usize, cells: &mut Vec<Range<usize>>) {
    let line = &*without_colours(line);
    let is_part = |c: char| c.is_alphanumeric() || "._+-−".contains(c);
    let is_digit_at =
        |at: Option<usize>| at.and_then(|at| line.as_bytes().get(at)).is_some_and(u8::is_ascii_digit);
    cells.clear();
    let mut start = 0;
    for piece in line.split_inclusive(|c| !is_part(c)) {
        let word = piece.trim_end_matches(|c| !is_part(c));
        let end = start + word.len();
        let is_time_of_day = line[end..].starts_with(':') && is_digit_at(Some(end + 1))
            || line[..start].ends_with(':') && is_digit_at(start.checked_sub(2));
        // A unit or a type may follow, as in `0.5s` and `0.5f`, or a full stop.
        let bare =
            [word, word.trim_end_matches(['s', 'f', '.'])].into_iter().find(|it| number::parse(it).is_some());
        cells.extend(bare.filter(|_| !is_time_of_day).map(|bare| start..start + bare.len()));
        start += piece.len();
    }
    cells.drain(..cells.len().saturating_sub(count));
}

/// The line, at the same length, with blanks for a terminal's colour codes, which would join the number after them.
fn without_colours(line: &str) -> Cow<'_, str> {
    let mut plain = Cow::from(line);
    for (start, _) in line.match_indices("\x1b[") {
        let code = line[start + 2..].trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        let end = line.len() - code.strip_prefix('m').unwrap_or(code).len();
        plain.to_mut().replace_range(start..end, &" ".repeat(end - start));
    }
    plain
}
