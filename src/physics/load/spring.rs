//! A damped spring from a point in the world to a point on the body.

use nalgebra::Vector3;

use super::{Framed, Kinematics, Load, Wrench};

/// With d from the anchor to the body point, and u that point's velocity:
/// F = −(k (‖d‖ − rest) + c u·d̂) d̂.
#[derive(Clone)]
pub(crate) struct Spring {
    pub at: Framed,
    pub anchor: Vector3<f64>,
    pub stiffness: f64,
    pub damping: f64,
    pub rest_length: f64,
}

impl Spring {
    fn reach(&self, body: &Kinematics) -> Vector3<f64> {
        body.position + body.in_world(self.at) - self.anchor
    }
}

impl Load for Spring {
    fn wrench(&self, body: &Kinematics) -> Wrench {
        let reach = self.reach(body);
        let length = reach.norm();
        if length == 0.0 {
            return Wrench::default();
        }
        let direction = reach / length;
        let tension = self.stiffness * (length - self.rest_length)
            + self.damping * body.point_velocity(self.at).dot(&direction);
        Wrench::force_at(direction * -tension, body.in_world(self.at))
    }

    fn potential_energy(&self, body: &Kinematics) -> f64 {
        0.5 * self.stiffness * (self.reach(body).norm() - self.rest_length).powi(2)
    }

    fn depends_on_velocity(&self) -> bool {
        self.damping != 0.0
    }
}
