//! How much work an adaptive solve may do, and when it is clear that this will not be enough.

use crate::physics::problem::Problem;

/// The work that any solve may plan on: about ten seconds'. A unit is one step under few loads.
const USUAL: f64 = 3e6;
/// Until this much is spent, a solve that seems too slow may only be in a hard passage.
const PATIENT_UNTIL: f64 = 1e6;

/// The work is not shared out by time, since one bounce can need more than hours of free fall. It is
/// spent where it is needed, and each time that it doubles, the work still ahead is predicted from its recent progress.
pub(super) struct Budget {
    spent: f64,
    /// The work and the time at the last review.
    reviewed: (f64, f64),
}

impl Budget {
    pub fn new() -> Self {
        Self { spent: 0.0, reviewed: (0.0, 0.0) }
    }

    /// Pays for a step at `t` under this many `loads`, which stay on for a further `time_left`.
    /// False if the solve should give up.
    pub fn spend(&mut self, problem: &Problem, loads: usize, t: f64, time_left: f64) -> bool {
        let cost = 1.0 + loads as f64 / 4.0;
        self.spent += cost;
        let (work_then, time_then) = self.reviewed;
        if self.spent < (2.0 * work_then).max(PATIENT_UNTIL / 32.0) {
            return true;
        }
        self.reviewed = (self.spent, t);
        let restarts = problem.schedule.edges().len() + problem.schedule.corner_count();
        // Someone who asks for many steps is ready to wait for as many of the reference's.
        let allowed = USUAL.max(cost * problem.step_budget()) + 4.0 * cost * restarts as f64;
        let patience = (PATIENT_UNTIL / self.spent).powi(4).max(1.0);
        let still_needed = (self.spent - work_then) * time_left / (t - time_then);
        // What is spent is spent: only the work still ahead can be a reason to stop.
        still_needed <= allowed * patience && self.spent <= 4.0 * allowed
    }
}
