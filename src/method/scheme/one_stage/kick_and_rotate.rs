//! How the engines' one-stage schemes end, once each has made its own torque-free update of the angular velocity.

use crate::backend::Backend;
use crate::base::real::Real;
use crate::physics::dynamics::Stores;
use crate::pipeline::{NetLoad, Phase, Pipeline};

/// ```text
/// Ω += h J Rᵀτ        v += F h / m        with the loads taken at the start of the step
/// rotate by Ω h         p += v h
/// ```
///
/// `omega` is the torque-free update, in the frame that `stores` names.
#[inline(always)]
pub(crate) fn kick_and_rotate<B: Backend, T: Real>(
    stores: Stores,
    pipeline: &Pipeline<T>,
    y: &Phase<B, T>,
    mut omega: nalgebra::Vector3<T>,
    t: f64,
    h: T,
) -> Phase<B, T> {
    let (r, mut velocity) = (B::matrix(&y.attitude), y.velocity);
    if let Some(NetLoad { torque, acceleration }) = pipeline.loads(stores, t, &r, y) {
        omega += pipeline.dynamics.torque_rate(stores, &r, &torque) * h;
        velocity += acceleration * h;
    }
    let attitude = y.rotated(&pipeline.dynamics.omega(stores, &r, &omega), h);
    Phase { attitude, angular: omega, position: y.position + velocity * h, velocity }
}
