//! A pure torque.

use super::{Framed, Kinematics, Load, Wrench};

/// Constant in the frame that it names.
#[derive(Clone)]
pub(crate) struct Torque {
    pub torque: Framed,
}

impl Load for Torque {
    #[inline]
    fn wrench(&self, body: &Kinematics) -> Wrench {
        Wrench::torque(body.in_world(self.torque))
    }

    fn depends_on_velocity(&self) -> bool {
        false
    }
}
