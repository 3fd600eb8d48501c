//! A figure's title, subtitle and legend, around the room left for its panels.

use super::Pen;
use crate::output::figure::canvas::{Align, Area, Canvas, Colour, Font, Look, Point};

/// What stands before a legend's entry.
#[derive(Clone, Copy)]
pub(crate) enum Swatch {
    Line(Pen),
    /// A method that blew up or stopped.
    Crossed(Pen),
    Cross(Colour),
    Patch(Colour),
    /// What stands for a curve that oscillates too fast to draw.
    Band,
    /// The stripes that stand for a run that blew up or stopped, in a panel of colour.
    Striped,
    /// The entry above goes on.
    Nothing,
}

#[derive(Default)]
pub(crate) struct Legend(Vec<(Swatch, String)>);

impl Legend {
    pub fn add(&mut self, swatch: Swatch, text: &str) {
        self.0.push((swatch, text.to_owned()));
    }

    pub fn add_if(&mut self, is_shown: bool, swatch: Swatch, text: &str) {
        if is_shown {
            self.add(swatch, text);
        }
    }
}

/// The text above a figure.
pub(crate) struct Heading {
    pub title: String,
    /// What the figure shows.
    pub subject: String,
    /// Further sentences, which a compact page has no room for.
    pub details: String,
    /// Such as how the scenario differs from its file. They are shown even where there is no title.
    pub provisos: Option<String>,
}

/// A canvas with its heading and legend drawn, and the area between them.
pub(crate) fn page(look: &Look, heading: &Heading, legend: &Legend) -> (Canvas, Area) {
    let (mut canvas, margin) = (Canvas::new(*look), look.pick(36.0, 8.0));
    let mut area = Area::around(
        canvas.area().centre(),
        canvas.area().centre() - Point::new(margin, look.pick(16.0, 4.0)),
    );
    let (font, pitch, width) = (look.ticks(), look.pick(32.0, 24.0), area.width());
    let (wrapped, mut lines) = (|text: &str| font.wrap(text, width, &[' ']), Vec::new());
    if look.has_title {
        let (font, height) = look.pick((Font::bold(40.0), 56.0), (Font::bold(24.0), 30.0));
        let font = font.shrunk(&heading.title, area.width(), look.pick(28.0, 20.0));
        let mut title = font.wrap(&heading.title, area.width(), &[' ']);
        if title.len() > 2 {
            title = vec![title[0].clone(), font.cut(&title[1..].join(" "), area.width())];
        }
        let height = if title.len() > 1 { 1.25 * font.size } else { height };
        for line in title {
            canvas.text(&line, Point::new(margin, area.top + height / 2.0), font, Align::Left, Colour::INK);
            area.top += height;
        }
        lines = wrapped(&format!("{} {}", heading.subject, look.pick(&*heading.details, "")));
    }
    lines.extend(heading.provisos.as_ref().map_or(Vec::new(), |text| wrapped(text)));
    for line in lines {
        canvas.text(&line, Point::new(margin, area.top + 0.55 * pitch), font, Align::Left, Colour::MUTED);
        area.top += pitch;
    }
    area.top += look.pick(10.0, 0.0);
    area.bottom -= draw_legend(&mut canvas, &area, legend);
    (canvas, area)
}

/// Draws the legend along the bottom of `area`, in as many columns as fit, and returns its height.
fn draw_legend(canvas: &mut Canvas, area: &Area, legend: &Legend) -> f64 {
    let look = canvas.look;
    let (swatch_width, gap) = look.pick((84.0, 34.0), (50.0, 16.0));
    let mut lines = Legend::default();
    for (swatch, text) in &legend.0 {
        for (row, line) in
            Font::plain(20.0).wrap(text, area.width() - swatch_width, &[' ', '+']).iter().enumerate()
        {
            lines.add(if row == 0 { *swatch } else { Swatch::Nothing }, line);
        }
    }
    let legend = lines.0;
    let layout = |font: Font, rows: usize| {
        let width =
            |column: &[(Swatch, String)]| column.iter().map(|(_, text)| font.width(text)).fold(0.0, f64::max);
        legend.chunks(rows).map(|column| swatch_width + width(column) + gap).collect::<Vec<_>>()
    };
    let rows_for =
        |font| (1..=legend.len()).find(|&rows| layout(font, rows).iter().sum::<f64>() <= area.width() + gap);
    let has_room = !look.is_compact() && rows_for(Font::plain(25.0)).is_some_and(|rows| rows <= 3);
    let font = Font::plain(if has_room { 25.0 } else { 20.0 });
    let rows = rows_for(font).unwrap_or(legend.len());
    if rows == 0 {
        return 0.0;
    }
    let (widths, pitch) = (layout(font, rows), look.pick(1.3, 1.15) * font.size);
    let mut left = area.left.max(area.centre().x - (widths.iter().sum::<f64>() - gap) / 2.0);
    for (column, width) in legend.chunks(rows).zip(widths) {
        for (row, (swatch, text)) in column.iter().enumerate() {
            let at = Point::new(left, area.bottom - pitch * (rows - row) as f64 + pitch / 2.0);
            draw_swatch(canvas, *swatch, at, at + Point::x() * (swatch_width - look.pick(12.0, 8.0)));
            canvas.text(text, at + Point::x() * swatch_width, font, Align::Left, Colour::INK);
        }
        left += width;
    }
    pitch * rows as f64 + look.pick(10.0, 4.0)
}

fn draw_swatch(canvas: &mut Canvas, swatch: Swatch, from: Point, to: Point) {
    let patch = Area { left: from.x, right: to.x, top: from.y - 9.0, bottom: from.y + 9.0 };
    let cross_at = to - Point::x() * 10.0 * canvas.weight;
    match swatch {
        Swatch::Line(pen) => pen.stroke(canvas, &[from, to]),
        Swatch::Crossed(pen) => {
            pen.stroke(canvas, &[from, to]);
            canvas.cross(cross_at, pen.colour);
        }
        Swatch::Cross(colour) => canvas.cross(cross_at, colour),
        Swatch::Patch(colour) => canvas.rectangle(patch, colour),
        Swatch::Band => {
            canvas.rectangle(patch, Colour { opacity: 0.18, ..Colour::INK });
            for y in [patch.top, patch.bottom] {
                Pen::solid(Colour::INK, 2.0).stroke(canvas, &[Point::new(from.x, y), Point::new(to.x, y)]);
            }
        }
        Swatch::Striped => canvas.stripes(patch),
        Swatch::Nothing => {}
    }
}
