//! What is wrong with a trajectory, in plain words, each with its remedy.

use super::trace::{Point, Trace};
use super::{Finding, swaps};
use crate::method::Method;
use crate::mistake::Mistake;
use crate::recording::Written;
use crate::rotation::angle_between;
use crate::scheme::Order;
use crate::study::Comparison;
use crate::text::{percent, rounded, scientific};

pub(super) fn findings(trace: &Trace, comparison: &Comparison, matches: &[(Method, f64)]) -> Vec<Finding> {
    let swapped = swaps::suspected(trace);
    // Read by the wrong convention, the start and the energy would be blamed for nothing.
    let as_read = swapped.is_empty();
    let rest = [
        diverged(comparison),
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
fn mistakes(matches: &[(Method, f64)]) -> Vec<Finding> {
    let methods = || matches.iter().map(|(method, _)| method);
    let is_made = |mistake: &Mistake| methods().any(|method| method.recipe.mistake == Some(*mistake));
    let made: Vec<_> =
        Mistake::ALL.into_iter().filter(is_made).filter(|_| !methods().any(is_sound)).collect();
    let is_sure = made.len() == 1 && methods().all(|method| method.recipe.mistake.is_some());
    let lead =
        if is_sure { "The file is reproduced by the mistake" } else { "One possible cause is the mistake" };
    let finding = |mistake: &Mistake| {
        let about = mistake.describe();
        Finding {
            kind: "mistake",
            message: format!("{lead} `{}`. {}. {}.", about.name, about.slip, about.remedy),
        }
    };
    made.iter().map(finding).collect()
}

fn diverged(comparison: &Comparison) -> Option<Finding> {
    let message = format!(
        "The trajectory diverged at {} s: its numbers are no longer finite, or no longer a rotation. Take smaller \
         steps, and look for a division by a zero spin or length.",
        rounded(comparison.methods[0].stopped_at?, 6)
    );
    Some(Finding { kind: "diverged", message })
}

fn no_gyroscopic_term(trace: &Trace, comparison: &Comparison, matches: &[(Method, f64)]) -> Option<Finding> {
    let is_off = |(method, _): &(Method, f64)| method.recipe.scheme == Some("gyro-off");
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
            comparison.scenario.problem.is_free()
                && true_change > 1e-2 * truth(first).norm()
                && change < 0.02 * true_change,
        )
    };
    let lacks_it = if matches.is_empty() {
        stays_put()?
    } else {
        matches.iter().any(is_off) && !matches.iter().any(|(method, _)| is_sound(method))
    };
    let message = "There is no gyroscopic term: without torque ω stays constant, so the body never tumbles. Keep L and \
                   take ω = R J Rᵀ L at every step, or add −J (Ω × I Ω) to Ω′.";
    lacks_it.then(|| Finding { kind: "no-gyroscopic-term", message: message.to_owned() })
}

/// The largest constraint drift, if it is more than rounding.
pub(super) fn unnormalised(trace: &Trace) -> Option<f64> {
    let least = if trace.precision.may_be_single() { 1e-5 } else { 1e-9 };
    let beyond_rounding =
        |point: &Point| point.row.constraint_drift().filter(|&drift| drift > least + 2.0 * point.rounding);
    trace.points.iter().filter_map(beyond_rounding).reduce(f64::max)
}

fn not_normalised(trace: &Trace) -> Option<Finding> {
    let drift = scientific(unnormalised(trace)?);
    let message = match trace.points[0].row.written {
        Written::Matrix(_) => format!(
            "The matrix is not orthonormal: RᵀR is up to {drift} from the identity. Repair it after every step."
        ),
        _ => format!(
            "The quaternion is not normalised: its length is up to {drift} from 1. Divide it by its length after every step."
        ),
    };
    Some(Finding { kind: "not-normalised", message })
}

fn different_start(trace: &Trace) -> Option<Finding> {
    let first = trace.points.first().filter(|first| first.row.t == 0.0)?;
    let truth = &first.truth.state;
    let angle = angle_between(&first.orientation, &truth.orientation);
    let spin = first
        .row
        .omega_body(&trace.reading, &first.orientation)
        .map_or(0.0, |omega| (omega - truth.angular_velocity_body).norm());
    let noise = 1e-6 + 2.0 * first.rounding;
    let what = if angle > noise {
        format!("orientation is {} rad", scientific(angle))
    } else if spin > 10.0 * noise * truth.angular_velocity_body.norm().max(0.1) {
        format!("angular velocity is {} rad/s", scientific(spin))
    } else {
        return None;
    };
    let message = format!(
        "The start differs from the scenario's: the first row's {what} away. Start both alike, and write the row \
         for t = 0 before the first step."
    );
    Some(Finding { kind: "different-start", message })
}

fn energy(trace: &Trace, comparison: &Comparison) -> Option<Finding> {
    let (outcome, reference) = (&comparison.methods[0], &comparison.reference);
    reference.scales.energy().and(outcome.energy_error.max).filter(|_| reference.trusted_until.is_none())?;
    // Against the first row's error, since a different start is not a gain.
    let errors: Vec<_> =
        outcome.samples.iter().map(|sample| sample.gaps.energy - outcome.samples[0].gaps.energy).collect();
    let (error, quarter) = (*errors.last()?, errors.len().div_ceil(4));
    // An error that only wobbles, as under a semi-implicit spring, is neither a gain nor a loss.
    let late = errors[errors.len() - quarter..].iter().sum::<f64>() / quarter as f64;
    let swing = errors.iter().copied().fold(0.0, f64::max) - errors.iter().copied().fold(0.0, f64::min);
    let is_trend = late * error.signum() > 0.3 * swing
        && errors[errors.len() - quarter..].iter().all(|it| it * error > 0.0);
    let (kind, verb) = if error > 0.0 { ("energy-gained", "gains") } else { ("energy-lost", "loses") };
    let message = format!(
        "The body {verb} {} energy against the true motion. Take smaller steps, or a scheme that keeps energy, such as \
         `quaternion+gyro-midpoint` or `split2`.",
        percent(error)
    );
    (is_trend && error.abs() > 1e-4 + 10.0 * trace.points.last()?.rounding)
        .then_some(Finding { kind, message })
}
