//! Forward Euler on the orientation and on Euler's equations together.

use super::Facts;
use super::explicit::Explicit;
use super::runge_kutta::{RungeKutta, Tableau};

/// Unlike `gyro-explicit`, it turns the body with the old Ω.
pub(crate) struct GyroForward;

impl RungeKutta for GyroForward {
    const FACTS: Facts = Facts {
        equations: "y += h g(y)",
        ..Facts::on_spin("gyro-forward", 1, "Forward Euler on everything: turn with the old Ω; gains energy")
    };

    const TABLEAU: Tableau = Explicit::TABLEAU;
}
