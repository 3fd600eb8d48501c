//! Which equation a file solves: the fewest causes that explain its local errors.

use super::budget::Budget;
use super::equation::Equation;
use super::fault::Fault;
use super::fit::Fitter;
use super::hypotheses::{self, Cause, Sizes};
use super::local_error::LocalError;
use super::restart::Restart;
use super::thinned::spread;
use crate::physics::problem::Problem;

const MOST_FITTED: usize = 24;
const FEWEST_FITTED: usize = 3;
/// A cause is accepted only if it leaves under this share of what a correct integrator's bias leaves.
const ACCEPTED: f64 = 0.1;

#[derive(Default)]
pub(super) struct Explanation {
    pub faults: Vec<Fault>,
    /// Whether the bias of a correct integrator explains the local errors by itself.
    pub is_bias: bool,
}

/// A set of causes that is accepted.
struct Accepted {
    unknowns: usize,
    left: f64,
    faults: Vec<Fault>,
}

pub(super) fn explain(
    problem: &Problem,
    local_errors: &[LocalError],
    limit: Option<f64>,
    has_omega: bool,
    budget: &mut Budget,
) -> Explanation {
    let is_usable = |error: &&LocalError| {
        let is_clamped = limit.is_some_and(|limit| {
            error.restart.angular_speed().max(error.true_angular_speed()) > 0.97 * limit
        });
        // A program that lets a load switch a step early or late has not scaled it.
        let is_timing =
            problem.schedule.next_edge(error.restart.from.t) < error.restart.to.t && error.ratio() <= 1.0;
        error.is_resolved()
            && error.path.rate.max(error.restart.angular_speed()) > 0.0
            && !is_clamped
            && !is_timing
    };
    let usable: Vec<_> = local_errors.iter().filter(is_usable).copied().collect();
    let mut local_errors: Vec<_> = spread(&usable, MOST_FITTED).copied().collect();
    // A cause that acts briefly may fall between those.
    local_errors.extend(
        usable.iter().max_by(|a, b| a.ratio().total_cmp(&b.ratio())).filter(|_| usable.len() > MOST_FITTED),
    );
    let (fitter, right) = (Fitter { problem, local_errors }, Equation::true_for(problem));
    let (whole, noise) = (fitter.total(LocalError::sizes), fitter.total(|error| error.noise));
    let Some(bias_only) =
        fitter.fit(&right, &[], budget).filter(|_| fitter.local_errors.len() >= FEWEST_FITTED)
    else {
        return Explanation::default();
    };
    let is_bias = bias_only.left <= (2.0 * ACCEPTED * whole).max(noise);
    if bias_only.left <= 2.0 * noise {
        return Explanation { faults: Vec::new(), is_bias };
    }

    let sizes = Sizes::of(&fitter);
    let attempt = |causes: &Vec<Cause>, budget: &mut Budget| {
        let mut base = right;
        let unknowns: Vec<_> =
            causes.iter().flat_map(|it| it.prepare(&mut base, &sizes, problem.has_loads())).collect();
        let fit = fitter.fit(&base, &unknowns, budget).filter(|fit| fit.left < ACCEPTED * bias_only.left)?;
        let mut faults =
            causes.iter().map(|it| it.fault(&fit.equation, &right, &sizes)).collect::<Option<Vec<_>>>()?;
        faults.dedup();
        Some(Accepted { unknowns: unknowns.len().max(causes.len()), left: fit.left, faults })
    };
    let mut accepted: Vec<_> = budget
        .share_out(&hypotheses::all(&fitter, has_omega), |_| u64::MAX, attempt)
        .into_iter()
        .flatten()
        .collect();
    accepted.sort_by_key(|it| it.unknowns);
    // A later cause must fit clearly better, and one more cause far better.
    let choose = |best: Accepted, other: Accepted| {
        let margin = if other.unknowns > best.unknowns { ACCEPTED } else { 0.7 };
        if other.left < margin * best.left && best.left > 0.3 * noise { other } else { best }
    };
    let faults = accepted.into_iter().reduce(choose).map_or(Vec::new(), |best| best.faults);
    Explanation { is_bias: is_bias && faults.is_empty(), faults }
}

/// The ‖ω‖ at which the rows stay pinned while the true motion would take them past it.
///
/// No integration error holds ‖ω‖ so exactly constant, so this test works at any step size.
pub(super) fn angular_velocity_limit(local_errors: &[LocalError], rounding: f64) -> Option<f64> {
    let limit = local_errors.iter().map(|error| error.restart.to.omega.norm()).fold(0.0, f64::max);
    let uncertainty = |it: &Restart| 2.0 * it.to.omega_rounding + 8.0 * rounding * limit + 1e-9 * limit;
    let is_pinned =
        |error: &&LocalError| limit - error.restart.to.omega.norm() <= uncertainty(&error.restart);
    let is_held_back = |error: &&LocalError| {
        error.true_angular_speed() - limit > 10.0 * (uncertainty(&error.restart) + error.noise[1])
    };
    // A body that neither tumbles nor feels a torque conserves ‖ω‖ from the start, with no limit.
    let was_elsewhere = local_errors
        .iter()
        .any(|error| (error.restart.from.omega.norm() - limit).abs() > 100.0 * uncertainty(&error.restart));
    let pinned: Vec<_> = local_errors.iter().filter(is_pinned).collect();
    // So does one whose torque has ended, but it is then not held back for long.
    (was_elsewhere && pinned.iter().copied().filter(is_held_back).count() >= 2 && pinned.len() >= 3)
        .then_some(limit)
}
