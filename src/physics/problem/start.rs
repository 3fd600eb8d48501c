//! The state at t = 0.

use nalgebra::{UnitQuaternion, Vector3};

use super::Snapshot;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::physics::body::Body;
use crate::physics::dynamics::{Dynamics, Stores};
use crate::physics::load::Framed;
use crate::physics::rotation::normalised;

/// How a body starts. The default is at rest at the origin, with its axes along the world's.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Start {
    pub(crate) orientation: UnitQuaternion<f64>,
    pub(crate) angular: Framed,
    pub(crate) is_momentum: bool,
    pub(crate) position: Vector3<f64>,
    pub(crate) velocity: Vector3<f64>,
}

impl Default for Start {
    fn default() -> Self {
        Self {
            orientation: UnitQuaternion::identity(),
            angular: Framed::Body(Vector3::zeros()),
            is_momentum: false,
            position: Vector3::zeros(),
            velocity: Vector3::zeros(),
        }
    }
}

impl Start {
    /// Sets the rotation from the body frame to the world.
    pub fn orientation(self, orientation: UnitQuaternion<f64>) -> Self {
        Self { orientation, ..self }
    }

    /// Sets the angular velocity, in rad/s.
    pub fn angular_velocity(self, angular: Framed) -> Self {
        Self { angular, is_momentum: false, ..self }
    }

    /// Sets the angular velocity through the angular momentum, which is about the pivot if the body has one.
    pub fn angular_momentum(self, angular: Framed) -> Self {
        Self { angular, is_momentum: true, ..self }
    }

    /// Sets where the centre of mass is.
    pub fn position(self, position: Vector3<f64>) -> Self {
        Self { position, ..self }
    }

    /// Sets how fast the centre of mass moves.
    pub fn velocity(self, velocity: Vector3<f64>) -> Self {
        Self { velocity, ..self }
    }

    /// Checks the start against a body.
    pub(crate) fn on(&self, body: &Body) -> Result<Initial> {
        let orientation = normalised(self.orientation.quaternion());
        limits::number("the starting orientation", orientation.coords.sum())?;
        limits::vector(
            if self.is_momentum { "the starting angular momentum" } else { "the starting angular velocity" },
            &self.angular.components(),
        )?;
        limits::vector("the starting position", &self.position)?;
        limits::vector("the starting velocity", &self.velocity)?;
        if body.pivot.is_some() && self.velocity != Vector3::zeros() {
            return Err(Error::input(
                "a pivoted body cannot have a starting velocity: its angular velocity sets how its centre moves",
                "remove the velocity, or the pivot",
            ));
        }
        if body.planar && (orientation.imag().xy().amax() > 1e-12 || self.velocity.z != 0.0) {
            return Err(Error::input(
                "a planar body starts out of its plane",
                "rotate it about z only, and move it in x and y",
            ));
        }
        let (dynamics, angular) = (Dynamics::new(body), self.angular.in_body(&orientation));
        if body.inertia.has_locked_part(&angular) {
            return Err(Error::input(
                "the starting angular velocity has a component about a locked axis, whose moment of inertia is zero",
                "rotate the body about its free axes only, or give that axis a moment",
            ));
        }
        let (omega_body, momentum_body) = if self.is_momentum {
            (dynamics.body_omega(&angular), angular)
        } else {
            (angular, dynamics.body_momentum(&angular))
        };
        limits::vector("the starting angular velocity", &omega_body)?;
        let was_rotated =
            matches!(self.angular, Framed::World(_)) && orientation != UnitQuaternion::identity();
        Ok(Initial {
            orientation,
            omega_body,
            momentum_body,
            momentum_rounding: if was_rotated { f64::EPSILON * momentum_body.amax() } else { 0.0 },
            origin: self.position + orientation * body.pivot.unwrap_or_default(),
            velocity: self.velocity,
        })
    }
}

/// A start that suits its body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Initial {
    pub orientation: UnitQuaternion<f64>,
    pub omega_body: Vector3<f64>,
    /// In the body frame, since rotating it into the world and back would round a tiny component away.
    pub momentum_body: Vector3<f64>,
    /// The rounding in each of its components, if it had to be rotated from the world frame.
    pub momentum_rounding: f64,
    /// The pivot if there is one, or else the centre of mass.
    pub origin: Vector3<f64>,
    pub velocity: Vector3<f64>,
}

impl Initial {
    pub fn with_omega(&self, body: &Body, omega_body: Vector3<f64>) -> Self {
        Self {
            omega_body,
            momentum_body: Dynamics::new(body).body_momentum(&omega_body),
            momentum_rounding: 0.0,
            ..*self
        }
    }

    pub fn snapshot(&self, stores: Stores) -> Snapshot {
        let angular = match stores {
            Stores::Momentum => self.orientation * self.momentum_body,
            Stores::OmegaBody => self.omega_body,
            Stores::OmegaWorld => self.orientation * self.omega_body,
        };
        Snapshot {
            orientation: self.orientation,
            stores,
            angular,
            origin: self.origin,
            velocity: self.velocity,
        }
    }
}
