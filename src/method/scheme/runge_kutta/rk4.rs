//! The classical Runge–Kutta method (Kutta, 1901).

use super::tableau::{RungeKutta, Tableau};
use crate::method::scheme::{Cost, Facts, documented};

documented! {
    /// ```text
    /// k₁ = f(t, y)
    /// k₂ = f(t + h/2, y + h k₁/2)
    /// k₃ = f(t + h/2, y + h k₂/2)
    /// k₄ = f(t + h, y + h k₃)
    /// y += h (k₁ + 2 k₂ + 2 k₃ + k₄)/6
    /// ```
    ///
    /// Limits: its energy error is small, but builds up over a long run.
    ///
    /// Source: Kutta, 1901. With `exp-map` the stages are taken on the rotation vector, which makes it the
    /// method of Munthe-Kaas, 1999.
    pub(crate) struct Rk4;
}

impl RungeKutta for Rk4 {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 3.1, loads: Some(4) },
        ..Facts::on_momentum("rk4", 4, "Classical Runge–Kutta; with exp-map, the Munthe-Kaas method")
    };

    #[rustfmt::skip]
    const TABLEAU: Tableau = Tableau {
        c: &[0.0, 0.5, 0.5, 1.0],
        a: &[
            &[],
            &[0.5],
            &[0.0, 0.5],
            &[0.0, 0.0, 1.0],
        ],
        b: &[1.0 / 6.0, 1.0 / 3.0, 1.0 / 3.0, 1.0 / 6.0],
    };
}
