//! Forward Euler on Euler's equations.

use super::kick_and_rotate::kick_and_rotate;
use crate::backend::Backend;
use crate::base::real::Real;
use crate::method::scheme::{Cost, Facts, Scheme, Step, documented};
use crate::physics::dynamics::Stores;
use crate::pipeline::{Phase, Pipeline};

documented! {
    /// ```text
    /// Ω₁ = Ω + h J (Rᵀτ − Ω × M)
    /// rotate by Ω₁ h
    /// ```
    ///
    /// Limits: the true Ω stays on an ellipsoid of constant energy. This step leaves it along a tangent, so
    /// the energy grows, and a fast rotation blows up.
    ///
    /// Source: the default step of MuJoCo, and that of Drake's discrete plant.
    pub(crate) struct GyroExplicit;
}

impl<B: Backend> Scheme<B> for GyroExplicit {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 0.6, loads: Some(1) },
        ..Facts::on_angular_velocity("gyro-explicit", 1, "Forward Euler on the gyroscopic term; gains energy")
    };

    type Memory<T: Real> = ();

    #[inline(always)]
    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64, h: T, _: &mut ()) -> Step<B, T> {
        let mut omega = y.angular;
        omega += pipeline.dynamics.gyroscopic_rate(&omega) * h;
        Ok(kick_and_rotate(Stores::OmegaBody, pipeline, y, omega, t, h))
    }
}
