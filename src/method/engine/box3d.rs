//! Box3D.

use super::Piece::{Accelerate, Clamp, DampImplicit, Lin, Newton};
use super::{Engine, Step, Tuning};

pub(super) static BOX3D: Engine = Engine {
    name: "box3d",
    verified_against: "Box3D 0.1.0",
    also_recorded_with: &["damping=0.1"],
    floats: "f32",
    is_main: true,
    step: Step::of(&[DampImplicit, Accelerate, Newton, Clamp, Lin]),
    defaults: Tuning { damping: Some(0.0), substeps: Some(4), ..Tuning::NONE },
    note: "",
};
