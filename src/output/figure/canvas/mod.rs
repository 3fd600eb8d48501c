//! A picture as a list of elements in the units of its [`Look`], painted as PNG, SVG or PDF.

mod area;
mod font;
mod look;
mod paint;
mod palette;
mod pdf;
mod skia;

use nalgebra::Vector2;

pub(crate) use area::Area;
pub(crate) use font::Font;
#[cfg(feature = "live")]
pub(crate) use font::missing_glyph;
pub(crate) use look::Look;
pub(crate) use palette::Palette;

/// Plotters' coordinates are integers, so it is given this many to a unit.
const FINE: u32 = 8;
/// Plotters' SVG backend divides a font's size by this.
const POINTS_PER_EM: f64 = 1.24;

pub(crate) type Point = Vector2<f64>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Colour {
    pub rgb: [u8; 3],
    pub opacity: f64,
    /// Whether it is the same in every theme.
    pub is_fixed: bool,
}

impl Colour {
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const INK: Self = Self::hex(0x1a1a1a);
    pub const MUTED: Self = Self::hex(0x555555);
    pub const GREY: Self = Self::hex(0x999999);
    pub const ALARM: Self = Self::hex(0xe8202a).fixed();
    pub const GRID: Self = Self::hex(0xe4e4e4);

    pub const fn hex(code: u32) -> Self {
        Self { rgb: [(code >> 16) as u8, (code >> 8) as u8, code as u8], opacity: 1.0, is_fixed: false }
    }

    pub const fn fixed(self) -> Self {
        Self { is_fixed: true, ..self }
    }

    /// This colour with a share of another mixed in.
    pub fn mixed(self, other: Self, share: f64) -> Self {
        let channel =
            |i: usize| (f64::from(self.rgb[i]) * (1.0 - share) + f64::from(other.rgb[i]) * share) as u8;
        Self { rgb: [0, 1, 2].map(channel), ..self }
    }

    #[cfg(feature = "live")]
    pub fn css(self) -> String {
        format!("#{:02x}{:02x}{:02x}", self.rgb[0], self.rgb[1], self.rgb[2])
    }
}

/// Which part of a line of text sits at its point. It is always centred across.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
    /// Centred, and reading upward.
    Upward,
}

impl Align {
    /// How much of the text comes before its point.
    fn share_before(self) -> f64 {
        match self {
            Self::Left => 0.0,
            Self::Centre | Self::Upward => 0.5,
            Self::Right => 1.0,
        }
    }
}

#[derive(Clone, Debug)]
enum Element {
    Line { points: Vec<Point>, width: f64 },
    Polygon(Vec<Point>),
    Rectangle(Area),
    Text { text: String, at: Point, font: Font, align: Align },
}

#[derive(Clone, Debug)]
pub(crate) struct Canvas {
    pub look: Look,
    /// Scales every line, dash, dot and cross.
    pub weight: f64,
    /// Set by whatever finds too little room to draw in.
    pub is_cramped: bool,
    elements: Vec<(Element, Colour)>,
}

impl Canvas {
    pub fn new(look: Look) -> Self {
        let mut canvas = Self { look, weight: look.pick(1.0, 0.6), is_cramped: false, elements: Vec::new() };
        canvas.rectangle(canvas.area(), Colour::WHITE);
        canvas
    }

    pub fn area(&self) -> Area {
        Area::at(Point::zeros(), Point::new(self.look.width, self.look.height))
    }

    pub fn line(&mut self, points: &[Point], colour: Colour, width: f64) {
        self.elements.push((Element::Line { points: points.into(), width: width * self.weight }, colour));
    }

    pub fn polygon(&mut self, points: &[Point], colour: Colour) {
        self.elements.push((Element::Polygon(points.into()), colour));
    }

    /// Filled on whole pixels, so that neighbours leave no seam.
    pub fn rectangle(&mut self, area: Area, colour: Colour) {
        self.elements.push((Element::Rectangle(area), colour));
    }

    /// Red and white stripes, which line up across neighbours and are no colour of any scale.
    pub fn stripes(&mut self, area: Area) {
        const PITCH: f64 = 8.0;
        self.rectangle(area, Colour::ALARM);
        for stripe in (area.top / PITCH).floor() as i64..(area.bottom / PITCH).ceil() as i64 {
            let top = (stripe as f64 * PITCH).max(area.top);
            let bottom = ((stripe as f64 + 0.5) * PITCH).min(area.bottom);
            if bottom > area.top {
                self.rectangle(Area { top, bottom, ..area }, Colour::hex(0xffe3e3).fixed());
            }
        }
    }

    pub fn dot(&mut self, centre: Point, radius: f64, colour: Colour) {
        self.polygon(&circle(centre, radius * self.weight), colour);
    }

    pub fn cross(&mut self, centre: Point, colour: Colour) {
        for (colour, width) in [(Colour::WHITE, 9.0), (colour, 5.0)] {
            for arm in [Point::new(11.0, 11.0), Point::new(11.0, -11.0)].map(|arm| arm * self.weight) {
                self.line(&[centre - arm, centre + arm], colour, width);
            }
        }
    }

    pub fn text(&mut self, text: &str, at: Point, font: Font, align: Align, colour: Colour) {
        self.elements.push((Element::Text { text: text.into(), at, font, align }, colour));
    }

    /// Centred text on a white patch, to be read over lines.
    pub fn label(&mut self, text: &str, at: Point, font: Font, colour: Colour) {
        let patch = Area::around(at, Point::new(font.width(text) / 2.0 + 4.0, font.size * 0.6));
        self.rectangle(patch, Colour { opacity: 0.85, ..Colour::WHITE });
        self.text(text, at, font, Align::Centre, colour);
    }

    /// Whether no panel is too small to read, and no text is off the page or on other text.
    pub fn fits(&self) -> bool {
        let mut taken: Vec<Area> = Vec::new();
        for (element, _) in &self.elements {
            let Element::Text { text, at, font, align } = element else { continue };
            let (length, half_height) = (font.width(text), 0.45 * font.size);
            let centre = at + Point::x() * (length * (0.5 - align.share_before()));
            let half = Point::new(length / 2.0, half_height);
            let covered = Area::around(centre, if *align == Align::Upward { half.yx() } else { half });
            if !self.area().contains(&covered) || taken.iter().any(|other| other.overlaps(&covered)) {
                return false;
            }
            taken.push(covered);
        }
        !self.is_cramped
    }
}

/// A closed loop of points, fine enough to look round.
pub(crate) fn circle(centre: Point, radius: f64) -> Vec<Point> {
    let sides = (6.0 * radius.sqrt()).clamp(8.0, 120.0) as u32;
    let at = |side| (f64::from(side) / f64::from(sides) * std::f64::consts::TAU).sin_cos();
    (0..=sides).map(at).map(|(sin, cos)| centre + Point::new(cos, sin) * radius).collect()
}
