//! The figures of each study, and the charts and painters that they are made with.

mod attitude;
mod camera;
pub(crate) mod canvas;
pub(crate) mod chart;
mod colour_scale;
mod errors;
mod globe;
mod map;
mod motion;
mod outline;
mod plane;
mod sheet;
mod sphere;
mod sweep;
mod timeline;
mod value_axis;
mod vary_curves;
mod vary_grid;

use std::ops::Range;

use crate::input::scenario::Scenario;
use crate::input::scenario::data::Format;
use canvas::Canvas;
use chart::Heading;

pub(crate) use camera::Camera;
pub(crate) use canvas::missing_glyph;
pub(crate) use outline::outline;
pub(crate) use sheet::overlay_figures;

/// More methods than this go on to a further page.
const PER_PAGE: usize = 12;

/// One picture: 1600 × 1000 and light, unless its scenario's `figures` say otherwise.
#[derive(Clone, Debug)]
pub struct Figure {
    name: String,
    canvas: Canvas,
    colours: usize,
}

impl Figure {
    /// The stem of its file, such as `drift`. Pages after the first are `drift-2` and so on.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The bytes of a PNG file.
    pub fn png(&self) -> Vec<u8> {
        self.canvas.png(self.colours)
    }

    /// The text of an SVG file.
    pub fn svg(&self) -> String {
        self.canvas.svg()
    }

    /// The bytes of a PDF file, with its fonts embedded.
    pub fn pdf(&self) -> Vec<u8> {
        self.canvas.pdf()
    }

    /// Its file's name and bytes.
    pub(crate) fn file(&self, format: Format) -> (String, Vec<u8>) {
        match format {
            Format::Png => (format!("{}.png", self.name), self.png()),
            Format::Svg => (format!("{}.svg", self.name), self.svg().into_bytes()),
            Format::Pdf => (format!("{}.pdf", self.name), self.pdf()),
        }
    }

    pub(crate) fn fits(&self) -> bool {
        self.canvas.fits()
    }
}

/// The pages of one figure, each with as many of the `count` methods as fit. `draw` makes the page
/// of some of them, or `None` if they have nothing to show. A PNG of it gets this many `colours`.
fn pages(
    name: &str,
    count: usize,
    colours: usize,
    draw: impl Fn(Range<usize>) -> Option<Canvas>,
) -> Vec<Figure> {
    let canvases = |per_page: usize| {
        (0..count)
            .step_by(per_page)
            .filter_map(|first| draw(first..count.min(first + per_page)))
            .collect::<Vec<_>>()
    };
    let most = count.clamp(1, PER_PAGE);
    let choices =
        [most, 8, 6, 4, 3, 2, 1].into_iter().enumerate().filter(|&(index, it)| index == 0 || it < most);
    let fitting =
        choices.map(|(_, per_page)| canvases(per_page)).find(|pages| pages.iter().all(Canvas::fits));
    let figure = |(page, canvas)| {
        let name = if page == 0 { name.to_owned() } else { format!("{name}-{}", page + 1) };
        Figure { name, canvas, colours }
    };
    fitting.unwrap_or_else(|| canvases(most)).into_iter().enumerate().map(figure).collect()
}

fn heading(scenario: &Scenario, subject: String, details: String) -> Heading {
    Heading { title: scenario.title(), subject, details, provisos: scenario.provisos() }
}
