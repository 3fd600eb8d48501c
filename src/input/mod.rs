//! What users give us: scenarios, recorded trajectories and gyroscope logs.

pub(crate) mod encoding;
pub(crate) mod recording;
pub(crate) mod scenario;
