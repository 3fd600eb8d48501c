//! Leapfrog methods, which hold the velocities at half steps.

mod omelyan;
mod spiral;
mod staggered;

pub(crate) use omelyan::Omelyan;
pub(crate) use spiral::Spiral;
pub(crate) use staggered::Staggered;
