//! Errors as colours, and the bar that explains them.

use std::f64::consts::PI;

use super::canvas::{Align, Area, Canvas, Colour, Font, Look, Point};
use super::chart::Axis;
use super::sorted;
use crate::study::Measure;

const SHADES: usize = 64;

pub(super) struct ColourScale {
    axis: Axis,
    /// From radians or a fraction to the unit that is shown.
    factor: f64,
}

impl ColourScale {
    /// `what` names the error. Each list of errors is one panel's.
    pub fn new(look: &Look, measure: Measure, what: &str, panels: Vec<Vec<f64>>) -> Self {
        let (factor, unit, ceiling) = match measure {
            Measure::Orientation => (look.angles.per_radian(), look.angles.name(), PI),
            Measure::Energy => (100.0, "%", f64::INFINITY),
        };
        // The few luckiest runs would stretch the scale for all the rest.
        let mut ends = Vec::new();
        for mut sizes in panels.into_iter().map(sorted) {
            sizes.retain(|error| error.is_normal());
            if let Some(largest) = sizes.last() {
                ends.extend([sizes[sizes.len() / 100] * factor, largest * factor]);
            }
        }
        let axis = Axis::snug_log(&format!("{what} ({unit})"), &ends, 0.0);
        Self { axis: axis.at_most(ceiling * factor), factor }
    }

    pub fn colour(&self, error: f64) -> Colour {
        shade((self.axis.fraction(error * self.factor) * SHADES as f64) as usize)
    }

    /// Draws the bar along the bottom of `area`, and returns what is left above it.
    pub fn draw(&self, canvas: &mut Canvas, area: Area) -> Area {
        let look = canvas.look;
        let (top, inset) = (area.bottom - look.pick(96.0, 64.0), (0.2 * area.width()).max(80.0));
        let corner = Point::new(area.left + inset, top + look.pick(34.0, 24.0));
        let bar = Area::at(corner, Point::new(area.width() - 2.0 * inset, look.pick(26.0, 14.0)));
        let label_at = Point::new(bar.centre().x, top + look.pick(14.0, 10.0));
        canvas.text(&self.axis.label, label_at, look.labels(), Align::Centre, Colour::INK);
        let before = Point::new(bar.left - 8.0, bar.centre().y - 2.0);
        canvas.text("or less", before, look.notes(), Align::Right, Colour::MUTED);
        (0..SHADES).for_each(|index| canvas.rectangle(bar.cell(SHADES, 1, index), shade(index)));
        for (fraction, text) in self.axis.ticks(((bar.width() / 90.0) as usize).min(9)) {
            let foot = Point::new(bar.left + fraction * bar.width(), bar.bottom);
            let [tip, at] = look.pick([7.0, 24.0], [4.0, 16.0]).map(|down| foot + Point::y() * down);
            canvas.line(&[foot, tip], Colour::INK, 2.0);
            canvas.text(&text, at, look.ticks(), Align::Centre, Colour::INK);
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
    let font = canvas.look.labels().shrunk(name, width, 20.0);
    let mut lines = font.wrap(name, width, &['+']);
    if lines.len() > 2 {
        lines = vec![lines[0].clone(), font.cut(&lines[1..].concat(), width)];
        canvas.is_cramped = true;
    }
    for (row, line) in lines.iter().rev().enumerate() {
        let at = above - Point::y() * (0.7 * font.size + 21.0 * row as f64);
        canvas.text(line, at, font, Align::Centre, Colour::INK);
    }
}

/// The height that [`name_panel`] needs for the longest of these names.
pub(super) fn name_height(look: &Look, names: &[&str], width: f64) -> f64 {
    let needs_two_lines = names.iter().any(|name| Font::plain(20.0).width(name) > width);
    look.pick(38.0, 26.0) + if needs_two_lines { 21.0 } else { 0.0 }
}
