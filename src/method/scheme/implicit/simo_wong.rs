//! An implicit step that conserves energy and momentum.

use super::solve::{Velocities, solve};
use crate::backend::{Backend, ExpMap};
use crate::base::real::Real;
use crate::method::scheme::{Cost, Facts, Invariant, Scheme, Step, documented};
use crate::physics::dynamics::Stores;
use crate::pipeline::{Phase, Pipeline};

documented! {
    /// ```text
    /// solve  u = ½ h (Ω + J R₁ᵀ L₁),  where
    /// q₁ = q ⊗ exp(u)      L₁ = L + h τₘ      v₁ = v + h aₘ      p₁ = p + h vₘ
    /// the loads are taken at t + h/2, q ⊗ exp(u/2), Ω = u/h, vₘ = (v + v₁)/2 and p + ½ h vₘ
    /// ```
    ///
    /// The velocity and the position at which the loads are taken are our rule.
    ///
    /// Limits: it needs an implicit solve even on a free body, which can fail at a rotation of several radians per step.
    ///
    /// Source: Simo and Wong, 1991. It is much used in structural dynamics.
    pub(crate) struct SimoWong;
}

impl Scheme<ExpMap> for SimoWong {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 13.0, loads: None },
        conserves: &[Invariant::Energy, Invariant::Momentum],
        ..Facts::on_momentum(
            "simo-wong",
            2,
            "An implicit rotation by the mean angular velocity; conserves energy and L",
        )
    };

    type Memory<T: Real> = ();

    fn step<T: Real>(
        pipeline: &Pipeline<T>,
        y: &Phase<ExpMap, T>,
        t: f64,
        h: T,
        _: &mut (),
    ) -> Step<ExpMap, T> {
        let (dynamics, half) = (&pipeline.dynamics, h * T::of(0.5));
        let omega_body =
            |y: &Phase<ExpMap, T>| dynamics.angular_velocity(&ExpMap::matrix(&y.attitude), &y.angular).body;
        let omega = omega_body(y);
        // The unknowns are u/h and vₘ.
        let end = |(w, v): &Velocities<T>| {
            let moved = |time: T| Phase::<ExpMap, T> {
                attitude: ExpMap::advance(&y.attitude, &(w * time)),
                position: y.position + v * time,
                ..*y
            };
            let load = pipeline.forces.and_then(|_| {
                let middle = Phase { angular: *w, velocity: *v, ..moved(half) };
                pipeline.loads(
                    Stores::OmegaBody,
                    t + half.to_f64(),
                    &ExpMap::matrix(&middle.attitude),
                    &middle,
                )
            });
            let end = moved(h);
            load.map_or(end, |load| end.kicked(&load, h))
        };
        let mean_rates = |guess: &Velocities<T>| {
            let end = end(guess);
            ((omega_body(&end) - omega) / h, (end.velocity - y.velocity) / h)
        };
        Ok(end(&solve(dynamics.body, (omega, y.velocity), &y.position, half, &mean_rates)?))
    }
}
