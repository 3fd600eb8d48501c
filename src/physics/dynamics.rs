//! How a rigid body's angular velocity, angular momentum and energy follow from each other, and how each changes.
//!
//! L and ω are the angular momentum and velocity in the world frame, and M and Ω the same in the
//! body frame. I is the inertia tensor, J its inverse, and R the body-to-world matrix.

use std::ops::Mul;

use nalgebra::{Matrix3, Vector3};

use crate::base::real::Real;
use crate::physics::body::Body;

/// One angular velocity in both frames, in rad/s. A backend reads the one that its equation needs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Spin<T> {
    /// ω, in the world frame.
    pub world: Vector3<T>,
    /// Ω = Rᵀω, in the body frame.
    pub body: Vector3<T>,
}

impl<T: Real> Spin<T> {
    /// From Ω, with the orientation that relates the two frames.
    #[inline(always)]
    pub fn from_body(body_to_world: &Matrix3<T>, body: Vector3<T>) -> Self {
        Self { world: body_to_world * body, body }
    }

    /// From ω, with the orientation that relates the two frames.
    #[inline(always)]
    pub fn from_world(body_to_world: &Matrix3<T>, world: Vector3<T>) -> Self {
        Self { world, body: body_to_world.tr_mul(&world) }
    }
}

/// Which angular vector a scheme stores from step to step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stores {
    /// L.
    Momentum,
    /// Ω.
    OmegaBody,
    /// ω.
    OmegaWorld,
}

/// An inertia tensor or its inverse. Most are diagonal, and then take a third of the products.
#[derive(Clone, Copy)]
pub(crate) struct Tensor<T> {
    pub matrix: Matrix3<T>,
    is_diagonal: bool,
}

impl<T: Real> Mul<Vector3<T>> for Tensor<T> {
    type Output = Vector3<T>;

    #[inline(always)]
    fn mul(self, v: Vector3<T>) -> Vector3<T> {
        let m = &self.matrix;
        if self.is_diagonal { Vector3::new(m.m11 * v.x, m.m22 * v.y, m.m33 * v.z) } else { m * v }
    }
}

/// A body's equations of motion, in one precision.
#[derive(Clone, Copy)]
pub(crate) struct Dynamics<'a, T> {
    pub body: &'a Body,
    /// I.
    pub inertia: Tensor<T>,
    /// J, with zero for a locked axis.
    pub inverse_inertia: Tensor<T>,
}

impl<'a, T: Real> Dynamics<'a, T> {
    #[inline(always)]
    pub fn new(body: &'a Body) -> Self {
        Self::specialised(body, body.inertia.is_diagonal)
    }

    /// With `is_diagonal` as a constant, the compiler drops the other case from a loop.
    #[inline(always)]
    pub fn specialised(body: &'a Body, is_diagonal: bool) -> Self {
        let tensor = |matrix: &Matrix3<f64>| Tensor { matrix: matrix.map(T::of), is_diagonal };
        Self { body, inertia: tensor(&body.inertia.tensor), inverse_inertia: tensor(&body.inertia.inverse) }
    }

    /// M = I Ω.
    #[inline(always)]
    pub fn body_momentum(&self, omega_body: &Vector3<T>) -> Vector3<T> {
        self.inertia * *omega_body
    }

    /// Ω = J M.
    #[inline(always)]
    pub fn body_omega(&self, momentum_body: &Vector3<T>) -> Vector3<T> {
        self.inverse_inertia * *momentum_body
    }

    /// ω = R J Rᵀ L: into the body frame, through the inverse inertia, and out again.
    #[inline(always)]
    pub fn angular_velocity(&self, r: &Matrix3<T>, momentum_world: &Vector3<T>) -> Spin<T> {
        Spin::from_body(r, self.body_omega(&r.tr_mul(momentum_world)))
    }

    /// The angular velocity, from whichever vector a scheme stores.
    #[inline(always)]
    pub fn omega(&self, stores: Stores, r: &Matrix3<T>, stored: &Vector3<T>) -> Spin<T> {
        match stores {
            Stores::Momentum => self.angular_velocity(r, stored),
            Stores::OmegaBody => Spin::from_body(r, *stored),
            Stores::OmegaWorld => Spin::from_world(r, *stored),
        }
    }

    /// Euler's equations without torque: Ω′ = −J (Ω × M).
    #[inline(always)]
    pub fn gyroscopic_rate(&self, omega_body: &Vector3<T>) -> Vector3<T> {
        self.inverse_inertia * self.body_momentum(omega_body).cross(omega_body)
    }

    /// Euler's equations, for a torque T in the body frame: Ω′ = J (T − Ω × M).
    #[inline(always)]
    pub fn euler_rate(&self, omega_body: &Vector3<T>, torque_body: &Vector3<T>) -> Vector3<T> {
        self.gyroscopic_rate(omega_body) + self.inverse_inertia * *torque_body
    }

    /// How fast a world torque changes the stored vector: L′ = τ, Ω′ = J Rᵀτ, or ω′ = R J Rᵀτ.
    #[inline(always)]
    pub fn torque_rate(&self, stores: Stores, r: &Matrix3<T>, torque: &Vector3<T>) -> Vector3<T> {
        match stores {
            Stores::Momentum => *torque,
            Stores::OmegaBody => self.angular_velocity(r, torque).body,
            Stores::OmegaWorld => self.angular_velocity(r, torque).world,
        }
    }
}

impl Dynamics<'_, f64> {
    /// ½ Ω·I Ω. It is summed in principal axes, where no term is negative, so that a thin body's
    /// small energy is not lost to cancellation.
    pub fn rotational_energy(&self, omega_body: &Vector3<f64>) -> f64 {
        let inertia = &self.body.inertia;
        let principal = inertia.axes.tr_mul(omega_body);
        0.5 * principal.dot(&principal.component_mul(&inertia.moments))
    }

    /// ½ Ω·I Ω + ½ m v². With a pivot, I is about the pivot and v is the pivot's, which is zero.
    pub fn kinetic_energy(&self, omega_body: &Vector3<f64>, velocity: &Vector3<f64>) -> f64 {
        self.rotational_energy(omega_body) + 0.5 * self.body.mass * velocity.norm_squared()
    }
}
