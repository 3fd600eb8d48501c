//! Errors as colours, and the bar that explains them.

use std::f64::consts::PI;

use super::canvas::{Align, Area, Canvas, Colour, Look, Point};
use super::chart::Axis;
use crate::study::Measure;

const SHADES: usize = 64;

pub(super) struct ColourScale {
    axis: Axis,
    /// From radians or a fraction to the unit that is shown.
    factor: f64,
}

impl ColourScale {
    /// `what` names the error. Each list of errors is one panel's.
    pub fn new(look: &Look, measure: Measure, what: &str, panels: impl Iterator<Item = Vec<f64>>) -> Self {
        let (factor, unit, ceiling) = match measure {
            Measure::Orientation => (look.angles.per_radian(), look.angles.name(), PI),
            Measure::Energy => (100.0, "%", f64::INFINITY),
        };
        // The few luckiest runs would stretch the scale for all the rest.
        let ends = |mut sizes: Vec<f64>| {
            sizes.retain(|error| error.is_normal());
            sizes.sort_unstable_by(f64::total_cmp);
            [sizes.get(sizes.len() / 100), sizes.last()].map(|end| end.map(|end| end * factor))
        };
        let axis = Axis::snug_log(&format!("{what} ({unit})"), panels.flat_map(ends).flatten(), 0.0);
        Self { axis: axis.at_most(ceiling * factor), factor }
    }

    pub fn colour(&self, error: f64) -> Colour {
        shade((self.axis.fraction(error * self.factor) * SHADES as f64) as usize)
    }

    /// Draws the bar along the bottom of `area`, and returns what is left above it.
    pub fn draw(&self, canvas: &mut Canvas, area: Area) -> Area {
        let look = canvas.look;
        let (top, inset) = (area.bottom - look.pick(96.0, 64.0), (0.2 * area.width()).max(80.0));
        let bar = Area {
            left: area.left + inset,
            right: area.right - inset,
            top: top + look.pick(34.0, 24.0),
            bottom: top + look.pick(60.0, 38.0),
        };
        let label_at = Point::new(bar.centre().x, top + look.pick(14.0, 10.0));
        canvas.text(&self.axis.label, label_at, look.labels(), Align::Centre, Colour::INK);
        canvas.text(
            "or less",
            Point::new(bar.left - 8.0, bar.centre().y - 2.0),
            look.notes(),
            Align::Right,
            Colour::MUTED,
        );
        (0..SHADES).for_each(|index| canvas.rectangle(bar.cell(SHADES, 1, index), shade(index)));
        for (fraction, text) in self.axis.ticks(((bar.width() / 90.0) as usize).min(9)) {
            let foot = Point::new(bar.left + fraction * bar.width(), bar.bottom);
            canvas.line([foot, foot + Point::y() * look.pick(7.0, 4.0)], Colour::INK, 2.0);
            canvas.text(
                text,
                foot + Point::y() * look.pick(24.0, 16.0),
                look.ticks(),
                Align::Centre,
                Colour::INK,
            );
        }
        Area { bottom: top - look.pick(8.0, 2.0), ..area }
    }
}

/// Viridis grows lighter all the way, so it reads in greyscale too.
fn shade(index: usize) -> Colour {
    let rgb = colorous::VIRIDIS.eval_rational(index.min(SHADES - 1), SHADES).into_array();
    Colour { rgb, ..Colour::WHITE.fixed() }
}

/// Writes a panel's name, in up to two lines, upward from the point `above` it.
pub(super) fn name_panel(canvas: &mut Canvas, name: &str, above: Point, width: f64) {
    let font = canvas.look.labels().fit(name, width, 20.0).0;
    let mut lines = font.wrap(name, width, &['+']);
    if lines.len() > 2 {
        lines = vec![lines[0].clone(), font.fit(&lines[1..].concat(), width, font.size).1];
        canvas.is_cramped = true;
    }
    for (row, line) in lines.into_iter().rev().enumerate() {
        canvas.text(
            line,
            above - Point::y() * (0.7 * font.size + 21.0 * row as f64),
            font,
            Align::Centre,
            Colour::INK,
        );
    }
}

/// The height that [`name_panel`] needs for the longest of these names.
pub(super) fn name_height<'a>(look: &Look, names: impl Iterator<Item = &'a str>, width: f64) -> f64 {
    let needs_two_lines = names.into_iter().any(|name| super::canvas::Font::plain(20.0).width(name) > width);
    look.pick(38.0, 26.0) + if needs_two_lines { 21.0 } else { 0.0 }
}
