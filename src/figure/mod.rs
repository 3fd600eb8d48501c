//! The figures of each study, and the charts and painters that they are made with.

mod camera;
pub(crate) mod canvas;
pub(crate) mod chart;
mod errors;
mod globe;
mod map;
mod motion;
mod outline;
mod plane;
mod sphere;
mod sweep;
mod timeline;

use crate::study::{Comparison, Outcome};
use canvas::Canvas;
use chart::Pen;

pub(crate) use camera::Camera;
pub(crate) use canvas::missing_glyph;
pub(crate) use outline::outline;

/// More methods than this go on to a further page.
const PER_PAGE: usize = 12;

/// One 1600 × 1000 picture.
#[derive(Clone, Debug)]
pub struct Figure {
    name: String,
    canvas: Canvas,
    colours: usize,
}

impl Figure {
    fn new(name: &str, page: usize, canvas: Canvas) -> Self {
        Self {
            name: if page == 0 { name.to_owned() } else { format!("{name}-{}", page + 1) },
            canvas,
            colours: 48,
        }
    }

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
}

/// The methods that share one page of a comparison's figures.
struct Sheet<'a> {
    comparison: &'a Comparison,
    methods: Vec<(&'a Outcome, Pen)>,
}

impl Comparison {
    /// `drift`, `energy` and `motion`, and `momentum` if some method's error in it is above rounding.
    pub fn figures(&self) -> Vec<Figure> {
        let pens = Pen::for_methods(self.methods.iter().map(|outcome| outcome.source.as_ref()));
        let methods: Vec<_> = self.methods.iter().zip(pens).collect();
        let mut figures = Vec::new();
        for (page, methods) in methods.chunks(PER_PAGE).enumerate() {
            let sheet = Sheet { comparison: self, methods: methods.to_vec() };
            figures.push(Figure::new("drift", page, sheet.drift()));
            if self.leads_with_spin_energy() || self.methods.iter().any(|it| it.energy_error.max.is_some()) {
                figures.push(Figure::new("energy", page, sheet.energy()));
            }
            figures.push(Figure::new("motion", page, sheet.motion()));
            if self.has_momentum_error() {
                figures.push(Figure::new("momentum", page, sheet.momentum()));
            }
        }
        figures
    }
}
