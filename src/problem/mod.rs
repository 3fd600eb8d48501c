//! A body with its start, its loads and its clock.

mod clock;
mod forces;
mod stability;
mod start;
mod state;

use crate::body::Body;
use crate::cancel::Cancellation;
use crate::dynamics::Stores;

pub(crate) use clock::Clock;
pub(crate) use forces::{Forces, Schedule, Scheduled, kinematics};
pub(crate) use stability::step_limit;
pub(crate) use start::Initial;
pub use start::Start;
pub(crate) use state::Snapshot;
pub use state::State;

#[derive(Clone)]
pub(crate) struct Problem {
    pub body: Body,
    pub start: Initial,
    pub schedule: Schedule,
    pub clock: Clock,
    /// The steps that the user asked for, where a study has since changed the clock.
    pub asked_steps: Option<f64>,
    /// Stops the methods and the reference.
    pub cancellation: Cancellation,
}

impl Problem {
    pub fn new(body: Body, start: Initial, schedule: Schedule, clock: Clock) -> Self {
        Self { body, start, schedule, clock, asked_steps: None, cancellation: Cancellation::default() }
    }

    pub fn with_step(&self, dt: f64) -> Self {
        Self { clock: Clock { dt, ..self.clock }, asked_steps: Some(self.asked_steps()), ..self.clone() }
    }

    fn asked_steps(&self) -> f64 {
        self.asked_steps.unwrap_or(self.clock.step_count())
    }

    /// The step that the user asked for, which is taken to resolve their own loads.
    pub fn asked_step(&self) -> f64 {
        self.clock.duration / self.asked_steps()
    }

    /// How many steps the reference may take: as many as the user has asked of a method.
    pub fn step_budget(&self) -> f64 {
        self.asked_steps().max(self.clock.step_count())
    }

    pub fn has_loads(&self) -> bool {
        !self.schedule.loads().is_empty()
    }

    /// Whether the true motion is known as a formula, so that no solver is needed to find it.
    pub fn has_closed_form(&self) -> bool {
        !self.has_loads()
    }

    pub fn observe(&self, t: f64, snapshot: &Snapshot) -> State {
        State::observe(&self.body, &self.schedule, t, snapshot)
    }

    pub fn start_state(&self) -> State {
        self.observe(0.0, &self.start.snapshot(Stores::Momentum))
    }
}
