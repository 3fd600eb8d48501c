//! Lines and cells, whatever ends or separates them.

use std::io::BufRead;
use std::ops::Range;

use crate::error::{Error, Place, Result};
use crate::limits;

const LONGEST_LINE: usize = 1 << 20;

/// A stream of lines, ended by LF, CRLF or CR.
pub(super) struct Lines<'a> {
    reader: Box<dyn BufRead + 'a>,
    pub file: String,
    pub text: String,
    pub number: usize,
    /// Whether the line had its line ending.
    pub is_ended: bool,
    after_return: bool,
}

impl<'a> Lines<'a> {
    pub fn new(file: &str, reader: impl BufRead + 'a) -> Self {
        Self {
            reader: Box::new(reader),
            file: file.to_owned(),
            text: String::new(),
            number: 0,
            is_ended: true,
            after_return: false,
        }
    }

    /// Moves to the next line; false at the end of the file.
    pub fn advance(&mut self) -> Result<bool> {
        let mut bytes = std::mem::take(&mut self.text).into_bytes();
        bytes.clear();
        self.is_ended = false;
        while !self.is_ended && bytes.len() <= LONGEST_LINE {
            let chunk = self.reader.fill_buf().map_err(|cause| match cause.kind() {
                std::io::ErrorKind::FileTooLarge => too_large(&self.file),
                _ => Error::unreadable(self.file.as_ref(), &cause),
            })?;
            if chunk.is_empty() {
                break;
            }
            let skipped = usize::from(std::mem::take(&mut self.after_return) && chunk[0] == b'\n');
            let end =
                chunk[skipped..].iter().position(|byte| matches!(byte, b'\n' | b'\r')).map(|at| at + skipped);
            bytes.extend_from_slice(&chunk[skipped..end.unwrap_or(chunk.len())]);
            (self.is_ended, self.after_return) = (end.is_some(), end.is_some_and(|end| chunk[end] == b'\r'));
            let used = end.map_or(chunk.len(), |end| end + 1);
            self.reader.consume(used);
        }
        let found = self.is_ended || !bytes.is_empty();
        self.number += usize::from(found);
        // Only a title or an ignored column can hold text in another encoding.
        self.text = String::from_utf8(bytes)
            .unwrap_or_else(|other| String::from_utf8_lossy(other.as_bytes()).into_owned());
        if self.text.len() > LONGEST_LINE {
            let error = Error::limit(
                format!("row {} is longer than the limit of 1 MiB", self.number),
                "check that this is a CSV file",
            );
            return Err(error.at(self.place(0..1)));
        }
        Ok(found)
    }

    /// Takes in the next line too, for a quoted cell that holds a line break.
    pub fn extend(&mut self) -> Result<bool> {
        let before = std::mem::take(&mut self.text);
        let found = before.len() < LONGEST_LINE / 16 && self.advance()?;
        self.text = format!("{before} {}", self.text);
        Ok(found)
    }

    pub fn place(&self, span: Range<usize>) -> Place {
        Place::on_line(&self.file, self.number.max(1), &self.text, span)
    }
}

pub(crate) fn too_large(file: &str) -> Error {
    let message = format!("{file} is larger than the limit of {} GiB", limits::TRAJECTORY_BYTES >> 30);
    Error::limit(message, "keep every tenth row, or a shorter run")
}

/// The length of the mark that makes a line a comment, with the space before it.
pub(super) fn comment_mark(line: &str) -> usize {
    let text = line.trim_start();
    let mark = text.len() - text.trim_start_matches(['#', '%', '/']).len();
    if mark > 0 { line.len() - text.len() + mark } else { 0 }
}

/// What can stand between cells, in the order in which to try them. A space means any run of blanks.
pub(super) const SEPARATORS: [u8; 5] = *b";\t,| ";

/// Finds the cells of `line` from byte `start` on, without their quotes and padding.
/// Returns false if a quote is still open at the end.
pub(super) fn split(line: &str, start: usize, separator: u8, cells: &mut Vec<Range<usize>>) -> bool {
    cells.clear();
    let (mut from, mut quoted) = (start, false);
    let mut push = |from: usize, to: usize| {
        let padding = |c: char| c.is_whitespace() || c == '"' || c == '\'';
        let text = line[from..to].trim_start_matches(padding);
        let cell = to - text.len()..to - text.len() + text.trim_end_matches(padding).len();
        match cells.last_mut() {
            _ if separator != b' ' => cells.push(cell),
            // A unit, as in "time (s)", belongs to the name before it.
            Some(name)
                if text.starts_with(['(', '[']) && line[name.clone()].starts_with(char::is_alphabetic) =>
            {
                name.end = cell.end
            }
            _ if from < to => cells.push(cell),
            _ => {}
        }
    };
    for (at, byte) in line.bytes().enumerate().skip(start) {
        if byte == b'"' && (quoted || line[from..at].trim().is_empty() || line[..at].ends_with('"')) {
            quoted = !quoted;
        } else if !quoted && (byte == separator || separator == b' ' && byte == b'\t') {
            push(from, at);
            from = at + 1;
        } else if !quoted
            && byte == b'#'
            && line[..at].ends_with([' ', '\t'])
            && line[at + 1..].starts_with(' ')
        {
            push(from, at);
            return true;
        }
    }
    push(from, line.len());
    !quoted
}
