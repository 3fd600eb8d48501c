//! A push of a given total size.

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
        // `time + over` is rounded. Dividing by the window that results, and not by `over`, lets a
        // very short impulse arrive whole.
        let lasts = match self.timing() {
            Timing::Between(from, until) => until - from,
            _ => 1.0,
        };
        Wrench::force_at(body.in_world(self.impulse) / lasts, body.in_world(self.at))
    }

    fn timing(&self) -> Timing {
        let until = self.time + self.over;
        // An instant impulse acts just after the sample at its time. It is put a few roundings late,
        // since that sample may be at 3 × 0.1, which is a little over 0.3.
        let instant = self.time * (1.0 + 4.0 * f64::EPSILON);
        if until > instant { Timing::Between(self.time, until) } else { Timing::Instant(instant) }
    }

    fn depends_on_velocity(&self) -> bool {
        false
    }
}
