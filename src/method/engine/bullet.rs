//! Bullet's rigid bodies.

use super::Piece::{Accelerate, DampPower, LimitedExp, Newton};
use super::{Engine, Step, Tuning};

pub(super) static BULLET: Engine = Engine {
    name: "bullet",
    verified_against: "PyBullet 3.2.7, maximal coordinates",
    also_recorded_with: &[],
    floats: "f64",
    is_main: true,
    step: Step::of(&[DampPower, Newton, Accelerate, LimitedExp]),
    defaults: Tuning { damping: Some(0.0), ..Tuning::NONE },
    note: "It does not clamp the angular velocity: past π/4 rad per step it keeps ω, and rotates by less. It was recorded without damping only.",
};
