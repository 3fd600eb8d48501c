//! Four numbers, stepped along the quaternion's derivative.

use nalgebra::{Matrix3, Quaternion, UnitQuaternion};

use super::{Backend, Spin};
use crate::base::real::Real;
use crate::physics::rotation::{in_precision, normalised, quaternion_matrix, times_vector};

/// q′ = ½ q ⊗ (0, Ω). A step leaves the unit sphere along its tangent, so q is normalised.
pub(crate) struct QuaternionDerivative;

impl Backend for QuaternionDerivative {
    const NAME: &'static str = "quaternion";
    const SUMMARY: &'static str = "A quaternion stepped along its derivative, then normalised";
    const SECOND_ORDER_TURN: bool = true;

    type State<T: Real> = Quaternion<T>;
    type Increment<T: Real> = Quaternion<T>;

    #[inline(always)]
    fn rate<T: Real>(q: &Quaternion<T>, omega: &Spin<T>) -> Quaternion<T> {
        times_vector(q, &(omega.body * T::of(0.5)))
    }

    #[inline(always)]
    fn advance<T: Real>(q: &Quaternion<T>, increment: &Quaternion<T>) -> Quaternion<T> {
        q + increment
    }

    #[inline(always)]
    fn repair<T: Real>(q: &Quaternion<T>) -> Quaternion<T> {
        q * q.norm().recip()
    }

    #[inline(always)]
    fn constraint_drift<T: Real>(q: &Quaternion<T>) -> Option<T> {
        Some((q.norm() - T::one()).abs())
    }

    #[inline(always)]
    fn matrix<T: Real>(q: &Quaternion<T>) -> Matrix3<T> {
        quaternion_matrix(q)
    }

    fn from_rotation<T: Real>(rotation: &UnitQuaternion<f64>) -> Quaternion<T> {
        in_precision(rotation)
    }

    fn rotation<T: Real>(q: &Quaternion<T>) -> UnitQuaternion<f64> {
        normalised(q)
    }
}
