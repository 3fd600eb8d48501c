//! Which step's end a row's time stands for.

use crate::problem::Clock;

/// Follows a file's times, and tells whether they are all steps' ends, rounded or summed in `f32`.
#[derive(Clone)]
pub(super) struct Times {
    clock: Clock,
    /// Whether every time so far is a step's end, to its rounding.
    is_even: bool,
    /// The step count and the value of a clock `t += dt` in `f32`, while every time so far is on it.
    summed: Option<(u64, f32)>,
    /// The furthest that such a clock has been from the true time, in seconds.
    pub wander: f64,
}

impl Times {
    /// The first times, each with its rounding, decide whether the file is on steps at all.
    pub fn new(clock: Clock, head: impl ExactSizeIterator<Item = (f64, f64)>) -> Self {
        let mut trial = Self { clock, is_even: true, summed: Some((0, 0.0)), wander: 0.0 };
        // A few short times could fit by chance.
        let is_enough = head.len() > 4;
        head.for_each(|(t, rounding)| _ = trial.snapped(t, rounding));
        Self {
            clock,
            is_even: is_enough && trial.is_even,
            summed: trial.summed.filter(|_| is_enough).map(|_| (0, 0.0)),
            wander: 0.0,
        }
    }

    /// The step that `t` is known to end, and that end's exact time.
    pub fn snapped(&mut self, t: f64, rounding: f64) -> Option<(u64, f64)> {
        let nearest = self.nearest(t);
        self.is_even &= (nearest.1 - t).abs() <= rounding;
        self.summed = self.summed.and_then(|(mut steps, mut sum)| {
            let (dt, limit) = (self.clock.dt as f32, steps + 100_000);
            while f64::from(sum) < t - 0.5 * self.clock.dt && steps < limit {
                (steps, sum) = (steps + 1, sum + dt);
            }
            ((f64::from(sum) - t).abs() <= rounding).then_some((steps, sum))
        });
        if self.is_even {
            return Some(nearest);
        }
        let (steps, _) = self.summed?;
        let exact = steps as f64 * self.clock.dt;
        self.wander = self.wander.max((exact - t).abs());
        Some((steps, exact))
    }

    pub fn is_exactly_a_step(&self, t: f64) -> bool {
        (self.nearest(t).1 - t).abs() <= 1e-12 * t
    }

    /// The step that ends near `t`, for a clock that wanders in some other way.
    pub fn near(&self, t: f64) -> Option<u64> {
        let (step, end) = self.nearest(t);
        ((end - t).abs() <= 0.1 * self.clock.dt).then_some(step)
    }

    /// Steps go on evenly past the scenario's end.
    fn nearest(&self, t: f64) -> (u64, f64) {
        let Clock { dt, duration } = self.clock;
        let index = (t / dt).round();
        let is_the_end = (t - duration).abs() <= (t - index * dt).abs();
        if is_the_end { (self.clock.steps(), duration) } else { (index as u64, index * dt) }
    }
}
