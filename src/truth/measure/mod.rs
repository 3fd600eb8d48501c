//! Errors between a motion and the true one, and what is stored of them over a run.

mod coning_drift;
mod envelope;
mod first_passage;
mod jitter;
mod scales;

use nalgebra::{UnitQuaternion, Vector3};
use serde::Serialize;

use crate::physics::body::Body;
use crate::physics::dynamics::Dynamics;
use crate::physics::problem::State;
use crate::physics::rotation::{angle_between, length};

pub(crate) use coning_drift::ConingFit;
pub(crate) use envelope::Envelope;
pub(crate) use first_passage::FirstPassage;
pub(crate) use jitter::{Scattered, jitter};
pub(crate) use scales::Scales;

/// An orientation error past this, in radians, means that a method has lost track of the body.
pub(crate) const LOST: f64 = 1.0;

/// The parts of a state that errors are taken in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Observables {
    pub orientation: UnitQuaternion<f64>,
    pub momentum: Vector3<f64>,
    pub energy: f64,
    /// The rotational energy, ½ Ω·I Ω.
    pub rotational_energy: f64,
}

impl Observables {
    pub fn of(body: &Body, state: &State) -> Self {
        if state.is_prescribed {
            return Self {
                orientation: state.orientation,
                momentum: Vector3::zeros(),
                energy: 0.0,
                rotational_energy: 0.0,
            };
        }
        Self {
            orientation: state.orientation,
            momentum: state.angular_momentum_world,
            energy: state.energy,
            rotational_energy: Dynamics::new(body).rotational_energy(&state.angular_velocity_body),
        }
    }
}

/// How far one state is from the truth. The energies have their sign.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Errors {
    /// The angle of the rotation between the two, in radians.
    pub orientation: f64,
    pub energy: f64,
    pub rotational_energy: f64,
    pub momentum: f64,
}

impl Errors {
    /// In SI units.
    pub fn between(found: &Observables, truth: &Observables) -> Self {
        Self {
            orientation: angle_between(&found.orientation, &truth.orientation),
            energy: found.energy - truth.energy,
            rotational_energy: found.rotational_energy - truth.rotational_energy,
            momentum: length((found.momentum - truth.momentum).as_slice()),
        }
    }

    pub fn relative_to(self, scales: &Scales) -> Self {
        Self {
            orientation: self.orientation,
            energy: share(self.energy, scales.energy()),
            rotational_energy: share(self.rotational_energy, scales.rotational_energy()),
            momentum: share(self.momentum, scales.momentum()),
        }
    }
}

/// An error over its scale, if it has one. A huge error over a tiny scale stays finite.
pub(crate) fn share(error: f64, scale: Option<f64>) -> f64 {
    (error / scale.unwrap_or(1.0)).clamp(-1e299, 1e299)
}

/// One error over a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Extent {
    /// At the end, with its sign. `None` if the method stopped before it, or has no such error.
    #[serde(rename = "final")]
    pub last: Option<f64>,
    /// The largest size over the run, whichever samples were stored. `None` if the method has no such error.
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
