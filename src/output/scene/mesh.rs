//! A body's shape as flat faces, in the body frame.

use std::f64::consts::{PI, TAU};

use nalgebra::{Matrix3, Vector3};

use crate::output::figure::outline;
use crate::physics::body::{Body, Shape};

const SIDES: usize = 24;
/// A compound of more faces than this is drawn as the box that has its inertia.
const MOST_FACES: usize = 3000;

/// A convex polygon, wound counter-clockwise as seen from outside.
#[derive(Clone)]
pub(super) struct Face {
    pub corners: Vec<Vector3<f64>>,
    /// The body axis that it faces along, 0 to 2 for +x to +z and 3 to 5 for −x to −z, as a marking.
    pub mark: usize,
}

pub(super) fn faces(body: &Body) -> Vec<Face> {
    let polygons = if body.planar { Some(vec![outline(body)]) } else { solid(&body.shape, body.mass) };
    let polygons =
        polygons.unwrap_or_else(|| cuboid(&Shape::equivalent_box(&body.central_inertia, body.mass)));
    let face = |corners: Vec<Vector3<f64>>| {
        let normal = normal(&corners);
        // The slight bias settles ties the same way all round a curved surface.
        let axis = normal.component_mul(&Vector3::new(1.002, 1.001, 1.0)).iamax();
        Face { corners, mark: axis + if normal[axis] < 0.0 { 3 } else { 0 } }
    };
    polygons.into_iter().map(face).collect()
}

/// Twice a polygon's area, along its outward normal.
pub(super) fn normal(corners: &[Vector3<f64>]) -> Vector3<f64> {
    corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(&(pair[1] - corners[0]))).sum()
}

/// How far the faces reach from the centre of mass.
pub(super) fn reach(faces: &[Face]) -> f64 {
    Some(faces.iter().flat_map(|face| &face.corners).map(|corner| corner.norm()).fold(0.0, f64::max))
        .filter(|reach| reach.is_normal())
        .unwrap_or(1.0)
}

fn around(radius: f64, z: f64, side: f64) -> Vector3<f64> {
    let (sin, cos) = (TAU * side / SIDES as f64).sin_cos();
    Vector3::new(radius * cos, radius * sin, z)
}

fn solid(shape: &Shape, mass: f64) -> Option<Vec<Vec<Vector3<f64>>>> {
    Some(match *shape {
        Shape::Box { size } => cuboid(&Matrix3::from_diagonal(&size)),
        Shape::Rod { length } => cuboid(&Matrix3::from_diagonal(&(Vector3::new(1.0, 0.03, 0.03) * length))),
        Shape::Sphere { radius } => lathe(
            &(0..=12)
                .map(|i| (PI * f64::from(i) / 12.0).sin_cos())
                .map(|(sin, cos)| (radius * sin, -radius * cos))
                .collect::<Vec<_>>(),
        ),
        Shape::Cylinder { radius, height } => {
            let z = height.max(0.04 * radius) / 2.0;
            // Short sections, since faces are painted in the order of their centres.
            let sections = (z / radius).clamp(1.0, 8.0) as u32;
            let side = (0..=sections).map(|i| (radius, z * (2.0 * f64::from(i) / f64::from(sections) - 1.0)));
            lathe(&[(0.0, -z)].into_iter().chain(side).chain([(0.0, z)]).collect::<Vec<_>>())
        }
        Shape::Ring { radius } => lathe(
            &[(0.95, -0.05), (1.05, -0.05), (1.05, 0.05), (0.95, 0.05), (0.95, -0.05)]
                .map(|(r, z)| (r * radius, z * radius)),
        ),
        Shape::Tensor(tensor) => cuboid(&Shape::equivalent_box(&tensor, mass)),
        Shape::Compound(ref parts) => {
            let mut polygons = Vec::new();
            for part in parts {
                let moved = |polygon: Vec<Vector3<f64>>| {
                    polygon.iter().map(|corner| part.orientation * corner + part.at).collect()
                };
                polygons.extend(solid(&part.shape, part.mass)?.into_iter().map(moved));
                if polygons.len() > MOST_FACES {
                    return None;
                }
            }
            polygons
        }
    })
}

/// The box whose edges are the columns of `edges`.
fn cuboid(edges: &Matrix3<f64>) -> Vec<Vec<Vector3<f64>>> {
    let face = |axis: usize, sign: f64| {
        let corner = |(a, b): (f64, f64)| {
            edges
                * (Vector3::ith(axis, sign)
                    + Vector3::ith((axis + 1) % 3, a * sign)
                    + Vector3::ith((axis + 2) % 3, b))
                / 2.0
        };
        [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(corner).to_vec()
    };
    (0..3).flat_map(|axis| [face(axis, 1.0), face(axis, -1.0)]).collect()
}

/// A profile of (radius, z), turned about z.
fn lathe(profile: &[(f64, f64)]) -> Vec<Vec<Vector3<f64>>> {
    let band = |pair: &[(f64, f64)]| {
        let [(r0, z0), (r1, z1)] = [pair[0], pair[1]];
        (0..SIDES).map(|i| i as f64).map(move |i| {
            vec![around(r0, z0, i), around(r0, z0, i + 1.0), around(r1, z1, i + 1.0), around(r1, z1, i)]
        })
    };
    profile.windows(2).flat_map(band).collect()
}
