//! The sphere of directions of the angular velocity, laid flat.

use std::f64::consts::{PI, TAU};

use nalgebra::Vector3;

use crate::output::figure::canvas::Point;
use crate::physics::body::Inertia;

/// Hammer's equal-area projection, with the middle axis at the centre and the largest at the top.
pub(super) struct Globe {
    pub centre: Point,
    /// Half the height, and a quarter of the width.
    pub radius: f64,
}

impl Globe {
    pub fn point(&self, direction: &Vector3<f64>) -> Point {
        let (half_longitude, across) = (0.5 * direction.x.atan2(direction.y), direction.xy().norm());
        let scale = (1.0 + across * half_longitude.cos()).sqrt();
        self.centre + Point::new(2.0 * across * half_longitude.sin(), -direction.z) * (self.radius / scale)
    }

    pub fn direction(&self, point: Point) -> Option<Vector3<f64>> {
        let (x, y) =
            ((point.x - self.centre.x) / (2.0 * self.radius), (self.centre.y - point.y) / self.radius);
        let squared = x * x + y * y;
        let scale = (2.0 - squared).sqrt();
        let (longitude, z) = (2.0 * (x * scale).atan2(1.0 - squared), y * scale);
        let across = (1.0 - z * z).max(0.0).sqrt();
        (squared <= 1.0).then(|| Vector3::new(across * longitude.sin(), across * longitude.cos(), z))
    }
}

/// The four half circles from the middle axis to its opposite, on which
/// I₁ (I₂ − I₁) Ω₁² = I₃ (I₃ − I₂) Ω₃². A body with two equal moments has none.
pub(super) fn separatrix(inertia: &Inertia) -> Vec<Vec<Vector3<f64>>> {
    let i = inertia.moments / inertia.moments.z;
    if i.y - i.x < 1e-12 || i.z - i.y < 1e-12 {
        return Vec::new();
    }
    let tilt = (i.x * (i.y - i.x)).sqrt().atan2((i.z * (i.z - i.y)).sqrt());
    let half_circle = |tilt: f64| {
        let point = |step: i32| (PI * f64::from(step) / 100.0 * 0.9999).sin_cos();
        (0..=100).map(point).map(|(sin, cos)| Vector3::new(sin * tilt.cos(), cos, sin * tilt.sin())).collect()
    };
    [tilt, PI - tilt, PI + tilt, TAU - tilt].map(half_circle).into()
}
