//! MuJoCo's default integrator.

use super::Piece::{Accelerate, Exp, Explicit};
use super::{Engine, Step, Tuning};

pub(super) static MUJOCO_EULER: Engine = Engine {
    name: "mujoco-euler",
    verified_against: "MuJoCo 4.2.0, Euler",
    also_recorded_with: &[],
    floats: "f64",
    is_main: true,
    step: Step::of(&[Explicit, Accelerate, Exp]),
    defaults: Tuning::NONE,
    note: "",
};
