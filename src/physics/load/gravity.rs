//! Weight.

use nalgebra::Vector3;

use super::{Kinematics, Load, Wrench};

/// F = m g at the centre of mass, with potential energy −m g·p.
#[derive(Clone)]
pub(crate) struct Gravity {
    pub acceleration: Vector3<f64>,
}

impl Load for Gravity {
    #[inline]
    fn wrench(&self, body: &Kinematics) -> Wrench {
        Wrench { force: self.acceleration * body.mass, torque: Vector3::zeros() }
    }

    fn potential_energy(&self, body: &Kinematics) -> f64 {
        -body.mass * self.acceleration.dot(&body.position)
    }

    fn depends_on_velocity(&self) -> bool {
        false
    }
}
