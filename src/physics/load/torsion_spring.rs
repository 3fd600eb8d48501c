//! A damped spring that rotates the body toward a target orientation.

use nalgebra::{UnitQuaternion, Vector3};

use super::{Kinematics, Load, Wrench};
use crate::physics::rotation::{exp, log};

/// τ = k log(R_target Rᵀ) + c (ω_target − ω), the short way round and per radian.
#[derive(Clone)]
pub(crate) struct TorsionSpring {
    pub stiffness: f64,
    pub damping: f64,
    /// Where the target is at t = 0.
    pub target: UnitQuaternion<f64>,
    /// In the world frame.
    pub target_rate: Vector3<f64>,
}

impl TorsionSpring {
    pub fn target_at(&self, t: f64) -> UnitQuaternion<f64> {
        exp(&(self.target_rate * t)) * self.target
    }

    fn rotation_to_target(&self, body: &Kinematics) -> Vector3<f64> {
        log(&(self.target_at(body.t) * body.orientation().inverse()))
    }
}

impl Load for TorsionSpring {
    fn wrench(&self, body: &Kinematics) -> Wrench {
        let relative_omega = self.target_rate - body.angular_velocity_world;
        Wrench::torque(self.rotation_to_target(body) * self.stiffness + relative_omega * self.damping)
    }

    fn potential_energy(&self, body: &Kinematics) -> f64 {
        0.5 * self.stiffness * self.rotation_to_target(body).norm_squared()
    }

    fn depends_on_velocity(&self) -> bool {
        self.damping != 0.0
    }
}
