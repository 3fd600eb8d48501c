//! The true motion's peaks, which make errors relative.

use super::{Errors, Observables};
use crate::physics::rotation::length;

/// An energy error of more than this many times the true peak kinetic energy is a blow-up.
const BLOW_UP: f64 = 100.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scales {
    kinetic_energy: f64,
    rotational_energy: f64,
    momentum: f64,
    /// The size of the total energy, which sets the rounding in it.
    total_energy: f64,
    /// The reference's own error, which tells real motion from rounding.
    noise: Errors,
}

impl Scales {
    pub fn include(&mut self, truth: &Observables, kinetic_energy: f64, error_estimate: Errors) {
        self.kinetic_energy = self.kinetic_energy.max(kinetic_energy);
        self.rotational_energy = self.rotational_energy.max(truth.rotational_energy);
        self.momentum = self.momentum.max(length(truth.momentum.as_slice()));
        self.total_energy = self.total_energy.max(truth.energy.abs());
        // Once chaos has blown the estimate up it would call all the motion rounding.
        if error_estimate.orientation < 1e-9 {
            self.noise = error_estimate;
        }
    }

    /// These peaks, from the ends of a run's steps, unless the steps have missed over half of one
    /// that lies `between` them. A step of half a period can find a pendulum at rest every time.
    pub fn unless_missed(self, between: &Self) -> Self {
        let peak = |at_steps: f64, between: f64| if between > 2.0 * at_steps { between } else { at_steps };
        Self {
            kinetic_energy: peak(self.kinetic_energy, between.kinetic_energy),
            rotational_energy: peak(self.rotational_energy, between.rotational_energy),
            momentum: peak(self.momentum, between.momentum),
            ..self
        }
    }

    /// The peak kinetic energy, or `None` if nothing moves by more than rounding.
    pub fn energy(&self) -> Option<f64> {
        Some(self.kinetic_energy).filter(|&peak| peak > self.noise.energy.max(1e-200))
    }

    /// The peak of ‖L‖, or `None` if nothing rotates by more than rounding.
    pub fn momentum(&self) -> Option<f64> {
        Some(self.momentum).filter(|&peak| peak > (100.0 * self.noise.momentum).max(1e-200))
    }

    /// The peak rotational energy, or `None` if nothing rotates by more than rounding.
    pub fn rotational_energy(&self) -> Option<f64> {
        self.momentum().and(Some(self.rotational_energy)).filter(|&peak| peak > 1e-200)
    }

    /// The rotation's share of the peak kinetic energy, if translation makes up a tenth or more of that.
    /// An error in the rotational energy then looks smaller in the total than it is.
    pub fn small_rotational_share(&self) -> Option<f64> {
        Some(self.rotational_energy()? / self.energy()?).filter(|&share| share < 0.9)
    }

    /// The energy error, in joules, past which a method with this `rounding` has blown up. A body
    /// that hardly moves has almost no peak, and its rounding must not count as a blow-up.
    pub fn blow_up_level(&self, rounding: f64) -> f64 {
        BLOW_UP * self.kinetic_energy.max(self.noise.energy).max(rounding * self.total_energy)
    }
}
