//! Jolt Physics.

use std::f64::consts::PI;

use super::Piece::{Accelerate, Clamp, DampLinear, Exp, Rescaled};
use super::{Engine, Pieces, SpeedLimit, Step, Tuning};

pub(super) static JOLT: Engine = Engine {
    name: "jolt",
    verified_against: "Jolt 5.5, as jolt-physics 1.1.2",
    also_recorded_with: &["gyro=on", "gyro=on+damping=0"],
    floats: "f32",
    is_main: true,
    step: Step::Pieces(Pieces {
        at_start: &[Clamp],
        each_substep: &[Rescaled, Accelerate, DampLinear, Clamp, Exp],
        after_substeps: &[],
    }),
    defaults: Tuning {
        gyro: Some(false),
        damping: Some(0.05),
        speed_limit: Some(SpeedLimit::At(15.0 * PI)),
        ..Tuning::NONE
    },
    note: "",
};
