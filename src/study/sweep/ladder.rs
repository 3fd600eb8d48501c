//! One method at ever smaller steps, until its error stops falling or the runs grow long.

use super::fit;
use super::rung::Rung;
use crate::method::Method;
use crate::problem::Problem;
use crate::study::ReferenceSummary;

/// The ladder ends with the first run past this much work, which is about 40 ms.
const ENOUGH_WORK: f64 = 1e6;
const FEWEST_RUNGS: usize = 7;

pub(super) struct Ladder<'a> {
    pub method: &'a Method,
    pub rungs: Vec<Rung>,
    pub order: Option<f64>,
    /// The largest step that met the tolerance, and its error.
    pub found: Option<(f64, f64)>,
    /// Whether the search ended for want of time.
    pub too_costly: bool,
}

impl<'a> Ladder<'a> {
    pub fn climb(
        method: &'a Method,
        problem: &Problem,
        reference: &ReferenceSummary,
        most_steps: f64,
    ) -> Self {
        let mut rungs: Vec<Rung> = Vec::new();
        for power in 0.. {
            let rung = Rung::new(method, problem, 1 << power, reference);
            rungs.push(rung);
            let at_floor =
                rungs.len() >= FEWEST_RUNGS && rungs.iter().rev().take(2).all(|rung| rung.error < rung.floor);
            if at_floor
                || rung.work > ENOUGH_WORK
                || 2.0 * rung.steps * f64::from(method.recipe.substeps) > most_steps
            {
                break;
            }
        }
        Self { method, order: fit::order(&rungs), rungs, found: None, too_costly: false }
    }

    /// The rungs worth showing: of the coarse ones that have lost track, only the last two.
    pub fn shown(&self) -> &[Rung] {
        let lost = self.rungs.iter().take_while(|rung| rung.error > crate::measure::LOST).count();
        // A method that never finds the track shows best as a long flat line.
        let hidden = if lost == self.rungs.len() { 3 } else { lost.saturating_sub(2) };
        &self.rungs[hidden.min(self.rungs.len().saturating_sub(FEWEST_RUNGS))..]
    }

    fn finest(&self) -> &Rung {
        &self.rungs[self.rungs.len() - 1]
    }

    pub fn work_at(&self, dt: f64) -> f64 {
        self.finest().work * self.finest().dt / dt
    }

    /// The step at which the fitted slope would meet the tolerance, if the error is still falling.
    pub fn extrapolate(&self, tolerance: f64) -> Option<f64> {
        let (finest, order) = (self.finest(), self.order.filter(|&order| order > 0.5)?);
        (finest.error > finest.floor).then(|| finest.dt * (tolerance / finest.error).powf(order.recip()))
    }
}
