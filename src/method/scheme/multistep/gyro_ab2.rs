//! Adams and Bashforth's two-step method on Euler's equations.

use super::adams_bashforth::{History, adams_bashforth};
use crate::backend::QuaternionDerivative;
use crate::base::real::Real;
use crate::method::scheme::{Cost, Facts, Scheme, Step, documented};
use crate::pipeline::{Phase, Pipeline};

documented! {
    /// ```text
    /// y += h (3 gₙ − gₙ₋₁)/2        gₙ is the slope at the start of step n
    /// ```
    ///
    /// The start is our rule: `gyro-rk4` until the history is full, and the same again where a load switches
    /// or the step size changes.
    ///
    /// Limits: a spring or a damper needs a smaller step size than under RK4.
    ///
    /// Source: Bashforth and Adams, 1883. Flight simulators use it, since it takes the loads once in a step.
    pub(crate) struct GyroAb2;
}

impl Scheme<QuaternionDerivative> for GyroAb2 {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 1.2, loads: Some(1) },
        ..Facts::on_angular_velocity("gyro-ab2", 2, "Adams–Bashforth, from the last two slopes")
    };

    type Memory<T: Real> = Option<History<T, 2>>;

    fn step<T: Real>(
        pipeline: &Pipeline<T>,
        y: &Phase<QuaternionDerivative, T>,
        t: f64,
        h: T,
        memory: &mut Option<History<T, 2>>,
    ) -> Step<QuaternionDerivative, T> {
        adams_bashforth(&[1.5, -0.5], pipeline, y, t, h, memory)
    }
}
