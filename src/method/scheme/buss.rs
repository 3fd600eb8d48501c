//! A rotation by the first terms of the angular velocity's Taylor series.

use super::{Cost, Facts, Scheme, Step, documented};
use crate::backend::{Backend, ExpMap};
use crate::base::real::Real;
use crate::physics::dynamics::Stores;
use crate::physics::rotation::exp;
use crate::pipeline::{Phase, Pipeline};

documented! {
    /// ```text
    /// ω  = R J Rᵀ L
    /// ω′ = R J Rᵀ (τ − ω × L)
    /// q ← exp(h (ω + ½ h ω′ + (h²/12) ω′ × ω)) ⊗ q        p += h v + ½ h² a
    /// take τ₁ and a₁ at t + h, the new q and p, L + h τ and v + h a
    /// L += ½ h (τ + τ₁)                                   v += ½ h (a + a₁)
    /// ```
    ///
    /// The last two lines are our rule. With a plain L += h τ, the order under loads would be 1.
    ///
    /// Limits: a free body's energy drifts.
    ///
    /// Source: the augmented second-order method of Buss, 2000.
    pub(crate) struct Buss;
}

impl Scheme<ExpMap> for Buss {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 2.4, loads: Some(2) },
        ..Facts::on_momentum("buss", 2, "One rotation by ω and its first correction; made for games")
    };

    type Memory<T: Real> = ();

    fn step<T: Real>(
        pipeline: &Pipeline<T>,
        y: &Phase<ExpMap, T>,
        t: f64,
        h: T,
        _: &mut (),
    ) -> Step<ExpMap, T> {
        let (dynamics, r, half) = (&pipeline.dynamics, ExpMap::matrix(&y.attitude), h * T::of(0.5));
        let before = pipeline.loads_or_zero(Stores::Momentum, t, &r, y);
        let omega = dynamics.angular_velocity(&r, &y.angular).world;
        let omega_rate = dynamics.angular_velocity(&r, &(before.torque - omega.cross(&y.angular))).world;
        let mean_omega = omega + omega_rate * half + (omega_rate * h).cross(&omega) * (h / T::of(12.0));
        let moved = Phase {
            attitude: exp(&(mean_omega * h)).into_inner() * y.attitude,
            position: y.position + (y.velocity + before.acceleration * half) * h,
            ..*y
        };
        let r = ExpMap::matrix(&moved.attitude);
        let after = pipeline.loads_or_zero(Stores::Momentum, t + h.to_f64(), &r, &moved.kicked(&before, h));
        Ok(moved.kicked(&before, half).kicked(&after, half))
    }
}
