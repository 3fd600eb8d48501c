//! The true motion, with an estimate of its own error.

mod adaptive;
mod closed_form;

use std::f64::consts::PI;

use serde::Serialize;

use crate::error::Result;
use crate::measure::Errors;
use crate::problem::{Problem, State};
use adaptive::Adaptive;
use closed_form::ClosedForm;

/// Where the true motion comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ReferenceKind {
    /// Jacobi's elliptic functions, for a body with no loads.
    ClosedForm,
    /// An adaptive Runge–Kutta solver of order 9.
    Adaptive,
}

/// The true state, and how far off it may be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Truth {
    pub state: State,
    /// The gap between the reference and a slightly worse one, at its largest so far, in SI units.
    pub error_estimate: Errors,
    /// Whether L has gained a part along a rod's locked axis.
    pub is_twisted: bool,
}

/// A cursor over the true motion, which only moves forward.
pub(crate) struct Reference<'a> {
    problem: &'a Problem,
    /// The best solution, and a second one whose gap from it estimates the error.
    pair: Pair<'a>,
    error_estimate: Errors,
}

enum Pair<'a> {
    ClosedForm(Box<[ClosedForm<'a>; 2]>),
    Adaptive(Box<[Adaptive<'a>; 2]>),
}

impl<'a> Reference<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let pair = if problem.has_closed_form() {
            Pair::ClosedForm(Box::new([ClosedForm::new(problem), ClosedForm::nudged(problem)]))
        } else {
            Pair::Adaptive(Box::new(Adaptive::pair(problem)))
        };
        Self { problem, pair, error_estimate: Errors::default() }
    }

    pub fn kind(&self) -> ReferenceKind {
        match self.pair {
            Pair::ClosedForm(_) => ReferenceKind::ClosedForm,
            Pair::Adaptive(_) => ReferenceKind::Adaptive,
        }
    }

    /// The truth at `t`, which is no earlier than the last time asked for.
    pub fn at(&mut self, t: f64) -> Result<Truth> {
        let [best, second] = match &mut self.pair {
            Pair::ClosedForm(pair) => [pair[0].at(t), pair[1].at(t)],
            Pair::Adaptive(pair) => [pair[0].at(t)?, pair[1].at(t)?],
        };
        let (state, second) = (self.problem.observe(t, &best), self.problem.observe(t, &second));
        if !(state.is_finite() && second.is_finite()) {
            return Err(adaptive::overflow(t));
        }
        // Two solutions can agree by luck, but neither knows an angle better than it can store it.
        let rounding = 4.0 * f64::EPSILON;
        let turned = state.angular_velocity_body.norm() * t;
        let (gap, error_estimate) = (Errors::between(&second, &state), &mut self.error_estimate);
        error_estimate.orientation =
            error_estimate.orientation.max(gap.orientation + rounding * (1.0 + turned)).min(PI);
        error_estimate.energy = error_estimate
            .energy
            .max(gap.energy.abs() + rounding * state.energy.abs().max(state.kinetic_energy));
        error_estimate.momentum =
            error_estimate.momentum.max(gap.momentum + rounding * state.angular_momentum_world.norm());
        let axial = (best.angular - state.angular_momentum_world).norm();
        let is_rod = self.problem.body.inertia.locked_axes() == 1;
        let is_twisted = is_rod && axial > 1e-6 * best.angular.norm() + 100.0 * error_estimate.momentum;
        Ok(Truth { state, error_estimate: self.error_estimate, is_twisted })
    }
}

/// The true state at one time, with no estimate of its error.
pub(crate) fn true_state(problem: &Problem, t: f64) -> Result<State> {
    if problem.has_closed_form() {
        return Ok(problem.observe(t, &ClosedForm::new(problem).at(t)));
    }
    let [mut best, _] = Adaptive::pair(problem);
    Ok(problem.observe(t, &best.at(t)?))
}
