//! A planar body's path, with its outline along it.

use nalgebra::Vector3;

use super::canvas::{Area, Canvas, Colour, Look};
use super::chart::{Axis, Chart, Extras, Pen, bounds};
use super::motion::{BROAD_TRUTH, stays_near};
use super::outline::outline;
use super::sheet::Sheet;
use crate::physics::load::AnyLoad;
use crate::physics::problem::State;
use crate::study::Comparison;

impl Sheet<'_> {
    pub(super) fn plane(&self, canvas: &mut Canvas, area: Area) {
        let truths = self.truths();
        let outlines: Vec<_> = truths.iter().map(|run| outlines(run)).collect();
        let near =
            self.curves.iter().filter(|it| stays_near(it.outcome)).map(|it| &it.outcome.history.motion);
        let motions = near.chain(truths.iter().map(|run| &run.reference.history.motion));
        let centres = motions.flat_map(|motion| motion.states.iter()).map(|state| state.position);
        let seen: Vec<_> = centres.chain(outlines.iter().flatten().flatten().copied()).collect();
        let chart =
            square_chart(&self.look, Area { left: area.left + self.look.pick(20.0, 4.0), ..area }, &seen);
        let (x, y) = (chart.x.range(), chart.y.range());
        let mut loads = truths.iter().flat_map(|run| run.scenario.problem.schedule.loads());
        if loads.any(|it| matches!(it.load, AnyLoad::Ground(_))) && y.0 < 0.0 {
            chart.shade_below(canvas, Colour::hex(0xe8e0d2), &[(x.0, 0.0), (x.1, 0.0)]);
        }
        chart.draw_axes(canvas);
        let centre = |state: &State| (state.position.x, state.position.y);
        for run in &truths {
            chart.path(canvas, BROAD_TRUTH, run.reference.history.motion.states.iter().map(centre));
        }
        for (lateness, outline) in outlines
            .iter()
            .flat_map(|all| all.iter().enumerate().map(|(k, it)| (k as f64 / (all.len() - 1) as f64, it)))
        {
            let colour = Colour::GREY.mixed(Colour::INK, lateness * lateness);
            chart.path(canvas, Pen::solid(colour, 2.0), outline.iter().map(|point| (point.x, point.y)));
        }
        for curve in self.curves {
            chart.path(canvas, curve.pen, curve.outcome.history.motion.states.iter().map(centre));
        }
        let starts = truths.iter().filter_map(|run| run.reference.history.motion.states.iter().next());
        chart.dots(canvas, Colour::INK, 8.0, &starts.map(centre).collect::<Vec<_>>());
    }
}

/// The true body's outline at even times: as many as its path has room for.
fn outlines(run: &Comparison) -> Vec<Vec<Vector3<f64>>> {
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
        shape.iter().map(|corner| state.position + state.orientation * corner).collect()
    };
    (0..=gaps).map(placed).collect()
}

/// A chart around the points, with a metre as long across as up.
fn square_chart(look: &Look, area: Area, points: &[Vector3<f64>]) -> Chart {
    let [x, y] = [0, 1].map(|axis| bounds(points.iter().map(|point| point[axis])).unwrap_or_default());
    let labels = (look.pick("x (m); later outlines are bolder", "x (m)"), "y (m)");
    let mut chart = Chart::new(
        look,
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
        chart = Chart::new(look, area, axis(labels.0, x, width), axis(labels.1, y, height), extras);
    }
    chart
}
