//! A leapfrog with the trapezoidal rule for the angular velocity.

use nalgebra::{Quaternion, Vector3};

use super::staggered::Leapfrog;
use crate::base::real::Real;
use crate::method::scheme::implicit::solve::{Velocities, solve};
use crate::method::scheme::{Cost, Facts, NoConvergence, Order, documented};
use crate::physics::dynamics::Dynamics;

documented! {
    /// A leapfrog, which holds Ω and v at half steps. With h₋ the last step size, k = (h₋ + h)/2 and
    /// f(Ω) = J (Rᵀτ − Ω × I Ω):
    ///
    /// ```text
    /// Ω ← Φ(Ω, k)      v += k a      q ← q ⊗ (1 − b, h Ω/2)/(1 + b)      p += h v
    /// take the loads at the new t, q and p, with the half-step Ω and v
    /// report Φ(Ω, h/2) and v + a h/2, and do not feed them back
    ///
    /// Φ(Ω, k) is the root X of X = Ω + ½ k (f(Ω) + f(X)),  and b = h² ‖Ω‖²/16
    /// ```
    ///
    /// The start is our rule: h₋ = 0 with the state as reported, and the same again where a load switches.
    ///
    /// Limits: the loads see a velocity that is half a step old, so under damping its order is 1.
    /// It needs an implicit solve even on a free body.
    ///
    /// Source: Omelyan, 1998, for molecular dynamics.
    pub(crate) struct Omelyan;
}

impl Leapfrog for Omelyan {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 10.5, loads: Some(1) },
        damped_order: Order::Power(1),
        ..Facts::on_angular_velocity(
            "omelyan",
            2,
            "A leapfrog with an implicit step for Ω; from molecular dynamics",
        )
    };

    fn omega_after<T: Real>(
        dynamics: &Dynamics<T>,
        omega: &Vector3<T>,
        torque: &Vector3<T>,
        k: T,
    ) -> Result<Vector3<T>, NoConvergence> {
        let (before, still) = (dynamics.euler_rate(omega, torque), Vector3::zeros());
        let rates = |(root, _): &Velocities<T>| (before + dynamics.euler_rate(root, torque), still);
        Ok(solve(dynamics.body, (*omega, still), &still, k * T::of(0.5), &rates)?.0)
    }

    fn rotation<T: Real>(u: &Vector3<T>) -> Quaternion<T> {
        let b = u.norm_squared() / T::of(16.0);
        Quaternion::from_parts(T::one() - b, u * T::of(0.5)) / (T::one() + b)
    }
}
