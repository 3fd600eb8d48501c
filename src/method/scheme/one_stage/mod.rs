//! One-stage schemes of order 1, as games use: update the angular velocity, then rotate with it.

mod gyro_explicit;
mod gyro_implicit;
mod gyro_off;
mod gyro_rescaled;
mod kick_and_rotate;
mod planar;
mod semi_implicit;

pub(crate) use gyro_explicit::GyroExplicit;
pub(crate) use gyro_implicit::{GyroImplicit, newton_change};
pub(crate) use gyro_off::GyroOff;
pub(crate) use gyro_rescaled::{GyroRescaled, rescaled_omega};
pub(crate) use kick_and_rotate::kick_and_rotate;
pub(crate) use planar::{Angle, Planar};
pub(crate) use semi_implicit::SemiImplicit;
