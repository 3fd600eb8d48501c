//! The implicit midpoint rule on Euler's equations.

use super::gyro::gyroscopic_rate;
use super::implicit::{Velocities, solve};
use super::{Facts, Invariant, Order, Scheme, Step};
use crate::backend::{Backend, Spin};
use crate::pipeline::{Phase, Pipeline};
use crate::problem::Keeps;
use crate::real::Real;

/// Solve W = Ω + (h/2) J (Rₘᵀτₘ − W × I W), with the loads taken at the middle of the step.
/// Then Ω₁ = 2W − Ω, and the body turns by W.
pub(crate) struct GyroMidpoint;

impl<B: Backend> Scheme<B> for GyroMidpoint {
    const FACTS: Facts = Facts::new(
        "gyro-midpoint",
        "The implicit midpoint rule, solved to rounding; keeps energy",
        Keeps::BodySpin,
        Order::Power(if B::SECOND_ORDER_TURN { 2 } else { 1 }),
        &[Invariant::Energy, Invariant::MomentumSize],
    );

    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64, h: T) -> Step<B, T> {
        let (r, half) = (B::matrix(&y.attitude), h * T::of(0.5));
        let moved = |(w, v): &Velocities<T>, time: T| Phase::<B, T> {
            attitude: y.turned(&Spin::from_body(&r, *w), time),
            spin: *w,
            position: y.position + v * time,
            velocity: *v,
        };
        let rates = |guess: &Velocities<T>| {
            let mut rates = (gyroscopic_rate(pipeline, &guess.0), nalgebra::Vector3::zeros());
            if let Some(forces) = pipeline.forces {
                let middle = moved(guess, half);
                let (r, t) = (B::matrix(&middle.attitude), t + half.to_f64());
                let push = pipeline.evaluate(forces, t, r, r * middle.spin, middle.position, middle.velocity);
                rates = (rates.0 + pipeline.spin_rate(Keeps::BodySpin, &r, &push.torque), push.acceleration);
            }
            rates
        };
        let (w, v) = solve(pipeline.body, (y.spin, y.velocity), &y.position, half, &rates)?;
        Ok(Phase { spin: w + (w - y.spin), velocity: v + (v - y.velocity), ..moved(&(w, v), h) })
    }
}
