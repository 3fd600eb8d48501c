//! The lecture, the lab and the player. Their scripts and styles are in `web/`.

#[cfg(feature = "cli")]
pub(crate) mod lecture;
pub mod live;
#[cfg(feature = "cli")]
pub(crate) mod page;
