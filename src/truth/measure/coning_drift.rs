//! How fast an orientation drifts about a cone's axis.

use nalgebra::{Matrix4, UnitQuaternion, Vector3, Vector4};

use crate::physics::gyro::Coning;
use crate::physics::rotation::log;

/// Past an error of this many radians the drift is no longer a steady rotation about one axis.
const LARGEST_ERROR: f64 = 0.5;

/// A least-squares fit of the error about the axis to c₀ + c₁ t + c₂ cos Wt + c₃ sin Wt. The last two take up
/// the lag, which swings with the cone. The first cycle is left out, since some rules start differently.
#[derive(Clone, Debug)]
pub(crate) struct ConingFit {
    coning: Coning,
    /// In the world.
    axis: Vector3<f64>,
    normal: Matrix4<f64>,
    moments: Vector4<f64>,
    /// The first and the last time that count.
    span: Option<(f64, f64)>,
    has_ended: bool,
}

impl ConingFit {
    pub fn new(coning: Coning, start: &UnitQuaternion<f64>) -> Self {
        let (normal, moments) = (Matrix4::zeros(), Vector4::zeros());
        Self { coning, axis: start * coning.axis(), normal, moments, span: None, has_ended: false }
    }

    pub fn include(&mut self, t: f64, found: &UnitQuaternion<f64>, truth: &UnitQuaternion<f64>) {
        let error = log(&(found * truth.inverse()));
        self.has_ended |= error.norm() > LARGEST_ERROR;
        if self.has_ended || t < 0.999 * self.coning.period() {
            return;
        }
        let (sin, cos) = (self.coning.angular_frequency * t).sin_cos();
        let terms = Vector4::new(1.0, t / self.coning.period(), cos, sin);
        self.normal += terms * terms.transpose();
        self.moments += terms * error.dot(&self.axis);
        self.span = Some((self.span.map_or(t, |span| span.0), t));
    }

    /// Its size in rad/s. `None` if under one cycle was measured, or with samples that fall into step with the cone.
    pub fn rate(&self) -> Option<f64> {
        let (first, last) = self.span?;
        let count = self.normal.m11;
        let swing = self.normal.fixed_view::<2, 2>(2, 2).into_owned() / count;
        (last - first > 0.9 * self.coning.period() && count >= 6.0 && swing.determinant() > 1e-3)
            .then_some(())?;
        Some((self.normal.cholesky()?.solve(&self.moments)[1] / self.coning.period()).abs())
    }
}
