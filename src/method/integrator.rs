//! The step loop: one backend, scheme and precision, behind a trait object.
//!
//! Everything here is compiled once for each of some 120 combinations. What does not need to know
//! the combination belongs in the [`Stepper`](super::Stepper).

use nalgebra::Matrix3;

use super::name::Recipe;
use crate::backend::Backend;
use crate::body::Body;
use crate::engine::Limit;
use crate::pipeline::{Phase, Pipeline};
use crate::problem::{Forces, Initial, Snapshot};
use crate::real::Real;
use crate::scheme::Scheme;

/// A constraint drift past this is divergence.
pub(crate) const MAX_CONSTRAINT_DRIFT: f64 = 1e6;

/// Why a method could not go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StopReason {
    Diverged,
    /// An implicit solve did not converge.
    Failed,
    /// The study was cancelled, and will return no result.
    Cancelled,
}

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

/// What is tracked at every step, since samples would miss its peaks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Monitor {
    /// The largest constraint drift since the monitor was last read.
    pub peak_constraint_drift: Option<f64>,
    /// That of the last step.
    pub constraint_drift: Option<f64>,
    /// The closest approach to gimbal lock so far, in radians, and its time.
    pub gimbal: Option<(f64, f64)>,
    /// The first time that each of an engine's limits acted.
    pub limited: [Option<Limited>; 2],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limited {
    pub limit: Limit,
    /// The end of the step in which it acted.
    pub t: f64,
    /// The spin that it acts above, in rad/s.
    pub spin: f64,
}

pub(super) trait Integrator: Send {
    /// Takes all the steps or, on an error, none of them.
    fn advance(&mut self, body: &Body, forces: Option<&Forces>, steps: Steps) -> Result<(), StopReason>;
    /// Tells the scheme that the loads have switched, and applies any instant impulses.
    fn switch_loads(&mut self, body: &Body, impulses: Option<&Forces>, t: f64);
    /// Notes the state, for [`rewind`](Self::rewind) to go back to.
    fn checkpoint(&mut self);
    fn rewind(&mut self);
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
    let repair_every = recipe.repair_every.map_or(u64::MAX, u64::from);
    let phase = Phase::<B, T>::from_snapshot(&start.snapshot(S::FACTS.stores));
    let constraint_drift = B::constraint_drift(&phase.attitude).unwrap_or(T::zero());
    Box::new(Run::<B, S, T> {
        phase,
        checkpoint: phase,
        memory: Default::default(),
        repair_every,
        until_repair: repair_every,
        constraint_drift,
        peak_constraint_drift: constraint_drift,
        gimbal: (B::gimbal_distance(&phase.attitude).unwrap_or(T::zero()), 0.0),
    })
}

struct Run<B: Backend, S: Scheme<B>, T: Real> {
    phase: Phase<B, T>,
    checkpoint: Phase<B, T>,
    memory: S::Memory<T>,
    repair_every: u64,
    until_repair: u64,
    constraint_drift: T,
    peak_constraint_drift: T,
    gimbal: (T, f64),
}

impl<B: Backend, S: Scheme<B>, T: Real> Integrator for Run<B, S, T> {
    fn advance(&mut self, body: &Body, forces: Option<&Forces>, steps: Steps) -> Result<(), StopReason> {
        let (pipeline, h) = (Pipeline::new(body, forces), T::of(steps.h));
        let mut run = Self { ..*self };
        for index in steps.first..steps.first + steps.count {
            run.phase = S::step(&pipeline, &run.phase, steps.time(index), h, &mut run.memory)
                .map_err(|_| StopReason::Failed)?;
            if let Some(drift) = B::constraint_drift(&run.phase.attitude) {
                if drift > T::of(MAX_CONSTRAINT_DRIFT) {
                    return Err(StopReason::Diverged);
                }
                run.constraint_drift = drift;
                if drift > run.peak_constraint_drift {
                    run.peak_constraint_drift = drift;
                }
            }
            run.until_repair -= 1;
            if run.until_repair == 0 {
                run.phase.attitude = B::repair(&run.phase.attitude);
                run.until_repair = run.repair_every;
            }
            if let Some(distance) = B::gimbal_distance(&run.phase.attitude)
                && distance < run.gimbal.0
            {
                run.gimbal = (distance, steps.time(index + 1));
            }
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
        let peak = std::mem::replace(&mut self.peak_constraint_drift, T::zero());
        let has_constraint = B::constraint_drift(&self.phase.attitude).is_some();
        let can_lock = B::gimbal_distance(&self.phase.attitude).is_some();
        Monitor {
            peak_constraint_drift: has_constraint.then(|| peak.to_f64()),
            constraint_drift: has_constraint.then(|| self.constraint_drift.to_f64()),
            gimbal: can_lock.then(|| (self.gimbal.0.to_f64(), self.gimbal.1)),
            limited: [None; 2],
        }
    }

    fn boxed_clone(&self) -> Box<dyn Integrator> {
        Box::new(Self { ..*self })
    }
}
