//! Nine numbers, stepped with the skew matrix of the angular velocity.

use nalgebra::{Matrix3, UnitQuaternion};

use super::{Backend, Spin};
use crate::base::real::Real;
use crate::physics::rotation::quaternion_matrix;

/// R′ = \[ω\]× R. A step lengthens and shears the columns, so R is made orthonormal again.
pub(crate) struct SkewMatrix;

impl Backend for SkewMatrix {
    const NAME: &'static str = "skew-matrix";
    const SUMMARY: &'static str = "A rotation matrix stepped with the skew matrix, then Gram–Schmidt";

    type State<T: Real> = Matrix3<T>;
    type Increment<T: Real> = Matrix3<T>;

    #[inline(always)]
    fn rate<T: Real>(r: &Matrix3<T>, omega: &Spin<T>) -> Matrix3<T> {
        omega.world.cross_matrix() * r
    }

    #[inline(always)]
    fn advance<T: Real>(r: &Matrix3<T>, increment: &Matrix3<T>) -> Matrix3<T> {
        r + increment
    }

    #[inline(always)]
    fn repair<T: Real>(r: &Matrix3<T>) -> Matrix3<T> {
        gram_schmidt(r)
    }

    #[inline(always)]
    fn constraint_drift<T: Real>(r: &Matrix3<T>) -> Option<T> {
        Some((r.transpose() * r - Matrix3::identity()).norm())
    }

    #[inline(always)]
    fn matrix<T: Real>(r: &Matrix3<T>) -> Matrix3<T> {
        *r
    }

    fn from_rotation<T: Real>(rotation: &UnitQuaternion<f64>) -> Matrix3<T> {
        quaternion_matrix(rotation).map(T::of)
    }
}

/// Keeps the direction of the x column, makes y perpendicular to it, and rebuilds z from the two.
#[inline(always)]
fn gram_schmidt<T: Real>(r: &Matrix3<T>) -> Matrix3<T> {
    let (x, y) = (r.column(0).into_owned(), r.column(1).into_owned());
    let x = x * x.norm().recip();
    let y = y - x * x.dot(&y);
    let y = y * y.norm().recip();
    Matrix3::from_columns(&[x, y, x.cross(&y)])
}
