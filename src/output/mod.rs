//! A study's numbers as sentences and tables, as figures, and as a 3D scene.

#[cfg(feature = "figures")]
pub(crate) mod figure;
pub(crate) mod report;
#[cfg(feature = "live")]
pub(crate) mod scene;
