//! One panel with two axes.

mod axis;
mod band;
mod colours;
mod page;
mod pen;

use super::canvas::{Align, Area, Canvas, Colour, Font, Look, Point};
use crate::input::scenario::data::AngleUnit;
use band::{Stretch, stretches};

pub(crate) use axis::{Axis, bounds, with_power};
pub(crate) use page::{Heading, Legend, Swatch, page};
pub(crate) use pen::Pen;

/// A panel lower or narrower than this, in units, shows nothing that can be read.
const LEAST_SIDE: f64 = 64.0;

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
    look: Look,
}

/// Charts one above the other on one x axis. Each has its y axis, its share of the height, and
/// whether it needs a strip for zeros.
pub(crate) fn stacked(
    look: &Look,
    mut area: Area,
    x: &Axis,
    panels: impl Iterator<Item = (Axis, f64, bool)>,
) -> Vec<Chart> {
    let panels: Vec<_> = panels.collect();
    let pitch = (area.height() - look.pick(62.0, 42.0)) / panels.iter().map(|panel| panel.1).sum::<f64>();
    let mut places = Vec::new();
    for (index, (y, weight, zero_band)) in panels.iter().enumerate() {
        let shares_x = index + 1 < panels.len();
        let bottom = if shares_x { area.top + pitch * weight } else { area.bottom };
        places.push((Area { bottom, ..area }, Extras { shares_x, zero_band: *zero_band, gutter: 0.0 }, y));
        area.top = bottom;
    }
    let chart = |&(area, extras, y): &(Area, Extras, &Axis), gutter| {
        Chart::new(look, area, x.clone(), y.clone(), Extras { gutter, ..extras })
    };
    let gutter = places.iter().map(|place| chart(place, 0.0).least_gutter()).fold(0.0, f64::max);
    places.iter().map(|place| chart(place, gutter)).collect()
}

impl Chart {
    pub fn new(look: &Look, outer: Area, x: Axis, y: Axis, extras: Extras) -> Self {
        let mut chart = Self { area: outer, x, y, extras, look: *look };
        let below = if extras.shares_x { look.pick(12.0, 10.0) } else { look.pick(74.0, 52.0) };
        chart.area.top += look.pick(14.0, 10.0);
        chart.area.right -= look.pick(24.0, 16.0) + chart.level_room();
        chart.area.bottom -= below + chart.zero_band();
        chart.extras.gutter = chart.least_gutter().max(extras.gutter);
        chart.area.left += chart.extras.gutter;
        chart
    }

    /// The further margin that "180°" needs as the name of a [`level`](Self::level), where "π" needs none.
    fn level_room(&self) -> f64 {
        if self.look.angles == AngleUnit::Deg { self.look.pick(16.0, 32.0) } else { 0.0 }
    }

    /// The height of the strip for zeros, if there is one.
    fn zero_band(&self) -> f64 {
        if self.extras.zero_band { self.look.pick(34.0, 26.0) } else { 0.0 }
    }

    fn least_gutter(&self) -> f64 {
        let look = &self.look;
        let widest = self.y_ticks().iter().map(|(_, text)| look.ticks().width(text)).fold(0.0, f64::max);
        let widest = widest.max(if self.extras.zero_band {
            look.notes().width(look.pick("exact 0", "0"))
        } else {
            0.0
        });
        widest + look.pick(24.0, 14.0) + look.pick(28.0, 22.0) * self.y_label().1.len() as f64
    }

    fn y_ticks(&self) -> Vec<(f64, String)> {
        self.y.ticks((self.area.height() / self.look.pick(44.0, 30.0)).min(10.0) as usize)
    }

    fn y_label(&self) -> (Font, Vec<String>) {
        let (room, font) = (self.area.height() + 12.0, self.look.labels());
        let font = font.fit(&self.y.label, room, font.size.min(22.0)).0;
        (font, font.wrap(&self.y.label, room, &[' ', '.']))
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
        Area { bottom: self.area.bottom + self.zero_band(), ..self.area }
    }

    /// Draws the grid, the ticks and the labels.
    pub fn draw_axes(&self, canvas: &mut Canvas) {
        let (area, frame, look) = (self.area, self.frame(), &self.look);
        let (ticks, gap) = (look.ticks(), look.pick(10.0, 6.0));
        for (fraction, text) in self.y_ticks() {
            let y = area.bottom - fraction * area.height();
            let colour = if text == "0" { Colour::GREY } else { Colour::GRID };
            canvas.line([Point::new(area.left, y), Point::new(area.right, y)], colour, 1.5);
            let lift = if self.extras.zero_band && fraction == 0.0 { 7.0 } else { 0.0 };
            canvas.text(text, Point::new(area.left - gap, y - lift), ticks, Align::Right, Colour::INK);
        }
        let widest =
            self.x.ticks(10).iter().map(|(_, text)| ticks.width(text)).fold(look.pick(60.0, 30.0), f64::max);
        for (fraction, text) in
            self.x.ticks((area.width() / (widest + look.pick(40.0, 20.0))).min(11.0) as usize)
        {
            let x = area.left + fraction * area.width();
            canvas.line([Point::new(x, area.top), Point::new(x, frame.bottom)], Colour::GRID, 1.5);
            if !self.extras.shares_x {
                let x = x.min(area.right + look.pick(50.0, 20.0) - ticks.width(&text) / 2.0);
                canvas.text(
                    text,
                    Point::new(x, frame.bottom + look.pick(24.0, 19.0)),
                    ticks,
                    Align::Centre,
                    Colour::INK,
                );
            }
        }
        let (x_font, x_label) = look.labels().fit(&self.x.label, area.width() + 32.0, 20.0);
        let (y_font, y_label) = self.y_label();
        let is_cut = y_label.iter().chain([&x_label]).any(|text| text.ends_with('…'));
        let is_long = y_label.iter().any(|line| y_font.width(line) > area.height() + 16.0);
        canvas.is_cramped |= is_cut || is_long || area.width().min(area.height()) < LEAST_SIDE;
        if !self.extras.shares_x {
            let at = Point::new(area.centre().x, frame.bottom + look.pick(55.0, 40.0));
            canvas.text(x_label, at, x_font, Align::Centre, Colour::INK);
        }
        for (index, line) in y_label.into_iter().enumerate() {
            let x = area.left - self.extras.gutter + 12.0 + look.pick(28.0, 22.0) * index as f64;
            canvas.text(line, Point::new(x, area.centre().y), y_font, Align::Upward, Colour::INK);
        }
        if self.extras.zero_band {
            canvas.line(area.outline(), Colour::GREY, 1.5);
            let at = Point::new(area.left - look.pick(8.0, 6.0), area.bottom + look.pick(19.0, 15.0));
            canvas.text(look.pick("exact 0", "0"), at, look.notes(), Align::Right, Colour::INK);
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
            let height = |y: f64| if y == 0.0 { self.area.bottom + self.zero_band() / 2.0 } else { f64::NAN };
            let zeros: Vec<_> =
                points.iter().zip(values).map(|(point, &(_, y))| Point::new(point.x, height(y))).collect();
            pen.trace(canvas, &self.frame(), &pen::thinned(&zeros));
        }
    }

    fn band(&self, canvas: &mut Canvas, pen: Pen, top: &[Point], bottom: &[Point]) {
        let kept_in = |point: &Point| {
            let Area { left, right, top, bottom } = self.area;
            Point::new(point.x.min(right).max(left), point.y.min(bottom).max(top))
        };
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
                canvas.dot(Point::new(point.x, self.area.bottom + self.zero_band() / 2.0), radius, colour);
            }
        }
    }

    /// Fills the panel below a curve.
    pub fn shade_below(&self, canvas: &mut Canvas, colour: Colour, values: &[(f64, f64)]) {
        let area = &self.area;
        let kept_in = |point: Point| {
            Point::new(point.x.min(area.right).max(area.left), point.y.min(area.bottom).max(area.top))
        };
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
        let (end, font) = (self.point(right, y), self.look.labels());
        if self.area.holds(&end) {
            canvas.text(name, end + Point::x() * self.look.pick(8.0, 5.0), font, Align::Left, Colour::INK);
        }
    }
}
