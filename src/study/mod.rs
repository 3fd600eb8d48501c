//! The studies. Each returns plain, serialisable data, and opens no file.

mod compare;
mod outcome;
mod remarks;
mod settings;

pub use compare::{Comparison, ReferenceSummary, compare};
pub(crate) use outcome::Sample;
pub use outcome::{Outcome, Status};
pub(crate) use settings::Progress;
pub use settings::Settings;
