//! The explicit midpoint rule on Euler's equations.

use super::midpoint::Midpoint;
use super::tableau::{RungeKutta, Tableau};
use crate::method::scheme::{Cost, Facts, documented};

documented! {
    /// ```text
    /// y += h g(t + h/2, y + ½ h g(t, y))
    /// ```
    ///
    /// Limits: neither the energy nor L is conserved.
    ///
    /// Source: Runge, 1895.
    pub(crate) struct GyroRk2;
}

impl RungeKutta for GyroRk2 {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 0.9, loads: Some(2) },
        ..Facts::on_angular_velocity("gyro-rk2", 2, "The explicit midpoint rule on Euler's equations")
    };

    const TABLEAU: Tableau = Midpoint::TABLEAU;
}
