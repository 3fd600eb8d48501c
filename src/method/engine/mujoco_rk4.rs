//! MuJoCo's RK4.

use nalgebra::{Matrix3, Quaternion, UnitQuaternion, Vector3};

use super::{Engine, EngineScheme, Step, Tuning};
use crate::backend::{Backend, ExpMap, Spin, rotation_vector_rate};
use crate::base::real::{Real, sin_cos};

pub(super) static MUJOCO_RK4: Engine = Engine {
    name: "mujoco-rk4",
    verified_against: "MuJoCo 4.2.0, RK4",
    also_recorded_with: &[],
    floats: "f64",
    is_main: false,
    step: Step::Scheme(EngineScheme::GyroRk4OnExactExpMap),
    defaults: Tuning::NONE,
    note: "In u′ it has the exact coefficient (1 − (a/2) cot(a/2))/a², with a = ‖u‖, where `exp-map` has a series. \
           It takes the loads at every stage. MuJoCo holds an applied force over the whole step, so there a torque \
           that you set from the state is of order 1. MuJoCo 3.10 took another step, of order 2 in the orientation.",
};

/// `exp-map`, with the exact rate of the rotation vector.
pub(crate) struct ExactExpMap;

impl ExactExpMap {
    /// The time of a step under `gyro-rk4`, in steps of `quaternion`.
    pub const RK4_COST: f64 = 4.2;
}

impl Backend for ExactExpMap {
    const NAME: &'static str = ExpMap::NAME;
    const SUMMARY: &'static str = ExpMap::SUMMARY;

    type State<T: Real> = Quaternion<T>;
    type Increment<T: Real> = Vector3<T>;

    #[inline(always)]
    fn stage_rate<T: Real>(u: &Vector3<T>, omega: Vector3<T>) -> Vector3<T> {
        let (a2, half) = (u.norm_squared(), u.norm() * T::of(0.5));
        let (sin, cos) = sin_cos(half);
        // The difference cancels at a small angle, but what it multiplies is as small as its divisor.
        let c = if a2 > T::of(T::ROUNDING) { (sin - half * cos) / (sin * a2) } else { T::of(1.0 / 12.0) };
        rotation_vector_rate(u, omega, c)
    }

    #[inline(always)]
    fn rate<T: Real>(q: &Quaternion<T>, omega: &Spin<T>) -> Vector3<T> {
        ExpMap::rate(q, omega)
    }

    #[inline(always)]
    fn advance<T: Real>(q: &Quaternion<T>, u: &Vector3<T>) -> Quaternion<T> {
        ExpMap::advance(q, u)
    }

    #[inline(always)]
    fn repair<T: Real>(q: &Quaternion<T>) -> Quaternion<T> {
        ExpMap::repair(q)
    }

    #[inline(always)]
    fn constraint_drift<T: Real>(q: &Quaternion<T>) -> Option<T> {
        ExpMap::constraint_drift(q)
    }

    #[inline(always)]
    fn matrix<T: Real>(q: &Quaternion<T>) -> Matrix3<T> {
        ExpMap::matrix(q)
    }

    fn from_rotation<T: Real>(rotation: &UnitQuaternion<f64>) -> Quaternion<T> {
        ExpMap::from_rotation(rotation)
    }

    fn rotation<T: Real>(q: &Quaternion<T>) -> UnitQuaternion<f64> {
        ExpMap::rotation(q)
    }
}
