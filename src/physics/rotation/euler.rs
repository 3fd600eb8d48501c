//! Yaw, pitch and roll: R = Rz(yaw)·Ry(pitch)·Rx(roll).

use std::f64::consts::FRAC_PI_2;

use nalgebra::{UnitQuaternion, Vector3};

use super::exp;
use crate::base::real::wrap;

/// The rotation for (yaw, pitch, roll).
pub(crate) fn from_euler_angles(angles: &Vector3<f64>) -> UnitQuaternion<f64> {
    from_sequence(&[Vector3::z(), Vector3::y(), Vector3::x()], angles)
}

/// The orders in which three rotations can reach every orientation.
pub(crate) const EULER_SEQUENCES: [&str; 12] =
    ["xyz", "xzy", "yxz", "yzx", "zxy", "zyx", "xyx", "xzx", "yxy", "yzy", "zxz", "zyz"];

/// The three unit axes of an order such as `"zxz"`, if it is one of the twelve.
pub(crate) fn sequence_axes(order: &str) -> Option<[Vector3<f64>; 3]> {
    let axis = |index: usize| Vector3::ith(usize::from(order.as_bytes()[index] - b'x'), 1.0);
    EULER_SEQUENCES.contains(&order).then(|| std::array::from_fn(axis))
}

/// The product of three rotations, from left to right.
pub(crate) fn from_sequence(axes: &[Vector3<f64>; 3], angles: &Vector3<f64>) -> UnitQuaternion<f64> {
    exp(&(axes[0] * angles[0])) * exp(&(axes[1] * angles[1])) * exp(&(axes[2] * angles[2]))
}

/// The (yaw, pitch, roll) of a rotation.
///
/// Half sums and differences (Bernardes and Viollet, 2022) stay accurate at the poles, where
/// reading the angles off the matrix does not.
pub(crate) fn euler_angles(q: &UnitQuaternion<f64>) -> Vector3<f64> {
    let (w, x, y, z) = (q.w, q.i, q.j, q.k);
    let half_sum = (z + x).atan2(w - y);
    let half_difference = (z - x).atan2(w + y);
    let pitch = 2.0 * (z - x).hypot(w + y).atan2((z + x).hypot(w - y)) - FRAC_PI_2;
    Vector3::new(wrap(half_sum + half_difference), pitch, wrap(half_sum - half_difference))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::physics::rotation::angle_between;

    #[test]
    fn angles_round_trip_even_at_the_poles() {
        for pitch in [-FRAC_PI_2, -0.4, 0.0, FRAC_PI_2 - 1e-9, FRAC_PI_2] {
            let q = from_euler_angles(&Vector3::new(2.5, pitch, -1.1));
            assert!(angle_between(&q, &UnitQuaternion::from_euler_angles(-1.1, pitch, 2.5)) < 2e-15);
            assert!(angle_between(&q, &from_euler_angles(&euler_angles(&q))) < 2e-15);
        }
    }
}
