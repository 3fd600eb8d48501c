//! Implicit methods, which solve an equation in every step.

mod gauss4;
mod gyro_midpoint;
mod simo_wong;
pub(super) mod solve;

pub(crate) use gauss4::Gauss4;
pub(crate) use gyro_midpoint::GyroMidpoint;
pub(crate) use simo_wong::SimoWong;
pub(crate) use solve::NoConvergence;
