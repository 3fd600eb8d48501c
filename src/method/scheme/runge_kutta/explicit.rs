//! Forward Euler.

use super::tableau::{RungeKutta, Tableau};
use crate::method::scheme::{Cost, Facts, documented};

documented! {
    /// ```text
    /// y += h f(t, y)        the body rotates and moves with the old L and v
    /// ```
    ///
    /// Limits: under a spring it gains energy at any step size, which is why games use the semi-implicit step.
    ///
    /// Source: Euler, 1768.
    pub(crate) struct Explicit;
}

impl RungeKutta for Explicit {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 1.0, loads: Some(1) },
        ..Facts::on_momentum("explicit", 1, "Forward Euler: rotate and move with the old angular momentum")
    };

    const TABLEAU: Tableau = Tableau { c: &[0.0], a: &[&[]], b: &[1.0] };
}
