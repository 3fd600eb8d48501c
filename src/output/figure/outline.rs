//! The edge of a planar body, in the body frame.

use std::f64::consts::TAU;

use nalgebra::Vector3;

use crate::physics::body::{Body, Shape};

/// How many straight sides stand for a circle.
const SIDES: usize = 48;

/// The edge of a planar body. One known only by its moment is drawn as a 2:1 box that has it.
pub(crate) fn outline(body: &Body) -> Vec<Vector3<f64>> {
    let rectangle = |x: f64, y: f64| {
        [(x, -y), (x, y), (-x, y), (-x, -y)].map(|(x, y)| Vector3::new(x, y, 0.0) / 2.0).into()
    };
    match body.shape {
        Shape::Box { size } => rectangle(size.x, size.y),
        Shape::Cylinder { radius, .. } | Shape::Ring { radius } => {
            let corner = |side: usize| (TAU * side as f64 / SIDES as f64).sin_cos();
            (0..SIDES).map(corner).map(|(sin, cos)| Vector3::new(radius * cos, radius * sin, 0.0)).collect()
        }
        Shape::Rod { length } => rectangle(length, length / 30.0),
        _ => {
            let short =
                Some((2.4 * body.central_inertia.m33 / body.mass).sqrt()).filter(|side| side.is_normal());
            rectangle(2.0 * short.unwrap_or(0.5), short.unwrap_or(0.5))
        }
    }
}
