//! What a load may know about the body.

use nalgebra::{Matrix3, UnitQuaternion, Vector3};

use crate::physics::body::Body;
use crate::physics::rotation::{nearest_rotation, quaternion_matrix};

/// A vector with the frame that it is given in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framed {
    /// Rotates with the body.
    Body(Vector3<f64>),
    /// Stores its direction in the world.
    World(Vector3<f64>),
}

impl Framed {
    /// The offset of the centre of mass itself.
    pub const CENTRE: Self = Self::World(Vector3::new(0.0, 0.0, 0.0));

    pub(crate) fn components(self) -> Vector3<f64> {
        let (Self::Body(vector) | Self::World(vector)) = self;
        vector
    }

    pub(crate) fn in_world(self, body_to_world: &Matrix3<f64>) -> Vector3<f64> {
        match self {
            Self::Body(vector) => body_to_world * vector,
            Self::World(vector) => vector,
        }
    }

    /// The velocity of the body point at this offset from the centre of mass: v + ω × r.
    pub(crate) fn point_velocity(
        self,
        r: &Matrix3<f64>,
        velocity: &Vector3<f64>,
        omega_world: &Vector3<f64>,
    ) -> Vector3<f64> {
        velocity + omega_world.cross(&self.in_world(r))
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
    /// The body's inertia tensor about its centre of mass, in the body frame.
    pub inertia: Matrix3<f64>,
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
    /// A body that rotates at the origin at t = 0, to test a load with. Set the other fields afterwards.
    ///
    /// ```
    /// use polhode::nalgebra::{UnitQuaternion, Vector3};
    /// use polhode::{Body, Framed, Kinematics, Load, Wrench};
    ///
    /// let drag = |body: &Kinematics| Wrench::torque(body.angular_velocity_world * -0.5);
    /// let wheel = Body::planar(1.0, 2.0)?;
    /// let spinning = Kinematics::new(&wheel, UnitQuaternion::identity(), Framed::Body(Vector3::z()));
    /// assert_eq!(drag.wrench(&spinning).torque.z, -0.5);
    /// # Ok::<(), polhode::Error>(())
    /// ```
    pub fn new(body: &Body, orientation: UnitQuaternion<f64>, angular_velocity: Framed) -> Self {
        let body_to_world = quaternion_matrix(&orientation);
        Self {
            t: 0.0,
            mass: body.mass,
            inertia: body.central_inertia,
            position: Vector3::zeros(),
            velocity: Vector3::zeros(),
            body_to_world,
            angular_velocity_world: angular_velocity.in_world(&body_to_world),
        }
    }

    /// The true rotation nearest to [`body_to_world`](Self::body_to_world).
    pub fn orientation(&self) -> UnitQuaternion<f64> {
        nearest_rotation(&self.body_to_world)
    }

    /// A vector in the world frame.
    pub fn in_world(&self, vector: Framed) -> Vector3<f64> {
        vector.in_world(&self.body_to_world)
    }

    /// The world velocity of the body point at an offset from the centre of mass: v + ω × r.
    pub fn point_velocity(&self, at: Framed) -> Vector3<f64> {
        at.point_velocity(&self.body_to_world, &self.velocity, &self.angular_velocity_world)
    }
}
