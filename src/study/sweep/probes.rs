//! The times at which a sweep's runs are measured, and the truth at them.
//!
//! Every rung has a power of two of steps, so one pass of the reference serves them all. A short
//! run is measured at every step. A long one is measured at the steps that hold a fixed set of
//! irregular moments, since even ones could fall into step with the motion.

use std::ops::RangeInclusive;

use crate::base::error::Result;
use crate::input::scenario::Scenario;
use crate::study::truth::survey;
use crate::study::{Progress, ReferenceSummary};
use crate::truth::measure::{Observables, jitter};

/// A log is thinned by at most 2 to this power.
const MOST_THINNING: u32 = 8;

pub(super) struct Probes {
    grid: Grid,
    ticks: Vec<u64>,
    times: Vec<f64>,
    truths: Vec<Observables>,
    pub reference: ReferenceSummary,
}

/// Times are counted in the steps of the finest rung, as ticks. For a log those are its samples.
#[derive(Clone, Copy)]
struct Grid {
    /// The run ends at this tick, which is at most 2 to the power `finest`.
    end: u64,
    finest: u32,
    /// One moment lies in each of 2 to this power of equal parts of that.
    parts: u32,
    /// In seconds.
    tick: f64,
}

impl Grid {
    /// The ticks at which the rung with this `power` is measured, in order.
    fn ticks(self, power: u32) -> Vec<u64> {
        let (part, step) = (1u64 << (self.finest - self.parts), 1u64 << (self.finest - power));
        let moments = (0..1 << self.parts).map(|index| index * part + (jitter(index) * part as f64) as u64);
        let mut ticks: Vec<u64> =
            moments.map(|tick| (tick / step * step).min(self.end)).chain([self.end]).collect();
        ticks.dedup();
        ticks
    }
}

impl Probes {
    /// The reference advances the `progress` by `work`.
    pub fn new(scenario: &Scenario, progress: &Progress, work: u64) -> Result<Self> {
        let whole_log = scenario.problem.log().map(|log| scenario.problem.with_step(log.interval));
        let grid = match &whole_log {
            Some(log) => {
                let finest = log.steps().next_power_of_two().ilog2();
                Grid { end: log.steps(), finest, parts: finest.min(14), tick: log.clock.dt }
            }
            None => {
                Grid { end: 1 << 28, finest: 28, parts: 11, tick: scenario.duration() / f64::from(1 << 28) }
            }
        };
        let mut ticks: Vec<u64> = (grid.parts..=grid.finest).flat_map(|power| grid.ticks(power)).collect();
        ticks.sort();
        ticks.dedup();
        let even = || ticks.iter().map(|&count| count as f64 * grid.tick).collect();
        let times: Vec<f64> = whole_log.map_or_else(even, |log| log.times(&ticks));
        let (truths, reference) = survey(scenario, &times, &|_| false, progress, work)?;
        Ok(Self { grid, ticks, times, truths, reference })
    }

    /// The rungs there are, the coarsest first. Each has about 2 to its power of steps.
    pub fn powers(&self, is_log: bool) -> RangeInclusive<u32> {
        let finest = self.grid.finest;
        (if is_log { finest.saturating_sub(MOST_THINNING).max(finest.min(3)) } else { 0 })..=finest
    }

    pub fn step_of(&self, power: u32) -> f64 {
        self.grid.tick * f64::from(self.grid.finest - power).exp2()
    }

    /// Each step at which that rung is measured, with the time and the truth at its end.
    pub fn of_rung(&self, power: u32) -> impl Iterator<Item = (u64, f64, &Observables)> {
        let probe = move |tick: u64| {
            let index = self.ticks.partition_point(|&it| it < tick);
            (tick.div_ceil(1 << (self.grid.finest - power)), self.times[index], &self.truths[index])
        };
        self.grid.ticks(power).into_iter().map(probe)
    }
}
