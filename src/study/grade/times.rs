//! Which step's end a row's time stands for.

use crate::input::recording::Recording;
use crate::physics::gyro::Readings;
use crate::physics::problem::Clock;

/// The sample of a log that a row's time stands for, and its exact time.
pub(super) fn sample_at(
    log: &mut Readings,
    clock: Clock,
    recording: &Recording,
    t: f64,
) -> Option<(u64, f64)> {
    if recording.counts_steps() {
        let step = Some((t / clock.dt).round() as u64).filter(|&step| step <= log.last)?;
        return Some((step, log.sample(step).t));
    }
    Some(log.nearest(t))
        .filter(|(_, exact)| (exact - t).abs() <= recording.time_rounding(t).max(0.01 * clock.dt))
}

/// Follows a file's times, and tells whether they are all steps' ends, rounded or summed in `f32`.
#[derive(Clone)]
pub(super) struct Times {
    clock: Clock,
    /// The next row's step and the steps between rows, while every time so far fits rows that are so evenly
    /// spread. That places times whose digits are too few to tell one step from the next.
    strided: Option<(u64, u64)>,
    /// The rounding of the first time that is not 0, since "0.00" shows none of its own.
    least_rounding: f64,
    /// Whether every time so far is a step's end, to its rounding.
    is_even: bool,
    /// The step count and the value of a clock `t += dt` in `f32`, while every time so far is on it.
    summed: Option<(u64, f32)>,
    /// The furthest that such a clock has been from the true time, in seconds.
    pub wander: f64,
}

impl Times {
    /// The first times, each with its rounding, decide whether the file is on steps at all.
    pub fn new(clock: Clock, head: &[(f64, f64)]) -> Self {
        let (first, last) = (head[0].0, head[head.len() - 1].0);
        let stride = ((last - first) / (head.len() - 1) as f64 / clock.dt).round();
        let strided = (stride >= 1.0).then_some(((first / clock.dt).round() as u64, stride as u64));
        let least_rounding = head.iter().find(|it| it.0 > 0.0).map_or(0.0, |it| it.1);
        let mut trial =
            Self { clock, strided, least_rounding, is_even: true, summed: Some((0, 0.0)), wander: 0.0 };
        // A few short times could fit by chance.
        let is_enough = head.len() > 4;
        head.iter().for_each(|&(t, rounding)| _ = trial.snapped(t, rounding));
        Self {
            clock,
            strided: strided.filter(|_| is_enough && trial.strided.is_some()),
            least_rounding,
            is_even: is_enough && trial.is_even,
            summed: trial.summed.filter(|_| is_enough).map(|_| (0, 0.0)),
            wander: 0.0,
        }
    }

    /// The step that `t` is known to end, and that end's exact time.
    pub fn snapped(&mut self, t: f64, rounding: f64) -> Option<(u64, f64)> {
        let rounding = if t == 0.0 { self.least_rounding } else { rounding };
        // A tie, such as 0.125 written as 0.12, is off by the whole rounding.
        let rounds_to_t = |exact: f64| (exact - t).abs() <= rounding + 1e-12 * t;
        let is_due = |&(step, _): &(u64, u64)| rounds_to_t(step as f64 * self.clock.dt);
        self.strided =
            self.strided.filter(is_due).map(|(step, stride)| (step.saturating_add(stride), stride));
        let nearest =
            self.nearest(self.strided.map_or(t, |(next, stride)| (next - stride) as f64 * self.clock.dt));
        self.is_even &= rounds_to_t(nearest.1);
        self.summed = self.summed.and_then(|(mut steps, mut sum)| {
            let (dt, limit) = (self.clock.dt as f32, steps + 100_000);
            while f64::from(sum) < t - 0.5 * self.clock.dt && steps < limit {
                (steps, sum) = (steps + 1, sum + dt);
            }
            rounds_to_t(f64::from(sum)).then_some((steps, sum))
        });
        if self.is_even {
            return Some(nearest);
        }
        let (steps, _) = self.summed?;
        let exact = steps as f64 * self.clock.dt;
        self.wander = self.wander.max((exact - t).abs());
        Some((steps, exact))
    }

    /// Whether a time with this rounding could be that of another step than it was taken for.
    pub fn is_ambiguous(&self, rounding: f64) -> bool {
        self.strided.is_none() && rounding > 0.25 * self.clock.dt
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
