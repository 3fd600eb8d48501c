//! One Newton step toward backward Euler on Euler's equations.

use nalgebra::{Matrix3, Vector3};

use super::kick_and_rotate::kick_and_rotate;
use crate::backend::Backend;
use crate::base::real::Real;
use crate::method::scheme::{Cost, Facts, NoConvergence, Scheme, Step, documented};
use crate::physics::dynamics::{Dynamics, Stores};
use crate::pipeline::{Phase, Pipeline};

documented! {
    /// ```text
    /// Ω₁ = Ω − (I + h ([Ω]× I − [M]×))⁻¹ h (Ω × M) + h J Rᵀτ
    /// rotate by Ω₁ h
    /// ```
    ///
    /// Limits: like backward Euler, it loses energy.
    ///
    /// Source: the step of Bullet's rigid bodies, below their limit on the rotation.
    pub(crate) struct GyroImplicit;
}

impl<B: Backend> Scheme<B> for GyroImplicit {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 1.2, loads: Some(1) },
        ..Facts::on_angular_velocity("gyro-implicit", 1, "One Newton step of backward Euler; loses energy")
    };

    type Memory<T: Real> = ();

    #[inline(always)]
    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64, h: T, _: &mut ()) -> Step<B, T> {
        let (dynamics, mut omega) = (&pipeline.dynamics, y.angular);
        omega += newton_change(dynamics, &omega, &dynamics.gyroscopic_rate(&omega), h)?;
        Ok(kick_and_rotate(Stores::OmegaBody, pipeline, y, omega, t, h))
    }
}

/// The change in Ω that one Newton step gives, where forward Euler would give h · `rate`.
///
/// It is multiplied through by J, since a locked axis would make the matrix singular.
#[inline(always)]
pub(crate) fn newton_change<T: Real>(
    dynamics: &Dynamics<T>,
    omega: &Vector3<T>,
    rate: &Vector3<T>,
    h: T,
) -> Result<Vector3<T>, NoConvergence> {
    let explicit_change = rate * h;
    if explicit_change == Vector3::zeros() {
        return Ok(explicit_change);
    }
    let coupling =
        omega.cross_matrix() * dynamics.inertia.matrix - dynamics.body_momentum(omega).cross_matrix();
    let jacobian = Matrix3::identity() + dynamics.inverse_inertia.matrix * coupling * h;
    Ok(jacobian.try_inverse().ok_or(NoConvergence)? * explicit_change)
}
