//! The studies. Each returns plain, serialisable data, and opens no file.
//!
//! They measure and decide, and give typed values. `output::report` turns those into sentences, and holds the
//! public functions that return a result with its sentences filled in.

mod causes;
mod caution;
mod compare;
#[cfg(feature = "live")]
mod follow;
mod grade;
mod history;
mod log_summary;
mod map;
mod outcome;
mod plan;
mod scorer;
mod settings;
#[cfg(feature = "cli")]
mod several_steps;
mod stopwatch;
mod sweep;
mod truth;
#[cfg(feature = "cli")]
mod vary;
mod winding;

pub(crate) use causes::{Explanation, Worst};
pub(crate) use caution::Caution;
pub use compare::Comparison;
pub(crate) use compare::compare;
#[cfg(feature = "live")]
pub(crate) use follow::follow;
#[cfg(feature = "cli")]
pub(crate) use grade::observed_order;
pub(crate) use grade::{
    Convention, Fault, Grading, Identification, Inconclusive, InertiaBug, Judgement, Stepping, UnclearReason,
    Verdict,
};
pub use grade::{Finding, Grade, Match};
#[cfg(feature = "figures")]
pub(crate) use history::{ErrorHistory, Motion};
#[cfg(feature = "figures")]
pub(crate) use map::lattice;
pub(crate) use map::map;
pub use map::{Measure, MethodMap, SpinMap};
pub(crate) use outcome::Sample;
pub use outcome::{ErrorSample, Outcome, Status};
pub use settings::Settings;
pub(crate) use settings::{Interface, Progress};
#[cfg(feature = "cli")]
pub(crate) use several_steps::runs_at_several_steps;
pub use sweep::{Convergence, Recommendation, Sweep, Trial};
pub(crate) use sweep::{NoOrder, sweep};
pub use truth::ReferenceSummary;
#[cfg(feature = "cli")]
pub(crate) use vary::{Variation, VariedPoint, vary};
