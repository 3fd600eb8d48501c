//! A figure's theme and size, and the sizes of text and lines that follow from them.
//!
//! A figure is laid out in units that are pixels at the default size, and then scaled as a whole.
//! No text is under 20 units. A page with few units is compact, and has all its text near that size.

use super::{Colour, Font};
use crate::input::scenario::data::{AngleUnit, Theme};
use crate::input::scenario::{Size, Style};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub theme: Theme,
    pub angles: AngleUnit,
    pub has_title: bool,
    /// The page, in units.
    pub width: f64,
    pub height: f64,
    /// Pixels to a unit or, at a printed size, points.
    pub(super) scale: f64,
    pub(super) is_printed: bool,
}

impl Look {
    pub fn of(style: &Style) -> Self {
        let (size, scale) = (style.size, style.size.scale());
        Self {
            theme: style.theme,
            angles: style.angles,
            has_title: style.title.unwrap_or(style.theme != Theme::Paper),
            width: size.width / scale,
            height: size.height / scale,
            scale,
            is_printed: size.is_printed,
        }
    }

    /// A light page of exactly this many pixels, with a unit to each.
    #[cfg(feature = "cli")]
    pub fn pixels(width: u32, height: u32) -> Self {
        Self { width: width.into(), height: height.into(), ..Self::of(&Style::default()) }
    }

    /// The width and the height of its PNG.
    pub fn size_in_pixels(&self) -> [u32; 2] {
        [self.width, self.height].map(|units| (units * self.pixels_per_unit()).round() as u32)
    }

    pub fn is_compact(&self) -> bool {
        self.width < 1200.0 || self.height < 760.0
    }

    /// The first on a roomy page, and the second on a compact one.
    pub fn pick<T>(&self, roomy: T, compact: T) -> T {
        if self.is_compact() { compact } else { roomy }
    }

    pub fn ticks(&self) -> Font {
        Font::plain(self.pick(24.0, 20.0))
    }

    pub fn labels(&self) -> Font {
        Font::plain(self.pick(26.0, 20.0))
    }

    pub fn notes(&self) -> Font {
        Font::plain(self.pick(21.0, 20.0))
    }

    pub(super) fn pixels_per_unit(&self) -> f64 {
        if self.is_printed { self.scale * Size::PIXELS_PER_POINT } else { self.scale }
    }

    /// A pixel counts as 1/96 in, as in CSS.
    pub(super) fn points_per_unit(&self) -> f64 {
        if self.is_printed { self.scale } else { 0.75 * self.scale }
    }

    /// A colour most of the way to the page's.
    pub fn faded(&self, colour: Colour) -> Colour {
        self.painted(colour).mixed(self.painted(Colour::WHITE), 0.68).fixed()
    }

    /// A colour as it is painted. Figures are described in light colours; the dark theme inverts each
    /// one's lightness and keeps its hue, unless it was chosen for the theme or encodes data.
    pub(super) fn painted(&self, colour: Colour) -> Colour {
        const BLACK: [f64; 3] = [20.0, 22.0, 27.0];
        if self.theme != Theme::Dark || colour.is_fixed {
            return colour;
        }
        let [r, g, b] = colour.rgb.map(f64::from);
        let shift = 255.0 - r.max(g).max(b) - r.min(g).min(b);
        let channel = |i: usize| BLACK[i] + (f64::from(colour.rgb[i]) + shift) * (1.0 - BLACK[i] / 255.0);
        Colour { rgb: [0, 1, 2].map(|i| channel(i).round() as u8), ..colour }
    }
}
