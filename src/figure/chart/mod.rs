//! One panel with two axes.

mod axis;
mod band;
mod page;
mod pen;

use super::canvas::{Align, Area, Canvas, Colour, Font, Point};

use band::{Stretch, stretches};

pub(crate) use axis::{Axis, bounds, with_power};
pub(crate) use page::{Legend, Swatch, page};
pub(crate) use pen::Pen;

pub(crate) const TICKS: Font = Font::plain(24.0);
pub(crate) const LABELS: Font = Font::plain(26.0);
pub(crate) const NOTES: Font = Font::plain(21.0);
const ZERO_BAND: f64 = 34.0;

/// What a panel has, beyond its axes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extras {
    /// Leaves out the x axis's text, since the panel below has it.
    pub shares_x: bool,
    /// Adds a strip under a log axis for exact zeros, which would otherwise vanish.
    pub zero_band: bool,
    /// The least room for the y axis's text, so that stacked panels line up.
    pub gutter: f64,
}

pub(crate) struct Chart {
    /// Where the data goes.
    pub area: Area,
    pub x: Axis,
    pub y: Axis,
    extras: Extras,
}

impl Chart {
    pub fn new(outer: Area, x: Axis, y: Axis, extras: Extras) -> Self {
        let below =
            if extras.shares_x { 12.0 } else { 74.0 } + if extras.zero_band { ZERO_BAND } else { 0.0 };
        let area =
            Area { top: outer.top + 14.0, right: outer.right - 24.0, bottom: outer.bottom - below, ..outer };
        let mut chart = Self { area, x, y, extras };
        chart.extras.gutter = chart.least_gutter().max(extras.gutter);
        chart.area.left += chart.extras.gutter;
        chart
    }

    pub fn least_gutter(&self) -> f64 {
        let widest = self.y_ticks().iter().map(|(_, text)| TICKS.width(text)).fold(0.0, f64::max);
        widest.max(if self.extras.zero_band { 76.0 } else { 0.0 })
            + 24.0
            + 28.0 * self.y_label().1.len() as f64
    }

    fn y_ticks(&self) -> Vec<(f64, String)> {
        self.y.ticks((self.area.height() / 44.0).min(10.0) as usize)
    }

    fn y_label(&self) -> (Font, Vec<String>) {
        let room = self.area.height() + 16.0;
        let font = LABELS.fit(&self.y.label, room, 22.0).0;
        (font, font.wrap(&self.y.label, room, &[' ']))
    }

    /// Where a value goes. Its y is NaN if the axis has no place for it.
    pub fn point(&self, x: f64, y: f64) -> Point {
        let area = &self.area;
        Point::new(
            area.left + self.x.fraction(x) * area.width(),
            area.bottom - self.y.fraction(y) * area.height(),
        )
    }

    /// The panel with its strip for zeros.
    pub fn frame(&self) -> Area {
        Area { bottom: self.area.bottom + if self.extras.zero_band { ZERO_BAND } else { 0.0 }, ..self.area }
    }

    /// Draws the grid, the ticks and the labels.
    pub fn draw_axes(&self, canvas: &mut Canvas) {
        let (area, frame) = (self.area, self.frame());
        for (fraction, text) in self.y_ticks() {
            let y = area.bottom - fraction * area.height();
            let colour = if text == "0" { Colour::GREY } else { Colour::GRID };
            canvas.line([Point::new(area.left, y), Point::new(area.right, y)], colour, 1.5);
            let lift = if self.extras.zero_band && fraction == 0.0 { 7.0 } else { 0.0 };
            canvas.text(text, Point::new(area.left - 10.0, y - lift), TICKS, Align::Right, Colour::INK);
        }
        let widest = self.x.ticks(10).iter().map(|(_, text)| TICKS.width(text)).fold(60.0, f64::max);
        for (fraction, text) in self.x.ticks((area.width() / (widest + 40.0)).min(11.0) as usize) {
            let x = area.left + fraction * area.width();
            canvas.line([Point::new(x, area.top), Point::new(x, frame.bottom)], Colour::GRID, 1.5);
            if !self.extras.shares_x {
                let x = x.min(area.right + 50.0 - TICKS.width(&text) / 2.0);
                canvas.text(text, Point::new(x, frame.bottom + 24.0), TICKS, Align::Centre, Colour::INK);
            }
        }
        if !self.extras.shares_x {
            let (font, label) = LABELS.fit(&self.x.label, area.width(), 20.0);
            canvas.text(
                label,
                Point::new(area.centre().x, frame.bottom + 55.0),
                font,
                Align::Centre,
                Colour::INK,
            );
        }
        let (font, lines) = self.y_label();
        for (index, line) in lines.into_iter().enumerate() {
            let at = Point::new(area.left - self.extras.gutter + 12.0 + 28.0 * index as f64, area.centre().y);
            canvas.text(line, at, font, Align::Upward, Colour::INK);
        }
        if self.extras.zero_band {
            canvas.line(area.outline(), Colour::GREY, 1.5);
            canvas.text(
                "exact 0",
                Point::new(area.left - 8.0, area.bottom + 19.0),
                NOTES,
                Align::Right,
                Colour::INK,
            );
        }
        canvas.line(frame.outline(), Colour::MUTED, 2.0);
    }

    /// Draws y against a rising x, as a band wherever it swings too fast to draw as a line.
    pub fn curve(&self, canvas: &mut Canvas, pen: Pen, values: &[(f64, f64)]) {
        let points: Vec<_> = values.iter().map(|&(x, y)| self.point(x, y)).collect();
        for stretch in stretches(&points) {
            match stretch {
                Stretch::Line(points) => pen.trace(canvas, &self.area, &pen::thinned(points)),
                Stretch::Band { top, bottom } => self.band(canvas, pen, &top, &bottom),
            }
        }
        if self.extras.zero_band {
            let height = |y: f64| if y == 0.0 { self.area.bottom + ZERO_BAND / 2.0 } else { f64::NAN };
            let zeros: Vec<_> =
                points.iter().zip(values).map(|(point, &(_, y))| Point::new(point.x, height(y))).collect();
            pen.trace(canvas, &self.frame(), &pen::thinned(&zeros));
        }
    }

    fn band(&self, canvas: &mut Canvas, pen: Pen, top: &[Point], bottom: &[Point]) {
        let kept_in = |point: &Point| Point::new(point.x, point.y.clamp(self.area.top, self.area.bottom));
        let outline: Vec<_> = top.iter().chain(bottom.iter().rev()).map(kept_in).collect();
        canvas.polygon(outline, Colour { opacity: 0.18, ..pen.colour });
        pen.trace(canvas, &self.area, top);
        // On a log axis, how low a swing reaches says only how near to zero a step happened to end.
        if !self.y.is_log() {
            pen.trace(canvas, &self.area, bottom);
        }
    }

    /// Whether a curve would be drawn with a band.
    pub fn has_band(&self, values: &[(f64, f64)]) -> bool {
        let points: Vec<_> = values.iter().map(|&(x, y)| self.point(x, y)).collect();
        stretches(&points).iter().any(|stretch| matches!(stretch, Stretch::Band { .. }))
    }

    /// Draws a path that may double back.
    pub fn path(&self, canvas: &mut Canvas, pen: Pen, values: impl IntoIterator<Item = (f64, f64)>) {
        let points: Vec<_> = values.into_iter().map(|(x, y)| self.point(x, y)).collect();
        pen.trace(canvas, &self.area, &points);
    }

    pub fn dots(&self, canvas: &mut Canvas, colour: Colour, radius: f64, values: &[(f64, f64)]) {
        for &(x, y) in values {
            let point = self.point(x, y);
            if self.area.holds(&point) {
                canvas.dot(point, radius, colour);
            } else if self.extras.zero_band && y == 0.0 {
                canvas.dot(Point::new(point.x, self.area.bottom + ZERO_BAND / 2.0), radius, colour);
            }
        }
    }

    /// Fills the panel below a curve.
    pub fn shade_below(&self, canvas: &mut Canvas, colour: Colour, values: &[(f64, f64)]) {
        let area = &self.area;
        let kept_in = |point: Point| Point::new(point.x, point.y.min(area.bottom).max(area.top));
        let mut outline =
            pen::thinned(&values.iter().map(|&(x, y)| kept_in(self.point(x, y))).collect::<Vec<_>>());
        if let (Some(first), Some(last)) = (outline.first().copied(), outline.last().copied()) {
            outline.extend([last, first].map(|end| Point::new(end.x, area.bottom)));
            canvas.polygon(outline, colour);
        }
    }

    /// A dashed level across the panel, named in the margin on its right.
    pub fn level(&self, canvas: &mut Canvas, y: f64, name: &str) {
        let (left, right) = self.x.range();
        self.path(canvas, Pen::dashed(Colour::MUTED, 2.0), [(left, y), (right, y)]);
        if self.area.holds(&self.point(right, y)) {
            canvas.text(name, self.point(right, y) + Point::x() * 8.0, LABELS, Align::Left, Colour::INK);
        }
    }
}
