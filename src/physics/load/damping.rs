//! The angular damping of a game engine, which slows every body alike.

use nalgebra::Matrix3;

use super::{Kinematics, Load, Wrench};

/// τ = −rate R I Rᵀ ω = −rate L, so L decays as exp(−rate t).
#[derive(Clone)]
pub(crate) struct Damping {
    pub rate: f64,
    /// The I that the body rotates with: about its pivot if it has one, and zero on a locked axis.
    pub inertia: Matrix3<f64>,
}

impl Load for Damping {
    fn wrench(&self, body: &Kinematics) -> Wrench {
        let r = &body.body_to_world;
        let momentum = r * (self.inertia * r.tr_mul(&body.angular_velocity_world));
        Wrench::torque(-self.rate * momentum)
    }

    fn depends_on_velocity(&self) -> bool {
        self.rate != 0.0
    }
}
