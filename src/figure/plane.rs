//! A planar body's path, with its outline along it.

use nalgebra::Vector3;

use super::Sheet;
use super::motion::{PLANAR_TRUTH, stays_near};
use crate::figure::canvas::{Area, Canvas, Colour};
use crate::figure::chart::{Axis, Chart, Extras, Pen, bounds};
use crate::figure::outline;
use crate::load::AnyLoad;
use crate::problem::State;

impl Sheet<'_> {
    pub(super) fn plane(&self, canvas: &mut Canvas, area: Area) {
        let problem = &self.comparison.scenario.problem;
        let states: Vec<State> = self.comparison.reference.history.motion.states.iter().copied().collect();
        // From the centre out along the body's x axis, then round the edge: the spoke shows the angle.
        let mut shape = outline(&problem.body);
        let nose = Vector3::x() * shape.iter().map(|corner| corner.x).fold(0.0, f64::max);
        shape = [Vector3::zeros(), nose]
            .into_iter()
            .chain(shape.iter().skip(1).copied())
            .chain([shape[0], nose])
            .collect();
        let placed = |state: &State| {
            shape.iter().map(|corner| state.position + state.orientation * corner).collect::<Vec<_>>()
        };
        // As many outlines as the path has room for.
        let travel: f64 = states.windows(2).map(|pair| (pair[1].position - pair[0].position).norm()).sum();
        let width = 2.0 * shape.iter().map(Vector3::norm).fold(0.0, f64::max);
        let gaps = ((1.3 * travel / width) as usize).clamp(3, 8);
        let (first, last) = (states[0].t, states[states.len() - 1].t);
        let state_at = |t: f64| &states[states.partition_point(|state| state.t < t).min(states.len() - 1)];
        let outlines: Vec<_> =
            (0..=gaps).map(|k| placed(state_at(first + (last - first) * k as f64 / gaps as f64))).collect();

        let near = self
            .methods
            .iter()
            .filter(|(outcome, _)| stays_near(outcome))
            .flat_map(|(outcome, _)| outcome.history.motion.states.iter());
        let seen: Vec<_> = near
            .chain(&states)
            .map(|state| state.position)
            .chain(outlines.iter().flatten().copied())
            .collect();
        let chart = square_chart(Area { left: area.left + 20.0, ..area }, &seen);
        let (x, y) = (chart.x.range(), chart.y.range());
        if problem.schedule.loads().iter().any(|it| matches!(it.load, AnyLoad::Ground(_))) && y.0 < 0.0 {
            chart.shade_below(canvas, Colour::hex(0xe8e0d2), &[(x.0, 0.0), (x.1, 0.0)]);
        }
        chart.draw_axes(canvas);
        let centre = |state: &State| (state.position.x, state.position.y);
        chart.path(canvas, PLANAR_TRUTH, states.iter().map(centre));
        for (k, outline) in outlines.iter().enumerate() {
            let colour = Colour::GREY.mixed(Colour::INK, (k as f64 / gaps as f64).powi(2));
            chart.path(canvas, Pen::solid(colour, 2.0), outline.iter().map(|point| (point.x, point.y)));
        }
        for (outcome, pen) in &self.methods {
            chart.path(canvas, *pen, outcome.history.motion.states.iter().map(centre));
        }
        chart.dots(canvas, Colour::INK, 8.0, &[centre(&states[0])]);
    }
}

/// A chart around the points, with a metre as long across as up.
fn square_chart(area: Area, points: &[Vector3<f64>]) -> Chart {
    let [x, y] = [0, 1].map(|axis| bounds(points.iter().map(|point| point[axis])).unwrap_or_default());
    let labels = ("x (m); outlines darken with time", "y (m)");
    let mut chart = Chart::new(
        area,
        Axis::linear(labels.0, [x.0, x.1]),
        Axis::linear(labels.1, [y.0, y.1]),
        Extras::default(),
    );
    // The ticks' width depends on the range, and the range on the room that they leave.
    for _ in 0..2 {
        let (width, height) = (chart.area.width(), chart.area.height());
        let per_pixel = 1.1 * ((x.1 - x.0) / width).max((y.1 - y.0) / height);
        let axis = |label, (low, high): (f64, f64), pixels: f64| {
            Axis::between(
                label,
                (low + high - per_pixel * pixels) / 2.0,
                (low + high + per_pixel * pixels) / 2.0,
            )
        };
        let extras = Extras { gutter: chart.area.left - area.left, ..Extras::default() };
        chart = Chart::new(area, axis(labels.0, x, width), axis(labels.1, y, height), extras);
    }
    chart
}
