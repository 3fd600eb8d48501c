//! The explicit trapezoidal rule on Euler's equations.

use super::tableau::{RungeKutta, Tableau};
use crate::method::scheme::{Cost, Facts, documented};

documented! {
    /// ```text
    /// k₁ = g(t, y)
    /// k₂ = g(t + h, y + h k₁)
    /// y += ½ h (k₁ + k₂)
    /// ```
    ///
    /// Limits: neither the energy nor L is conserved.
    ///
    /// Source: Heun, 1900.
    pub(crate) struct GyroHeun;
}

impl RungeKutta for GyroHeun {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 0.9, loads: Some(2) },
        ..Facts::on_angular_velocity("gyro-heun", 2, "Heun's method on Euler's equations")
    };

    #[rustfmt::skip]
    const TABLEAU: Tableau = Tableau {
        c: &[0.0, 1.0],
        a: &[
            &[],
            &[1.0],
        ],
        b: &[0.5, 0.5],
    };
}
