//! A figure's title, subtitle and legend, around the room left for its panels.

use super::Pen;
use crate::figure::canvas::{Align, Area, Canvas, Colour, Font, Point};

const MARGIN: f64 = 36.0;
const SWATCH: f64 = 84.0;

/// What stands before a legend's entry.
#[derive(Clone, Copy)]
pub(crate) enum Swatch {
    Line(Pen),
    /// A method that blew up or stopped.
    Crossed(Pen),
    Patch(Colour),
}

pub(crate) type Legend = Vec<(Swatch, String)>;

/// A 1600 × 1000 canvas with its headings and legend drawn, and the area between them.
pub(crate) fn page(title: &str, subtitle: &str, legend: &Legend) -> (Canvas, Area) {
    let mut canvas = Canvas::new(1600, 1000);
    let mut area = Area { left: MARGIN, top: 72.0, right: 1600.0 - MARGIN, bottom: 984.0 };
    let (font, title) = Font::bold(40.0).fit(title, area.width(), 28.0);
    canvas.text(title, Point::new(MARGIN, 44.0), font, Align::Left, Colour::INK);
    for line in Font::plain(24.0).wrap(subtitle, area.width(), &[' ']) {
        canvas.text(line, Point::new(MARGIN, area.top + 18.0), Font::plain(24.0), Align::Left, Colour::MUTED);
        area.top += 32.0;
    }
    area.top += 10.0;
    area.bottom -= draw_legend(&mut canvas, &area, legend);
    (canvas, area)
}

/// Draws the legend along the bottom of `area`, in as many columns as fit, and returns its height.
fn draw_legend(canvas: &mut Canvas, area: &Area, legend: &Legend) -> f64 {
    let layout = |font: Font, rows: usize| {
        let width =
            |column: &[(Swatch, String)]| column.iter().map(|(_, text)| font.width(text)).fold(0.0, f64::max);
        legend.chunks(rows).map(|column| SWATCH + width(column) + 34.0).collect::<Vec<_>>()
    };
    let rows_for =
        |font| (1..legend.len()).find(|&rows| layout(font, rows).iter().sum::<f64>() <= area.width() + 34.0);
    let font =
        Font::plain(if legend.len() < 4 || rows_for(Font::plain(25.0)).is_some_and(|rows| rows <= 3) {
            25.0
        } else {
            20.0
        });
    let rows = rows_for(font).unwrap_or(legend.len());
    if rows == 0 {
        return 0.0;
    }
    let (widths, pitch) = (layout(font, rows), 1.3 * font.size);
    let mut left = area.left.max(area.centre().x - (widths.iter().sum::<f64>() - 34.0) / 2.0);
    for (column, width) in legend.chunks(rows).zip(widths) {
        for (row, (swatch, text)) in column.iter().enumerate() {
            let at = Point::new(left, area.bottom - pitch * (rows - row) as f64 + pitch / 2.0);
            let end = at + Point::x() * (SWATCH - 12.0);
            match *swatch {
                Swatch::Crossed(pen) if pen.width == 0.0 => {}
                Swatch::Line(pen) | Swatch::Crossed(pen) => pen.stroke(canvas, &[at, end]),
                Swatch::Patch(colour) => canvas
                    .rectangle(Area { left, right: end.x, top: at.y - 10.0, bottom: at.y + 10.0 }, colour),
            }
            if let Swatch::Crossed(pen) = swatch {
                canvas.cross(end - Point::x() * 10.0, pen.colour);
            }
            let (font, text) = font.fit(text, area.right - left - SWATCH + 1.0, 20.0);
            canvas.text(text, at + Point::x() * SWATCH, font, Align::Left, Colour::INK);
        }
        left += width;
    }
    pitch * rows as f64 + 10.0
}
