//! The times at which a sweep's runs are measured, and the truth at them.
//!
//! Every rung has a power of two of steps, so one pass of the reference serves them all. A short
//! run is measured at every step. A long one is measured at the steps that hold a fixed set of
//! irregular moments, since even ones could fall into step with the motion.

use crate::error::Result;
use crate::measure::{Observables, jitter};
use crate::scenario::Scenario;
use crate::study::ReferenceSummary;
use crate::study::truth::survey;

/// The finest rung has 2 to this power of steps. Times are counted in those steps, as ticks.
pub(super) const FINEST: u32 = 28;
/// One moment lies in each of 2 to this power of equal parts of the run.
const PARTS: u32 = 11;

pub(super) struct Probes {
    ticks: Vec<u64>,
    truths: Vec<Observables>,
    pub reference: ReferenceSummary,
}

/// The ticks at which the rung with 2 to the `power` steps is measured, in order.
fn ticks(power: u32) -> Vec<u64> {
    let (part, step) = (1u64 << (FINEST - PARTS), 1u64 << (FINEST - power));
    let moments = (0..1 << PARTS).map(|index| index * part + (jitter(index) * part as f64) as u64);
    let mut ticks: Vec<u64> = moments.map(|tick| tick / step * step).chain([1 << FINEST]).collect();
    ticks.dedup();
    ticks
}

impl Probes {
    pub fn new(scenario: &Scenario) -> Result<Self> {
        let mut all: Vec<u64> = (PARTS..=FINEST).flat_map(ticks).collect();
        all.sort_unstable();
        all.dedup();
        let tick = scenario.duration() / (1u64 << FINEST) as f64;
        let (truths, reference) = survey(scenario, all.iter().map(|&count| count as f64 * tick), |_| false)?;
        Ok(Self { ticks: all, truths, reference })
    }

    /// Each step at which that rung is measured, with the truth at its end.
    pub fn of_rung(&self, power: u32) -> impl Iterator<Item = (u64, &Observables)> {
        let probe = move |tick: u64| {
            (tick >> (FINEST - power), &self.truths[self.ticks.partition_point(|&it| it < tick)])
        };
        ticks(power).into_iter().map(probe)
    }
}
