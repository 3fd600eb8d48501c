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
//! # #[cfg(feature = "figures")]
//! let drift_png: Vec<u8> = comparison.figures()[0].png();
//! # Ok::<(), polhode::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Load or build a problem | [`Scenario`], [`Body`], [`Start`] |
//! | Build, change or write anything that a scenario file can hold | [`data`] |
//! | Choose methods | [`Catalogue`], [`Method`] |
//! | Run a study, and draw it | [`compare`], [`sweep`], [`map`], [`grade`], [`Figure`] |
//! | Step a body from your own loop | [`Simulation`] |
//! | Add a way of storing an orientation, or a force | [`Backend`], [`Load`] |
//! | Offer the `polhode` command with your backends in it | [`command_line`] |
//!
//! Units are SI and radians, axes are right-handed, and an orientation takes body vectors to the
//! world. Vectors and rotations are [`nalgebra`]'s, which is re-exported.
//!
//! The default features hold everything. With `default-features = false` the crate is scenarios,
//! stepping and studies, and builds for WebAssembly.
//!
//! | Feature | Adds |
//! |---|---|
//! | `threads` | Studies on every core |
//! | `simd` | AVX2 and AVX-512 for [`map`], chosen at run time |
//! | `figures` | [`Figure`], as PNG and SVG |
//! | `cli` | All of those, [`command_line`] and the `polhode` program |

// Much of the core is there for the figures and the commands. The default build finds what is really unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod backend;
mod body;
mod cancel;
#[cfg(feature = "cli")]
mod cli;
mod dynamics;
mod encoding;
mod engine;
mod error;
#[cfg(feature = "figures")]
mod figure;
mod free_body;
mod gyro;
#[cfg(feature = "cli")]
mod lecture;
mod limits;
#[cfg(feature = "live")]
#[doc(hidden)]
pub mod live;
mod load;
mod measure;
mod method;
mod mistake;
#[cfg(feature = "cli")]
mod page;
mod parallel;
mod pipeline;
mod problem;
mod real;
mod recording;
mod reference;
mod report;
mod rotation;
mod rule;
mod scenario;
#[cfg(feature = "live")]
mod scene;
mod scheme;
mod study;
mod text;

pub use nalgebra;

pub use backend::{Backend, Spin};
pub use body::Body;
#[cfg(feature = "cli")]
pub use cli::command_line;
pub use error::{Error, ErrorKind};
#[cfg(feature = "figures")]
pub use figure::Figure;
pub use load::{Framed, Kinematics, Load, Timing, Wrench};
pub use measure::Extent;
pub use method::{Catalogue, Method, Simulation};
pub use problem::{Start, State};
pub use real::Real;
pub use recording::Reading;
pub use reference::ReferenceKind;
pub use scenario::{Scenario, data};
pub use scheme::{Invariant, Order};
pub use study::{
    Comparison, Convergence, ErrorSample, Finding, Grade, Match, Measure, MethodMap, Outcome, Recommendation,
    ReferenceSummary, Settings, SpinMap, Status, Sweep, Trial, compare, grade, map, sweep,
};
