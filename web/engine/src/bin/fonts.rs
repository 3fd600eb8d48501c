//! `fonts OUT` writes the part of DejaVu Sans that the pages' figures use, as `regular.ttf` and `bold.ttf`.

use std::collections::BTreeMap;
use std::error::Error;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use subsetter::GlyphRemapper;
use ttf_parser::{Face, RawFace, Tag};

/// Whole blocks of Unicode, in order. `docs/lab.md` names them.
const BLOCKS: [RangeInclusive<char>; 7] = [
    ' '..='\u{52f}',         // Latin with extensions A and B, accents, Greek and Cyrillic
    '\u{1d00}'..='\u{1dbf}', // raised and lowered letters, such as the T of a transpose
    '\u{1e00}'..='\u{22ff}', // more Latin and Greek, punctuation, indices, units, arrows and operators
    '\u{25a0}'..='\u{25ff}', // geometric shapes
    '\u{2c60}'..='\u{2c7f}', // Latin extension C
    '\u{a720}'..='\u{a7ff}', // Latin extension D
    '\u{fffd}'..='\u{fffd}', // what stands for a character that cannot be printed
];

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(std::env::args_os().nth(1).ok_or("give a folder")?);
    std::fs::create_dir_all(&out)?;
    std::fs::write(out.join("regular.ttf"), subset(dejavu::sans::regular())?)?;
    std::fs::write(out.join("bold.ttf"), subset(dejavu::sans::bold())?)?;
    Ok(())
}

fn subset(whole: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let (face, mut glyphs, mut groups) = (Face::parse(whole, 0)?, GlyphRemapper::new(), Vec::new());
    for c in BLOCKS.into_iter().flatten() {
        groups.extend(face.glyph_index(c).map(|glyph| [c.into(), c.into(), glyphs.remap(glyph.0).into()]));
    }
    let outlines = subsetter::subset(whole, 0, &glyphs)?;
    let outlines = RawFace::parse(&outlines, 0)?;
    let mut tables = BTreeMap::new();
    for record in outlines.table_records {
        tables.insert(record.tag, outlines.table(record.tag).ok_or("a table is cut short")?);
    }
    // The subsetter is made for PDF, so it drops the map from characters to glyphs. This one has format 12.
    let count = groups.len() as u32;
    let cmap =
        bytes(&[&[1, 3 << 16 | 10, 12, 12 << 16, 16 + 12 * count, 0, count], groups.as_flattened()].concat());
    tables.insert(Tag::from_bytes(b"cmap"), &cmap);
    Ok(font_file(&tables))
}

/// A directory of the tables, and then each on a multiple of four bytes. The checksums and the hints for a binary
/// search are 0, since neither of the two crates that read the file looks at them.
fn font_file(tables: &BTreeMap<Tag, &[u8]>) -> Vec<u8> {
    let (mut directory, mut data) = (vec![1 << 16, (tables.len() as u32) << 16, 0], Vec::new());
    for (tag, table) in tables {
        directory.extend([tag.0, 0, (12 + 16 * tables.len() + data.len()) as u32, table.len() as u32]);
        data.extend_from_slice(table);
        data.resize(data.len().next_multiple_of(4), 0);
    }
    [bytes(&directory), data].concat()
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}
