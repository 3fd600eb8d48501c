//! Bullet's multibodies, without damping.

use super::Piece::{Accelerate, Clip, ExplicitWithDrag, LimitedExp};
use super::{Engine, SpeedLimit, Step, Tuning};

pub(super) static BULLET_MULTIBODY: Engine = Engine {
    name: "bullet-multibody",
    verified_against: "PyBullet 3.2.7, multibody without damping",
    also_recorded_with: &[],
    floats: "f64",
    is_main: false,
    step: Step::of(&[ExplicitWithDrag, Accelerate, Clip, LimitedExp]),
    defaults: Tuning { damping: Some(0.0), speed_limit: Some(SpeedLimit::At(100.0)), ..Tuning::NONE },
    note: "",
};
