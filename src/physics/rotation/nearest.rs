//! The true rotation nearest to a matrix that has drifted.

use nalgebra::{Matrix3, Rotation3, UnitQuaternion};

use super::normalised;
use crate::base::real::Real;

/// The rotation factor of the polar decomposition, or NaN if the matrix is not finite.
///
/// Newton's iteration averages the matrix with its inverse transpose.
pub(crate) fn polar<T: Real>(matrix: &Matrix3<T>) -> Matrix3<T> {
    let half = T::of(0.5);
    let mut x = *matrix;
    for _ in 0..12 {
        let (a, b, c) = (x.column(0), x.column(1), x.column(2));
        let cofactors = Matrix3::from_columns(&[b.cross(&c), c.cross(&a), a.cross(&b)]);
        let determinant = a.dot(&cofactors.column(0));
        if determinant <= T::zero() {
            break;
        }
        let next = x * half + cofactors * (half / determinant);
        // Convergence is quadratic: the error left is about the square of this change.
        if (next - x).norm_squared() < T::of(T::ROUNDING) {
            return next;
        }
        x = next;
    }
    polar_by_svd(&matrix.map(T::to_f64)).map(T::of)
}

/// For a matrix that is far from a rotation, or is a reflection.
#[cold]
fn polar_by_svd(matrix: &Matrix3<f64>) -> Matrix3<f64> {
    let scaled = matrix / matrix.amax();
    let factors = Some(scaled)
        .filter(|scaled| scaled.iter().all(|x| x.is_finite()))
        .and_then(|scaled| scaled.try_svd(true, true, f64::EPSILON, 200))
        .and_then(|svd| svd.u.zip(svd.v_t));
    let Some((mut u, v_t)) = factors else {
        return Matrix3::repeat(f64::NAN);
    };
    if (u * v_t).determinant() < 0.0 {
        u.column_mut(2).neg_mut();
    }
    u * v_t
}

/// The quaternion of the rotation nearest to `matrix`.
pub(crate) fn nearest_rotation(matrix: &Matrix3<f64>) -> UnitQuaternion<f64> {
    let rotation = Rotation3::from_matrix_unchecked(polar(matrix));
    normalised(UnitQuaternion::from_rotation_matrix(&rotation).quaternion())
}

#[cfg(test)]
mod tests {
    use nalgebra::Vector3;

    use super::*;
    use crate::physics::rotation::{angle_between, exp, quaternion_matrix};

    #[test]
    fn a_scaling_of_any_size_is_removed() {
        let q = exp(&Vector3::new(0.4, -2.0, 1.0));
        for scaling in [[1.0, 1.001, 0.999], [900.0, 800.0, 1.0], [1e200, 1e200, 1e200], [2.0, 2.0, -1.0]] {
            let matrix = quaternion_matrix(&q) * Matrix3::from_diagonal(&scaling.into());
            assert!(angle_between(&nearest_rotation(&matrix), &q) < 1e-13, "{scaling:?}");
        }
    }

    #[test]
    fn a_diverged_matrix_does_not_become_a_rotation() {
        for entry in [f64::NAN, f64::INFINITY, 0.0] {
            assert!(nearest_rotation(&Matrix3::repeat(entry)).w.is_nan());
        }
    }
}
