//! The step that `spiral` and `omelyan` share: Ω and v are held at half steps.

use nalgebra::{Quaternion, Vector3};

use crate::backend::{Backend, ExpMap};
use crate::base::real::Real;
use crate::method::scheme::{Facts, NoConvergence, Scheme, Step};
use crate::physics::dynamics::{Dynamics, Stores};
use crate::pipeline::{Phase, Pipeline};

pub(crate) trait Leapfrog: 'static {
    const FACTS: Facts;

    /// Φ: the angular velocity after a time `k`, under a torque that is constant in the body frame.
    fn omega_after<T: Real>(
        dynamics: &Dynamics<T>,
        omega: &Vector3<T>,
        torque: &Vector3<T>,
        k: T,
    ) -> Result<Vector3<T>, NoConvergence>;

    fn rotation<T: Real>(u: &Vector3<T>) -> Quaternion<T>;
}

/// The velocities half of the last step ago, and the loads now.
#[derive(Clone, Copy)]
pub(crate) struct HalfStep<T> {
    omega: Vector3<T>,
    velocity: Vector3<T>,
    /// In the body frame.
    torque: Vector3<T>,
    acceleration: Vector3<T>,
    /// The length of the last step.
    h: T,
}

impl<T: Real> HalfStep<T> {
    fn new(pipeline: &Pipeline<T>, y: &Phase<ExpMap, T>, t: f64, h: T) -> Self {
        let r = ExpMap::matrix(&y.attitude);
        let load = pipeline.loads_or_zero(Stores::OmegaBody, t, &r, y);
        Self {
            omega: y.angular,
            velocity: y.velocity,
            torque: r.tr_mul(&load.torque),
            acceleration: load.acceleration,
            h,
        }
    }

    /// Ω and v a time `k` later.
    fn after<S: Leapfrog>(
        &self,
        dynamics: &Dynamics<T>,
        k: T,
    ) -> Result<(Vector3<T>, Vector3<T>), NoConvergence> {
        Ok((S::omega_after(dynamics, &self.omega, &self.torque, k)?, self.velocity + self.acceleration * k))
    }
}

pub(crate) struct Staggered<S>(S);

impl<S: Leapfrog> Scheme<ExpMap> for Staggered<S> {
    const FACTS: Facts = S::FACTS;

    type Memory<T: Real> = Option<HalfStep<T>>;

    /// The state's own Ω and v are for the report, and are read only where there is no half step yet.
    fn step<T: Real>(
        pipeline: &Pipeline<T>,
        y: &Phase<ExpMap, T>,
        t: f64,
        h: T,
        memory: &mut Option<HalfStep<T>>,
    ) -> Step<ExpMap, T> {
        let (dynamics, half) = (&pipeline.dynamics, T::of(0.5));
        let last = memory.unwrap_or_else(|| HalfStep::new(pipeline, y, t, T::zero()));
        let (omega, velocity) = last.after::<S>(dynamics, (last.h + h) * half)?;
        let moved = Phase {
            attitude: y.attitude * S::rotation(&(omega * h)),
            angular: omega,
            position: y.position + velocity * h,
            velocity,
        };
        let next = memory.insert(HalfStep::new(pipeline, &moved, t + h.to_f64(), h));
        let (omega, velocity) = next.after::<S>(dynamics, h * half)?;
        Ok(Phase { angular: omega, velocity, ..moved })
    }
}
