//! A force at a point.

use super::{Framed, Kinematics, Load, Wrench};

/// The force and its offset are each constant in the frame that they name.
#[derive(Clone)]
pub(crate) struct Force {
    pub force: Framed,
    pub at: Framed,
}

impl Load for Force {
    #[inline]
    fn wrench(&self, body: &Kinematics) -> Wrench {
        Wrench::force_at(body.in_world(self.force), body.in_world(self.at))
    }

    fn depends_on_velocity(&self) -> bool {
        false
    }
}
