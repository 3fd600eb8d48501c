//! Errors between a motion and the true one.

use serde::Serialize;

use crate::problem::State;
use crate::rotation::{angle_between, length};

/// An orientation error past this, in radians, means that a method has lost track of the body.
pub(crate) const LOST: f64 = 1.0;

/// How far one state is from the truth.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Errors {
    /// The angle of the rotation between the two, in radians.
    pub orientation: f64,
    /// Signed.
    pub energy: f64,
    pub momentum: f64,
}

impl Errors {
    /// In SI units.
    pub fn between(state: &State, truth: &State) -> Self {
        Self {
            orientation: angle_between(&state.orientation, &truth.orientation),
            energy: state.energy - truth.energy,
            momentum: length((state.angular_momentum_world - truth.angular_momentum_world).as_slice()),
        }
    }

    pub fn relative_to(self, scales: &Scales) -> Self {
        Self {
            energy: share(self.energy, scales.energy()),
            momentum: share(self.momentum, scales.momentum()),
            ..self
        }
    }
}

/// A huge error over a tiny scale stays a number.
fn share(error: f64, scale: Option<f64>) -> f64 {
    (error / scale.unwrap_or(1.0)).clamp(-1e299, 1e299)
}

/// The true motion's peaks, which make errors relative.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scales {
    kinetic_energy: f64,
    momentum: f64,
    error_estimate: Errors,
}

impl Scales {
    pub fn include(&mut self, truth: &State, error_estimate: Errors) {
        self.kinetic_energy = self.kinetic_energy.max(truth.kinetic_energy);
        self.momentum = self.momentum.max(length(truth.angular_momentum_world.as_slice()));
        // The estimate serves to tell real motion from rounding. Once chaos has blown it up, it would
        // call all the motion rounding, so only its early values count.
        if error_estimate.orientation < 1e-9 {
            self.error_estimate = error_estimate;
        }
    }

    /// The peak kinetic energy, or `None` if nothing moves by more than rounding.
    pub fn energy(&self) -> Option<f64> {
        Some(self.kinetic_energy).filter(|&peak| peak > self.error_estimate.energy.max(1e-200))
    }

    /// The peak of ‖L‖, or `None` if nothing spins by more than rounding.
    pub fn momentum(&self) -> Option<f64> {
        Some(self.momentum).filter(|&peak| peak > (100.0 * self.error_estimate.momentum).max(1e-200))
    }
}

/// One error over a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Extent {
    /// At the end, with its sign. `None` if the method stopped before it, or has no such error.
    #[serde(rename = "final")]
    pub last: Option<f64>,
    /// The largest size over the samples. `None` if the method has no such error.
    pub max: Option<f64>,
}

impl Extent {
    pub(crate) fn include(&mut self, error: f64) {
        *self = Self { last: Some(error), max: Some(self.max.unwrap_or(0.0).max(error.abs())) };
    }

    pub(crate) fn over(self, scale: Option<f64>) -> Self {
        let divided = |value: f64| share(value, scale);
        Self { last: self.last.map(divided), max: self.max.map(divided) }
    }
}
