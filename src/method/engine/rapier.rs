//! Rapier.

use super::Piece::{Accelerate, Clamp, DampImplicit, Lin, Rescaled};
use super::{Engine, Pieces, SpeedLimit, Step, Tuning};

pub(super) static RAPIER: Engine = Engine {
    name: "rapier",
    verified_against: "rapier3d-f64 0.36.1, default",
    also_recorded_with: &["gyro=off", "damping=0.1"],
    floats: "f32 or f64",
    is_main: true,
    step: Step::Pieces(Pieces {
        at_start: &[],
        each_substep: &[Accelerate, Rescaled, Clamp, Lin],
        after_substeps: &[DampImplicit],
    }),
    defaults: Tuning {
        gyro: Some(true),
        damping: Some(0.0),
        speed_limit: Some(SpeedLimit::PerStep),
        substeps: Some(4),
    },
    note: "Its f32 build was recorded too, as version 0.21.0 on npm. `max-spin=off` is its `allow_fast_rotation`.",
};
