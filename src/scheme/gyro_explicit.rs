//! Forward Euler on Euler's equations.

use super::kick_and_turn::kick_and_turn;
use super::{Facts, Scheme, Step};
use crate::backend::Backend;
use crate::dynamics::Stores;
use crate::pipeline::{Phase, Pipeline};
use crate::real::Real;

/// Ω₁ = Ω − h J (Ω × M).
///
/// The true Ω stays on an ellipsoid of constant energy. This step leaves it along a tangent, so
/// the energy grows.
pub(crate) struct GyroExplicit;

impl<B: Backend> Scheme<B> for GyroExplicit {
    const FACTS: Facts =
        Facts::on_spin("gyro-explicit", 1, "Forward Euler on the gyroscopic term; gains energy");

    type Memory<T: Real> = ();

    #[inline(always)]
    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64, h: T, _: &mut ()) -> Step<B, T> {
        let mut omega = y.angular;
        omega += pipeline.dynamics.gyroscopic_rate(&omega) * h;
        Ok(kick_and_turn(Stores::BodySpin, pipeline, y, omega, t, h))
    }
}
