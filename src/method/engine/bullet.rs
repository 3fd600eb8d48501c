//! Bullet's rigid bodies.

use super::Piece::{Accelerate, DampPower, LimitedTurn, Newton};
use super::{Engine, Step, Tuning};

pub(super) static BULLET: Engine = Engine {
    name: "bullet",
    verified_against: "PyBullet 3.2.7, maximal coordinates",
    also_recorded_with: &[],
    floats: "f64",
    is_main: true,
    step: Step::of(&[DampPower, Newton, Accelerate, LimitedTurn]),
    defaults: Tuning { damping: Some(0.0), ..Tuning::NONE },
    note: "It does not clamp the spin: past π/4 a step it keeps ω, and turns by less. It was recorded without damping only.",
};
