//! A trajectory's lines, numbered and limited in length.

use std::fs::File;
use std::io::{self, BufRead, Cursor, ErrorKind, Read};
use std::ops::Range;
use std::path::Path;

use crate::base::error::{Error, Place, Result};
use crate::base::limits;

const LONGEST_LINE: usize = 1 << 20;
/// A row whose quote is still open takes in no more lines once it has this many bytes.
const LONGEST_OPEN_QUOTE: usize = 1 << 16;

/// A stream of lines, of which only the current one is held.
pub(super) struct Lines<'a> {
    reader: Box<dyn BufRead + 'a>,
    file: String,
    pub text: String,
    pub number: usize,
    /// Whether the line had its line ending.
    pub is_ended: bool,
}

impl<'a> Lines<'a> {
    /// `reader` gives valid UTF-8, with line feeds.
    pub fn new(file: &str, reader: impl BufRead + 'a) -> Self {
        let (reader, file) = (Box::new(reader), file.to_owned());
        Self { reader, file, text: String::new(), number: 0, is_ended: true }
    }

    /// Moves to the next line; false at the end of the file.
    pub fn advance(&mut self) -> Result<bool> {
        self.text.clear();
        self.append_line()
    }

    /// For a line that ends inside quotes, takes in further lines until `is_closed` says so of the whole.
    /// If it never does, the quote was a stray one: the lines are put back, and this returns false.
    pub fn extend_until(&mut self, mut is_closed: impl FnMut(&str) -> bool) -> Result<bool> {
        let (length, number, is_ended) = (self.text.len(), self.number, self.is_ended);
        let mut taken = String::new();
        while self.is_ended && self.text.len() < LONGEST_OPEN_QUOTE {
            self.text.push(' ');
            let start = self.text.len();
            self.append_line()?;
            if self.text[start..].contains('"') && is_closed(&self.text) {
                return Ok(true);
            }
            taken.extend([&self.text[start..], if self.is_ended { "\n" } else { "" }]);
        }
        let rest = std::mem::replace(&mut self.reader, Box::new(io::empty()));
        self.reader = Box::new(Cursor::new(taken).chain(rest));
        self.text.truncate(length);
        (self.number, self.is_ended) = (number, is_ended);
        Ok(false)
    }

    fn append_line(&mut self) -> Result<bool> {
        let mut limited = self.reader.by_ref().take(LONGEST_LINE as u64 + 1);
        let read = limited.read_line(&mut self.text);
        self.is_ended = self.text.ends_with('\n');
        if self.is_ended {
            self.text.pop();
        } else if limited.limit() == 0 {
            self.number += 1;
            let message = format!("row {} is longer than the limit of 1 MiB", self.number);
            return Err(Error::limit(message, "check that this is a CSV file").at(self.place(0..1)));
        }
        let bytes = read.map_err(|cause| match cause.kind() {
            ErrorKind::FileTooLarge => too_large(&self.file),
            _ => Error::unreadable(self.file.as_ref(), &cause),
        })?;
        self.number += usize::from(bytes > 0);
        Ok(bytes > 0)
    }

    pub fn place(&self, span: Range<usize>) -> Place {
        Place::on_line(&self.file, self.number.max(1), &self.text, span)
    }
}

/// A file of rows. One that is past the limit is refused before any of it is read.
pub(crate) fn open_table(path: &Path) -> Result<File> {
    let file = File::open(path).map_err(|cause| Error::unreadable(path, &cause))?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > limits::TRAJECTORY_BYTES) {
        return Err(too_large(&path.display().to_string()));
    }
    Ok(file)
}

fn too_large(file: &str) -> Error {
    let message = format!("{file} is larger than the limit of {} GiB", limits::TRAJECTORY_BYTES >> 30);
    Error::limit(message, "keep every tenth row, or a shorter run")
}

/// The length of the mark that makes a line a comment, with the space before it; or 0 if there is none.
pub(super) fn comment_mark(line: &str) -> usize {
    let text = line.trim_start();
    if !text.starts_with(['#', '%', '/']) {
        return 0;
    }
    let is_path = text.starts_with('/') && !text.starts_with("//") && !text.starts_with("/*");
    let errors = ["#N/A", "#NUM!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NULL!"];
    if is_path || errors.iter().any(|error| text.starts_with(error)) {
        return 0;
    }
    line.len() - text.trim_start_matches(['#', '%', '/']).len()
}
