//! The usual game step: momentum first, then the orientation with the new momentum.

use crate::backend::Backend;
use crate::base::real::Real;
use crate::method::scheme::{Cost, Facts, Scheme, Step, documented};
use crate::physics::dynamics::Stores;
use crate::pipeline::{NetLoad, Phase, Pipeline};

documented! {
    /// ```text
    /// L += τ h            v += F h / m        with the loads taken at the start of the step
    /// ω  = R J Rᵀ L                           the old R, the new L
    /// rotate by ω h
    /// p += v h
    /// ```
    ///
    /// Rotating with the old L instead would be forward Euler, which pumps energy into every spring.
    ///
    /// Limits: a free body's energy drifts, and a spring needs k h²/I + 2 c h/I < 4.
    ///
    /// Source: the symplectic Euler method, as games apply it to a rigid body. `recipes/plain.c` has it in C.
    pub(crate) struct SemiImplicit;
}

impl<B: Backend> Scheme<B> for SemiImplicit {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 1.0, loads: Some(1) },
        ..Facts::on_momentum(
            "semi-implicit",
            1,
            "Semi-implicit Euler: update L, then rotate with the new L; the default",
        )
    };

    type Memory<T: Real> = ();

    #[inline(always)]
    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64, h: T, _: &mut ()) -> Step<B, T> {
        let (r, mut momentum, mut velocity) = (B::matrix(&y.attitude), y.angular, y.velocity);
        if let Some(NetLoad { torque, acceleration }) = pipeline.loads(Stores::Momentum, t, &r, y) {
            momentum += torque * h;
            velocity += acceleration * h;
        }
        let omega = pipeline.dynamics.angular_velocity(&r, &momentum);
        let attitude = y.rotated(&omega, h);
        let position = y.position + velocity * h;
        Ok(Phase { attitude, angular: momentum, position, velocity })
    }
}
