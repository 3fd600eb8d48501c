//! What follows every turn of a backend: the repair when it is due, and the watch on its constraint and its pole.

use super::name::Recipe;
use crate::backend::Backend;
use crate::base::real::Real;
use crate::method::engine::Limit;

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

#[derive(Clone, Copy)]
pub(super) struct Upkeep<T> {
    repair_every: u64,
    until_repair: u64,
    constraint_drift: T,
    peak_constraint_drift: T,
    gimbal: (T, f64),
}

impl<T: Real> Upkeep<T> {
    pub fn new<B: Backend>(attitude: &B::State<T>, recipe: &Recipe) -> Self {
        let repair_every = recipe.repair_every.map_or(u64::MAX, u64::from);
        let constraint_drift = B::constraint_drift(attitude).unwrap_or(T::zero());
        Self {
            repair_every,
            until_repair: repair_every,
            constraint_drift,
            peak_constraint_drift: constraint_drift,
            gimbal: (B::gimbal_distance(attitude).unwrap_or(T::zero()), 0.0),
        }
    }

    /// For a turn that has just ended, at the `time` given.
    #[inline(always)]
    pub fn after_turn<B: Backend>(
        &mut self,
        attitude: &mut B::State<T>,
        time: impl FnOnce() -> f64,
    ) -> Result<(), StopReason> {
        if let Some(drift) = B::constraint_drift(attitude) {
            if drift > T::of(MAX_CONSTRAINT_DRIFT) {
                return Err(StopReason::Diverged);
            }
            self.constraint_drift = drift;
            if drift > self.peak_constraint_drift {
                self.peak_constraint_drift = drift;
            }
        }
        self.until_repair -= 1;
        if self.until_repair == 0 {
            *attitude = B::repair(attitude);
            self.until_repair = self.repair_every;
        }
        if let Some(distance) = B::gimbal_distance(attitude)
            && distance < self.gimbal.0
        {
            self.gimbal = (distance, time());
        }
        Ok(())
    }

    pub fn read<B: Backend>(&mut self, attitude: &B::State<T>) -> Monitor {
        let peak = std::mem::replace(&mut self.peak_constraint_drift, T::zero());
        let has_constraint = B::constraint_drift(attitude).is_some();
        Monitor {
            peak_constraint_drift: has_constraint.then(|| peak.to_f64()),
            constraint_drift: has_constraint.then(|| self.constraint_drift.to_f64()),
            gimbal: B::gimbal_distance(attitude).map(|_| (self.gimbal.0.to_f64(), self.gimbal.1)),
            limited: [None; 2],
        }
    }
}
