//! Each method beside the reference.

use serde::Serialize;

use super::{Caution, Outcome, Settings};
use crate::error::Result;
use crate::measure::{Errors, Scales};
use crate::parallel::*;
use crate::problem::State;
use crate::reference::{Reference, ReferenceKind, Truth};
use crate::scenario::Scenario;

/// Once the reference may be off by this much, in radians or as a share of the energy, it judges nothing.
pub(super) const UNTRUSTED: f64 = 1e-3;

/// The results of [`compare`]. Serialised, it is one entry of `polhode run --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The scenario's name.
    pub name: String,
    /// Reasons to doubt the scenario or the results.
    pub warnings: Vec<String>,
    /// The true motion.
    pub reference: ReferenceSummary,
    /// Each method's results, in the scenario's order.
    pub methods: Vec<Outcome>,
    #[serde(skip)]
    pub(crate) scenario: Scenario,
}

/// The true motion, and how far it can be trusted.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReferenceSummary {
    /// How it was computed.
    pub kind: ReferenceKind,
    /// Its own worst orientation error, estimated, in radians.
    pub error_estimate: f64,
    /// The time after which that error swamps the comparison. `None` if it never does.
    pub trusted_until: Option<f64>,
    /// The state at the end.
    #[serde(rename = "final")]
    pub last: State,
    #[serde(skip)]
    pub(crate) states: Vec<State>,
    /// The reference's own errors at each state, relative as the methods' are.
    #[serde(skip)]
    pub(crate) error_estimates: Vec<Errors>,
    #[serde(skip)]
    pub(crate) scales: Scales,
    #[serde(skip)]
    is_twisted: bool,
}

impl ReferenceSummary {
    /// The true states at the sampled times.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &State> {
        self.states.iter()
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        let cautions = [
            self.trusted_until.map(Caution::TooSensitiveAfter),
            self.is_twisted.then_some(Caution::TwistedRod),
        ];
        cautions.into_iter().flatten().map(|caution| caution.to_string())
    }

    /// The reference at the end of each of `steps`.
    pub(super) fn at_steps(scenario: &Scenario, steps: &[u64]) -> Result<Self> {
        let mut reference = Reference::new(&scenario.problem);
        let truths: Result<Vec<_>> =
            steps.iter().map(|&step| reference.at(scenario.problem.clock.time(step))).collect();
        let truths = truths.map_err(|error| error.at(scenario.places.loads.clone()))?;
        let mut scales = Scales::default();
        truths.iter().for_each(|truth| scales.include(&truth.state, truth.error_estimate));
        Ok(Self::new(reference.kind(), &truths, scales))
    }

    /// For at least one truth.
    pub(super) fn new(kind: ReferenceKind, truths: &[Truth], scales: Scales) -> Self {
        let error_estimates: Vec<_> =
            truths.iter().map(|truth| truth.error_estimate.relative_to(&scales)).collect();
        let swamped = |error_estimate: &Errors| {
            error_estimate.orientation > UNTRUSTED
                || scales.energy().is_some() && error_estimate.energy > UNTRUSTED
        };
        let last = truths[truths.len() - 1];
        Self {
            kind,
            error_estimate: last.error_estimate.orientation,
            trusted_until: error_estimates
                .iter()
                .position(swamped)
                .map(|first| truths[first.saturating_sub(1)].state.t),
            last: last.state,
            states: truths.iter().map(|truth| truth.state).collect(),
            error_estimates,
            scales,
            is_twisted: truths.iter().any(|truth| truth.is_twisted),
        }
    }
}

/// Runs each of the scenario's methods, in parallel, and measures it against the true motion.
///
/// A method that diverges is a result. The errors are a limit that would be passed, and a reference
/// that cannot finish.
pub fn compare(scenario: &Scenario, settings: &Settings) -> Result<Comparison> {
    settings.allow(scenario.total_steps(), scenario)?;
    let scenario = &settings.watch(scenario)?;
    let (problem, progress) = (&scenario.problem, &*settings.progress);
    let samples = (settings.samples as f64).min(problem.clock.step_count() + 1.0);
    settings.check_samples(samples * (scenario.methods.len() + 1) as f64)?;
    let steps = problem.clock.sample_steps(settings.samples);
    progress.plan(scenario.progress_steps());
    let reference = ReferenceSummary::at_steps(scenario, &steps)?;
    let run = |method| {
        let mut outcome = Outcome::of(method, problem, &steps, &reference.states, progress);
        outcome.rescale(&reference.scales);
        outcome
    };
    let methods = scenario.methods.par_iter().map(run).collect();
    settings.cancellation.check()?;
    Ok(Comparison::new(scenario, reference, methods))
}

impl Comparison {
    pub(super) fn new(scenario: &Scenario, reference: ReferenceSummary, methods: Vec<Outcome>) -> Self {
        let mut warnings = scenario.warnings();
        warnings.extend(reference.warnings());
        Self { name: scenario.name.clone(), warnings, reference, methods, scenario: scenario.clone() }
    }

    /// Frees the trajectories, and keeps what is serialised.
    pub(crate) fn drop_samples(&mut self) {
        (self.reference.states, self.reference.error_estimates) = Default::default();
        self.methods.iter_mut().for_each(|outcome| outcome.samples = Vec::new());
    }

    /// The most that the body turns between two samples, in radians.
    pub(crate) fn turn_per_sample(&self) -> f64 {
        let turn = |pair: &[State]| pair[1].angular_velocity_body.norm() * (pair[1].t - pair[0].t);
        self.reference.states.windows(2).map(turn).fold(0.0, f64::max)
    }

    /// How far the body would turn over the run at its fastest, in radians.
    pub(crate) fn whole_turn(&self) -> f64 {
        self.turn_per_sample() * self.reference.states.len() as f64
    }

    /// Whether some method's momentum error is above the rounding of its precision.
    pub(crate) fn has_momentum_error(&self) -> bool {
        let above = |outcome: &Outcome| {
            let rounding =
                if outcome.source.as_ref().is_some_and(|method| method.recipe.single) { 1e-6 } else { 1e-12 };
            outcome.momentum_error.max.is_some_and(|max| max > rounding)
        };
        self.methods.iter().any(above)
    }
}
