//! Which equation a file solves: the fewest causes that explain its misses.

use super::budget::Budget;
use super::equation::Equation;
use super::fault::Fault;
use super::fit::Fitter;
use super::hypotheses::{self, Cause, Sizes};
use super::miss::Miss;
use super::restart::Restart;
use super::thinned::spread;
use crate::physics::problem::Problem;

const MOST_FITTED: usize = 24;
const FEWEST_FITTED: usize = 3;
/// A cause is believed only if it leaves under this share of what a right step's bias leaves.
const BELIEVED: f64 = 0.1;

#[derive(Default)]
pub(super) struct Explanation {
    pub faults: Vec<Fault>,
    /// Whether the bias of a right step explains the misses by itself.
    pub is_bias: bool,
}

/// A set of causes that is believed.
struct Believed {
    unknowns: usize,
    left: f64,
    faults: Vec<Fault>,
}

pub(super) fn explain(
    problem: &Problem,
    misses: &[Miss],
    limit: Option<f64>,
    has_spin: bool,
    budget: &mut Budget,
) -> Explanation {
    let is_usable = |miss: &&Miss| {
        let is_clamped = limit.is_some_and(|limit| miss.restart.spin().max(miss.true_spin()) > 0.97 * limit);
        // A program that lets a load switch a step early or late has not scaled it.
        let is_timing =
            problem.schedule.next_edge(miss.restart.from.t) < miss.restart.to.t && miss.ratio() <= 1.0;
        miss.is_resolved() && miss.path.rate.max(miss.restart.spin()) > 0.0 && !is_clamped && !is_timing
    };
    let usable: Vec<_> = misses.iter().filter(is_usable).copied().collect();
    let mut misses: Vec<_> = spread(&usable, MOST_FITTED).copied().collect();
    // A cause that acts briefly may fall between those.
    misses.extend(
        usable.iter().max_by(|a, b| a.ratio().total_cmp(&b.ratio())).filter(|_| usable.len() > MOST_FITTED),
    );
    let (fitter, right) = (Fitter { problem, misses }, Equation::true_for(problem));
    let (whole, noise) = (fitter.total(Miss::sizes), fitter.total(|miss| miss.noise));
    let Some(bias_only) = fitter.fit(&right, &[], budget).filter(|_| fitter.misses.len() >= FEWEST_FITTED)
    else {
        return Explanation::default();
    };
    let is_bias = bias_only.left <= (2.0 * BELIEVED * whole).max(noise);
    if bias_only.left <= 2.0 * noise {
        return Explanation { faults: Vec::new(), is_bias };
    }

    let sizes = Sizes::of(&fitter);
    let attempt = |causes: &Vec<Cause>, budget: &mut Budget| {
        let mut base = right;
        let unknowns: Vec<_> =
            causes.iter().flat_map(|it| it.prepare(&mut base, &sizes, problem.has_loads())).collect();
        let fit = fitter.fit(&base, &unknowns, budget).filter(|fit| fit.left < BELIEVED * bias_only.left)?;
        let mut faults =
            causes.iter().map(|it| it.fault(&fit.equation, &right, &sizes)).collect::<Option<Vec<_>>>()?;
        faults.dedup();
        Some(Believed { unknowns: unknowns.len().max(causes.len()), left: fit.left, faults })
    };
    let mut believed: Vec<_> = budget
        .share_out(&hypotheses::all(&fitter, has_spin), |_| u64::MAX, attempt)
        .into_iter()
        .flatten()
        .collect();
    believed.sort_by_key(|it| it.unknowns);
    // A later cause must fit clearly better, and one more cause far better.
    let choose = |best: Believed, other: Believed| {
        let margin = if other.unknowns > best.unknowns { BELIEVED } else { 0.7 };
        if other.left < margin * best.left && best.left > 0.3 * noise { other } else { best }
    };
    let faults = believed.into_iter().reduce(choose).map_or(Vec::new(), |best| best.faults);
    Explanation { is_bias: is_bias && faults.is_empty(), faults }
}

/// The ‖ω‖ at which the rows stay pinned while the true motion would take them past it.
///
/// No step's error keeps a length so exactly, so this holds at any step.
pub(super) fn spin_limit(misses: &[Miss], rounding: f64) -> Option<f64> {
    let limit = misses.iter().map(|miss| miss.restart.to.omega.norm()).fold(0.0, f64::max);
    let doubt = |it: &Restart| 2.0 * it.to.spin_rounding + 8.0 * rounding * limit + 1e-9 * limit;
    let is_pinned = |miss: &&Miss| limit - miss.restart.to.omega.norm() <= doubt(&miss.restart);
    let is_held_back =
        |miss: &&Miss| miss.true_spin() - limit > 10.0 * (doubt(&miss.restart) + miss.noise[1]);
    // A body that neither tumbles nor feels a torque keeps its ‖ω‖ from the start, with no limit.
    let was_elsewhere = misses
        .iter()
        .any(|miss| (miss.restart.from.omega.norm() - limit).abs() > 100.0 * doubt(&miss.restart));
    let pinned: Vec<_> = misses.iter().filter(is_pinned).collect();
    // And one whose torque has ended keeps it too, but is then not held back for long.
    (was_elsewhere && pinned.iter().copied().filter(is_held_back).count() >= 2 && pinned.len() >= 3)
        .then_some(limit)
}
