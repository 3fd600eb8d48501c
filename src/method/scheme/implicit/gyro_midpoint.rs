//! The implicit midpoint rule on Euler's equations.

use nalgebra::Vector3;

use super::solve::{Velocities, solve};
use crate::backend::{Backend, Spin};
use crate::base::real::Real;
use crate::method::scheme::{Cost, Facts, Invariant, Scheme, Step, documented};
use crate::physics::dynamics::Stores;
use crate::pipeline::{Phase, Pipeline};

documented! {
    /// ```text
    /// solve  W = Ω + (h/2) J (Rₘᵀτₘ − W × I W)      Rₘ is R rotated by W h/2, and the loads are taken there
    /// Ω₁ = 2 W − Ω
    /// rotate by W h
    /// ```
    ///
    /// The velocity is treated as Ω is. The rule conserves every quadratic invariant, and a free body's
    /// energy and ‖M‖² are both quadratic in Ω. With `quaternion` it conserves L too.
    ///
    /// Limits: it needs an implicit solve, which fails where there is no root, as under dry friction.
    ///
    /// Source: the implicit midpoint rule, on Euler's equations. `recipes/gyro_midpoint.c` has it in C.
    pub(crate) struct GyroMidpoint;
}

impl<B: Backend> Scheme<B> for GyroMidpoint {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 5.5, loads: None },
        conserves: &[Invariant::Energy, Invariant::MomentumSize],
        rotates_in_one_stage: true,
        ..Facts::on_angular_velocity(
            "gyro-midpoint",
            2,
            "The implicit midpoint rule on Euler's equations; conserves energy",
        )
    };

    type Memory<T: Real> = ();

    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64, h: T, _: &mut ()) -> Step<B, T> {
        let (dynamics, r, half) = (&pipeline.dynamics, B::matrix(&y.attitude), h * T::of(0.5));
        let (omega, velocity) = (y.angular, y.velocity);
        let moved = |(w, v): &Velocities<T>, time: T| Phase::<B, T> {
            attitude: y.rotated(&Spin::from_body(&r, *w), time),
            angular: *w,
            position: y.position + v * time,
            velocity: *v,
        };
        let rates_at_middle = |guess: &Velocities<T>| {
            let gyroscopic = dynamics.gyroscopic_rate(&guess.0);
            let loaded = pipeline.forces.and_then(|_| {
                let middle = moved(guess, half);
                let r = B::matrix(&middle.attitude);
                let load = pipeline.loads(Stores::OmegaBody, t + half.to_f64(), &r, &middle)?;
                Some((
                    gyroscopic + dynamics.torque_rate(Stores::OmegaBody, &r, &load.torque),
                    load.acceleration,
                ))
            });
            loaded.unwrap_or((gyroscopic, Vector3::zeros()))
        };
        let (w, v) = solve(dynamics.body, (omega, velocity), &y.position, half, &rates_at_middle)?;
        Ok(Phase { angular: w + (w - omega), velocity: v + (v - velocity), ..moved(&(w, v), h) })
    }
}
