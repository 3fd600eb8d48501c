//! The step of an engine that leaves out the gyroscopic term.

use super::kick_and_rotate::kick_and_rotate;
use crate::backend::Backend;
use crate::base::real::Real;
use crate::method::scheme::{Cost, Facts, Order, Scheme, Step, documented};
use crate::physics::dynamics::Stores;
use crate::pipeline::{Phase, Pipeline};

documented! {
    /// ```text
    /// ω += h R J Rᵀτ        so without torque, ω stays constant in the world
    /// rotate by ω h
    /// ```
    ///
    /// Limits: that is right only for a sphere, or for a rotation about a principal axis. For any other it is
    /// the wrong equation, so a smaller step size does not help.
    ///
    /// Source: the default step of Jolt, PhysX and Godot, without their damping.
    pub(crate) struct GyroOff;
}

impl<B: Backend> Scheme<B> for GyroOff {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 0.9, loads: Some(1) },
        stores: Stores::OmegaWorld,
        tumbles: false,
        ..Facts::on_angular_velocity("gyro-off", 1, "No gyroscopic term: the body never tumbles")
            .with_order(Order::None)
    };

    type Memory<T: Real> = ();

    #[inline(always)]
    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64, h: T, _: &mut ()) -> Step<B, T> {
        let omega_world = y.angular;
        Ok(kick_and_rotate(Stores::OmegaWorld, pipeline, y, omega_world, t, h))
    }
}
