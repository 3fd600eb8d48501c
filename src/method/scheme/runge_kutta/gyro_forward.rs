//! Forward Euler on the orientation and on Euler's equations together.

use super::explicit::Explicit;
use super::tableau::{RungeKutta, Tableau};
use crate::method::scheme::{Cost, Facts, documented};

documented! {
    /// ```text
    /// y += h g(t, y)        unlike `gyro-explicit`, it rotates the body with the old Ω
    /// ```
    ///
    /// Limits: it gains energy at any step size, with or without a spring.
    ///
    /// Source: Euler, 1768. It is JSBSim's default, and most first attempts.
    pub(crate) struct GyroForward;
}

impl RungeKutta for GyroForward {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 0.6, loads: Some(1) },
        ..Facts::on_angular_velocity(
            "gyro-forward",
            1,
            "Forward Euler on everything: rotate with the old Ω; gains energy",
        )
    };

    const TABLEAU: Tableau = Explicit::TABLEAU;
}
