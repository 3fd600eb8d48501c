//! What a load may know about the body.

use nalgebra::{Matrix3, UnitQuaternion, Vector3};

use crate::rotation::nearest_rotation;

/// A vector with the frame that it is given in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framed {
    /// Turns with the body.
    Body(Vector3<f64>),
    /// Keeps its direction in the world.
    World(Vector3<f64>),
}

impl Framed {
    /// The offset of the centre of mass itself.
    pub const CENTRE: Self = Self::World(Vector3::new(0.0, 0.0, 0.0));

    pub(crate) fn components(self) -> Vector3<f64> {
        let (Self::Body(vector) | Self::World(vector)) = self;
        vector
    }

    pub(crate) fn in_body(self, orientation: &UnitQuaternion<f64>) -> Vector3<f64> {
        match self {
            Self::Body(vector) => vector,
            Self::World(vector) => orientation.inverse_transform_vector(&vector),
        }
    }
}

/// The body's state as a method sees it, at the moment when a load is evaluated.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Kinematics {
    /// The time in seconds.
    pub t: f64,
    /// The body's mass.
    pub mass: f64,
    /// Where the centre of mass is.
    pub position: Vector3<f64>,
    /// How fast the centre of mass moves.
    pub velocity: Vector3<f64>,
    /// The method's own matrix, which is not quite a rotation between repairs.
    pub body_to_world: Matrix3<f64>,
    /// ω, in the world frame.
    pub angular_velocity_world: Vector3<f64>,
}

impl Kinematics {
    /// The true rotation nearest to [`body_to_world`](Self::body_to_world).
    pub fn orientation(&self) -> UnitQuaternion<f64> {
        nearest_rotation(&self.body_to_world)
    }

    /// A vector in the world frame.
    pub fn in_world(&self, vector: Framed) -> Vector3<f64> {
        match vector {
            Framed::Body(vector) => self.body_to_world * vector,
            Framed::World(vector) => vector,
        }
    }

    /// The world velocity of the body point at an offset from the centre of mass: v + ω × r.
    pub fn point_velocity(&self, at: Framed) -> Vector3<f64> {
        self.velocity + self.angular_velocity_world.cross(&self.in_world(at))
    }
}
