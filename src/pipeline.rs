//! Torque → angular momentum → angular velocity, for every backend and scheme.

use std::ops::Mul;

use nalgebra::{Matrix3, Vector3};

use crate::backend::{Backend, Spin};
use crate::body::Body;
use crate::problem::{Forces, Keeps, Snapshot, kinematics};
use crate::real::Real;

/// Everything that a method carries from one step to the next.
pub(crate) struct Phase<B: Backend, T: Real> {
    pub attitude: B::State<T>,
    /// L, Ω or ω, as the scheme's [`Keeps`] says.
    pub spin: Vector3<T>,
    /// Of the pivot if there is one, or else of the centre of mass.
    pub position: Vector3<T>,
    pub velocity: Vector3<T>,
}

impl<B: Backend, T: Real> Copy for Phase<B, T> {}

impl<B: Backend, T: Real> Clone for Phase<B, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<B: Backend, T: Real> Phase<B, T> {
    pub fn from_snapshot(snapshot: &Snapshot) -> Self {
        Self {
            attitude: B::from_rotation(&snapshot.orientation),
            spin: snapshot.spin.map(T::of),
            position: snapshot.origin.map(T::of),
            velocity: snapshot.velocity.map(T::of),
        }
    }

    pub fn snapshot(&self, keeps: Keeps) -> Snapshot {
        Snapshot {
            orientation: B::rotation(&self.attitude),
            keeps,
            spin: self.spin.map(T::to_f64),
            origin: self.position.map(T::to_f64),
            velocity: self.velocity.map(T::to_f64),
        }
    }

    /// The attitude after turning at `spin` for a time `h`, before any repair.
    #[inline(always)]
    pub fn turned(&self, spin: &Spin<T>, h: T) -> B::State<T> {
        B::advance(&self.attitude, &(B::rate(&self.attitude, spin) * h))
    }
}

/// What the loads do: F/m, and the torque in the world frame.
#[derive(Clone, Copy)]
pub(crate) struct Push<T> {
    pub acceleration: Vector3<T>,
    pub torque: Vector3<T>,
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

/// A body, in a method's precision, with the loads that are on.
#[derive(Clone, Copy)]
pub(crate) struct Pipeline<'a, T> {
    pub body: &'a Body,
    pub forces: Option<&'a Forces>,
    /// I, in the body frame.
    pub inertia: Tensor<T>,
    /// J = I⁻¹, with zero for a locked axis.
    pub inverse_inertia: Tensor<T>,
}

impl<'a, T: Real> Pipeline<'a, T> {
    #[inline(always)]
    pub fn new(body: &'a Body, forces: Option<&'a Forces>) -> Self {
        Self::specialised(body, forces, body.inertia.is_diagonal)
    }

    /// With `is_diagonal` as a constant, the compiler drops the other case from a loop.
    #[inline(always)]
    pub fn specialised(body: &'a Body, forces: Option<&'a Forces>, is_diagonal: bool) -> Self {
        let tensor = |matrix: &Matrix3<f64>| Tensor { matrix: matrix.map(T::of), is_diagonal };
        Self {
            body,
            forces,
            inertia: tensor(&body.inertia.tensor),
            inverse_inertia: tensor(&body.inertia.inverse),
        }
    }

    /// ω = R J Rᵀ L: into the body frame, through the inverse inertia, and out again.
    #[inline(always)]
    pub fn angular_velocity(&self, r: &Matrix3<T>, momentum_world: &Vector3<T>) -> Spin<T> {
        Spin::from_body(r, self.inverse_inertia * r.tr_mul(momentum_world))
    }

    /// The angular velocity for whichever vector a scheme keeps.
    #[inline(always)]
    pub fn spin(&self, keeps: Keeps, r: &Matrix3<T>, kept: &Vector3<T>) -> Spin<T> {
        match keeps {
            Keeps::Momentum => self.angular_velocity(r, kept),
            Keeps::BodySpin => Spin::from_body(r, *kept),
            Keeps::WorldSpin => Spin::from_world(r, *kept),
        }
    }

    /// The loads' push on the state `y`, whose matrix is `r`.
    #[inline(always)]
    pub fn push<B: Backend>(&self, keeps: Keeps, t: f64, r: &Matrix3<T>, y: &Phase<B, T>) -> Option<Push<T>> {
        let forces = self.forces?;
        Some(self.evaluate(forces, t, *r, self.spin(keeps, r, &y.spin).world, y.position, y.velocity))
    }

    /// The state after the loads have acted for a time `h` with the body held still:
    /// L += τ h and v += F h / m.
    #[inline(always)]
    pub fn kicked<B: Backend>(
        &self,
        keeps: Keeps,
        t: f64,
        r: &Matrix3<T>,
        y: &Phase<B, T>,
        h: T,
    ) -> Phase<B, T> {
        match self.push(keeps, t, r, y) {
            None => *y,
            Some(push) => Phase {
                spin: y.spin + self.spin_rate(keeps, r, &push.torque) * h,
                velocity: y.velocity + push.acceleration * h,
                ..*y
            },
        }
    }

    /// How fast a torque changes the vector that a scheme keeps.
    #[inline(always)]
    pub fn spin_rate(&self, keeps: Keeps, r: &Matrix3<T>, torque: &Vector3<T>) -> Vector3<T> {
        match keeps {
            Keeps::Momentum => *torque,
            Keeps::BodySpin => self.angular_velocity(r, torque).body,
            Keeps::WorldSpin => self.angular_velocity(r, torque).world,
        }
    }

    /// Loads are always in `f64`; an `f32` method converts here.
    #[inline]
    pub fn evaluate(
        &self,
        forces: &Forces,
        t: f64,
        r: Matrix3<T>,
        omega_world: Vector3<T>,
        position: Vector3<T>,
        velocity: Vector3<T>,
    ) -> Push<T> {
        let wide = |vector: Vector3<T>| vector.map(T::to_f64);
        let seen =
            kinematics(self.body, t, r.map(T::to_f64), wide(omega_world), wide(position), wide(velocity));
        let wrench = forces.total(self.body, &seen);
        Push {
            acceleration: (wrench.force * self.body.inverse_mass()).map(T::of),
            torque: wrench.torque.map(T::of),
        }
    }
}
