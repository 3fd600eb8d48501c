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
    /// The body axis that it faces along, 0 to 2 for +x to +z and 3 to 5 for −x to −z. It sets the colour.
    pub marking: usize,
}

pub(super) fn faces(body: &Body) -> Vec<Face> {
    let polygons = if body.planar { Some(vec![outline(body)]) } else { solid(&body.shape, body.mass) };
    let polygons =
        polygons.unwrap_or_else(|| cuboid(&Shape::equivalent_box(&body.central_inertia, body.mass)));
    let face = |corners: Vec<Vector3<f64>>| {
        let normal = normal(&corners);
        // The slight bias settles ties the same way all round a curved surface.
        let axis = normal.component_mul(&Vector3::new(1.002, 1.001, 1.0)).iamax();
        Face { corners, marking: axis + if normal[axis] < 0.0 { 3 } else { 0 } }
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
        Shape::Sphere { radius } => {
            let profile: [_; 13] = std::array::from_fn(|i| (PI * i as f64 / 12.0).sin_cos());
            lathe(&profile.map(|(sin, cos)| (radius * sin, -radius * cos)))
        }
        Shape::Cylinder { radius, height } => {
            let z = height.max(0.04 * radius) / 2.0;
            // Short sections, since faces are painted in the order of their centres.
            let sections = (z / radius).clamp(1.0, 8.0) as u32;
            let mut profile = vec![(0.0, -z)];
            (0..=sections)
                .for_each(|i| profile.push((radius, z * (2.0 * f64::from(i) / f64::from(sections) - 1.0))));
            profile.push((0.0, z));
            lathe(&profile)
        }
        Shape::Ring { radius } => {
            let profile = [(0.95, -0.05), (1.05, -0.05), (1.05, 0.05), (0.95, 0.05), (0.95, -0.05)];
            lathe(&profile.map(|(r, z)| (r * radius, z * radius)))
        }
        Shape::Tensor(tensor) => cuboid(&Shape::equivalent_box(&tensor, mass)),
        Shape::Compound(ref parts) => {
            let mut polygons = Vec::new();
            for part in parts {
                for mut polygon in solid(&part.shape, part.mass)? {
                    polygon.iter_mut().for_each(|corner| *corner = part.orientation * *corner + part.at);
                    polygons.push(polygon);
                }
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
    let face = |index: usize| {
        let (axis, sign) = (index / 2, [1.0, -1.0][index % 2]);
        let along = |offset: usize, length: f64| Vector3::ith((axis + offset) % 3, length);
        let corner = |(a, b): (f64, f64)| edges * (along(0, sign) + along(1, a * sign) + along(2, b)) / 2.0;
        [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(corner).to_vec()
    };
    (0..6).map(face).collect()
}

/// A profile of (radius, z), revolved about z.
fn lathe(profile: &[(f64, f64)]) -> Vec<Vec<Vector3<f64>>> {
    let face = |index: usize| {
        let ((r0, z0), (r1, z1), i) =
            (profile[index / SIDES], profile[index / SIDES + 1], (index % SIDES) as f64);
        vec![around(r0, z0, i), around(r0, z0, i + 1.0), around(r1, z1, i + 1.0), around(r1, z1, i)]
    };
    (0..SIDES * (profile.len() - 1)).map(face).collect()
}
