//! Air resistance.

use super::{Kinematics, Load, Wrench};

/// τ = −(angular + quadratic ‖ω‖) ω, and F = −linear v at the centre of mass.
#[derive(Clone)]
pub(crate) struct Drag {
    pub angular: f64,
    pub quadratic: f64,
    pub linear: f64,
}

impl Load for Drag {
    fn wrench(&self, body: &Kinematics) -> Wrench {
        let omega = body.angular_velocity_world;
        Wrench {
            force: -self.linear * body.velocity,
            torque: -(self.angular + self.quadratic * omega.norm()) * omega,
        }
    }

    fn depends_on_velocity(&self) -> bool {
        self.angular != 0.0 || self.quadratic != 0.0 || self.linear != 0.0
    }
}
