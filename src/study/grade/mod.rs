//! Judges a trajectory from another program, and says what produced it.

mod findings;
mod identify;
mod swaps;
mod times;
mod trace;

use std::io::Read;

use serde::Serialize;

use super::{Comparison, Settings, Status};
use crate::error::Result;
use crate::measure::Extent;
use crate::method::{Catalogue, Method};
use crate::recording::{Reading, Recording};
use crate::scenario::Scenario;
use crate::text::{printable, rounded};
use trace::Trace;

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
    /// The angle from the true orientation, in radians, over every row.
    pub orientation_error: Extent,
    /// As in [`Outcome`](super::Outcome). Empty if the file lacks the columns that the energy needs.
    pub energy_error: Extent,
    /// As in [`Outcome`](super::Outcome). Empty if the file has no angular velocity.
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
    /// What the identification found, in a sentence.
    #[serde(skip)]
    pub(crate) verdict: String,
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
    settings.check_samples(settings.samples as f64)?;
    let mut recording = Recording::open(file, bytes, reading, scenario.problem.body.planar)?;
    let name = printable(&std::path::Path::new(file).file_name().unwrap_or_default().to_string_lossy());
    let (trace, mut comparison) = Trace::follow(scenario, &name, &mut recording, settings.samples)?;
    let identity = identify::identify(scenario, &trace, catalogue, settings);
    let findings = findings::findings(&trace, &comparison, &identity.methods);

    let (end, outcome) = (comparison.reference.last.t, &comparison.methods[0]);
    if (end - scenario.duration()).abs() > 0.01 * scenario.duration() + 1.5 * scenario.dt()
        && outcome.stopped_at.is_none()
    {
        let (end, duration) = (rounded(end, 6), rounded(scenario.duration(), 6));
        comparison.warnings.push(format!("the file ends at {end} s and the scenario at {duration} s; check that the file is whole, and its times are seconds"));
    }
    if trace.clock_wander > 0.01 * scenario.dt() {
        comparison.warnings.push(format!(
            "the file's times are a sum of f32 steps, and wander by up to {} s, so each row was judged at its step's \
             true time; print the step's number times dt",
            rounded(trace.clock_wander, 2)
        ));
    }
    if trace.points.last().is_some_and(|point| point.rounding > trace::COARSEST) {
        comparison
            .warnings
            .push("the orientations have too few digits to identify a method; print six or more".to_owned());
    }
    let matched = |(method, gap): &(Method, f64)| Match {
        method: method.name().to_owned(),
        engines: method.engines().into_iter().map(str::to_owned).collect(),
        gap: *gap,
    };
    Ok(Grade {
        warnings: comparison.warnings.clone(),
        rows: trace.rows,
        status: outcome.status,
        stopped_at: outcome.stopped_at,
        orientation_error: outcome.orientation_error,
        energy_error: outcome.energy_error,
        momentum_error: outcome.momentum_error,
        exact_to_file_precision: trace.is_exact,
        matches: identity.methods.iter().map(matched).collect(),
        findings,
        verdict: identity.verdict,
        comparison,
    })
}
