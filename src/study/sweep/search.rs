//! The largest step that meets a tolerance.

use super::ladder::Ladder;
use crate::error::Result;
use crate::scenario::Scenario;
use crate::study::{Settings, compare};
use crate::text::rounded_down;

/// The work of the longest run that a search usually tries: about a second.
pub(super) const USUAL_WORK: f64 = 2e7;
/// The same, for the last hope when nothing else has met the tolerance.
pub(super) const MOST_WORK: f64 = 4e8;
/// The search ends when the step is known to this factor.
const CLOSE: f64 = 1.02;

impl Ladder<'_> {
    /// Every step that it tries has three digits, and is judged by the run that `compare` makes.
    pub fn search(
        &mut self,
        scenario: &Scenario,
        tolerance: f64,
        most_work: f64,
        most_steps: f64,
    ) -> Result<()> {
        // Going back from the finest rung that passes, so that a coarse step cannot pass by luck.
        let passing = self.rungs.iter().rev().skip_while(|rung| rung.error > tolerance);
        let coarsest = passing.take_while(|rung| rung.error <= tolerance).last().map(|rung| rung.dt);
        let Some(mut dt) = coarsest.or(self.extrapolate(0.95 * tolerance)) else { return Ok(()) };
        let mut fails_at = coarsest
            .map_or(self.rungs[self.rungs.len() - 1].dt, |dt| 2.0 * dt)
            .min(scenario.duration() * 1.001);
        let power = self.order.map_or(1.0, |order| order.max(1.0));
        for attempt in 0..10 {
            dt = if dt >= scenario.duration() { scenario.duration() } else { rounded_down(dt, 3) };
            let mut trial = scenario.with_step(dt);
            trial.methods = vec![self.method.clone()];
            self.too_costly = self.work_at(dt) > most_work || trial.total_steps() > most_steps;
            if self.too_costly {
                break;
            }
            let cancellation = scenario.problem.cancellation.clone();
            let outcome =
                compare(&trial, &Settings { max_steps: u64::MAX, cancellation, ..Settings::default() })?
                    .methods
                    .remove(0);
            let error = outcome
                .orientation_error
                .max
                .filter(|_| outcome.stopped_at.is_none())
                .unwrap_or(f64::INFINITY);
            if error <= tolerance {
                self.found = Some((dt, error));
            } else {
                fails_at = dt;
            }
            let guess = dt * (0.995 * tolerance / error).powf(power.recip());
            dt = match self.found {
                Some((passes_at, _))
                    if fails_at < CLOSE * passes_at || self.work_at(dt) > 0.1 * USUAL_WORK =>
                {
                    break;
                }
                // The slope's guess is quickest, and halving the bracket is sure.
                Some((passes_at, _)) if attempt < 3 && guess < fails_at => guess.max(passes_at * 1.015),
                Some((passes_at, _)) => (passes_at * fails_at).sqrt(),
                None if attempt < 3 => guess.clamp(0.5 * dt, 0.98 * dt),
                None => break,
            };
        }
        Ok(())
    }
}
