//! Rotations, bodies, loads, and the problem to solve. Nothing here takes a step.

pub(crate) mod body;
pub(crate) mod dynamics;
pub(crate) mod free_body;
pub(crate) mod gyro;
pub(crate) mod load;
pub(crate) mod problem;
pub(crate) mod rotation;
