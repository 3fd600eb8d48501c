//! The step loop: one backend, scheme and precision, behind a trait object.
//!
//! Everything here is compiled once for each of some 120 combinations. What does not need to know
//! the combination belongs in the [`Stepper`](super::Stepper).

use nalgebra::Matrix3;

use super::name::Recipe;
use super::upkeep::{Monitor, StopReason, Upkeep};
use crate::backend::Backend;
use crate::base::real::Real;
use crate::method::scheme::Scheme;
use crate::physics::body::Body;
use crate::physics::problem::{Forces, Initial, Snapshot};
use crate::pipeline::{Phase, Pipeline};

/// Equal steps: the one numbered i starts at `origin` + i·`h`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Steps {
    pub origin: f64,
    pub h: f64,
    pub first: u64,
    pub count: u64,
}

impl Steps {
    pub fn time(&self, index: u64) -> f64 {
        self.origin + index as f64 * self.h
    }
}

pub(super) trait Integrator: Send {
    /// Takes all the steps or, on an error, none of them.
    fn advance(&mut self, body: &Body, forces: Option<&Forces>, steps: Steps) -> Result<(), StopReason>;
    /// Tells the scheme that the loads have switched, and applies any instant impulses.
    /// Prescribed motion has no loads to split a step at, so it needs neither this nor the next two.
    fn switch_loads(&mut self, _body: &Body, _impulses: Option<&Forces>, _t: f64) {}
    /// Notes the state, for [`rewind`](Self::rewind) to go back to.
    fn checkpoint(&mut self) {}
    fn rewind(&mut self) {}
    fn snapshot(&self) -> Snapshot;
    /// The matrix as the method uses it, which is not quite a rotation between repairs.
    fn matrix(&self) -> Matrix3<f64>;
    fn read_monitor(&mut self) -> Monitor;
    fn boxed_clone(&self) -> Box<dyn Integrator>;
}

impl Clone for Box<dyn Integrator> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

pub(super) type Launch = fn(&Body, &Initial, &Recipe) -> Box<dyn Integrator>;

pub(super) fn launch<B: Backend, S: Scheme<B>, T: Real>(
    _: &Body,
    start: &Initial,
    recipe: &Recipe,
) -> Box<dyn Integrator> {
    let phase = Phase::<B, T>::from_snapshot(&start.snapshot(S::FACTS.stores));
    let upkeep = Upkeep::new::<B>(&phase.attitude, recipe);
    Box::new(Run::<B, S, T> { phase, checkpoint: phase, memory: Default::default(), upkeep })
}

struct Run<B: Backend, S: Scheme<B>, T: Real> {
    phase: Phase<B, T>,
    checkpoint: Phase<B, T>,
    memory: S::Memory<T>,
    upkeep: Upkeep<T>,
}

impl<B: Backend, S: Scheme<B>, T: Real> Integrator for Run<B, S, T> {
    fn advance(&mut self, body: &Body, forces: Option<&Forces>, steps: Steps) -> Result<(), StopReason> {
        let (pipeline, h) = (Pipeline::new(body, forces), T::of(steps.h));
        let mut run = Self { ..*self };
        for index in steps.first..steps.first + steps.count {
            run.phase = S::step(&pipeline, &run.phase, steps.time(index), h, &mut run.memory)
                .map_err(|_| StopReason::Failed)?;
            run.upkeep.after_turn::<B>(&mut run.phase.attitude, || steps.time(index + 1))?;
        }
        // A NaN never goes away, so one check at the end finds it.
        if !run.phase.is_finite() {
            return Err(StopReason::Diverged);
        }
        *self = run;
        Ok(())
    }

    fn switch_loads(&mut self, body: &Body, impulses: Option<&Forces>, t: f64) {
        S::loads_switched(&mut self.memory);
        self.phase = Pipeline::new(body, impulses).after_impulses(S::FACTS.stores, t, &self.phase);
    }

    fn checkpoint(&mut self) {
        self.checkpoint = self.phase;
    }

    fn rewind(&mut self) {
        self.phase = self.checkpoint;
    }

    fn snapshot(&self) -> Snapshot {
        self.phase.snapshot(S::FACTS.stores)
    }

    fn matrix(&self) -> Matrix3<f64> {
        B::matrix(&self.phase.attitude).map(T::to_f64)
    }

    fn read_monitor(&mut self) -> Monitor {
        self.upkeep.read::<B>(&self.phase.attitude)
    }

    fn boxed_clone(&self) -> Box<dyn Integrator> {
        Box::new(Self { ..*self })
    }
}
