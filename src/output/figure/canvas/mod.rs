//! A picture as a list of marks in the units of its [`Look`], painted as PNG, SVG or PDF.

mod fit;
mod font;
mod look;
mod paint;
mod palette;
mod pdf;
mod skia;

use nalgebra::Vector2;

pub(crate) use font::{Font, missing_glyph};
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

    /// This colour with a share of another stirred in.
    pub fn mixed(self, other: Self, share: f64) -> Self {
        let channel =
            |i: usize| (f64::from(self.rgb[i]) * (1.0 - share) + f64::from(other.rgb[i]) * share) as u8;
        Self { rgb: [0, 1, 2].map(channel), ..self }
    }

    pub fn css(self) -> String {
        format!("#{:02x}{:02x}{:02x}", self.rgb[0], self.rgb[1], self.rgb[2])
    }
}

/// A rectangle, with y running down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(&self) -> Point {
        Point::new(self.left + self.right, self.top + self.bottom) / 2.0
    }

    pub fn holds(&self, point: &Point) -> bool {
        (self.left - 0.5..=self.right + 0.5).contains(&point.x) && (self.top..=self.bottom).contains(&point.y)
    }

    /// The part of a convex polygon that is inside (Sutherland and Hodgman's clipping).
    pub fn clip(&self, mut polygon: Vec<Point>) -> Vec<Point> {
        for (axis, edge, sign) in
            [(0, self.left, 1.0), (0, self.right, -1.0), (1, self.top, 1.0), (1, self.bottom, -1.0)]
        {
            let inside = |point: &Point| sign * (point[axis] - edge);
            let side = |(from, to): (&Point, &Point)| {
                let crossing = from.lerp(to, inside(from) / (inside(from) - inside(to)));
                [
                    (inside(from) >= 0.0).then_some(*from),
                    (inside(from) * inside(to) < 0.0).then_some(crossing),
                ]
            };
            polygon = polygon.iter().zip(polygon.iter().cycle().skip(1)).flat_map(side).flatten().collect();
        }
        polygon
    }

    /// The part to the left of a share of the width, and the part to the right.
    pub fn split_columns(&self, share: f64) -> [Self; 2] {
        let cut = self.left + share * self.width();
        [Self { right: cut, ..*self }, Self { left: cut, ..*self }]
    }

    /// The cell numbered `index` of a grid, row by row.
    pub fn cell(&self, columns: usize, rows: usize, index: usize) -> Self {
        let (width, height) = (self.width() / columns as f64, self.height() / rows as f64);
        let (left, top) =
            (self.left + (index % columns) as f64 * width, self.top + (index / columns) as f64 * height);
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn outline(&self) -> Vec<Point> {
        let Self { left, top, right, bottom } = *self;
        [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
            .map(|(x, y)| Point::new(x, y))
            .into()
    }
}

/// Which part of a line of text sits at its point. It is always centred across.
#[derive(Clone, Copy, Debug)]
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
enum Mark {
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
    marks: Vec<(Mark, Colour)>,
}

impl Canvas {
    pub fn new(look: Look) -> Self {
        let mut canvas = Self { look, weight: look.pick(1.0, 0.6), is_cramped: false, marks: Vec::new() };
        canvas.rectangle(canvas.area(), Colour::WHITE);
        canvas
    }

    pub fn area(&self) -> Area {
        Area { left: 0.0, top: 0.0, right: self.look.width, bottom: self.look.height }
    }

    pub fn line(&mut self, points: impl Into<Vec<Point>>, colour: Colour, width: f64) {
        self.marks.push((Mark::Line { points: points.into(), width: width * self.weight }, colour));
    }

    pub fn polygon(&mut self, points: impl Into<Vec<Point>>, colour: Colour) {
        self.marks.push((Mark::Polygon(points.into()), colour));
    }

    /// Filled on whole pixels, so that neighbours leave no seam.
    pub fn rectangle(&mut self, area: Area, colour: Colour) {
        self.marks.push((Mark::Rectangle(area), colour));
    }

    /// Red and white stripes, which line up across neighbours and are no colour of any scale.
    pub fn stripes(&mut self, area: Area) {
        const PITCH: f64 = 8.0;
        self.rectangle(area, Colour::ALARM);
        for stripe in (area.top / PITCH).floor() as i64..(area.bottom / PITCH).ceil() as i64 {
            let (top, bottom) = (stripe as f64 * PITCH, (stripe as f64 + 0.5) * PITCH);
            if bottom > area.top {
                self.rectangle(
                    Area { top: top.max(area.top), bottom: bottom.min(area.bottom), ..area },
                    Colour::hex(0xffe3e3).fixed(),
                );
            }
        }
    }

    pub fn dot(&mut self, centre: Point, radius: f64, colour: Colour) {
        self.polygon(circle(centre, radius * self.weight), colour);
    }

    pub fn cross(&mut self, centre: Point, colour: Colour) {
        for (colour, width) in [(Colour::WHITE, 9.0), (colour, 5.0)] {
            for arm in [Point::new(11.0, 11.0), Point::new(11.0, -11.0)].map(|arm| arm * self.weight) {
                self.line([centre - arm, centre + arm], colour, width);
            }
        }
    }

    pub fn text(&mut self, text: impl Into<String>, at: Point, font: Font, align: Align, colour: Colour) {
        self.marks.push((Mark::Text { text: text.into(), at, font, align }, colour));
    }

    /// Centred text on a white patch, to be read over lines.
    pub fn label(&mut self, text: &str, at: Point, font: Font, colour: Colour) {
        let (x, y) = (font.width(text) / 2.0 + 4.0, font.size * 0.6);
        let patch = Area { left: at.x - x, top: at.y - y, right: at.x + x, bottom: at.y + y };
        self.rectangle(patch, Colour { opacity: 0.85, ..Colour::WHITE });
        self.text(text, at, font, Align::Centre, colour);
    }
}

/// A closed loop of points, fine enough to look round.
pub(crate) fn circle(centre: Point, radius: f64) -> Vec<Point> {
    let sides = (6.0 * radius.sqrt()).clamp(8.0, 120.0) as u32;
    let at = |side| (f64::from(side) / f64::from(sides) * std::f64::consts::TAU).sin_cos();
    (0..=sides).map(at).map(|(sin, cos)| centre + Point::new(cos, sin) * radius).collect()
}
