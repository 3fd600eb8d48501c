//! Mistakes in the step itself.

use nalgebra::{Matrix3, Vector3};

use super::Rotate;
use crate::backend::{Backend, Spin};
use crate::base::real::Real;
use crate::method::scheme::{Facts, GyroExplicit, Scheme, SemiImplicit, Step, kick_and_rotate};
use crate::physics::dynamics::Stores;
use crate::pipeline::{Phase, Pipeline};

/// The semi-implicit step, with the ω that `wrong_omega` finds from R and L.
fn with_wrong_omega<B: Backend, T: Real>(
    wrong_omega: impl Fn(&Matrix3<T>, &Vector3<T>) -> Vector3<T>,
    pipeline: &Pipeline<T>,
    y: &Phase<B, T>,
    t: f64,
    h: T,
) -> Phase<B, T> {
    let r = B::matrix(&y.attitude);
    // The loads see the wrong ω too, as they would in a program with this mistake.
    let seen = Phase { angular: wrong_omega(&r, &y.angular), ..*y };
    let y = pipeline.loads(Stores::OmegaWorld, t, &r, &seen).map_or(*y, |load| y.kicked(&load, h));
    let attitude = y.rotated(&Spin::from_world(&r, wrong_omega(&r, &y.angular)), h);
    Phase { attitude, position: y.position + y.velocity * h, ..y }
}

/// ω = J L.
pub(crate) struct StaleInertia;

impl<B: Backend> Scheme<B> for StaleInertia {
    const FACTS: Facts = <SemiImplicit as Scheme<B>>::FACTS;

    type Memory<T: Real> = ();

    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64, h: T, _: &mut ()) -> Step<B, T> {
        Ok(with_wrong_omega(|_, momentum| pipeline.dynamics.body_omega(momentum), pipeline, y, t, h))
    }
}

/// ω = Rᵀ J R L.
pub(crate) struct TransposedInertia;

impl<B: Backend> Scheme<B> for TransposedInertia {
    const FACTS: Facts = <SemiImplicit as Scheme<B>>::FACTS;

    type Memory<T: Real> = ();

    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64, h: T, _: &mut ()) -> Step<B, T> {
        let omega = |r: &Matrix3<T>, momentum: &Vector3<T>| {
            pipeline.dynamics.angular_velocity(&r.transpose(), momentum).world
        };
        Ok(with_wrong_omega(omega, pipeline, y, t, h))
    }
}

/// `gyro-explicit`, with the gyroscopic term added.
pub(crate) struct GyroSign;

impl<B: Backend> Scheme<B> for GyroSign {
    const FACTS: Facts = <GyroExplicit as Scheme<B>>::FACTS;

    type Memory<T: Real> = ();

    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64, h: T, _: &mut ()) -> Step<B, T> {
        let omega = y.angular - pipeline.dynamics.gyroscopic_rate(&y.angular) * h;
        Ok(kick_and_rotate(Stores::OmegaBody, pipeline, y, omega, t, h))
    }
}

/// The step of `S`, with its update of the orientation replaced by that of `R`.
pub(crate) struct WithWrongRotation<S, R>(S, R);

impl<B: Backend, S: Scheme<B>, R: Rotate<B>> Scheme<B> for WithWrongRotation<S, R> {
    const FACTS: Facts = S::FACTS;

    type Memory<T: Real> = ();

    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64, h: T, _: &mut ()) -> Step<B, T> {
        let next = S::step(pipeline, y, t, h, &mut Default::default())?;
        let phi = pipeline.dynamics.omega(S::FACTS.stores, &B::matrix(&y.attitude), &(next.angular * h));
        Ok(Phase { attitude: R::rotated(&y.attitude, &phi, h), ..next })
    }
}
