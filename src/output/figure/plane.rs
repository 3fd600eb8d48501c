//! A planar body's path, with its outline along it.

use nalgebra::Vector3;

use super::canvas::{Area, Canvas, Colour, Look};
use super::chart::{Axis, Chart, Extras, Pen, Series, bounds};
use super::outline::outline;
use super::sheet::Sheet;
use crate::physics::load::AnyLoad;
use crate::physics::problem::State;
use crate::study::Comparison;

impl Sheet<'_> {
    pub(super) fn plane(&self, canvas: &mut Canvas, area: Area) {
        let (truths, mut paths, mut seen) = (self.truths(), Vec::new(), Series::new());
        for (pen, motion, is_near) in self.motions() {
            let path: Series =
                motion.states.iter().map(|state| (state.position.x, state.position.y)).collect();
            seen.extend_from_slice(if is_near { &path } else { &[] });
            paths.push((pen, path));
        }
        // The outlines lie on top of the true paths, and beneath the methods'.
        let method_paths = paths.split_off(truths.len());
        for run in &truths {
            for (pen, outline) in outlines(run) {
                seen.extend_from_slice(&outline);
                paths.push((pen, outline));
            }
        }
        let chart =
            square_chart(&self.look, Area { left: area.left + self.look.pick(20.0, 4.0), ..area }, &seen);
        let (x, y) = (chart.x.range(), chart.y.range());
        let mut loads = truths.iter().flat_map(|run| run.scenario.problem.schedule.loads());
        if loads.any(|it| matches!(it.load, AnyLoad::Ground(_))) && y.0 < 0.0 {
            chart.shade_below(canvas, Colour::hex(0xe8e0d2), &[(x.0, 0.0), (x.1, 0.0)]);
        }
        chart.draw_axes(canvas);
        for (pen, path) in paths.iter().chain(&method_paths) {
            chart.path(canvas, *pen, path);
        }
        for (_, path) in &paths[..truths.len()] {
            chart.dots(canvas, Colour::INK, 8.0, &path[..path.len().min(1)]);
        }
    }
}

/// The true body's outline at even times: as many as its path has room for. Later ones are darker.
fn outlines(run: &Comparison) -> Vec<(Pen, Series)> {
    let states: Vec<&State> = run.reference.history.motion.states.iter().collect();
    let (Some(first), Some(last)) = (states.first(), states.last()) else { return Vec::new() };
    // From the centre out along the body's x axis, then round the edge: the spoke shows the angle.
    let edge = outline(&run.scenario.problem.body);
    let nose = Vector3::x() * edge.iter().map(|corner| corner.x).fold(0.0, f64::max);
    let shape = [&[Vector3::zeros(), nose], &edge[1..], &[edge[0], nose]].concat();
    let travel: f64 = states.windows(2).map(|pair| (pair[1].position - pair[0].position).norm()).sum();
    let width = 2.0 * shape.iter().map(Vector3::norm).fold(0.0, f64::max);
    let gaps = ((1.3 * travel / width) as usize).clamp(3, 8);
    let placed = |k: usize| {
        let t = first.t + (last.t - first.t) * k as f64 / gaps as f64;
        let state = states[states.partition_point(|state| state.t < t).min(states.len() - 1)];
        let corners = shape.iter().map(|corner| state.position + state.orientation * corner);
        let colour = Colour::GREY.mixed(Colour::INK, (k as f64 / gaps as f64).powi(2));
        (Pen::solid(colour, 2.0), corners.map(|corner| (corner.x, corner.y)).collect())
    };
    (0..gaps + 1).map(placed).collect()
}

/// A chart around the points, with a metre as long across as up.
fn square_chart(look: &Look, area: Area, points: &[(f64, f64)]) -> Chart {
    let (x, y): (Vec<_>, Vec<_>) = points.iter().copied().unzip();
    let (x, y) = (bounds(&x).unwrap_or_default(), bounds(&y).unwrap_or_default());
    let labels = (look.pick("position x (m); later outlines are bolder", "position x (m)"), "position y (m)");
    let (across, up) = (Axis::linear(labels.0, &[x.0, x.1]), Axis::linear(labels.1, &[y.0, y.1]));
    let mut chart = Chart::new(look, area, across, up, Extras::default());
    // The ticks' width depends on the range, and the range on the room that they leave.
    for _ in 0..2 {
        let (width, height) = (chart.area.width(), chart.area.height());
        let per_pixel = 1.1 * ((x.1 - x.0) / width).max((y.1 - y.0) / height);
        let axis = |label, (low, high): (f64, f64), pixels: f64| {
            let (middle, reach) = ((low + high) / 2.0, per_pixel * pixels / 2.0);
            Axis::between(label, middle - reach, middle + reach)
        };
        let extras = Extras { gutter: chart.area.left - area.left, ..Extras::default() };
        chart = Chart::new(look, area, axis(labels.0, x, width), axis(labels.1, y, height), extras);
    }
    chart
}
