//! The direction of the angular momentum as the body sees it.

use nalgebra::Vector3;

use super::Sheet;
use super::motion::TRUTH;
use crate::figure::Camera;
use crate::figure::canvas::{Align, Area, Canvas, Colour, Font, Point, circle};
use crate::figure::chart::{LABELS, NOTES, Pen};
use crate::problem::State;
use crate::rotation::length;

impl Sheet<'_> {
    pub(super) fn sphere(&self, canvas: &mut Canvas, area: Area) {
        let reference = &self.comparison.reference;
        let truth = directions(reference.history.motion.states.iter());
        let caption = match reference.scales.momentum() {
            Some(_) => "paler on the far side; ● is the start",
            None => "the body does not spin",
        };
        let above = Point::new(area.centre().x, area.top + 20.0);
        canvas.text("Direction of L in the body frame", above, LABELS, Align::Centre, Colour::INK);
        canvas.text(caption, Point::new(above.x, area.bottom - 19.0), NOTES, Align::Centre, Colour::MUTED);
        let radius = (area.width().min(area.height() - 80.0) / 2.0 - 22.0).max(20.0);
        let camera = Camera::new(&viewpoint(&truth), area.centre(), radius);
        canvas.dot(area.centre(), radius, Colour::hex(0xf7f7f7));

        let mut paths: Vec<_> =
            (0..3).map(|axis| (Pen::solid(Colour::hex(0xc8c8c8), 1.5), great_circle(axis))).collect();
        let guides = paths.len();
        if reference.scales.momentum().is_some() {
            paths.extend(
                self.methods
                    .iter()
                    .map(|(outcome, pen)| (*pen, directions(outcome.history.motion.states.iter()))),
            );
            paths.push((TRUTH, truth.clone()));
        }
        for near in [false, true] {
            for (index, (pen, path)) in paths.iter().enumerate() {
                let pen =
                    if near { *pen } else { Pen { colour: pen.colour.mixed(Colour::WHITE, 0.68), ..*pen } };
                let on_this_side = |v: &Vector3<f64>| (camera.depth(v) >= 0.0) == near;
                // One point past the rim, so that the two sides meet.
                let shown = |i: usize| on_this_side(&path[i]) || path.get(i + 1).is_some_and(on_this_side);
                let points: Vec<_> = (0..path.len())
                    .map(|i| if shown(i) { camera.project(&path[i]) } else { Point::repeat(f64::NAN) })
                    .collect();
                if index >= guides && is_scattered(path) {
                    points
                        .iter()
                        .filter(|point| point.x.is_finite())
                        .for_each(|point| canvas.dot(*point, 2.0, pen.colour));
                } else {
                    pen.trace(canvas, &area, &points);
                }
            }
        }
        canvas.line(circle(area.centre(), radius), Colour::GREY, 2.0);
        if let Some(start) = truth.iter().find(|v| v.x.is_finite()).filter(|_| paths.len() > guides) {
            canvas.dot(camera.project(start), 9.0, Colour::INK);
        }
        for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
            let sign = 1f64.copysign(camera.depth(&Vector3::ith(axis, 1.0)));
            let at = camera.project(&Vector3::ith(axis, sign));
            canvas.dot(at, 5.0, Colour::MUTED);
            let name = if sign > 0.0 { name.to_owned() } else { format!("−{name}") };
            canvas.label(&name, at + Point::new(26.0, -18.0), Font::bold(26.0), Colour::INK);
        }
    }
}

/// NaN where there is no momentum, and between directions so far apart that a line would cut through the sphere.
fn directions<'a>(states: impl Iterator<Item = &'a State>) -> Vec<Vector3<f64>> {
    let mut path: Vec<Vector3<f64>> = Vec::new();
    for momentum in
        states.map(|state| state.orientation.inverse_transform_vector(&state.angular_momentum_world))
    {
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
    let known: Vec<_> = path.iter().filter(|v| v.x.is_finite()).collect();
    let mean = known.iter().copied().sum::<Vector3<f64>>() / known.len().max(1) as f64;
    let start = known.first().map_or_else(Vector3::zeros, |v| **v);
    let toward = mean + start * 0.2;
    toward + Vector3::new(0.36, 0.3, 0.24).zip_map(&toward, f64::copysign)
}

fn great_circle(axis: usize) -> Vec<Vector3<f64>> {
    let point =
        |p: Point| Vector3::ith((axis + 1) % 3, p.x / 400.0) + Vector3::ith((axis + 2) % 3, p.y / 400.0);
    circle(Point::zeros(), 400.0).into_iter().map(point).collect()
}
