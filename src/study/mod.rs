//! The studies. Each returns plain, serialisable data, and opens no file.
//!
//! They measure and decide. The sentences in a result come from `report`, through `Display`.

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
pub use compare::{Comparison, compare};
pub(crate) use follow::follow;
pub(crate) use grade::{
    Convention, Fault, Grading, Identification, Inconclusive, InertiaBug, Judgement, Stepping, UnclearReason,
    Verdict, observed_order,
};
pub use grade::{Finding, Grade, Match};
pub(crate) use history::{ErrorHistory, Motion};
pub(crate) use map::lattice;
pub use map::{Measure, MethodMap, SpinMap, map};
pub(crate) use outcome::Sample;
pub use outcome::{ErrorSample, Outcome, Status};
pub(crate) use settings::Progress;
pub use settings::Settings;
pub(crate) use several_steps::runs_at_several_steps;
pub use sweep::{Convergence, Recommendation, Sweep, Trial, sweep};
pub use truth::ReferenceSummary;
pub(crate) use vary::{Variation, VariedPoint, vary};
