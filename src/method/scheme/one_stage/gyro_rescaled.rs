//! Forward Euler on the body's momentum, scaled back to its length.

use nalgebra::Vector3;

use super::kick_and_rotate::kick_and_rotate;
use crate::backend::Backend;
use crate::base::real::Real;
use crate::method::scheme::{Cost, Facts, Invariant, Scheme, Step, documented};
use crate::physics::dynamics::{Dynamics, Stores};
use crate::pipeline::{Phase, Pipeline};

documented! {
    /// ```text
    /// M* = M − h Ω × M
    /// Ω₁ = J M* ‖M‖/‖M*‖ + h J Rᵀτ
    /// rotate by Ω₁ h
    /// ```
    ///
    /// Limits: the rescaling stops the angular velocity from growing without bound, but it does not conserve the energy.
    ///
    /// Source: the gyroscopic step of Rapier, Avian, Jolt and PhysX.
    pub(crate) struct GyroRescaled;
}

impl<B: Backend> Scheme<B> for GyroRescaled {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 0.65, loads: Some(1) },
        conserves: &[Invariant::MomentumSize],
        ..Facts::on_angular_velocity(
            "gyro-rescaled",
            1,
            "Forward Euler, rescaled to conserve ‖L‖; drifts toward the intermediate axis",
        )
    };

    type Memory<T: Real> = ();

    #[inline(always)]
    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64, h: T, _: &mut ()) -> Step<B, T> {
        let omega = rescaled_omega(&pipeline.dynamics, &y.angular, h);
        Ok(kick_and_rotate(Stores::OmegaBody, pipeline, y, omega, t, h))
    }
}

#[inline(always)]
pub(crate) fn rescaled_omega<T: Real>(dynamics: &Dynamics<T>, omega: &Vector3<T>, h: T) -> Vector3<T> {
    let momentum = dynamics.body_momentum(omega);
    let stepped = momentum - omega.cross(&momentum) * h;
    let (before, after) = (momentum.norm_squared(), stepped.norm_squared());
    // The step can only lengthen M. The test also prevents a body at rest from dividing 0 by 0.
    let rescale = if after > before { (before / after).sqrt() } else { T::one() };
    dynamics.body_omega(&stepped) * rescale
}
