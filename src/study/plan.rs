//! The steps at which a run is measured. They do not depend on which samples are stored.

use crate::physics::problem::Problem;
use crate::truth::measure::jitter;

/// A run of up to this many steps is measured at every one, and a longer run at about this many.
pub(super) const MEASURED_STEPS: u64 = 60_000;
/// Nor are two measurements further apart than this share of the time since the start, so that an
/// early event in a long run is still timed to three digits.
const RESOLUTION: u64 = 2000;

pub(super) struct Plan {
    /// In order, with both ends.
    pub measured: Vec<u64>,
    pub times: Vec<f64>,
    /// Those that are a multiple of this are stored as samples, and so is the last.
    stride: u64,
    last: u64,
}

impl Plan {
    /// For at most `samples` samples, which is 2 or more. A range of time that is drawn alone, `close_up`,
    /// gets as many measurements as a whole run.
    pub fn new(problem: &Problem, samples: usize, close_up: Option<(f64, f64)>) -> Self {
        let (clock, last) = (&problem.clock, problem.steps());
        let stride = last.div_ceil(samples as u64 - 1);
        let mut measured = vec![0, last];
        // One step from each group, at an irregular place in it.
        let mut first = 0;
        while first < last {
            let size = (first / RESOLUTION).clamp(1, last.div_ceil(MEASURED_STEPS));
            measured.push(first + (jitter(first) * size as f64) as u64);
            first += size;
        }
        if let Some((from, to)) = close_up {
            let [first, end] = [from, to].map(|t| problem.step_near(t));
            let size = (end + 1 - first).div_ceil(MEASURED_STEPS);
            let groups = (first..=end + 1).step_by(size as usize);
            measured.extend(groups.map(|first| first + (jitter(first) * size as f64) as u64));
        }
        // A brief load could fall between those.
        for &edge in problem.schedule.edges().iter().filter(|&&edge| edge >= 0.0) {
            let before = clock.whole_steps_until(edge);
            measured.extend([before, before + 1]);
        }
        // The samples count too, so that none of them shows an error worse than the worst.
        measured.extend((0..=last / stride).map(|sample| sample * stride));
        measured.retain(|&step| step <= last);
        measured.sort();
        measured.dedup();
        Self { times: problem.times(&measured), measured, stride, last }
    }

    pub fn is_sample(&self, step: u64) -> bool {
        step.is_multiple_of(self.stride) || step == self.last
    }
}
