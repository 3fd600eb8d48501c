//! The classical Runge–Kutta method on Euler's equations.

use super::rk4::Rk4;
use super::tableau::{RungeKutta, Tableau};
use crate::method::scheme::{Cost, Facts, documented};

documented! {
    /// ```text
    /// k₁ = g(t, y)
    /// k₂ = g(t + h/2, y + h k₁/2)
    /// k₃ = g(t + h/2, y + h k₂/2)
    /// k₄ = g(t + h, y + h k₃)
    /// y += h (k₁ + 2 k₂ + 2 k₃ + k₄)/6
    /// ```
    ///
    /// Limits: unlike `rk4`, it does not conserve L by construction, so L has an error of its own.
    ///
    /// Source: Kutta, 1901.
    pub(crate) struct GyroRk4;
}

impl RungeKutta for GyroRk4 {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 1.4, loads: Some(4) },
        ..Facts::on_angular_velocity("gyro-rk4", 4, "Classical Runge–Kutta on Euler's equations")
    };

    const TABLEAU: Tableau = Rk4::TABLEAU;
}
