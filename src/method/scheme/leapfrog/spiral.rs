//! A leapfrog with a third-order step for the angular velocity.

use nalgebra::{Quaternion, Vector3};

use super::staggered::Leapfrog;
use crate::base::real::Real;
use crate::method::scheme::{Cost, Facts, NoConvergence, Order, documented};
use crate::physics::dynamics::Dynamics;
use crate::physics::rotation::exp;

documented! {
    /// A leapfrog, which holds Ω and v at half steps. With h₋ the last step size, k = (h₋ + h)/2 and
    /// f(Ω) = J (Rᵀτ − Ω × I Ω):
    ///
    /// ```text
    /// Ω ← Φ(Ω, k)      v += k a      q ← q ⊗ exp(h Ω)      p += h v
    /// take the loads at the new t, q and p, with the half-step Ω and v
    /// report Φ(Ω, h/2) and v + a h/2, and do not feed them back
    ///
    /// Φ(Ω, k) = Ω + (K₁ + K₂ + 4 K₃)/6
    /// K₁ = k f(Ω)      K₂ = k f(Ω + K₁)      K₃ = k f(Ω + (K₁ + K₂)/4)
    /// ```
    ///
    /// The start is our rule: h₋ = 0 with the state as reported, and the same again where a load switches.
    ///
    /// Limits: the loads see a velocity that is half a step old, so under damping its order is 1.
    /// The third order that it is known for holds for Ω alone.
    ///
    /// Source: SPIRAL, of del Valle and others, 2024, for particle codes.
    pub(crate) struct Spiral;
}

impl Leapfrog for Spiral {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 3.8, loads: Some(1) },
        damped_order: Order::Power(1),
        ..Facts::on_angular_velocity("spiral", 2, "A leapfrog with three stages for Ω; from particle codes")
    };

    fn omega_after<T: Real>(
        dynamics: &Dynamics<T>,
        omega: &Vector3<T>,
        torque: &Vector3<T>,
        k: T,
    ) -> Result<Vector3<T>, NoConvergence> {
        let change = |omega: Vector3<T>| dynamics.euler_rate(&omega, torque) * k;
        let k1 = change(*omega);
        let k2 = change(omega + k1);
        let k3 = change(omega + (k1 + k2) * T::of(0.25));
        Ok(omega + (k1 + k2 + k3 * T::of(4.0)) * T::of(1.0 / 6.0))
    }

    fn rotation<T: Real>(u: &Vector3<T>) -> Quaternion<T> {
        exp(u).into_inner()
    }
}
