//! The direction of the angular momentum as the body sees it.

use nalgebra::Vector3;

use super::Camera;
use super::canvas::{Align, Area, Canvas, Colour, Font, Point, circle};
use super::chart::Pen;
use super::sheet::Sheet;
use crate::physics::rotation::length;
use crate::study::{Comparison, Motion};

impl Sheet<'_> {
    /// A broad `truth_pen` goes beneath the methods, and a fine one on top of them.
    pub(super) fn sphere(&self, canvas: &mut Canvas, area: Area, truth_pen: Pen) {
        let (look, mut truths) = (&self.look, Vec::new());
        let rotates = |run: &Comparison| run.reference.scales.momentum().is_some();
        for run in self.truths().into_iter().filter(|run| rotates(run)) {
            truths.push(directions(&run.reference.history.motion));
        }
        let caption = match truths.is_empty() {
            true => "the body does not rotate",
            false => look.pick("fainter on the far side; ● is the start", "● is the start"),
        };
        let (title, margin) = look
            .pick(("Direction of angular momentum in the body frame", 40.0), ("L in the body frame", 24.0));
        let above = Point::new(area.centre().x, area.top + margin / 2.0);
        canvas.text(
            title,
            above,
            look.labels().shrunk(title, area.width(), 20.0),
            Align::Centre,
            Colour::INK,
        );
        let below = Point::new(above.x, area.bottom - margin / 2.0);
        canvas.text(caption, below, look.notes(), Align::Centre, Colour::MUTED);
        let radius = area.width().min(area.height() - 2.0 * margin) / 2.0 - look.pick(22.0, 14.0);
        canvas.is_cramped |= radius < 50.0;
        let radius = radius.max(20.0);
        let camera = Camera::new(&viewpoint(&truths.concat()), area.centre(), radius);
        canvas.dot(area.centre(), radius / canvas.weight, Colour::hex(0xf7f7f7));

        let mut paths =
            Vec::from([0, 1, 2].map(|axis| (Pen::solid(Colour::hex(0xc8c8c8), 1.5), great_circle(axis))));
        let guides = paths.len();
        for curve in self.curves.iter().filter(|it| rotates(it.run)) {
            paths.push((curve.pen, directions(&curve.outcome.history.motion)));
        }
        let place = if truth_pen.width > 5.0 { guides } else { paths.len() };
        truths.iter().rev().for_each(|truth| paths.insert(place, (truth_pen, truth.clone())));
        for near in [false, true] {
            for (index, (pen, path)) in paths.iter().enumerate() {
                let pen = if near { *pen } else { Pen { colour: canvas.look.faded(pen.colour), ..*pen } };
                let on_this_side = |v: &Vector3<f64>| (camera.depth(v) >= 0.0) == near;
                // One point past the rim, so that the two sides meet.
                let shown = |i: usize| on_this_side(&path[i]) || path.get(i + 1).is_some_and(on_this_side);
                let points: Vec<_> = (0..path.len())
                    .map(|i| if shown(i) { camera.project(&path[i]) } else { Point::repeat(f64::NAN) })
                    .collect();
                if index >= guides && is_scattered(path) {
                    for point in points.iter().filter(|point| point.x.is_finite()) {
                        canvas.dot(*point, 2.0, pen.colour);
                    }
                } else {
                    pen.trace(canvas, &area, &points);
                }
            }
        }
        canvas.line(&circle(area.centre(), radius), Colour::GREY, 2.0);
        for start in truths.iter().filter_map(|truth| truth.iter().find(|v| v.x.is_finite())) {
            canvas.dot(camera.project(start), 9.0, Colour::INK);
        }
        let mut labels: Vec<Point> = Vec::new();
        for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
            let sign = 1f64.copysign(camera.depth(&Vector3::ith(axis, 1.0)));
            let at = camera.project(&Vector3::ith(axis, sign));
            canvas.dot(at, 5.0, Colour::MUTED);
            let name = if sign > 0.0 { name.to_owned() } else { format!("−{name}") };
            // Toward the middle, where the page always has room, unless another name is there.
            let aside = (area.centre() - at).try_normalize(radius / 4.0).unwrap_or(Point::new(0.8, -0.6))
                * look.pick(32.0, 22.0);
            let is_taken = labels.iter().any(|other| (other - at - aside).amax() < 40.0);
            labels.push(if is_taken { at - aside } else { at + aside });
            canvas.label(&name, labels[axis], Font::bold(look.labels().size), Colour::INK);
        }
    }
}

/// NaN where there is no momentum, and between directions so far apart that a line would cut through the sphere.
fn directions(motion: &Motion) -> Vec<Vector3<f64>> {
    let mut path: Vec<Vector3<f64>> = Vec::new();
    for state in motion.states.iter() {
        let momentum = state.orientation.inverse_transform_vector(&state.angular_momentum_world);
        let direction = momentum / length(momentum.as_slice());
        if path.last().is_some_and(|last| (direction - last).norm() > 0.4) {
            path.push(Vector3::repeat(f64::NAN));
        }
        path.push(direction);
    }
    path
}

/// Whether so many neighbours are far apart that the path can only be drawn as dots.
fn is_scattered(path: &[Vector3<f64>]) -> bool {
    let is_near = |pair: &&[Vector3<f64>]| (pair[1] - pair[0]).norm() < 0.15;
    2 * path.windows(2).filter(is_near).count() < path.len().saturating_sub(1)
}

/// Faces the true path, from a little aside so that no two axes line up.
fn viewpoint(path: &[Vector3<f64>]) -> Vector3<f64> {
    let known = || path.iter().filter(|v| v.x.is_finite());
    let mean = known().sum::<Vector3<f64>>() / known().count().max(1) as f64;
    let start = known().next().copied().unwrap_or_default();
    let toward = mean + start * 0.2;
    toward + Vector3::new(0.36, 0.3, 0.24).zip_map(&toward, f64::copysign)
}

fn great_circle(axis: usize) -> Vec<Vector3<f64>> {
    let point =
        |p: Point| Vector3::ith((axis + 1) % 3, p.x / 400.0) + Vector3::ith((axis + 2) % 3, p.y / 400.0);
    circle(Point::zeros(), 400.0).into_iter().map(point).collect()
}
