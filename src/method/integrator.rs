//! The step loop: one backend, scheme and precision, behind a trait object.

use std::marker::PhantomData;

use nalgebra::Matrix3;

use crate::backend::Backend;
use crate::body::Body;
use crate::pipeline::{Phase, Pipeline};
use crate::problem::{Forces, Initial, Snapshot};
use crate::real::Real;
use crate::scheme::Scheme;

/// A constraint drift past this is divergence.
pub(crate) const MOST_DRIFT: f64 = 1e6;

/// Why a method could not go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trouble {
    Diverged,
    Failed,
}

/// A method's trouble, and the end of the step in which it came.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub trouble: Trouble,
    pub t: f64,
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
    fn time(&self, index: u64) -> f64 {
        self.origin + index as f64 * self.h
    }
}

/// What is tracked at every step, since samples would miss its peaks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Watch {
    /// The largest constraint drift since the watch was last read.
    pub drift_peak: Option<f64>,
    /// The constraint drift of the last step.
    pub drift: Option<f64>,
    /// The closest approach to gimbal lock so far, in radians, and its time.
    pub gimbal: Option<(f64, f64)>,
}

pub(super) trait Integrator: Send {
    /// On a stop, the state is the last good one.
    fn advance(&mut self, body: &Body, forces: Option<&Forces>, steps: Steps) -> Result<(), Stop>;
    /// Applies instant impulses.
    fn strike(&mut self, body: &Body, blows: &Forces, t: f64);
    fn snapshot(&self) -> Snapshot;
    /// The matrix as the method uses it, drift included.
    fn matrix(&self) -> Matrix3<f64>;
    fn read_watch(&mut self) -> Watch;
}

/// Starts an integrator that repairs itself once in so many steps.
pub(super) type Launch = fn(&Initial, u64) -> Box<dyn Integrator>;

pub(super) fn launch<B: Backend, S: Scheme<B>, T: Real>(
    start: &Initial,
    repair_every: u64,
) -> Box<dyn Integrator> {
    let phase = Phase::<B, T>::from_snapshot(&start.snapshot(S::FACTS.keeps));
    let drift = B::constraint_drift(&phase.attitude).unwrap_or(T::zero());
    let gimbal = B::gimbal_distance(&phase.attitude).unwrap_or(T::zero());
    let now = Progress { phase, until_repair: repair_every, drift, drift_peak: drift, gimbal: (gimbal, 0.0) };
    Box::new(Run::<B, S, T> { now, repair_every, scheme: PhantomData })
}

struct Run<B: Backend, S, T: Real> {
    now: Progress<B, T>,
    repair_every: u64,
    scheme: PhantomData<fn() -> S>,
}

struct Progress<B: Backend, T: Real> {
    phase: Phase<B, T>,
    until_repair: u64,
    drift: T,
    drift_peak: T,
    gimbal: (T, f64),
}

impl<B: Backend, S: Scheme<B>, T: Real> Run<B, S, T> {
    /// The progress after some steps. Finiteness is checked at the end only, to keep the loop lean.
    #[inline(never)]
    fn attempt(&self, body: &Body, forces: Option<&Forces>, steps: Steps) -> Result<Progress<B, T>, Trouble> {
        let (pipeline, h) = (Pipeline::new(body, forces), T::of(steps.h));
        let Progress { mut phase, mut until_repair, mut drift, mut drift_peak, mut gimbal } = self.now;
        for index in steps.first..steps.first + steps.count {
            phase = S::step(&pipeline, &phase, steps.time(index), h).map_err(|_| Trouble::Failed)?;
            if let Some(found) = B::constraint_drift(&phase.attitude) {
                if found > T::of(MOST_DRIFT) {
                    return Err(Trouble::Diverged);
                }
                drift = found;
                drift_peak = if found > drift_peak { found } else { drift_peak };
            }
            until_repair -= 1;
            if until_repair == 0 {
                (phase.attitude, until_repair) = (B::repair(&phase.attitude), self.repair_every);
            }
            if let Some(distance) =
                B::gimbal_distance(&phase.attitude).filter(|&distance| distance < gimbal.0)
            {
                gimbal = (distance, steps.time(index + 1));
            }
        }
        let sum = B::matrix(&phase.attitude).sum() + (phase.spin + phase.position + phase.velocity).sum();
        if !sum.is_finite() {
            return Err(Trouble::Diverged);
        }
        Ok(Progress { phase, until_repair, drift, drift_peak, gimbal })
    }
}

impl<B: Backend, S: Scheme<B>, T: Real> Integrator for Run<B, S, T> {
    fn advance(&mut self, body: &Body, forces: Option<&Forces>, steps: Steps) -> Result<(), Stop> {
        let (mut first, end, mut stride) = (steps.first, steps.first + steps.count, 4096);
        while first < end {
            let count = (end - first).min(stride);
            match self.attempt(body, forces, Steps { first, count, ..steps }) {
                Ok(progress) => (self.now, first) = (progress, first + count),
                Err(trouble) if count == 1 => return Err(Stop { trouble, t: steps.time(first + 1) }),
                // Go over the stretch again, a step at a time, to find the moment.
                Err(_) => stride = 1,
            }
        }
        Ok(())
    }

    fn strike(&mut self, body: &Body, blows: &Forces, t: f64) {
        let phase = &mut self.now.phase;
        *phase = Pipeline::new(body, Some(blows)).kicked(
            S::FACTS.keeps,
            t,
            &B::matrix(&phase.attitude),
            phase,
            T::one(),
        );
    }

    fn snapshot(&self) -> Snapshot {
        self.now.phase.snapshot(S::FACTS.keeps)
    }

    fn matrix(&self) -> Matrix3<f64> {
        B::matrix(&self.now.phase.attitude).map(T::to_f64)
    }

    fn read_watch(&mut self) -> Watch {
        let now = &mut self.now;
        let peak = std::mem::replace(&mut now.drift_peak, T::zero());
        let constrained = B::constraint_drift(&now.phase.attitude);
        Watch {
            drift_peak: constrained.map(|_| peak.to_f64()),
            drift: constrained.map(|_| now.drift.to_f64()),
            gimbal: B::gimbal_distance(&now.phase.attitude).map(|_| (now.gimbal.0.to_f64(), now.gimbal.1)),
        }
    }
}
