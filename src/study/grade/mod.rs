//! Judges a trajectory from another program, and says what produced it.

mod conventions;
mod fault;
mod findings;
mod identify;
mod passing_part;
mod times;
mod tolerance;
mod trace;

use std::io::Read;

use serde::Serialize;

use super::{Caution, Comparison, Settings, Status};
use crate::error::Result;
use crate::measure::Extent;
use crate::method::{Catalogue, Method};
use crate::recording::{Reading, Recording};
use crate::scenario::Scenario;
use crate::text::printable;
use trace::Trace;

pub(crate) use fault::{Convention, Fault};
pub(crate) use identify::Identification;
pub(crate) use tolerance::Judgement;

/// The results of [`grade`]. Serialised, it is what `polhode grade --json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// Reasons to doubt the scenario or the results.
    pub warnings: Vec<String>,
    /// How many rows were judged.
    pub rows: usize,
    /// Whether the trajectory stayed finite.
    pub status: Status,
    /// The time of the first row that did not.
    pub stopped_at: Option<f64>,
    /// As in [`Outcome`](super::Outcome).
    pub blew_up_at: Option<f64>,
    /// The angle from the true orientation, in radians, over every row.
    pub orientation_error: Extent,
    /// As in [`Outcome`](super::Outcome). Empty if the file lacks the columns that the energy needs.
    pub energy_error: Extent,
    /// As in [`Outcome`](super::Outcome). Empty if the file has no angular velocity.
    pub spin_energy_error: Extent,
    /// Likewise.
    pub momentum_error: Extent,
    /// Whether the orientation is the true one, to the digits that the file has. There are then no matches.
    pub exact_to_file_precision: bool,
    /// The methods that reproduce the orientations to within rounding, best first.
    pub matches: Vec<Match>,
    /// What seems to be wrong, each with its remedy.
    pub findings: Vec<Finding>,
    /// The file as the one method of a comparison, for its table and figures.
    #[serde(skip)]
    pub comparison: Comparison,
    #[serde(skip)]
    pub(crate) identification: Identification,
    /// Whether the tolerance was met, if one was given.
    pub(crate) passed: Option<bool>,
    /// That tolerance, and what became of it.
    #[serde(skip)]
    pub(crate) judgement: Option<(f64, Judgement)>,
    /// A duration with which a file that fails was seen to pass.
    #[serde(skip)]
    pub(crate) passing_duration: Option<f64>,
}

/// A method that reproduces a file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Match {
    /// Its canonical name.
    pub method: String,
    /// The engine presets that take the same steps.
    pub engines: Vec<String>,
    /// The largest angle between its replay and the file, in radians.
    pub gap: f64,
}

/// One thing that seems to be wrong with a trajectory.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// A fixed name for programs, such as `mistake` or `energy-gained`. `docs/grading.md` lists them.
    pub kind: &'static str,
    /// The finding and its remedy, in words.
    pub message: String,
}

/// Judges the CSV text in `bytes` against the scenario's true motion, at the file's own times, and
/// replays the catalogue at the scenario's step to find what reproduces it.
///
/// The text is read as a stream. `file` names it in errors and figures.
pub fn grade(
    scenario: &Scenario,
    file: &str,
    bytes: impl Read,
    reading: &Reading,
    catalogue: &Catalogue,
    settings: &Settings,
) -> Result<Grade> {
    Grade::measure(scenario, file, bytes, reading, catalogue, settings, false)
}

impl Grade {
    /// As [`grade`]. If it `ends_at_duration`, it leaves out the rows after the one that reaches the duration.
    pub(crate) fn measure(
        scenario: &Scenario,
        file: &str,
        bytes: impl Read,
        reading: &Reading,
        catalogue: &Catalogue,
        settings: &Settings,
        ends_at_duration: bool,
    ) -> Result<Self> {
        settings.check_samples(settings.samples as f64)?;
        let scenario = &settings.watch(scenario)?;
        let mut recording = Recording::open(file, bytes, reading, scenario.problem.body.planar)?;
        let name = printable(&std::path::Path::new(file).file_name().unwrap_or_default().to_string_lossy());
        let (trace, mut comparison) =
            Trace::follow(scenario, &name, &mut recording, settings, ends_at_duration)?;
        let identity =
            identify::identify(scenario, &trace, comparison.reference.trusted_until, catalogue, settings);
        let passing_duration = settings
            .tolerance
            .and_then(|tolerance| passing_part::passing_duration(scenario, &trace, tolerance));
        settings.cancellation.check()?;
        let finding = |fault: Fault| Finding { kind: fault.kind(), message: fault.to_string() };
        let findings =
            findings::faults(&trace, &comparison, &identity.methods).into_iter().map(finding).collect();

        let (end, outcome) = (comparison.reference.last.t, &comparison.methods[0]);
        let duration = scenario.duration();
        let ends_elsewhere = (end - duration).abs() > 0.01 * duration + 1.5 * scenario.dt();
        let is_coarse = trace.points.last().is_some_and(|point| point.rounding > trace::COARSEST);
        let cautions = [
            trace.is_cut.then_some(Caution::RowsLeftOutAfter(end)),
            (ends_elsewhere && !trace.is_cut && outcome.stopped_at.is_none())
                .then_some(Caution::FileEndsElsewhere { end, duration }),
            (trace.clock_wander > 0.01 * scenario.dt())
                .then_some(Caution::ClockSummedInF32(trace.clock_wander)),
            is_coarse.then_some(Caution::TooFewDigits),
        ];
        comparison.warnings.extend(cautions.iter().flatten().map(Caution::to_string));
        let matched = |(method, gap, engines): (&Method, _, _)| Match {
            method: method.name().to_owned(),
            engines,
            gap,
        };
        Ok(Self {
            warnings: comparison.warnings.clone(),
            rows: trace.rows,
            status: outcome.status,
            stopped_at: outcome.stopped_at,
            blew_up_at: outcome.blew_up_at,
            spin_energy_error: outcome.spin_energy_error,
            passed: trace.judgement.map(|judgement| judgement == Judgement::Met),
            judgement: settings.tolerance.zip(trace.judgement),
            passing_duration,
            orientation_error: outcome.orientation_error,
            energy_error: outcome.energy_error,
            momentum_error: outcome.momentum_error,
            exact_to_file_precision: trace.is_exact && comparison.reference.trusted_until.is_none(),
            matches: identify::with_engines(&identity.methods).into_iter().map(matched).collect(),
            findings,
            identification: identity.identification,
            comparison,
        })
    }
}
