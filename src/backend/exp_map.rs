//! A quaternion that is rotated by exact rotations.

use nalgebra::{Matrix3, Quaternion, UnitQuaternion, Vector3};

use super::{Backend, QuaternionDerivative, Spin};
use crate::base::real::Real;
use crate::physics::rotation::exp;

/// q ← q ⊗ exp(u), where the increment u is a rotation vector in the body frame. Within a step
///
/// ```text
/// u′ = Ω + ½ u × Ω + c u × (u × Ω),    c = 1/12 + u²/720 + u⁴/30240
/// ```
pub(crate) struct ExpMap;

impl Backend for ExpMap {
    const NAME: &'static str = "exp-map";
    const SUMMARY: &'static str =
        "A quaternion rotated by the exponential map; exact for a constant angular velocity";
    const SECOND_ORDER_TURN: bool = true;

    type State<T: Real> = Quaternion<T>;
    type Increment<T: Real> = Vector3<T>;

    #[inline(always)]
    fn rate<T: Real>(_: &Quaternion<T>, omega: &Spin<T>) -> Vector3<T> {
        omega.body
    }

    #[inline(always)]
    fn advance<T: Real>(q: &Quaternion<T>, u: &Vector3<T>) -> Quaternion<T> {
        q * exp(u).into_inner()
    }

    #[inline(always)]
    fn stage_rate<T: Real>(u: &Vector3<T>, omega: Vector3<T>) -> Vector3<T> {
        let u2 = u.norm_squared();
        let c = T::of(1.0 / 12.0) + u2 * (T::of(1.0 / 720.0) + u2 * T::of(1.0 / 30240.0));
        rotation_vector_rate(u, omega, c)
    }

    #[inline(always)]
    fn repair<T: Real>(q: &Quaternion<T>) -> Quaternion<T> {
        QuaternionDerivative::repair(q)
    }

    #[inline(always)]
    fn constraint_drift<T: Real>(q: &Quaternion<T>) -> Option<T> {
        QuaternionDerivative::constraint_drift(q)
    }

    #[inline(always)]
    fn matrix<T: Real>(q: &Quaternion<T>) -> Matrix3<T> {
        QuaternionDerivative::matrix(q)
    }

    fn from_rotation<T: Real>(rotation: &UnitQuaternion<f64>) -> Quaternion<T> {
        QuaternionDerivative::from_rotation(rotation)
    }

    fn rotation<T: Real>(q: &Quaternion<T>) -> UnitQuaternion<f64> {
        QuaternionDerivative::rotation(q)
    }
}

/// u′ = Ω + ½ u × Ω + c u × (u × Ω).
#[inline(always)]
pub(crate) fn rotation_vector_rate<T: Real>(u: &Vector3<T>, omega: Vector3<T>, c: T) -> Vector3<T> {
    let across = u.cross(&omega);
    omega + across * T::of(0.5) + u.cross(&across) * c
}
