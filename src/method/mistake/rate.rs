//! Mistakes in a backend's rate.

use std::marker::PhantomData;

use nalgebra::{Matrix3, Quaternion, UnitQuaternion, Vector3};

use crate::backend::{Backend, EulerAngles, ExpMap, QuaternionDerivative, Spin};
use crate::base::real::Real;
use crate::physics::rotation::times_vector;

/// A wrong formula for a backend's rate.
pub(crate) trait WrongRate<B: Backend>: 'static {
    fn rate<T: Real>(state: &B::State<T>, spin: &Spin<T>) -> B::Increment<T>;
}

pub(crate) struct WrongFrame;

impl<B: Backend> WrongRate<B> for WrongFrame {
    fn rate<T: Real>(state: &B::State<T>, spin: &Spin<T>) -> B::Increment<T> {
        B::rate(state, &Spin::from_body(&B::matrix(state), spin.world))
    }
}

pub(crate) struct MissingHalf;

impl WrongRate<QuaternionDerivative> for MissingHalf {
    fn rate<T: Real>(q: &Quaternion<T>, spin: &Spin<T>) -> Quaternion<T> {
        times_vector(q, &spin.body)
    }
}

pub(crate) struct WholeAngle;

impl WrongRate<ExpMap> for WholeAngle {
    fn rate<T: Real>(_: &Quaternion<T>, spin: &Spin<T>) -> Vector3<T> {
        spin.body + spin.body
    }
}

pub(crate) struct RatesAsAngles;

impl WrongRate<EulerAngles> for RatesAsAngles {
    fn rate<T: Real>(_: &Vector3<T>, spin: &Spin<T>) -> Vector3<T> {
        spin.body.zyx()
    }
}

pub(crate) struct SkewTypo;

impl<const POLAR: bool> WrongRate<crate::backend::SkewMatrix<POLAR>> for SkewTypo {
    fn rate<T: Real>(r: &Matrix3<T>, spin: &Spin<T>) -> Matrix3<T> {
        let mut skew = spin.world.cross_matrix();
        skew.m32 = spin.world.z;
        skew * r
    }
}

/// The backend `B` with its rate replaced by `W`'s.
pub(crate) struct WithWrongRate<B, W>(PhantomData<(B, W)>);

impl<B: Backend, W: WrongRate<B>> Backend for WithWrongRate<B, W> {
    const NAME: &'static str = B::NAME;
    const SUMMARY: &'static str = B::SUMMARY;

    type State<T: Real> = B::State<T>;
    type Increment<T: Real> = B::Increment<T>;

    fn rate<T: Real>(state: &B::State<T>, spin: &Spin<T>) -> B::Increment<T> {
        W::rate(state, spin)
    }
    fn from_rotation<T: Real>(rotation: &UnitQuaternion<f64>) -> B::State<T> {
        B::from_rotation(rotation)
    }
    fn matrix<T: Real>(state: &B::State<T>) -> Matrix3<T> {
        B::matrix(state)
    }
    fn rotation<T: Real>(state: &B::State<T>) -> UnitQuaternion<f64> {
        B::rotation(state)
    }
    fn advance<T: Real>(state: &B::State<T>, increment: &B::Increment<T>) -> B::State<T> {
        B::advance(state, increment)
    }
    fn repair<T: Real>(state: &B::State<T>) -> B::State<T> {
        B::repair(state)
    }
    fn constraint_drift<T: Real>(state: &B::State<T>) -> Option<T> {
        B::constraint_drift(state)
    }
    fn gimbal_distance<T: Real>(state: &B::State<T>) -> Option<T> {
        B::gimbal_distance(state)
    }
}
