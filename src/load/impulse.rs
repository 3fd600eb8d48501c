//! A blow of a given total size.

use super::{Framed, Kinematics, Load, Timing, Wrench};

/// A total of `impulse` N·s, spread evenly over `over` seconds from `time`.
#[derive(Clone)]
pub(crate) struct Impulse {
    pub impulse: Framed,
    pub at: Framed,
    pub time: f64,
    pub over: f64,
}

impl Load for Impulse {
    fn wrench(&self, body: &Kinematics) -> Wrench {
        // The window as rounded, and not `over`, so that a very short blow still arrives whole.
        let lasts = match self.timing() {
            Timing::Between(from, until) => until - from,
            _ => 1.0,
        };
        Wrench::force_at(body.in_world(self.impulse) / lasts, body.in_world(self.at))
    }

    fn timing(&self) -> Timing {
        let until = self.time + self.over;
        // A hair late, so that it follows the sample at its time even where 3 × 0.1 rounds to above 0.3.
        let instant = self.time * (1.0 + 4.0 * f64::EPSILON);
        if until > instant { Timing::Between(self.time, until) } else { Timing::Instant(instant) }
    }

    fn depends_on_velocity(&self) -> bool {
        false
    }
}
