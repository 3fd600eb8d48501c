//! Prescribed motion at evenly spaced steps, as a stream that stores none of them.

use crate::input::scenario::Scenario;
use crate::method::Method;
use crate::physics::problem::State;
use crate::physics::rotation::angle_between;
use crate::truth::reference::Reference;

/// The state at every `stride`-th step and at the last, with its orientation error and the largest constraint drift
/// since the one before. It ends where the method stops. With no `method` it is the reference, with its error estimate.
pub(crate) fn follow<'a>(
    scenario: &'a Scenario,
    method: Option<&Method>,
    stride: u64,
) -> impl Iterator<Item = (State, f64, Option<f64>)> + use<'a> {
    let (problem, last) = (&scenario.problem, scenario.problem.steps());
    let (mut readings, mut reference) = (problem.readings(), Reference::new(problem));
    let mut stepper = method.map(|method| method.stepper(problem));
    (0..=last.div_ceil(stride)).map_while(move |index| {
        let step = (index * stride).min(last);
        let truth = reference.at(readings.as_mut()?.sample(step).t).ok()?;
        let Some(stepper) = &mut stepper else {
            return Some((truth.state, truth.error_estimate.orientation, None));
        };
        stepper.run_to(&problem.body, &problem.clock, step).ok()?;
        let state = problem.observe(truth.state.t, &stepper.snapshot());
        let error = angle_between(&state.orientation, &truth.state.orientation);
        Some((state, error, stepper.read_monitor().peak_constraint_drift))
    })
}
