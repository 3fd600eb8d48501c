//! From a file's rows to its verdict, its matches and its findings.

use super::budget::Budget;
use super::conventions::suspicions;
use super::explain::Explanation;
use super::fault::Fault;
use super::findings;
use super::identify::{Identification, Identity, Search};
use super::local::Local;
use super::ranking::rank;
use super::trace::Trace;
use super::tuning;
use super::verdict::{Doubt, Verdict};
use crate::backend::EulerAngles;
use crate::method::{Catalogue, Method};
use crate::problem::Problem;
use crate::scenario::Scenario;
use crate::study::Comparison;

pub(super) struct Diagnosis {
    pub verdict: Verdict,
    pub identity: Identity,
    pub faults: Vec<Fault>,
    /// Whether the expected method reproduces the file, if one was expected.
    pub is_as_expected: Option<bool>,
    /// Whether some methods were left untried.
    pub is_cut_short: bool,
}

pub(super) fn diagnose(
    comparison: &Comparison,
    trace: &Trace,
    catalogue: &Catalogue,
    expected: Option<&Method>,
    max_steps: u64,
) -> Diagnosis {
    let (scenario, budget) = (&comparison.scenario, &mut Budget::new(max_steps));
    let (problem, trusted_until) = (&scenario.problem, comparison.reference.trusted_until);
    let local = Local::new(problem, trace, &trace.reading, budget);
    let (own, row_misses) = match trace.has_spin() {
        true => (
            &local.misses[..],
            if trace.has_a_row_for_each_step() { Vec::new() } else { local.row_misses(budget) },
        ),
        false => (&[][..], Vec::new()),
    };
    let search = Search::new(scenario, trace, catalogue, own, &row_misses);
    let is_as_expected =
        expected.map(|method| !search.identify(std::slice::from_ref(method), false, budget).found.is_empty());

    let is_exact = trace.is_exact && trace.rows > 1;
    let asked: Vec<_> = scenario.methods.iter().chain(expected).cloned().collect();
    let candidates = if trace.is_exact { Vec::new() } else { search.candidates(&asked) };
    let mut identity =
        if trace.is_exact { exact(trace, trusted_until) } else { search.identify(&candidates, true, budget) };
    let is_cut_short = budget.ran_out;
    let mut explanation = Explanation::default();
    if identity.found.is_empty() && !trace.is_exact {
        explanation = local.explain(budget);
        // With a spin in the file, the search has already tuned each preset to it.
        let tuned = if trace.has_spin() { Vec::new() } else { tuned_to(&explanation.faults, problem) };
        match search.identify(&tuned, false, budget) {
            matched if !matched.found.is_empty() => identity = matched,
            _ => {
                identity.nearest =
                    search.nearest(&[candidates, tuned_to(&explanation.faults, problem)].concat(), budget)
            }
        }
    }
    rank(&mut identity.found, scenario, trace);

    let is_matched = !identity.found.is_empty();
    let mut causes =
        if is_matched { findings::from_matches(problem, trace, &identity.found) } else { explanation.faults };
    let by_size = local.verdict(explanation.is_bias, f64::NEG_INFINITY);
    let is_explained = !causes.is_empty();
    let conventions =
        convention(scenario, trace, (&local, by_size), is_matched || is_exact, is_explained, budget);
    if conventions.is_empty() && !is_explained && !is_matched && !is_exact {
        causes.extend(findings::never_tumbles(problem, trace));
    }
    let mut verdict = match identity.identification {
        _ if is_exact && trusted_until.is_none() => Verdict::Exact,
        _ if !is_matched && !conventions.is_empty() => Verdict::Unclear(Doubt::Convention),
        _ if !causes.is_empty() => by_causes(&causes),
        // A replay of the first rows does not vouch for the later ones.
        Identification::Matched { only_until: Some(t), .. }
            if local.verdict(false, t).is_other_equation() =>
        {
            local.verdict(false, t)
        }
        Identification::Matched { .. } => Verdict::RightMethod {
            is_rounding: matches!(by_size, Verdict::SmallMiss { is_rounding: true, .. })
                && trace.is_surely_single,
        },
        _ if matches!(by_size, Verdict::Unclear(_))
            && local.stays_within_a_steps_error(&trace.points, 0.5) =>
        {
            Verdict::SmallError
        }
        _ => by_size,
    };
    let mut faults = if is_matched || conventions.is_empty() { causes } else { Vec::new() };
    // Read by the wrong convention, the start and the energy would be blamed for nothing.
    let as_read = conventions.is_empty();
    let is_clamped = faults.iter().any(|fault| matches!(fault, Fault::SpinLimit { .. }));
    let start = local.start().filter(|fault| match fault {
        Fault::StartSpin(_) => {
            as_read && !is_clamped && (trace.has_spin() || !is_matched && !is_explained && !is_exact)
        }
        Fault::StartOrientation(_) => as_read,
        _ => false,
    });
    faults.extend(conventions);
    if let Some(t) = trace.stopped_at {
        let blows_up =
            |it: &super::replay::Found| it.ran_away_at.is_some() || search.blows_up_by(&it.method, t, budget);
        let is_gradual = trace.blew_up_at.is_some() || identity.found.iter().take(1).any(blows_up);
        if !is_gradual && verdict.is_step_error() {
            verdict = Verdict::Unclear(Doubt::SuddenStop);
        }
        faults.push(Fault::Diverged { t, is_from_the_step: verdict.is_step_error() });
    }
    let steps_angles = is_matched && identity.found.iter().all(|it| it.method.has_backend::<EulerAngles>());
    let is_from_the_step = verdict.needs_smaller_steps() && start.is_none();
    let energy = findings::energy_trend(trace, comparison)
        .filter(|_| as_read && !(is_matched && by_size.is_other_equation() && verdict.is_step_error()));
    let rest = [
        findings::gimbal_lock(trace, steps_angles)
            .filter(|_| as_read && start.is_none() && !verdict.is_other_equation()),
        findings::not_normalised(trace),
        start,
        energy.map(|error| Fault::EnergyTrend { error, is_from_the_step }),
    ];
    faults.extend(rest.into_iter().flatten());
    Diagnosis { verdict, identity, faults, is_as_expected, is_cut_short }
}

fn exact(trace: &Trace, trusted_until: Option<f64>) -> Identity {
    let trusted = trace.points.iter().filter(|point| trusted_until.is_none_or(|until| point.row.t <= until));
    let precision =
        trusted.map(|point| point.rounding.max(point.truth.error_estimate.orientation)).fold(0.0, f64::max);
    Identity {
        identification: Identification::Exact { precision, only_until: trusted_until },
        ..Identity::default()
    }
}

fn by_causes(causes: &[Fault]) -> Verdict {
    let is_small_mistake =
        |fault: &Fault| matches!(fault, Fault::Mistake { .. }) && fault.depends_on_the_step();
    match causes.iter().all(is_small_mistake) {
        true => Verdict::SmallMistake,
        false => Verdict::Cause { depends_on_the_step: causes.iter().any(Fault::depends_on_the_step) },
    }
}

/// The engines, with the damping and the limit that were found. None, if neither was.
fn tuned_to(faults: &[Fault], problem: &Problem) -> Vec<Method> {
    let value = |kind| faults.iter().map(Fault::kind_and_value).find(|it| it.0 == kind).and_then(|it| it.1);
    let (damping, limit) = (value("damping"), value("spin-limit"));
    let presets = tuning::tunable().into_iter().filter(|_| damping.or(limit).is_some());
    let methods = presets.flat_map(|preset| tuning::rounded_settings(preset, damping, limit));
    methods.filter(|method| method.check(problem).is_ok()).collect()
}

/// The conventions to declare or take back, if the file fits with that and does not as it is.
fn convention(
    scenario: &Scenario,
    trace: &Trace,
    (as_read, by_size): (&Local, Verdict),
    is_orientation_right: bool,
    is_explained: bool,
    budget: &mut Budget,
) -> Vec<Fault> {
    if by_size.is_step_error() && as_read.start().is_none() && !is_explained {
        return Vec::new();
    }
    for suspicion in suspicions(trace, is_orientation_right) {
        let other = Local::new(&scenario.problem, trace, &suspicion.reading, budget);
        let is_clamped_start =
            |causes: &[Fault]| causes.iter().any(|it| matches!(it, Fault::SpinLimit { .. }));
        let Explanation { faults: causes, is_bias } = other.explain(budget);
        // An engine's damping or missing term is a fault of its own, beside the convention. A wrong pace is not.
        let is_pace = |fault: &Fault| {
            matches!(fault, Fault::TurnScale { .. } | Fault::GyroscopicScale(_) | Fault::Inertia(_))
        };
        let fits = match other.verdict(is_bias, f64::NEG_INFINITY) {
            _ if !causes.is_empty() => {
                !causes.iter().any(is_pace)
                    && (!is_explained || is_orientation_right || as_read.start().is_some())
            }
            Verdict::Unclear(_) => other.stays_within_a_steps_error(trace.early_points(), 1.0),
            verdict => verdict.is_step_error(),
        };
        if fits && (other.start().is_none() || is_clamped_start(&causes)) {
            return suspicion.faults;
        }
    }
    Vec::new()
}
