//! The step that the Adams–Bashforth methods share: one new slope, and a memory of the others.

use crate::backend::QuaternionDerivative;
use crate::base::real::Real;
use crate::method::scheme::runge_kutta::tableau::{Slope, weighted_sum};
use crate::method::scheme::{GyroRk4, Scheme, Step};
use crate::physics::dynamics::Stores;
use crate::pipeline::{Phase, Pipeline};

/// The weights suppose equal steps, so one that differs by more than this fraction starts the history again.
const SAME_STEP: f64 = 1e-9;

#[derive(Clone, Copy)]
pub(crate) struct History<T: Real, const N: usize> {
    /// The newest first. Only so many as are `known` mean anything.
    slopes: [Slope<QuaternionDerivative, T>; N],
    known: usize,
    h: T,
}

/// y += h Σ wᵢ gₙ₋ᵢ, or a step of RK4 while there are too few slopes.
pub(super) fn adams_bashforth<T: Real, const N: usize>(
    weights: &[f64; N],
    pipeline: &Pipeline<T>,
    y: &Phase<QuaternionDerivative, T>,
    t: f64,
    h: T,
    memory: &mut Option<History<T, N>>,
) -> Step<QuaternionDerivative, T> {
    let slope = Slope::at(Stores::OmegaBody, pipeline, y, t);
    memory.take_if(|history| (history.h - h).abs() > h * T::of(SAME_STEP));
    let history = memory.get_or_insert(History { slopes: [slope; N], known: 0, h });
    history.slopes.copy_within(..N - 1, 1);
    (history.slopes[0], history.known) = (slope, N.min(history.known + 1));
    if history.known < N {
        return GyroRk4::step(pipeline, y, t, h, &mut ());
    }
    Ok(weighted_sum(weights, history.slopes.each_ref(), h).added_to(y))
}
