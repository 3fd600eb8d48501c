//! Text files as editors and spreadsheets save them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::base::error::{Error, Place, Result};
use crate::base::limits;

/// What becomes of bytes that are not valid in a file taken for UTF-8.
#[derive(PartialEq)]
pub(crate) enum InvalidBytes {
    /// They become U+FFFD. In a trajectory that does no harm to a title or an ignored column, and makes a
    /// number an error.
    Replace,
    /// They pass through, for the caller to report.
    Keep,
}

/// A stream of UTF-8 with plain line feeds, from UTF-8 or UTF-16, with or without a byte-order mark.
pub(crate) fn decode(mut bytes: impl Read, invalid: InvalidBytes) -> io::Result<impl BufRead> {
    let mut head = Vec::new();
    bytes.by_ref().take(3).read_to_end(&mut head)?;
    // The decoder takes its encoding from the mark.
    let missing_mark: &[u8] = match head[..] {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0xef, 0xbb, 0xbf] => &[],
        [1..=127, 0, ..] => &[0xff, 0xfe],
        [0, 1..=127, ..] => &[0xfe, 0xff],
        _ => &[0xef, 0xbb, 0xbf],
    };
    let text = DecodeReaderBytesBuilder::new()
        .utf8_passthru(invalid == InvalidBytes::Keep)
        .strip_bom(true)
        .build(Cursor::new([missing_mark, &head].concat()).chain(bytes));
    Ok(BufReader::new(LineFeeds { text: BufReader::new(text), after_return: false }))
}

/// Turns CR and CRLF into LF.
struct LineFeeds<R> {
    text: R,
    after_return: bool,
}

impl<R: BufRead> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.after_return && self.text.fill_buf()?.starts_with(b"\n") {
            self.text.consume(1);
        }
        let mut available = self.text.fill_buf()?;
        available = &available[..available.len().min(buffer.len())];
        let length = available.skip_until(b'\r')?;
        self.text.read_exact(&mut buffer[..length])?;
        self.after_return = buffer[..length].ends_with(b"\r");
        if self.after_return {
            buffer[length - 1] = b'\n';
        }
        Ok(length)
    }
}

/// A whole file of text that a person wrote, with plain line feeds.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    read_text_from(path, File::open(path).map_err(|cause| Error::unreadable(path, &cause))?)
}

/// The same from a stream, which errors call `path`.
pub(crate) fn read_text_from(path: &Path, stream: impl Read) -> Result<String> {
    let (file, mut bytes, mut decoded) = (path.display().to_string(), Vec::new(), Vec::new());
    stream
        .take(limits::TEXT_BYTES + 1)
        .read_to_end(&mut bytes)
        .and_then(|_| decode(bytes.as_slice(), InvalidBytes::Keep)?.read_to_end(&mut decoded))
        .map_err(|cause| Error::unreadable(path, &cause))?;
    let mut valid_parts = decoded.utf8_chunks().map(|chunk| chunk.valid());
    let text = valid_parts.next().unwrap_or("");
    check_size(&file, text, bytes.len())?;
    if text.len() < decoded.len() {
        let shown = format!("{text}\u{fffd}{}", valid_parts.collect::<Vec<_>>().join("\u{fffd}"));
        let place = Place::new(&file, &shown, text.len()..text.len() + '\u{fffd}'.len_utf8());
        return Err(Error::input("the file is neither UTF-8 nor UTF-16", "save it as UTF-8").at(place));
    }
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// Text that is already in memory, as [`read_text`] would give it.
pub(crate) fn with_line_feeds(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

pub(crate) fn check_size(file: &str, text: &str, bytes: usize) -> Result<()> {
    if bytes as u64 <= limits::TEXT_BYTES {
        return Ok(());
    }
    let error =
        Error::limit("the file is larger than the limit of 1 MiB", "check that this is the right file");
    Err(error.at(Place::new(file, text, 0..1)))
}
