//! What every layer uses: errors, limits, the two precisions, threads, cancelling and number formats.

pub(crate) mod cancel;
pub(crate) mod error;
pub(crate) mod limits;
pub(crate) mod parallel;
pub(crate) mod real;
pub(crate) mod text;
