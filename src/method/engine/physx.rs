//! NVIDIA PhysX.

use super::Piece::{Accelerate, Clamp, DampLinear, Exp, Rescaled};
use super::{Engine, SpeedLimit, Step, Tuning};

pub(super) static PHYSX: Engine = Engine {
    name: "physx",
    verified_against: "PhysX 5.6.1",
    also_recorded_with: &["gyro=on+damping=0", "gyro=on+max-spin=7"],
    floats: "f32",
    is_main: true,
    step: Step::of(&[Accelerate, DampLinear, Clamp, Rescaled, Exp]),
    defaults: Tuning {
        gyro: Some(false),
        damping: Some(0.05),
        speed_limit: Some(SpeedLimit::At(100.0)),
        ..Tuning::NONE
    },
    note: "The gyroscopic piece comes after the clamp, so with it the angular velocity can end a step past the limit.",
};
