//! The usual game step: momentum first, then the orientation with the new momentum.

use super::{Facts, Invariant, Order, Scheme, Step};
use crate::backend::Backend;
use crate::pipeline::{Phase, Pipeline};
use crate::problem::Keeps;
use crate::real::Real;

/// ```text
/// L += τ h            v += F h / m
/// ω  = R J Rᵀ L       (the old R, the new L)
/// turn by ω h         p += v h
/// ```
pub(crate) struct SemiImplicit;

impl<B: Backend> Scheme<B> for SemiImplicit {
    const FACTS: Facts = Facts::new(
        "semi-implicit",
        "Momentum first, then turn with the new momentum; the default",
        Keeps::Momentum,
        Order::Power(1),
        &[Invariant::Momentum],
    );

    #[inline(always)]
    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64, h: T) -> Step<B, T> {
        let r = B::matrix(&y.attitude);
        let y = pipeline.kicked(Keeps::Momentum, t, &r, y, h);
        let omega = pipeline.angular_velocity(&r, &y.spin);
        Ok(Phase { attitude: y.turned(&omega, h), position: y.position + y.velocity * h, ..y })
    }
}
