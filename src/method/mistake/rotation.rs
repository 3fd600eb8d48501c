//! Mistakes in the update of the orientation.

use nalgebra::{Matrix3, Quaternion, Vector3};

use crate::backend::{Backend, EulerAngles, ExpMap, QuaternionDerivative, SkewMatrix, Spin};
use crate::base::real::Real;
use crate::physics::rotation::times_vector;

/// One way to update an orientation. Both a body's step and a gyroscope's filter can have it.
pub(crate) trait Rotate<B: Backend>: 'static {
    /// The attitude after a step of size `h`, before any repair. `phi` is the angular velocity times `h`.
    fn rotated<T: Real>(attitude: &B::State<T>, phi: &Spin<T>, h: T) -> B::State<T>;
}

/// The backend's own update.
pub(crate) struct Correct;

impl<B: Backend> Rotate<B> for Correct {
    #[inline(always)]
    fn rotated<T: Real>(attitude: &B::State<T>, phi: &Spin<T>, _: T) -> B::State<T> {
        B::advance(attitude, &B::rate(attitude, phi))
    }
}

pub(crate) struct WrongFrame;

impl<B: Backend> Rotate<B> for WrongFrame {
    fn rotated<T: Real>(attitude: &B::State<T>, phi: &Spin<T>, h: T) -> B::State<T> {
        <Correct as Rotate<B>>::rotated(attitude, &Spin::from_body(&B::matrix(attitude), phi.world), h)
    }
}

pub(crate) struct MissingHalf;

impl Rotate<QuaternionDerivative> for MissingHalf {
    fn rotated<T: Real>(q: &Quaternion<T>, phi: &Spin<T>, _: T) -> Quaternion<T> {
        q + times_vector(q, &phi.body)
    }
}

pub(crate) struct WholeAngle;

impl Rotate<ExpMap> for WholeAngle {
    fn rotated<T: Real>(q: &Quaternion<T>, phi: &Spin<T>, _: T) -> Quaternion<T> {
        ExpMap::advance(q, &(phi.body + phi.body))
    }
}

pub(crate) struct RatesAsAngles;

impl Rotate<EulerAngles> for RatesAsAngles {
    fn rotated<T: Real>(angles: &Vector3<T>, phi: &Spin<T>, _: T) -> Vector3<T> {
        angles + phi.body.zyx()
    }
}

pub(crate) struct SkewTypo;

impl Rotate<SkewMatrix> for SkewTypo {
    fn rotated<T: Real>(r: &Matrix3<T>, phi: &Spin<T>, _: T) -> Matrix3<T> {
        let mut skew = phi.world.cross_matrix();
        skew.m32 = phi.world.z;
        r + skew * r
    }
}

/// q is changed one component at a time. `WORLD` puts ω on the left.
pub(crate) struct InPlace<const WORLD: bool>;

impl<const WORLD: bool> Rotate<QuaternionDerivative> for InPlace<WORLD> {
    fn rotated<T: Real>(attitude: &Quaternion<T>, phi: &Spin<T>, _: T) -> Quaternion<T> {
        let mut q = *attitude;
        let half = Quaternion::from_imag(if WORLD { phi.world } else { phi.body } * T::of(0.5));
        // nalgebra stores w last.
        for component in [3, 0, 1, 2] {
            let change = if WORLD { half * q } else { q * half };
            q[component] += change[component];
        }
        q
    }
}

/// q += ½ h q ⊗ (1, Ω).
pub(crate) struct RealPart;

impl Rotate<QuaternionDerivative> for RealPart {
    fn rotated<T: Real>(q: &Quaternion<T>, phi: &Spin<T>, h: T) -> Quaternion<T> {
        q + q * Quaternion::from_parts(h, phi.body) * T::of(0.5)
    }
}
