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
            if self.methods.iter().any(|outcome| outcome.energy_error.max.is_some()) {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Catalogue, Measure, Scenario, Settings, compare, map, sweep};

    /// Text that is small, off the page, or on top of other text.
    fn layout_faults(figures: Vec<Figure>) -> Vec<String> {
        let mut faults = Vec::new();
        for figure in figures {
            let boxes = figure.canvas.text_boxes();
            for (index, (text, size, a)) in boxes.iter().enumerate() {
                if *size < 20.0 || a.left < 0.0 || a.top < 0.0 || a.right > 1600.0 || a.bottom > 1000.0 {
                    faults.push(format!("{}, {}: {text} is small or cut off", boxes[0].0, figure.name));
                }
                for (other, _, b) in &boxes[..index] {
                    if a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom {
                        faults.push(format!("{}, {}: {text} is on {other}", boxes[0].0, figure.name));
                    }
                }
            }
        }
        faults
    }

    #[test]
    fn no_text_in_a_shipped_figure_overlaps_or_is_cut_off() {
        let catalogue = Catalogue::standard();
        let figures = |(name, _)| {
            compare(&Scenario::built_in(name, &catalogue).unwrap(), &Settings::default()).unwrap().figures()
        };
        assert_eq!(
            layout_faults(crate::scenario::built_ins().into_iter().flat_map(figures).collect()),
            [""; 0]
        );
    }

    #[test]
    fn nor_does_it_with_a_long_title_and_thirteen_long_names() {
        let names: Vec<_> = (2..15)
            .map(|n| format!("skew-matrix+gyro-explicit+polar+repair-every=1000000{n}+substeps={n}+f32"))
            .collect();
        let title = "A very long title ".repeat(20);
        for (form, body) in [
            ("Scenario", "(1, 0.6, 0.3))), start: (angular_velocity: Body(9, 40, 7))"),
            ("Planar", "(1, 2))), start: (spin: 3)"),
        ] {
            let text = format!(
                "{form}(title: {title:?}, body: (inertia: Box(size: {body}, loads: [Gravity()], rate: 10, duration: 2, methods: {names:?})"
            );
            let scenario = Scenario::from_ron("long", &text, &Catalogue::standard()).unwrap();
            let settings = Settings { max_steps: 2_000_000, ..Settings::default() };
            let mut figures = compare(&scenario, &settings).unwrap().figures();
            assert!(figures.iter().any(|figure| figure.name() == "drift-2"));
            figures.extend(sweep(&scenario, Some(0.1), &settings).unwrap().figures());
            figures.extend(
                map(&scenario, 9, Measure::Energy, &settings).iter().flat_map(crate::SpinMap::figures),
            );
            assert_eq!(layout_faults(figures), [""; 0]);
        }
    }
}
