//! x
mod backend;
mod body;
mod cli;
mod encoding;
mod error;
mod free_body;
mod lecture;
mod limits;
mod load;
mod measure;
mod method;
mod mistake;
mod pipeline;
mod problem;
mod real;
mod recording;
mod reference;
mod render;
mod rotation;
mod scenario;
mod scheme;
mod study;
mod text;

pub use nalgebra;

pub use backend::{Backend, Spin};
pub use body::Body;
pub use cli::command_line;
pub use error::{Error, ErrorKind};
pub use load::{Framed, Kinematics, Load, Timing, Wrench};
pub use measure::Extent;
pub use method::{Catalogue, Method, Simulation};
pub use problem::{Start, State};
pub use real::Real;
pub use recording::Reading;
pub use reference::ReferenceKind;
pub use render::Figure;
pub use scenario::Scenario;
pub use scheme::{Invariant, Order};
pub use study::{
    Comparison, Convergence, Finding, Grade, Match, Measure, MethodMap, Outcome, Recommendation,
    ReferenceSummary, Settings, SpinMap, Status, Sweep, Trial, compare, grade, map, sweep,
};
