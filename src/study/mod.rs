//! The studies. Each returns plain, serialisable data, and opens no file.
//!
//! They measure and decide, and give typed values. `output::report` turns those into sentences, and holds the
//! public functions that return a result with its sentences filled in.

mod causes;
mod caution;
mod compare;
mod follow;
mod grade;
mod history;
mod log_summary;
mod map;
mod outcome;
mod plan;
mod scorer;
mod settings;
mod several_steps;
mod stopwatch;
mod sweep;
mod truth;
mod vary;
mod winding;

pub(crate) use causes::{Explanation, Worst};
pub(crate) use caution::Caution;
pub use compare::Comparison;
pub(crate) use compare::compare;
pub(crate) use follow::follow;
pub(crate) use grade::{
    Convention, Fault, Grading, Identification, Inconclusive, InertiaBug, Judgement, Stepping, UnclearReason,
    Verdict, observed_order,
};
pub use grade::{Finding, Grade, Match};
pub(crate) use history::{ErrorHistory, Motion};
pub use map::{Measure, MethodMap, SpinMap};
pub(crate) use map::{lattice, map};
pub(crate) use outcome::Sample;
pub use outcome::{ErrorSample, Outcome, Status};
pub use settings::Settings;
pub(crate) use settings::{Interface, Progress};
pub(crate) use several_steps::runs_at_several_steps;
pub use sweep::{Convergence, Recommendation, Sweep, Trial};
pub(crate) use sweep::{NoOrder, sweep};
pub use truth::ReferenceSummary;
pub(crate) use vary::{Variation, VariedPoint, vary};
