//! Compares ways of integrating a rigid body's orientation against its true motion.
//!
//! ```
//! use polhode::{Catalogue, Scenario, Settings, compare};
//!
//! let text = r#"Scenario(
//!     body: (inertia: Principal(0.6, 0.8, 1)),
//!     start: (angular_velocity: Body(1.8, 0.4, -0.9)),
//!     rate: 60,
//!     duration: 10,
//!     methods: ["quaternion", "quaternion+rk4"],
//! )"#;
//! let scenario = Scenario::from_ron("tumble", text, &Catalogue::standard())?;
//! let comparison = compare(&scenario, &Settings::default())?;
//! println!("{comparison}");
//!
//! // The same storage with a better scheme is a million times closer.
//! assert!(comparison.methods[0].orientation_error.max > Some(0.1));
//! assert!(comparison.methods[1].orientation_error.max < Some(1e-7));
//! let drift_png: Vec<u8> = comparison.figures()[0].png();
//! # Ok::<(), polhode::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Load or build a problem | [`Scenario`], [`Body`], [`Start`] |
//! | Choose methods | [`Catalogue`], [`Method`] |
//! | Run a study, and draw it | [`compare`], [`sweep`], [`map`], [`grade`], [`Figure`] |
//! | Step a body from your own loop | [`Simulation`] |
//! | Add a way of storing an orientation, or a force | [`Backend`], [`Load`] |
//! | Offer the `polhode` command with your backends in it | [`command_line`] |
//!
//! Units are SI and radians, axes are right-handed, and an orientation takes body vectors to the
//! world. Vectors and rotations are [`nalgebra`]'s, which is re-exported.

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
pub use scenario::{Scenario, data};
pub use scheme::{Invariant, Order};
pub use study::{
    Comparison, Convergence, Finding, Grade, Match, Measure, MethodMap, Outcome, Recommendation,
    ReferenceSummary, Settings, SpinMap, Status, Sweep, Trial, compare, grade, map, sweep,
};
