//! cannon-es.

use super::Piece::{Accelerate, DampPower, Lin};
use super::{Engine, Step, Tuning};

pub(super) static CANNON: Engine = Engine {
    name: "cannon",
    verified_against: "cannon-es 0.20.0",
    also_recorded_with: &[],
    floats: "f64",
    is_main: true,
    step: Step::of(&[DampPower, Accelerate, Lin]),
    defaults: Tuning { damping: Some(0.01), ..Tuning::NONE },
    note: "",
};
