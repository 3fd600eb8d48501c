//! What the figures draw. It comes from every measurement of a run, and not from the kept samples.

use std::f64::consts::TAU;

use crate::measure::{Envelope, Errors, Scales, Scattered, share};
use crate::problem::State;
use crate::rotation::planar_angle;

/// A turn between two measurements of more than this, in radians, could hide a whole turn.
const ALIASING: f64 = 1.5;

/// Each error against time.
#[derive(Clone, Debug, Default)]
pub(crate) struct ErrorHistory {
    pub orientation: Envelope,
    pub energy: Envelope,
    pub spin_energy: Envelope,
    pub momentum: Envelope,
}

impl ErrorHistory {
    pub fn push(&mut self, t: f64, errors: &Errors) {
        self.orientation.push(t, errors.orientation);
        self.energy.push(t, errors.energy);
        self.spin_energy.push(t, errors.spin_energy);
        self.momentum.push(t, errors.momentum);
    }

    /// From SI units to shares of the true peaks.
    pub fn rescale(&mut self, scales: &Scales) {
        self.energy.scale(|error| share(error, scales.energy()));
        self.spin_energy.scale(|error| share(error, scales.spin_energy()));
        self.momentum.scale(|error| share(error, scales.momentum()));
    }
}

/// What a body did.
#[derive(Clone, Debug, Default)]
pub(crate) struct Motion {
    /// Enough states to draw a path with.
    pub states: Scattered<State>,
    /// In the plane, the angle with its whole turns, for as long as they can be counted.
    pub angle: Envelope,
    /// In the plane, the spin.
    pub spin: Envelope,
    /// The state before, and whether the turns have been lost count of.
    before: Option<(State, bool)>,
}

impl Motion {
    /// The true motion turns as its spin says, so its turns can be counted across a wide gap. A
    /// method may lag its own spin by any amount, so its count ends where a turn could hide.
    pub fn push(&mut self, state: &State, is_planar: bool, is_truth: bool) {
        self.states.push(*state);
        if !is_planar {
            return;
        }
        self.spin.push(state.t, state.angular_velocity_body.z);
        let (before, was_lost) = self.before.unwrap_or((*state, false));
        let [from, to] = [&before, state].map(|end| end.angular_velocity_body.z * (state.t - before.t));
        let is_lost = was_lost || !is_truth && from.abs().max(to.abs()) > ALIASING;
        self.before = Some((*state, is_lost));
        if !is_lost {
            let (angle, turn) =
                (planar_angle(&state.orientation), if is_truth { 0.5 * (from + to) } else { 0.0 });
            let expected = self.angle.points().last().map_or(angle, |last| last.1 + turn);
            self.angle.push(state.t, angle + TAU * ((expected - angle) / TAU).round());
        }
    }
}

/// What is drawn of one method.
#[derive(Clone, Debug, Default)]
pub(crate) struct MethodHistory {
    pub errors: ErrorHistory,
    pub constraint_drift: Envelope,
    pub motion: Motion,
}
