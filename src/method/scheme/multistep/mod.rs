//! Multistep methods, which reuse the slopes of earlier steps.

mod adams_bashforth;
mod gyro_ab2;
mod gyro_ab3;

pub(crate) use gyro_ab2::GyroAb2;
pub(crate) use gyro_ab3::GyroAb3;
