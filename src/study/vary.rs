//! Each method's errors as one or two of a scenario's values change.

use serde::{Serialize, Serializer};

use super::compare::errors_only;
use super::log_summary::LogSummary;
use super::{Comparison, Outcome, ReferenceSummary, Settings};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits;
use crate::base::parallel::*;
use crate::base::text::count;
use crate::input::scenario::{Over, Scenario};
use crate::method::Method;
use crate::physics::problem::step_limit;

/// The results of [`vary`].
#[derive(Serialize)]
pub(crate) struct Variation {
    pub name: String,
    pub warnings: Vec<String>,
    /// What the reference is, for a log.
    #[serde(skip_serializing_if = "Option::is_none")]
    log: Option<LogSummary>,
    #[serde(serialize_with = "paths")]
    pub over: Vec<Over>,
    /// With two values, the second changes faster.
    pub points: Vec<VariedPoint>,
    /// The first point's that was not refused.
    #[serde(skip)]
    pub scenario: Scenario,
    /// Those of every point.
    #[serde(skip)]
    pub methods: Vec<Method>,
    #[serde(skip)]
    pub has_momentum_error: bool,
    /// Whether flight would hide an error in the spin, so that the energy of spin counts too.
    #[serde(skip)]
    pub counts_spin_energy: bool,
}

#[derive(Default, Serialize)]
pub(crate) struct VariedPoint {
    /// In RON, one for each path.
    #[serde(serialize_with = "numbers_or_text")]
    pub values: Vec<String>,
    /// Why it could not be run.
    #[serde(serialize_with = "message")]
    pub error: Option<Error>,
    pub warnings: Vec<String>,
    pub reference: Option<ReferenceSummary>,
    pub methods: Vec<Outcome>,
    /// The step over the largest that the springs leave stable by theory, where there is one.
    #[serde(skip)]
    pub step_over_limit: Option<f64>,
    #[serde(skip)]
    has_momentum_error: bool,
    #[serde(skip)]
    leads_with_spin_energy: bool,
}

fn paths<S: Serializer>(over: &[Over], serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_seq(over.iter().map(|it| &it.path))
}

fn numbers_or_text<S: Serializer>(values: &[String], serializer: S) -> std::result::Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Value<'a> {
        Number(f64),
        Text(&'a str),
    }
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    serializer.collect_seq(values.iter().map(|text| number(text).map_or(Value::Text(text), Value::Number)))
}

fn message<S: Serializer>(error: &Option<Error>, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    error.as_ref().map(Error::in_one_line).serialize(serializer)
}

/// Compares the methods at every combination of the values, in parallel. `make` gives the scenario
/// for one value of each path. A point that it refuses, or whose reference fails, keeps that error;
/// if every point does, the first is the study's.
pub(crate) fn vary(
    mut over: Vec<Over>,
    make: impl Fn(&[String]) -> Result<Scenario> + Sync,
    settings: &Settings,
) -> Result<Variation> {
    check_runs(over.iter().map(|it| it.values.len() as f64).product())?;
    let asked = combinations(&over);
    let first = asked.iter().find_map(|values| make(values).ok());
    let scenario = first.map_or_else(|| make(&asked[0]), Ok)?;
    let mut warnings = Vec::from_iter(thin(&mut over, &scenario));
    let combinations = combinations(&over);
    check_runs((combinations.len() * scenario.methods.len()) as f64)?;

    // A scenario may be large, so each is made once to be counted and again to be run.
    let work = |values: &Vec<String>| {
        make(values)
            .map_or((0.0, 0.0), |it| (it.total_steps(), it.problem.step_count() * it.methods.len() as f64))
    };
    let work: Vec<(f64, f64)> = combinations.par_iter().map(work).collect();
    settings.allow(work.iter().map(|it| it.0).sum(), &scenario)?;
    settings.progress.expect(work.iter().map(|it| it.1).sum::<f64>() as u64);

    let point = |values: Vec<String>| match make(&values).and_then(|it| errors_only(it, settings)) {
        Ok(comparison) => VariedPoint::of(values, comparison),
        Err(error) => VariedPoint { values, error: Some(error), ..VariedPoint::default() },
    };
    let points: Vec<_> = combinations.into_par_iter().map(point).collect();
    settings.cancellation.check()?;
    if let Some(error) = points[0].error.clone().filter(|_| points.iter().all(|it| it.error.is_some())) {
        return Err(error);
    }
    let mut methods: Vec<Method> = Vec::new();
    for method in points.iter().flat_map(|point| &point.methods).filter_map(|outcome| outcome.source.as_ref())
    {
        if !methods.iter().any(|known| known.name() == method.name()) {
            methods.push(method.clone());
        }
    }
    let variation = Variation {
        name: scenario.name.clone(),
        warnings: Vec::new(),
        log: scenario.log_summary(),
        has_momentum_error: points.iter().any(|it| it.has_momentum_error),
        counts_spin_energy: points.iter().any(|it| it.leads_with_spin_energy),
        over,
        points,
        scenario,
        methods,
    };
    warnings.extend(variation.warnings_in_brief());
    Ok(Variation { warnings, ..variation })
}

fn combinations(over: &[Over]) -> Vec<Vec<String>> {
    over.iter().fold(vec![Vec::new()], |starts: Vec<Vec<String>>, over| {
        let extended = |start: &[String], value: &String| start.iter().chain([value]).cloned().collect();
        starts.iter().flat_map(|start| over.values.iter().map(move |value| extended(start, value))).collect()
    })
}

/// Moves a varied step to those that the log has, so that no error is shown against a step that was not taken.
/// It gives a warning if it did.
fn thin(over: &mut [Over], scenario: &Scenario) -> Option<String> {
    let is_one_log = !over.iter().any(|it| it.path.starts_with("motion"));
    let log = scenario.problem.log().filter(|_| is_one_log)?;
    let (thinned, varied) = over.iter_mut().find_map(|it| Some((it.thinned(log)?, it)))?;
    *varied = thinned;
    Some(format!(
        "a step must be a whole number of the log's intervals, so `{}` takes the nearest such values, each once",
        varied.path
    ))
}

fn check_runs(runs: f64) -> Result<()> {
    if runs <= limits::VARIED_RUNS as f64 {
        return Ok(());
    }
    let message = format!(
        "this would be {} runs or more, past the limit of {}",
        count(runs),
        count(limits::VARIED_RUNS as f64)
    );
    Err(Error::new(ErrorKind::Limit, message, "take fewer points, or fewer methods"))
}

impl VariedPoint {
    fn of(values: Vec<String>, mut comparison: Comparison) -> Self {
        comparison.drop_samples();
        let (problem, step) =
            (&comparison.scenario.problem, comparison.dt.min(comparison.scenario.duration()));
        Self {
            values,
            error: None,
            step_over_limit: problem
                .has_loads()
                .then(|| step_limit(problem, 1e6 * step))
                .flatten()
                .map(|limit| step / limit),
            has_momentum_error: comparison.has_momentum_error(),
            leads_with_spin_energy: comparison.leads_with_spin_energy(),
            warnings: comparison.warnings,
            reference: Some(comparison.reference),
            methods: comparison.methods,
        }
    }

    pub fn outcome(&self, method: &Method) -> Option<&Outcome> {
        self.methods.iter().find(|outcome| outcome.method == method.name())
    }

    /// Whether the reference's own error swamps the comparison before the end.
    pub fn is_too_sensitive(&self) -> bool {
        self.reference.as_ref().is_some_and(|reference| reference.trusted_until.is_some())
    }
}

impl Variation {
    /// The worst energy error as a share of its true peak, where there is such a peak. Where the energy
    /// of spin counts too it is the larger of the two, so that neither hides the other.
    pub fn energy_error(&self, point: &VariedPoint, outcome: &Outcome) -> Option<f64> {
        let scales = &point.reference.as_ref()?.scales;
        let spin =
            scales.spin_energy().and(outcome.spin_energy_error.max).filter(|_| self.counts_spin_energy);
        scales.energy().and(outcome.energy_error.max).into_iter().chain(spin).reduce(f64::max)
    }
}
