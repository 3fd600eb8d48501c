//! Three angles: R = Rz(yaw)·Ry(pitch)·Rx(roll).

use nalgebra::{Matrix3, UnitQuaternion, Vector3};

use super::{Backend, Spin};
use crate::base::real::{Real, sin_cos, wrap};
use crate::physics::rotation::{euler_angles, from_euler_angles};

/// The state is (yaw, pitch, roll), and
///
/// ```text
/// yaw′   = (Ωy sin roll + Ωz cos roll) / cos pitch
/// pitch′ =  Ωy cos roll − Ωz sin roll
/// roll′  =  Ωx + yaw′ sin pitch
/// ```
pub(crate) struct EulerAngles;

impl Backend for EulerAngles {
    const NAME: &'static str = "euler-angles";
    const SUMMARY: &'static str = "Yaw, pitch and roll; their rates blow up at gimbal lock, a pitch of ±90°";

    type State<T: Real> = Vector3<T>;
    type Increment<T: Real> = Vector3<T>;

    #[inline(always)]
    fn rate<T: Real>(angles: &Vector3<T>, omega: &Spin<T>) -> Vector3<T> {
        let (sin_pitch, cos_pitch) = sin_cos(angles[1]);
        let (sin_roll, cos_roll) = sin_cos(angles[2]);
        let omega = omega.body;
        let yaw_rate = (omega.y * sin_roll + omega.z * cos_roll) / cos_pitch;
        let pitch_rate = omega.y * cos_roll - omega.z * sin_roll;
        Vector3::new(yaw_rate, pitch_rate, omega.x + yaw_rate * sin_pitch)
    }

    #[inline(always)]
    fn advance<T: Real>(angles: &Vector3<T>, increment: &Vector3<T>) -> Vector3<T> {
        angles + increment
    }

    /// Clamping the pitch would hide the pole, and give a wrong rotation instead.
    #[inline(always)]
    fn repair<T: Real>(angles: &Vector3<T>) -> Vector3<T> {
        Vector3::new(wrap(angles[0]), wrap(angles[1]), wrap(angles[2]))
    }

    #[inline(always)]
    fn gimbal_distance<T: Real>(angles: &Vector3<T>) -> Option<T> {
        Some((wrap(angles[1]).abs() - T::frac_pi_2()).abs())
    }

    #[inline(always)]
    fn matrix<T: Real>(angles: &Vector3<T>) -> Matrix3<T> {
        let ((sy, cy), (sp, cp), (sr, cr)) = (sin_cos(angles[0]), sin_cos(angles[1]), sin_cos(angles[2]));
        #[rustfmt::skip]
        let matrix = Matrix3::new(
            cy * cp, cy * sp * sr - sy * cr, cy * sp * cr + sy * sr,
            sy * cp, sy * sp * sr + cy * cr, sy * sp * cr - cy * sr,
            -sp,     cp * sr,                cp * cr,
        );
        matrix
    }

    fn from_rotation<T: Real>(rotation: &UnitQuaternion<f64>) -> Vector3<T> {
        euler_angles(rotation).map(T::of)
    }

    fn rotation<T: Real>(angles: &Vector3<T>) -> UnitQuaternion<f64> {
        from_euler_angles(&angles.map(T::to_f64))
    }
}
