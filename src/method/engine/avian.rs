//! Avian, for Bevy.

use super::Piece::{Accelerate, DampImplicit, Exp, Rescaled};
use super::{Engine, Step, Tuning};

pub(super) static AVIAN: Engine = Engine {
    name: "avian",
    verified_against: "avian3d 0.8.0",
    also_recorded_with: &["damping=0.1"],
    floats: "f32",
    is_main: true,
    step: Step::of(&[DampImplicit, Accelerate, Rescaled, Exp]),
    defaults: Tuning { damping: Some(0.0), substeps: Some(6), ..Tuning::NONE },
    note: "",
};
