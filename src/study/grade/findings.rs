//! What is wrong with a trajectory.

use super::conventions;
use super::fault::Fault;
use super::trace::{Point, Trace};
use crate::method::Method;
use crate::mistake::Mistake;
use crate::recording::Written;
use crate::rotation::angle_between;
use crate::scheme::Order;
use crate::study::Comparison;

pub(super) fn faults(trace: &Trace, comparison: &Comparison, matches: &[(Method, f64)]) -> Vec<Fault> {
    let swapped = conventions::suspected(trace);
    // Read by the wrong convention, the start and the energy would be blamed for nothing.
    let as_read = swapped.is_empty();
    let rest = [
        comparison.methods[0].stopped_at.map(|t| Fault::Diverged { t }),
        no_gyroscopic_term(trace, comparison, matches).filter(|_| as_read || !matches.is_empty()),
        not_normalised(trace),
        different_start(trace).filter(|_| as_read),
        energy(trace, comparison).filter(|_| as_read),
    ];
    mistakes(matches).into_iter().chain(swapped).chain(rest.into_iter().flatten()).collect()
}

/// Whether a method solves the right equation.
pub(super) fn is_sound(method: &Method) -> bool {
    method.loaded_order() != Order::None
}

/// Only where no sound method matches too.
fn mistakes(matches: &[(Method, f64)]) -> Vec<Fault> {
    let methods = || matches.iter().map(|(method, _)| method);
    let is_made = |mistake: &Mistake| methods().any(|method| method.recipe.mistake == Some(*mistake));
    let made: Vec<_> =
        Mistake::ALL.into_iter().filter(is_made).filter(|_| !methods().any(is_sound)).collect();
    let is_sure = made.len() == 1 && methods().all(|method| method.recipe.mistake.is_some());
    made.into_iter().map(|mistake| Fault::Mistake { mistake, is_sure }).collect()
}

fn no_gyroscopic_term(trace: &Trace, comparison: &Comparison, matches: &[(Method, f64)]) -> Option<Fault> {
    let is_off = |(method, _): &(Method, f64)| !method.facts.tumbles;
    let stays_put = || {
        let spin = |point: &Point| {
            Some(point.orientation * point.row.omega_body(&trace.reading, &point.orientation)?)
        };
        let truth = |point: &Point| point.truth.state.angular_velocity_world();
        let first = trace.points.first()?;
        let (mut change, mut true_change) = (0f64, 0f64);
        for point in &trace.points {
            change = change.max((spin(point)? - spin(first)?).norm());
            true_change = true_change.max((truth(point) - truth(first)).norm());
        }
        Some(
            !comparison.scenario.problem.has_loads()
                && true_change > 1e-2 * truth(first).norm()
                && change < 0.02 * true_change,
        )
    };
    let lacks_it = if matches.is_empty() {
        stays_put()?
    } else {
        matches.iter().any(is_off) && !matches.iter().any(|(method, _)| is_sound(method))
    };
    lacks_it.then_some(Fault::NoGyroscopicTerm)
}

/// The largest constraint drift, if it is more than rounding.
pub(super) fn unnormalised(trace: &Trace) -> Option<f64> {
    let least = if trace.precision.may_be_single() { 1e-5 } else { 1e-9 };
    let beyond_rounding =
        |point: &Point| point.row.constraint_drift().filter(|&drift| drift > least + 2.0 * point.rounding);
    trace.points.iter().filter_map(beyond_rounding).reduce(f64::max)
}

fn not_normalised(trace: &Trace) -> Option<Fault> {
    let constraint_drift = unnormalised(trace)?;
    let is_matrix = matches!(trace.points[0].row.written, Written::Matrix(_));
    Some(Fault::NotNormalised { is_matrix, constraint_drift })
}

fn different_start(trace: &Trace) -> Option<Fault> {
    let first = trace.points.first().filter(|first| first.row.t == 0.0)?;
    let truth = &first.truth.state;
    let angle = angle_between(&first.orientation, &truth.orientation);
    let spin = first
        .row
        .omega_body(&trace.reading, &first.orientation)
        .map_or(0.0, |omega| (omega - truth.angular_velocity_body).norm());
    let noise = 1e-6 + 2.0 * first.rounding;
    if angle > noise {
        return Some(Fault::StartOrientation(angle));
    }
    (spin > 10.0 * noise * truth.angular_velocity_body.norm().max(0.1)).then_some(Fault::StartSpin(spin))
}

fn energy(trace: &Trace, comparison: &Comparison) -> Option<Fault> {
    let (outcome, reference) = (&comparison.methods[0], &comparison.reference);
    reference.scales.energy().and(outcome.energy_error.max).filter(|_| reference.trusted_until.is_none())?;
    // Against the first row's error, since a different start is not a gain.
    let points = outcome.history.whole_energy.points();
    let errors: Vec<_> = points.iter().map(|point| point.1 - points[0].1).collect();
    let (error, quarter) = (*errors.last()?, errors.len().div_ceil(4));
    // An error that only wobbles, as under a semi-implicit spring, is neither a gain nor a loss.
    let late = errors[errors.len() - quarter..].iter().sum::<f64>() / quarter as f64;
    let swing = errors.iter().copied().fold(0.0, f64::max) - errors.iter().copied().fold(0.0, f64::min);
    let is_trend = late * error.signum() > 0.3 * swing
        && errors[errors.len() - quarter..].iter().all(|it| it * error > 0.0);
    (is_trend && error.abs() > 1e-4 + 10.0 * trace.points.last()?.rounding)
        .then_some(Fault::EnergyTrend(error))
}
