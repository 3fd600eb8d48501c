//! The other programs, each given its problem and timed.

pub mod dop853;
pub mod python;
pub mod rapier;

use polhode::nalgebra::{Quaternion, UnitQuaternion};
use serde::Deserialize;

/// A peer's time, and where it ended.
#[derive(Deserialize)]
pub struct Run {
    pub seconds: f64,
    /// (w, x, y, z), of any length.
    pub orientation: [f64; 4],
}

impl Run {
    pub fn angle_from(&self, other: &UnitQuaternion<f64>) -> f64 {
        let [w, x, y, z] = self.orientation;
        angle(&UnitQuaternion::from_quaternion(Quaternion::new(w, x, y, z)), other)
    }
}

/// The angle between two orientations. An arc cosine would lose everything below 1e-8 rad.
pub fn angle(a: &UnitQuaternion<f64>, b: &UnitQuaternion<f64>) -> f64 {
    let between = a.inverse() * b;
    2.0 * between.imag().norm().atan2(between.w.abs())
}
