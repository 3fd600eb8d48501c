//! The classical Runge–Kutta method on Euler's equations.

use super::Facts;
use super::rk4::Rk4;
use super::runge_kutta::{RungeKutta, Tableau};

/// The stages of [`Rk4`], with Ω′ = J (Rᵀτ − Ω × M) in place of L′ = τ.
///
/// L is then no longer conserved by construction, and has an error of its own.
pub(crate) struct GyroRk4;

impl RungeKutta for GyroRk4 {
    const FACTS: Facts = Facts::on_spin("gyro-rk4", 4, "Classical Runge–Kutta on Euler's equations");

    const TABLEAU: Tableau = Rk4::TABLEAU;
}
