//! One method at ever smaller steps, until its error stops falling or the runs grow long.

use super::fit;
use crate::method::Method;
use crate::problem::Problem;
use crate::rotation::angle_between;
use crate::scheme::Order;
use crate::study::ReferenceSummary;

/// Every rung has a power of two of steps, so they all share this many sample times.
pub(super) const SAMPLED_STEPS: u64 = 1024;
/// The ladder ends with the first run past this much work, which is about 40 ms.
const ENOUGH_WORK: f64 = 1e6;
const FEWEST_RUNGS: usize = 7;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rung {
    pub dt: f64,
    pub steps: f64,
    /// The worst orientation error; infinite if the method stopped.
    pub error: f64,
    /// The error below which rounding, or the reference, may be what is measured.
    pub floor: f64,
    pub load_evaluations: f64,
    /// In semi-implicit steps, roughly. Counted and not timed, so that the ladder is repeatable.
    work: f64,
}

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

impl Rung {
    fn new(method: &Method, problem: &Problem, steps: u64, reference: &ReferenceSummary) -> Self {
        let problem = problem.with_step(problem.clock.duration / steps as f64);
        let (mut stepper, samples) = (method.stepper(&problem), steps.min(SAMPLED_STEPS));
        let error = |sample: u64| {
            stepper.run_to(&problem.body, &problem.clock, sample * (steps / samples)).ok()?;
            let truth = &reference.states[(sample * (SAMPLED_STEPS / samples)) as usize];
            Some(angle_between(&stepper.snapshot().orientation, &truth.orientation))
                .filter(|error| error.is_finite())
        };
        let error = (1..=samples).map(error).try_fold(0.0, |worst: f64, error| Some(worst.max(error?)));

        let substeps = steps as f64 * f64::from(method.recipe.substeps);
        let rounding = if method.recipe.single { f64::from(f32::EPSILON) } else { f64::EPSILON };
        let turn =
            reference.states.iter().map(|state| state.angular_velocity_body.norm()).fold(0.0, f64::max)
                * problem.clock.duration;
        let load_evaluations = stepper.load_evaluations() as f64;
        let stages = match method.facts.free_order {
            Order::Power(power) => f64::from(power).powf(1.3),
            _ => 4.0,
        };
        Self {
            dt: problem.clock.dt,
            steps: steps as f64,
            error: error.unwrap_or(f64::INFINITY),
            // Rounding wanders as the root of the steps, and an error in the spin grows with the turn.
            floor: reference.error_estimate + rounding * (1.0 + turn) * substeps.sqrt(),
            load_evaluations,
            work: substeps * stages + load_evaluations * (1 + problem.schedule.loads().len()) as f64,
        }
    }
}
