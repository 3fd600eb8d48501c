//! A damped spring that stands one body axis up and leaves the twist about it free.

use nalgebra::Vector3;

use super::{Kinematics, Load, Wrench};

/// For the body axis a and the world direction d:
/// τ = k·angle(a, d)·unit(a × d) − c (ω − (ω·a) a).
#[derive(Clone)]
pub(crate) struct Upright {
    /// A unit vector in the body frame.
    pub axis: Vector3<f64>,
    /// A unit vector in the world frame.
    pub direction: Vector3<f64>,
    pub stiffness: f64,
    pub damping: f64,
}

impl Upright {
    /// The axis in the world, and the rotation vector that would stand it up.
    fn lean(&self, body: &Kinematics) -> (Vector3<f64>, Vector3<f64>) {
        let axis = (body.body_to_world * self.axis).normalize();
        let across = axis.cross(&self.direction);
        let angle = across.norm().atan2(axis.dot(&self.direction));
        (axis, across.try_normalize(0.0).unwrap_or_else(|| self.way_to_fall()) * angle)
    }

    /// Exactly upside down, any perpendicular will do. The one nearest z also serves in the plane.
    fn way_to_fall(&self) -> Vector3<f64> {
        let guide = if self.direction.z.abs() < 0.9 { Vector3::z() } else { Vector3::x() };
        (guide - self.direction * self.direction.dot(&guide)).normalize()
    }
}

impl Load for Upright {
    fn wrench(&self, body: &Kinematics) -> Wrench {
        let (axis, rotation) = self.lean(body);
        let omega = body.angular_velocity_world;
        Wrench::torque(rotation * self.stiffness - (omega - axis * omega.dot(&axis)) * self.damping)
    }

    fn potential_energy(&self, body: &Kinematics) -> f64 {
        0.5 * self.stiffness * self.lean(body).1.norm_squared()
    }

    fn depends_on_velocity(&self) -> bool {
        self.damping != 0.0
    }
}
