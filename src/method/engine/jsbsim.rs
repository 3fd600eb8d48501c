//! The JSBSim flight dynamics model.

use super::{Engine, EngineScheme, Step, Tuning};

pub(super) static JSBSIM: Engine = Engine {
    name: "jsbsim",
    verified_against: "JSBSim 1.3.3",
    also_recorded_with: &[],
    floats: "f64",
    is_main: true,
    step: Step::Scheme(EngineScheme::GyroForwardOnQuaternion),
    defaults: Tuning::NONE,
    note: "",
};
