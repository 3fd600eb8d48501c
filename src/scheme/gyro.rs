//! The engines' one-stage schemes, which keep the angular velocity instead of the momentum.
//!
//! Each makes its own torque-free update, adds h J Rᵀτ from the step's start, and turns by the
//! result. Below, M = I Ω.

use nalgebra::{Matrix3, Vector3};

use super::{Facts, Invariant, Order, Scheme, Step};
use crate::backend::Backend;
use crate::pipeline::{Phase, Pipeline};
use crate::problem::Keeps;
use crate::real::Real;

/// Euler's equation without torque: Ω′ = −J (Ω × M).
#[inline(always)]
pub(super) fn gyroscopic_rate<T: Real>(pipeline: &Pipeline<T>, omega: &Vector3<T>) -> Vector3<T> {
    pipeline.inverse_inertia * (pipeline.inertia * *omega).cross(omega)
}

/// ω stays constant in the world.
pub(crate) struct GyroOff;

impl<B: Backend> Scheme<B> for GyroOff {
    const FACTS: Facts = Facts::new(
        "gyro-off",
        "No gyroscopic term: the body never tumbles",
        Keeps::WorldSpin,
        Order::None,
        &[],
    );

    #[inline(always)]
    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64, h: T) -> Step<B, T> {
        finish(Keeps::WorldSpin, pipeline, y, y.spin, t, h)
    }
}

/// Ω₁ = Ω − h J (Ω × M).
pub(crate) struct GyroExplicit;

impl<B: Backend> Scheme<B> for GyroExplicit {
    const FACTS: Facts =
        first_order("gyro-explicit", "Forward Euler on the gyroscopic term; gains energy", &[]);

    #[inline(always)]
    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64, h: T) -> Step<B, T> {
        finish(Keeps::BodySpin, pipeline, y, y.spin + gyroscopic_rate(pipeline, &y.spin) * h, t, h)
    }
}

/// Ω₁ = Ω − (I + h (\[Ω\]× I − \[M\]×))⁻¹ h (Ω × M), multiplied through by J so that locked axes
/// leave the matrix invertible.
pub(crate) struct GyroImplicit;

impl<B: Backend> Scheme<B> for GyroImplicit {
    const FACTS: Facts = first_order("gyro-implicit", "One Newton step of backward Euler; loses energy", &[]);

    #[inline(always)]
    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64, h: T) -> Step<B, T> {
        let (omega, inertia) = (y.spin, pipeline.inertia.matrix);
        let mut change = gyroscopic_rate(pipeline, &omega) * h;
        if change != Vector3::zeros() {
            let coupling = omega.cross_matrix() * inertia - (inertia * omega).cross_matrix();
            let jacobian = Matrix3::identity() + pipeline.inverse_inertia.matrix * coupling * h;
            change = jacobian.try_inverse().ok_or(super::NoConvergence)? * change;
        }
        finish(Keeps::BodySpin, pipeline, y, omega + change, t, h)
    }
}

/// M* = M − h Ω × M, then Ω₁ = J M* ‖M‖/‖M*‖.
pub(crate) struct GyroRescaled;

impl<B: Backend> Scheme<B> for GyroRescaled {
    const FACTS: Facts = first_order(
        "gyro-rescaled",
        "Forward Euler, rescaled to keep ‖L‖; slides toward the middle axis",
        &[Invariant::MomentumSize],
    );

    #[inline(always)]
    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64, h: T) -> Step<B, T> {
        let momentum = pipeline.inertia * y.spin;
        let stepped = momentum - y.spin.cross(&momentum) * h;
        let (before, after) = (momentum.norm_squared(), stepped.norm_squared());
        let rescale = if after > before { (before / after).sqrt() } else { T::one() };
        finish(Keeps::BodySpin, pipeline, y, pipeline.inverse_inertia * stepped * rescale, t, h)
    }
}

const fn first_order(name: &'static str, summary: &'static str, conserves: &'static [Invariant]) -> Facts {
    Facts::new(name, summary, Keeps::BodySpin, Order::Power(1), conserves)
}

/// Adds the loads to the torque-free `spin`, then turns and moves.
#[inline(always)]
fn finish<B: Backend, T: Real>(
    keeps: Keeps,
    pipeline: &Pipeline<T>,
    y: &Phase<B, T>,
    mut spin: Vector3<T>,
    t: f64,
    h: T,
) -> Step<B, T> {
    let (r, mut velocity) = (B::matrix(&y.attitude), y.velocity);
    if let Some(push) = pipeline.push(keeps, t, &r, y) {
        spin += pipeline.spin_rate(keeps, &r, &push.torque) * h;
        velocity += push.acceleration * h;
    }
    let attitude = y.turned(&pipeline.spin(keeps, &r, &spin), h);
    Ok(Phase { attitude, spin, position: y.position + velocity * h, velocity })
}
