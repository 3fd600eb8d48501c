//! MuJoCo's two implicit integrators.

use super::Piece::{Exp, NewtonWithTorque};
use super::{Engine, Step, Tuning};

pub(super) static MUJOCO_IMPLICIT: Engine = Engine {
    name: "mujoco-implicit",
    verified_against: "MuJoCo 4.2.0, implicit and implicitfast",
    also_recorded_with: &[],
    floats: "f64",
    is_main: false,
    step: Step::of(&[NewtonWithTorque, Exp]),
    defaults: Tuning::NONE,
    note: "",
};
