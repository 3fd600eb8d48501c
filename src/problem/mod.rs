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
}

impl Problem {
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
