//! The studies. Each returns plain, serialisable data, and opens no file.
//!
//! They measure and decide. The sentences in a result come from `report`, through `Display`.

mod caution;
mod compare;
mod grade;
mod map;
mod outcome;
mod settings;
mod several_steps;
mod stopwatch;
mod sweep;

pub(crate) use caution::Caution;
pub use compare::{Comparison, ReferenceSummary, compare};
pub(crate) use grade::{Convention, Fault, Identification};
pub use grade::{Finding, Grade, Match, grade};
pub(crate) use map::lattice;
pub use map::{Measure, MethodMap, SpinMap, map};
pub(crate) use outcome::Sample;
pub use outcome::{ErrorSample, Outcome, Status};
pub(crate) use settings::Progress;
pub use settings::Settings;
pub(crate) use several_steps::runs_at_several_steps;
pub use sweep::{Convergence, Recommendation, Sweep, Trial, sweep};
