//! How one method did against the reference.

use nalgebra::Matrix3;
use serde::Serialize;

use super::Progress;
use crate::measure::{Errors, Extent, LOST, Scales};
use crate::method::{Method, Stop, StopReason};
use crate::problem::{Problem, State};

/// Whether a method reached the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// It did.
    Ok,
    /// Its state stopped being finite, or its constraint drift passed 10⁶.
    Diverged,
    /// An implicit solve did not converge.
    Failed,
}

/// One method's results.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The method's canonical name.
    pub method: String,
    /// Whether it reached the end.
    pub status: Status,
    /// When it diverged or failed.
    pub stopped_at: Option<f64>,
    /// When its orientation error first passed 1 rad.
    pub lost_track_at: Option<f64>,
    /// The state at the end, or else the last finite one.
    #[serde(rename = "final")]
    pub last: State,
    /// The angle from the true orientation, in radians.
    pub orientation_error: Extent,
    /// E − E_ref over the peak kinetic energy, or in joules if nothing moves.
    pub energy_error: Extent,
    /// ‖L − L_ref‖ over the peak of ‖L_ref‖, or in N·m·s if nothing spins.
    pub momentum_error: Extent,
    /// How far the stored orientation is from a rotation before each repair, over all steps.
    pub constraint_drift: Extent,
    /// `None` for a file from another program.
    #[serde(skip)]
    pub(crate) source: Option<Method>,
    /// The closest approach to gimbal lock in radians, and its time.
    #[serde(skip)]
    pub(crate) gimbal: Option<(f64, f64)>,
    #[serde(skip)]
    pub(crate) samples: Vec<Sample>,
}

/// A method's errors at one time, in the units of the [`Outcome`]'s fields of the same names.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ErrorSample {
    /// The time.
    pub t: f64,
    /// The angle from the true orientation.
    pub orientation_error: f64,
    /// With its sign. `None` for a graded file that lacks the columns for it.
    pub energy_error: Option<f64>,
    /// `None` for a graded file that has no angular velocity.
    pub momentum_error: Option<f64>,
    /// The largest since the sample before. `None` for angles, which have no constraint.
    pub constraint_drift: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub state: State,
    pub errors: Errors,
    /// The largest constraint drift since the sample before.
    pub constraint_drift: Option<f64>,
    /// The matrix as the method uses it, for drawing.
    pub matrix: Matrix3<f32>,
}

impl Outcome {
    pub(super) fn new(name: &str, source: Option<&Method>, start: State) -> Self {
        Self {
            method: name.to_owned(),
            source: source.cloned(),
            status: Status::Ok,
            stopped_at: None,
            lost_track_at: None,
            last: start,
            orientation_error: Extent::default(),
            energy_error: Extent::default(),
            momentum_error: Extent::default(),
            constraint_drift: Extent::default(),
            gimbal: None,
            samples: Vec::new(),
        }
    }

    /// The states that were kept, in order of time.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &State> {
        self.samples.iter().map(|sample| &sample.state)
    }

    /// The errors at each of [`states`](Self::states).
    pub fn errors(&self) -> impl ExactSizeIterator<Item = ErrorSample> {
        self.samples.iter().map(|sample| ErrorSample {
            t: sample.state.t,
            orientation_error: sample.errors.orientation,
            energy_error: self.energy_error.max.map(|_| sample.errors.energy),
            momentum_error: self.momentum_error.max.map(|_| sample.errors.momentum),
            constraint_drift: sample.constraint_drift,
        })
    }

    /// Runs a method, and compares it with `truth` at the end of each of `steps`.
    pub(super) fn of(
        method: &Method,
        problem: &Problem,
        steps: &[u64],
        truth: &[State],
        progress: &Progress,
    ) -> Self {
        let mut outcome = Self::new(method.name(), Some(method), problem.start_state());
        outcome.samples.reserve_exact(steps.len());
        let (mut stepper, mut reached) = (method.stepper(problem), 0);
        for (&step, truth) in steps.iter().zip(truth) {
            let result = stepper.run_to(&problem.body, &problem.clock, step);
            progress.advance(step - std::mem::replace(&mut reached, step));
            let monitor = stepper.read_monitor();
            outcome.gimbal = monitor.gimbal;
            if let Some(peak) = monitor.peak_constraint_drift.filter(|peak| peak.is_finite()) {
                outcome.constraint_drift.include(peak);
                outcome.constraint_drift.last = monitor.constraint_drift;
            }
            let state = problem.observe(truth.t, &stepper.snapshot());
            let overflowed =
                (!state.is_finite()).then_some(Stop { reason: StopReason::Diverged, t: truth.t });
            if let Some(stop) = result.err().or(overflowed) {
                outcome.stop(stop);
                break;
            }
            let errors = outcome.include(&state, truth);
            outcome.samples.push(Sample {
                state,
                errors,
                constraint_drift: monitor.peak_constraint_drift,
                matrix: stepper.matrix().cast(),
            });
        }
        progress.advance(problem.clock.steps() - reached);
        outcome
    }

    /// Counts one more state in the errors, which stay in SI units until [`rescale`](Self::rescale).
    pub(super) fn include(&mut self, state: &State, truth: &State) -> Errors {
        let errors = Errors::between(state, truth);
        self.orientation_error.include(errors.orientation);
        self.energy_error.include(errors.energy);
        self.momentum_error.include(errors.momentum);
        if errors.orientation > LOST {
            self.lost_track_at.get_or_insert(state.t);
        }
        self.last = *state;
        errors
    }

    pub(super) fn stop(&mut self, stop: Stop) {
        self.status = match stop.reason {
            StopReason::Diverged => Status::Diverged,
            // A cancelled study returns no outcome.
            StopReason::Failed | StopReason::Cancelled => Status::Failed,
        };
        self.stopped_at = Some(stop.t);
        for extent in [
            &mut self.orientation_error,
            &mut self.energy_error,
            &mut self.momentum_error,
            &mut self.constraint_drift,
        ] {
            extent.last = None;
        }
    }

    pub(super) fn rescale(&mut self, scales: &Scales) {
        self.energy_error = self.energy_error.over(scales.energy());
        self.momentum_error = self.momentum_error.over(scales.momentum());
        self.samples.iter_mut().for_each(|sample| sample.errors = sample.errors.relative_to(scales));
    }
}
