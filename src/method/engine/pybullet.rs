//! PyBullet with its default settings: a damped multibody.

use super::bullet_multibody::BULLET_MULTIBODY;
use super::{Engine, Tuning};

pub(super) static PYBULLET: Engine = Engine {
    name: "pybullet",
    verified_against: "PyBullet 3.2.7, default",
    is_main: true,
    // The engine rounds this default to f32, which shows in its recordings.
    defaults: Tuning { damping: Some(0.04_f32 as f64), ..BULLET_MULTIBODY.defaults },
    note: "Its damping grows with the angular velocity: the rate is c (1 + ‖Ω‖).",
    ..BULLET_MULTIBODY
};
