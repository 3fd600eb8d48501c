//! A body with its start, its loads and its clock.

mod clock;
mod forces;
mod stability;
mod start;
mod state;

use crate::body::Body;

pub(crate) use clock::Clock;
pub(crate) use forces::{Forces, Schedule, Scheduled, kinematics};
pub(crate) use stability::step_limit;
pub(crate) use start::Initial;
pub use start::Start;
pub use state::State;
pub(crate) use state::{Keeps, Snapshot};

#[derive(Clone)]
pub(crate) struct Problem {
    pub body: Body,
    pub start: Initial,
    pub schedule: Schedule,
    pub clock: Clock,
    /// The steps that the user asked for, where a study has since changed the clock.
    pub asked_steps: f64,
}

impl Problem {
    pub fn new(body: Body, start: Initial, schedule: Schedule, clock: Clock) -> Self {
        Self { body, start, schedule, clock, asked_steps: 0.0 }
    }

    pub fn with_step(&self, dt: f64) -> Self {
        Self { clock: Clock { dt, ..self.clock }, asked_steps: self.patience(), ..self.clone() }
    }

    /// How many steps the user has shown that they will wait for.
    pub fn patience(&self) -> f64 {
        self.asked_steps.max(self.clock.step_count())
    }

    pub fn is_free(&self) -> bool {
        self.schedule.loads().is_empty()
    }

    pub fn observe(&self, t: f64, snapshot: &Snapshot) -> State {
        State::observe(&self.body, &self.schedule, t, snapshot)
    }

    pub fn start_state(&self) -> State {
        self.observe(0.0, &self.start.snapshot(Keeps::Momentum))
    }
}
