//! Coning: the body's z axis sweeps a cone. The rotations about x and y do not commute, so every rule drifts about the cone's axis.

use nalgebra::{Quaternion, UnitQuaternion, Vector3};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Coning {
    /// a, in radians.
    pub half_angle: f64,
    /// W = 2πf, in rad/s.
    pub angular_frequency: f64,
}

impl Coning {
    /// c(t) = (cos(a/2), sin(a/2) cos Wt, sin(a/2) sin Wt, 0).
    fn attitude(&self, t: f64) -> UnitQuaternion<f64> {
        let (sin_half, cos_half) = (0.5 * self.half_angle).sin_cos();
        let (sin, cos) = (self.angular_frequency * t).sin_cos();
        UnitQuaternion::new_unchecked(Quaternion::new(cos_half, sin_half * cos, sin_half * sin, 0.0))
    }

    /// The exact rotation from the start, c(0)* ⊗ c(t).
    pub fn rotation(&self, t: f64) -> UnitQuaternion<f64> {
        self.attitude(0.0).inverse() * self.attitude(t)
    }

    /// The cone's axis, in the body's frame at the start.
    pub fn axis(&self) -> Vector3<f64> {
        self.attitude(0.0).inverse_transform_vector(&Vector3::z())
    }

    /// Ω(t) = W (−sin a sin Wt, sin a cos Wt, −2 sin²(a/2)).
    pub fn rate(&self, t: f64) -> Vector3<f64> {
        let (sin, cos) = (self.angular_frequency * t).sin_cos();
        let across = self.half_angle.sin();
        Vector3::new(-across * sin, across * cos, self.twist()) * self.angular_frequency
    }

    /// The integral of Ω from `from` to `to`.
    pub fn increment(&self, from: f64, to: f64) -> Vector3<f64> {
        let phase = self.angular_frequency * (to - from);
        let (sin, cos) = (self.angular_frequency * 0.5 * (from + to)).sin_cos();
        let across = 2.0 * self.half_angle.sin() * (0.5 * phase).sin();
        Vector3::new(-across * sin, across * cos, self.twist() * phase)
    }

    fn twist(&self) -> f64 {
        -2.0 * (0.5 * self.half_angle).sin().powi(2)
    }

    pub fn period(&self) -> f64 {
        std::f64::consts::TAU / self.angular_frequency
    }
}
