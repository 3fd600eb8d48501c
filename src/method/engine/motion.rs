//! What each piece does to a body.
//!
//! Engines store ω, and we store Ω. The result is the same, since every rotation is about ω and so
//! changes neither. A free body then needs no rotation matrix.

use std::f64::consts::FRAC_PI_4;

use nalgebra::{Matrix3, Quaternion, Vector3};

use super::{Piece, SpeedLimit, Tuning};
use crate::base::real::{Real, sin_cos};
use crate::method::scheme::{NoConvergence, newton_change, rescaled_omega};
use crate::physics::dynamics::Dynamics;
use crate::physics::rotation::{exp, quaternion_matrix, times_vector};

/// A body part of the way through an engine's step.
#[derive(Clone, Copy)]
pub(crate) struct Motion<T> {
    /// Of any length, until it is normalised.
    pub q: Quaternion<T>,
    pub omega: Vector3<T>,
    /// How far the last rotation's quaternion was from a squared length of 1.
    pub norm_error: T,
    /// The limit that has just acted, for the caller to take.
    pub limited: Option<Limit>,
}

/// Which of an engine's limits acted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    /// It reduced the angular velocity.
    Speed,
    /// It left the angular velocity as it was, and rotated the body by less.
    Rotation,
}

/// The numbers in the equations of [`Piece::definition`].
#[derive(Clone, Copy)]
pub(crate) struct Numbers<T> {
    pub h: T,
    pub c: T,
    /// The fraction of the angular velocity that the damping leaves.
    pub damping_factor: T,
    /// The limit on the angular speed, in rad/s.
    pub m: T,
    /// The angular speed that rotates the body by π/4 rad in a whole step.
    pub per_step: T,
    /// In the world frame. `None` if no load is on.
    pub alpha: Option<Vector3<T>>,
}

impl<T: Real> Numbers<T> {
    /// For `pieces` that last `h`, within a step of `whole`.
    pub fn new(pieces: &[Piece], tuning: &Tuning, whole: f64, h: f64) -> Self {
        let per_step = FRAC_PI_4 / whole;
        let m = match tuning.speed_limit {
            Some(SpeedLimit::At(limit)) => limit,
            Some(SpeedLimit::PerStep) | None => per_step,
            Some(SpeedLimit::Off) => f64::INFINITY,
        };
        let [h, c, m, per_step] = [h, tuning.damping.unwrap_or(0.0), m, per_step].map(T::of);
        let one = T::one();
        let damping_factor = match pieces.iter().find(|piece| piece.is_damping()) {
            Some(Piece::DampLinear) => (one - c * h).max(T::zero()),
            Some(Piece::DampPower) => (one - c).powf(h),
            Some(_) => (one + c * h).recip(),
            None => one,
        };
        Self { h, c, damping_factor, m, per_step, alpha: None }
    }
}

impl<T: Real> Motion<T> {
    #[inline(always)]
    pub fn new(q: Quaternion<T>, omega: Vector3<T>) -> Self {
        Self { q, omega, norm_error: T::zero(), limited: None }
    }

    #[inline(always)]
    pub fn apply(
        &mut self,
        piece: Piece,
        dynamics: &Dynamics<T>,
        numbers: &Numbers<T>,
    ) -> Result<(), NoConvergence> {
        let (Numbers { h, c, damping_factor, m, per_step, .. }, omega, one) =
            (*numbers, self.omega, T::one());
        match piece {
            Piece::Accelerate => self.omega += self.acceleration(numbers) * h,
            Piece::Explicit => self.omega += dynamics.gyroscopic_rate(&omega) * h,
            Piece::ExplicitWithDrag => {
                self.omega += (dynamics.gyroscopic_rate(&omega) - omega * (c * (one + omega.norm()))) * h;
            }
            Piece::Rescaled => self.omega = rescaled_omega(dynamics, &omega, h),
            Piece::Newton => {
                self.omega += newton_change(dynamics, &omega, &dynamics.gyroscopic_rate(&omega), h)?
            }
            Piece::NewtonWithTorque => {
                let rate = dynamics.gyroscopic_rate(&omega) + self.acceleration(numbers);
                self.omega += newton_change(dynamics, &omega, &rate, h)?;
            }
            Piece::FrozenMomentum => {
                // Multiplied through by J, since a locked axis makes I singular.
                let coupling =
                    dynamics.inverse_inertia.matrix * dynamics.body_momentum(&omega).cross_matrix();
                self.omega = (Matrix3::identity() - coupling * h).try_inverse().ok_or(NoConvergence)? * omega;
            }
            Piece::DampLinear | Piece::DampPower | Piece::DampImplicit => self.omega *= damping_factor,
            Piece::Clamp if self.is_faster_than(m) => self.clamp_to(omega * (m / omega.norm())),
            Piece::Clip if self.is_faster_than(m) => {
                let r = quaternion_matrix(&self.q);
                let world = r * omega;
                if world.x.abs().max(world.y.abs()).max(world.z.abs()) > m {
                    self.clamp_to(r.tr_mul(&world.map(|part| part.max(-m).min(m))));
                }
            }
            Piece::Clamp | Piece::Clip => {}
            Piece::Exp => self.rotate(exp(&(omega * h)).into_inner()),
            Piece::Lin => {
                let half_angle = omega * (h * T::of(0.5));
                self.q += times_vector(&self.q, &half_angle);
                self.norm_error = half_angle.norm_squared();
            }
            Piece::LimitedExp => {
                let s = if self.is_faster_than(per_step) {
                    self.limited = Some(Limit::Rotation);
                    per_step
                } else {
                    omega.norm()
                };
                let (sin, cos) = sin_cos(s * h * T::of(0.5));
                let scale = if s > T::zero() { sin / s } else { h * T::of(0.5) };
                self.rotate(Quaternion::from_parts(cos, omega * scale));
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn is_faster_than(&self, limit: T) -> bool {
        self.omega.norm_squared() > limit * limit
    }

    /// How far a rotation with this `norm_error` takes a unit quaternion's length from 1.
    pub fn constraint_drift(norm_error: T) -> f64 {
        let norm_error = norm_error.to_f64();
        if norm_error.is_finite() { norm_error / (1.0 + (1.0 + norm_error).sqrt()) } else { norm_error }
    }

    /// α, in the body frame as it is now.
    #[inline(always)]
    fn acceleration(&self, numbers: &Numbers<T>) -> Vector3<T> {
        numbers.alpha.map_or(Vector3::zeros(), |alpha| quaternion_matrix(&self.q).tr_mul(&alpha))
    }

    #[inline(always)]
    fn clamp_to(&mut self, omega: Vector3<T>) {
        (self.omega, self.limited) = (omega, Some(Limit::Speed));
    }

    #[inline(always)]
    fn rotate(&mut self, rotation: Quaternion<T>) {
        self.q *= rotation;
        self.norm_error = (rotation.norm_squared() - T::one()).abs();
    }
}
