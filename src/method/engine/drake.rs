//! Drake's discrete plant.

use super::Piece::{Accelerate, Explicit, Lin};
use super::{Engine, Step, Tuning};

pub(super) static DRAKE: Engine = Engine {
    name: "drake",
    verified_against: "Drake 1.51.1, discrete plant",
    also_recorded_with: &[],
    floats: "f64",
    is_main: true,
    step: Step::of(&[Explicit, Accelerate, Lin]),
    defaults: Tuning::NONE,
    note: "Drake never normalises q, so the one that it writes grows. The orientation is the same.",
};
