//! Text files as editors and spreadsheets save them.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use std::fs::File;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, Place, Result};
use crate::limits;

/// A stream of UTF-8, from UTF-8 or UTF-16, with or without a byte-order mark.
///
/// Bytes in any other encoding pass through, for the caller to judge.
pub(crate) fn as_utf8<'a>(mut bytes: impl Read + 'a) -> io::Result<impl BufRead + 'a> {
    let mut head = Vec::new();
    bytes.by_ref().take(2).read_to_end(&mut head)?;
    let missing_mark: &[u8] = match head[..] {
        [1..=127, 0] => &[0xff, 0xfe],
        [0, 1..=127] => &[0xfe, 0xff],
        _ => &[],
    };
    let marked = Cursor::new([missing_mark, &head].concat()).chain(bytes);
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(marked);
    Ok(BufReader::with_capacity(1 << 16, decoded))
}

/// A whole file of text that a person wrote, with plain line feeds.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let (file, mut bytes, mut decoded) = (path.display().to_string(), Vec::new(), Vec::new());
    File::open(path)
        .and_then(|file| file.take(limits::TEXT_BYTES + 1).read_to_end(&mut bytes))
        .and_then(|_| as_utf8(bytes.as_slice())?.read_to_end(&mut decoded))
        .map_err(|cause| Error::unreadable(path, &cause))?;
    let text = String::from_utf8_lossy(&decoded);
    check_size(&file, &text, bytes.len())?;
    if let Err(fault) = str::from_utf8(&decoded) {
        let place = Place::new(&file, &text, fault.valid_up_to()..fault.valid_up_to() + 3);
        return Err(Error::input("the file is neither UTF-8 nor UTF-16", "save it as UTF-8").at(place));
    }
    Ok(with_line_feeds(&text))
}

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
