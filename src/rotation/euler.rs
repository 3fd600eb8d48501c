//! Yaw, pitch and roll: R = Rz(yaw)·Ry(pitch)·Rx(roll).

use std::f64::consts::FRAC_PI_2;

use nalgebra::{UnitQuaternion, Vector3};

use super::exp;
use crate::real::wrap;

/// The rotation for (yaw, pitch, roll).
pub(crate) fn from_euler_angles(angles: &Vector3<f64>) -> UnitQuaternion<f64> {
    exp(&(Vector3::z() * angles[0])) * exp(&(Vector3::y() * angles[1])) * exp(&(Vector3::x() * angles[2]))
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
    use crate::rotation::angle_between;

    #[test]
    fn angles_round_trip_even_at_the_poles() {
        for pitch in [-FRAC_PI_2, -0.4, 0.0, FRAC_PI_2 - 1e-9, FRAC_PI_2] {
            let q = from_euler_angles(&Vector3::new(2.5, pitch, -1.1));
            assert!(angle_between(&q, &UnitQuaternion::from_euler_angles(-1.1, pitch, 2.5)) < 2e-15);
            assert!(angle_between(&q, &from_euler_angles(&euler_angles(&q))) < 2e-15);
        }
    }
}
