//! The state as results report it.

use nalgebra::{UnitQuaternion, Vector3};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Schedule, kinematics};
use crate::body::Body;
use crate::load::{Framed, Kinematics};
use crate::rotation::quaternion_matrix;

/// Which vector a scheme carries from step to step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keeps {
    /// L, in the world frame.
    Momentum,
    /// Ω, in the body frame.
    BodySpin,
    /// ω, in the world frame.
    WorldSpin,
}

/// A method's own variables, in `f64` and on the nearest true rotation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Snapshot {
    pub orientation: UnitQuaternion<f64>,
    pub keeps: Keeps,
    pub spin: Vector3<f64>,
    /// The pivot if there is one, or else the centre of mass.
    pub origin: Vector3<f64>,
    pub velocity: Vector3<f64>,
}

/// A body's state at one time, in SI units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct State {
    /// The time.
    pub t: f64,
    /// The rotation from the body frame to the world.
    pub orientation: UnitQuaternion<f64>,
    /// Ω, in the body frame.
    pub angular_velocity_body: Vector3<f64>,
    /// L in the world frame, about the pivot if there is one.
    pub angular_momentum_world: Vector3<f64>,
    /// Where the centre of mass is.
    pub position: Vector3<f64>,
    /// How fast the centre of mass moves.
    pub velocity: Vector3<f64>,
    /// The kinetic energy.
    pub kinetic_energy: f64,
    /// The kinetic energy, plus the potential energy of the loads that are on.
    pub energy: f64,
}

impl State {
    pub(crate) fn observe(body: &Body, schedule: &Schedule, t: f64, snapshot: &Snapshot) -> Self {
        let Snapshot { orientation, keeps, spin, origin, velocity } = *snapshot;
        let (inertia, r) = (&body.inertia, quaternion_matrix(&orientation));
        let omega = match keeps {
            Keeps::Momentum => inertia.inverse * r.tr_mul(&spin),
            Keeps::BodySpin => spin,
            Keeps::WorldSpin => r.tr_mul(&spin),
        };
        // The pipeline's L soaks up torque about a locked axis, which is no momentum of the body's.
        let is_momentum = keeps == Keeps::Momentum && inertia.locked_axes() == 0;
        let momentum = if is_momentum { spin } else { r * (inertia.tensor * omega) };
        let seen = kinematics(body, t, r, r * omega, origin, velocity);
        // In principal axes no term is negative, so a needle's energy does not cancel away.
        let principal = inertia.axes.tr_mul(&omega);
        let kinetic_energy = 0.5
            * (principal.dot(&principal.component_mul(&inertia.moments))
                + body.mass * velocity.norm_squared());
        Self {
            t,
            orientation,
            angular_velocity_body: omega,
            angular_momentum_world: momentum,
            position: seen.position,
            velocity: seen.velocity,
            kinetic_energy,
            energy: kinetic_energy + schedule.potential_energy(&seen),
        }
    }

    /// ω, in the world frame.
    pub fn angular_velocity_world(&self) -> Vector3<f64> {
        self.orientation * self.angular_velocity_body
    }

    /// The world velocity of the body point at an offset from the centre of mass: v + ω × r.
    pub fn point_velocity(&self, at: Framed) -> Vector3<f64> {
        self.kinematics(0.0).point_velocity(at)
    }

    pub(crate) fn kinematics(&self, mass: f64) -> Kinematics {
        Kinematics {
            t: self.t,
            mass,
            position: self.position,
            velocity: self.velocity,
            body_to_world: quaternion_matrix(&self.orientation),
            angular_velocity_world: self.angular_velocity_world(),
        }
    }

    pub(crate) fn is_finite(&self) -> bool {
        let vectors =
            self.angular_velocity_body + self.angular_momentum_world + self.position + self.velocity;
        (self.orientation.coords.sum() + vectors.sum() + self.energy).is_finite()
    }
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Named {
            w: f64,
            x: f64,
            y: f64,
            z: f64,
        }
        let q = &self.orientation;
        let mut state = serializer.serialize_struct("State", 6)?;
        state.serialize_field("t", &self.t)?;
        state.serialize_field("orientation", &Named { w: q.w, x: q.i, y: q.j, z: q.k })?;
        state.serialize_field("angular_velocity_body", self.angular_velocity_body.as_slice())?;
        state.serialize_field("position", self.position.as_slice())?;
        state.serialize_field("velocity", self.velocity.as_slice())?;
        state.serialize_field("energy", &self.energy)?;
        state.end()
    }
}
