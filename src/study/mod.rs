//! The studies. Each returns plain, serialisable data, and opens no file.

mod compare;
mod film;
mod grade;
mod map;
mod outcome;
mod remarks;
mod settings;
mod sweep;

pub use compare::{Comparison, ReferenceSummary, compare};
pub(crate) use film::{Prop, PropKind, runs_at_several_steps};
pub use grade::{Finding, Grade, Match, grade};
pub(crate) use map::lattice;
pub use map::{Measure, MethodMap, SpinMap, map};
pub(crate) use outcome::Sample;
pub use outcome::{Outcome, Status};
pub(crate) use settings::Progress;
pub use settings::Settings;
pub use sweep::{Convergence, Recommendation, Sweep, Trial, sweep};
