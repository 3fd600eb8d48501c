//! The usual game step: momentum first, then the orientation with the new momentum.

use super::{Facts, Scheme, Step};
use crate::backend::Backend;
use crate::dynamics::Stores;
use crate::pipeline::{NetLoad, Phase, Pipeline};
use crate::real::Real;

/// ```text
/// L += τ h            v += F h / m        with the loads taken at the start of the step
/// ω  = R J Rᵀ L                           the old R, the new L
/// turn by ω h
/// p += v h
/// ```
///
/// Turning with the old L instead would be forward Euler, which pumps energy into every spring.
pub(crate) struct SemiImplicit;

impl<B: Backend> Scheme<B> for SemiImplicit {
    const FACTS: Facts = Facts::on_momentum(
        "semi-implicit",
        1,
        "Momentum first, then turn with the new momentum; the default",
    );

    type Memory<T: Real> = ();

    #[inline(always)]
    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64, h: T, _: &mut ()) -> Step<B, T> {
        let (r, mut momentum, mut velocity) = (B::matrix(&y.attitude), y.angular, y.velocity);
        if let Some(NetLoad { torque, acceleration }) = pipeline.loads(Stores::Momentum, t, &r, y) {
            momentum += torque * h;
            velocity += acceleration * h;
        }
        let omega = pipeline.dynamics.angular_velocity(&r, &momentum);
        let attitude = y.turned(&omega, h);
        let position = y.position + velocity * h;
        Ok(Phase { attitude, angular: momentum, position, velocity })
    }
}
