//! Whether a file meets a tolerance. It passes only on what was measured, since builds and marks rest on it.

use crate::problem::Clock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Judgement {
    Met,
    /// The error passed the tolerance, by more than the reference's own, at this time.
    Exceeded {
        t: f64,
    },
    Diverged,
    /// The file's last row is at this time, a step or more before the scenario's end.
    StopsShort {
        end: f64,
    },
    /// The reference's own error leaves it open. Up to `until`, if any row is that early, it was met.
    Undecided {
        until: Option<f64>,
    },
}

/// Follows a file's rows.
pub(super) struct Judge {
    tolerance: f64,
    clock: Clock,
    /// The first row that settles the matter against the file, and the first that leaves it open.
    exceeded: Option<Judgement>,
    undecided: Option<Judgement>,
    last_row: Option<f64>,
}

impl Judge {
    pub fn new(tolerance: f64, clock: Clock) -> Self {
        Self { tolerance, clock, exceeded: None, undecided: None, last_row: None }
    }

    /// A row's orientation error, and the reference's own at that time.
    pub fn include(&mut self, t: f64, error: f64, error_estimate: f64) {
        let before = self.last_row.replace(t);
        // Rows past the end can fail the file, but need not be judged for it to pass.
        let is_needed = !before.is_some_and(|before| self.reaches_end(before) && t > self.clock.duration);
        if error - error_estimate > self.tolerance {
            self.exceeded.get_or_insert(Judgement::Exceeded { t });
        } else if error + error_estimate > self.tolerance && is_needed {
            self.undecided.get_or_insert(Judgement::Undecided { until: before.filter(|&t| t > 0.0) });
        }
    }

    /// A program that takes only whole steps may end a part of one early.
    fn reaches_end(&self, t: f64) -> bool {
        t > 0.0 && t > self.clock.duration - 0.999 * self.clock.dt
    }

    pub fn judgement(&self, has_diverged: bool) -> Judgement {
        let end = self.last_row.unwrap_or(0.0);
        let stops_short = (!self.reaches_end(end)).then_some(Judgement::StopsShort { end });
        let diverged = has_diverged.then_some(Judgement::Diverged);
        self.exceeded.or(diverged).or(stops_short).or(self.undecided).unwrap_or(Judgement::Met)
    }
}
