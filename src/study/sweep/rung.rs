//! One run of a sweep: one method at one step size.

use crate::method::Method;
use crate::problem::Problem;
use crate::rotation::angle_between;
use crate::scheme::Order;
use crate::study::ReferenceSummary;

/// Every rung has a power of two of steps, so they all share this many sample times.
pub(super) const SAMPLED_STEPS: u64 = 1024;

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
    pub work: f64,
}

impl Rung {
    pub fn new(method: &Method, problem: &Problem, steps: u64, reference: &ReferenceSummary) -> Self {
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
            floor: reference.error_estimate + method.rounding() * (1.0 + turn) * substeps.sqrt(),
            load_evaluations,
            work: substeps * stages + load_evaluations * (1 + problem.schedule.loads().len()) as f64,
        }
    }
}
