//! DejaVu Sans, compiled in, so that no font need be installed.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

/// The regular and the bold face. The pages have only a part of each, which `web/engine/build` makes.
static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
    #[cfg(not(subset_fonts))]
    let files = [dejavu::sans::regular(), dejavu::sans::bold()];
    #[cfg(subset_fonts)]
    let files: [&[u8]; 2] = [
        include_bytes!(concat!(env!("POLHODE_FONTS"), "/regular.ttf")),
        include_bytes!(concat!(env!("POLHODE_FONTS"), "/bold.ttf")),
    ];
    files.map(|data| Face::parse(data, 0).expect("the bundled font is valid"))
});

#[derive(Clone, Copy, Debug)]
pub(crate) struct Font {
    /// The em, in units.
    pub size: f64,
    pub bold: bool,
}

impl Font {
    pub const fn plain(size: f64) -> Self {
        Self { size, bold: false }
    }

    pub const fn bold(size: f64) -> Self {
        Self { size, bold: true }
    }

    pub(super) fn face(self) -> &'static Face<'static> {
        &FACES[usize::from(self.bold)]
    }

    /// Units of the page per unit of the font's outlines.
    pub(super) fn scale(self) -> f64 {
        self.size / f64::from(self.face().units_per_em())
    }

    /// A character's glyph, and how far it advances the pen.
    pub(super) fn glyph(self, c: char) -> (GlyphId, f64) {
        let glyph = self.face().glyph_index(c).unwrap_or_default();
        (glyph, f64::from(self.face().glyph_hor_advance(glyph).unwrap_or(0)) * self.scale())
    }

    /// How far a line's middle is above its baseline: half the height of an x, as SVG's "0.5ex" has it.
    pub(super) fn centre_height(self) -> f64 {
        0.273 * self.size
    }

    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|c| self.glyph(c).1).sum()
    }

    /// This font, made smaller if the text is wider than `width`, but not below the size `least`.
    pub fn shrunk(self, text: &str, width: f64, least: f64) -> Self {
        Self { size: (self.size * width / self.width(text)).floor().min(self.size).max(least), ..self }
    }

    /// The text, ending in an ellipsis if it is wider than `width`.
    pub fn cut(self, text: &str, width: f64) -> String {
        if self.width(text) <= width {
            return text.to_owned();
        }
        let mut room = width - self.width("…");
        let is_past_end = |c: char| {
            room -= self.glyph(c).1;
            room < 0.0
        };
        format!("{}…", &text[..text.find(is_past_end).unwrap_or(text.len())])
    }

    /// Breaks text into lines no wider than `width`, after any of `joints`.
    pub fn wrap(self, text: &str, width: f64, joints: &[char]) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for piece in text.split_inclusive(joints) {
            match lines.last_mut().filter(|line| self.width(line) + self.width(piece.trim_end()) <= width) {
                Some(line) => line.push_str(piece),
                None => lines.push(piece.to_owned()),
            }
        }
        lines.iter_mut().for_each(|line| *line = self.cut(line.trim_end(), width));
        lines
    }
}

/// A character of `text` that a PNG or a PDF cannot show: the font lacks it, or it reads right to left.
#[cfg(feature = "live")]
pub(crate) fn missing_glyph(text: &str) -> Option<char> {
    text.chars().find(|&c| FACES[1].glyph_index(c).is_none() || ('\u{590}'..='\u{8ff}').contains(&c))
}
