//! Text files as editors and spreadsheets save them.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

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
