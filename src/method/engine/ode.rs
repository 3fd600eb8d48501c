//! The Open Dynamics Engine.

use super::Piece::{Accelerate, FrozenMomentum, Lin};
use super::{Engine, Step, Tuning};

pub(super) static ODE: Engine = Engine {
    name: "ode",
    verified_against: "ODE 0.16.2",
    also_recorded_with: &["gyro=off"],
    floats: "f64",
    is_main: true,
    step: Step::of(&[FrozenMomentum, Accelerate, Lin]),
    defaults: Tuning { gyro: Some(true), ..Tuning::NONE },
    note: "",
};
