//! Mistakes in the step itself.

use nalgebra::{Matrix3, Quaternion, Vector3};

use crate::backend::{Backend, QuaternionDerivative, Spin};
use crate::base::real::Real;
use crate::method::scheme::{Facts, GyroExplicit, Scheme, SemiImplicit, Step, kick_and_turn};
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
    let y = pipeline.loads(Stores::WorldSpin, t, &r, &seen).map_or(*y, |load| y.kicked(&load, h));
    let attitude = y.turned(&Spin::from_world(&r, wrong_omega(&r, &y.angular)), h);
    Phase { attitude, position: y.position + y.velocity * h, ..y }
}

/// ω = J L.
pub(crate) struct StaleInertia;

impl<B: Backend> Scheme<B> for StaleInertia {
    const FACTS: Facts = <SemiImplicit as Scheme<B>>::FACTS;

    type Memory<T: Real> = ();

    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64, h: T, _: &mut ()) -> Step<B, T> {
        Ok(with_wrong_omega(|_, momentum| pipeline.dynamics.body_spin(momentum), pipeline, y, t, h))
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
        Ok(kick_and_turn(Stores::BodySpin, pipeline, y, omega, t, h))
    }
}

type Quaternions<T> = Phase<QuaternionDerivative, T>;

/// The step of `S`, with the turn of `Wrong`.
fn with_wrong_turn<S: Scheme<QuaternionDerivative>, Wrong: Scheme<QuaternionDerivative>, T: Real>(
    pipeline: &Pipeline<T>,
    y: &Quaternions<T>,
    t: f64,
    h: T,
) -> Step<QuaternionDerivative, T> {
    let next = S::step(pipeline, y, t, h, &mut Default::default())?;
    let r = QuaternionDerivative::matrix(&y.attitude);
    let turn = pipeline.dynamics.spin(S::FACTS.stores, &r, &(next.angular * h));
    Ok(Phase { attitude: Wrong::turned(&y.attitude, &turn, h), ..next })
}

/// The step of `S`, with q changed one component at a time. `WORLD` puts ω on the left.
pub(crate) struct InPlace<S, const WORLD: bool>(S);

impl<S: Scheme<QuaternionDerivative>, const WORLD: bool> Scheme<QuaternionDerivative> for InPlace<S, WORLD> {
    const FACTS: Facts = S::FACTS;

    type Memory<T: Real> = ();

    fn step<T: Real>(
        pipeline: &Pipeline<T>,
        y: &Quaternions<T>,
        t: f64,
        h: T,
        _: &mut (),
    ) -> Step<QuaternionDerivative, T> {
        with_wrong_turn::<S, Self, T>(pipeline, y, t, h)
    }

    fn turned<T: Real>(attitude: &Quaternion<T>, turn: &Spin<T>, _: T) -> Quaternion<T> {
        let mut q = *attitude;
        let half = Quaternion::from_imag(if WORLD { turn.world } else { turn.body } * T::of(0.5));
        // nalgebra stores w last.
        for component in [3, 0, 1, 2] {
            let change = if WORLD { half * q } else { q * half };
            q[component] += change[component];
        }
        q
    }
}

/// The step of `S`, with q += ½ h q ⊗ (1, Ω).
pub(crate) struct RealPart<S>(S);

impl<S: Scheme<QuaternionDerivative>> Scheme<QuaternionDerivative> for RealPart<S> {
    const FACTS: Facts = S::FACTS;

    type Memory<T: Real> = ();

    fn step<T: Real>(
        pipeline: &Pipeline<T>,
        y: &Quaternions<T>,
        t: f64,
        h: T,
        _: &mut (),
    ) -> Step<QuaternionDerivative, T> {
        with_wrong_turn::<S, Self, T>(pipeline, y, t, h)
    }

    fn turned<T: Real>(q: &Quaternion<T>, turn: &Spin<T>, h: T) -> Quaternion<T> {
        q + q * Quaternion::from_parts(h, turn.body) * T::of(0.5)
    }
}
