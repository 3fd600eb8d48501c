//! Forward Euler.

use super::Facts;
use super::runge_kutta::{RungeKutta, Tableau};

/// y += h f(t, y): the body turns and moves with the old L and v.
///
/// Under a spring it gains energy at any step size, which is why games use the semi-implicit step.
pub(crate) struct Explicit;

impl RungeKutta for Explicit {
    const FACTS: Facts =
        Facts::on_momentum("explicit", 1, "Forward Euler: turn and move with the old momentum");

    const TABLEAU: Tableau = Tableau { c: &[0.0], a: &[&[]], b: &[1.0] };
}
