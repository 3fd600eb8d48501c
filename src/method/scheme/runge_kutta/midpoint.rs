//! The explicit midpoint rule (Runge, 1895).

use super::tableau::{RungeKutta, Tableau};
use crate::method::scheme::{Cost, Facts, documented};

documented! {
    /// ```text
    /// k₁ = f(t, y)
    /// k₂ = f(t + h/2, y + h k₁/2)
    /// y += h k₂
    /// ```
    ///
    /// Limits: under an undamped spring it slowly gains energy.
    ///
    /// Source: Runge, 1895.
    pub(crate) struct Midpoint;
}

impl RungeKutta for Midpoint {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 1.7, loads: Some(2) },
        ..Facts::on_momentum("midpoint", 2, "The explicit midpoint rule")
    };

    #[rustfmt::skip]
    const TABLEAU: Tableau = Tableau {
        c: &[0.0, 0.5],
        a: &[
            &[],
            &[0.5],
        ],
        b: &[0.0, 1.0],
    };
}
