//! `polhode run`.

use std::collections::HashSet;
use std::path::PathBuf;

use clap::Args;
use rayon::prelude::*;

use super::files::folder_name;
use super::inputs::{Input, SampleFlag, ScenarioFlags};
use super::report::{OutputFlags, Report};
use super::terminal::with_progress;
use super::{Faults, gather};
use crate::method::Catalogue;
use crate::study::{Comparison, compare};

/// Run each method beside the true motion, print a table and draw the figures
#[derive(Args)]
#[command(after_help = "\
Examples:
  polhode run tennis-racket
  polhode run mine.ron --method quaternion --method quaternion+rk4 --rate 30 --csv")]
pub(super) struct Run {
    /// A .ron file, a folder of them, or the name of a built-in scenario
    #[arg(required = true, value_name = "SCENARIO")]
    scenarios: Vec<PathBuf>,
    #[command(flatten)]
    flags: ScenarioFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    samples: SampleFlag,
}

impl Run {
    pub fn call(self, catalogue: &Catalogue) -> Result<Report, Faults> {
        #[derive(serde::Serialize)]
        struct Json {
            scenarios: Vec<Comparison>,
        }
        let mut inputs = self.flags.all(&self.scenarios, catalogue)?;
        let mut report = Report::new(&self.output.folder);
        tell_apart(&mut inputs, &mut report);
        let settings = self.samples.settings(&self.flags.clock);
        settings.progress.expect(inputs.iter().map(|input| input.scenario.progress_steps()).sum());
        let study = |input: &Input| {
            let mut comparison = compare(&input.scenario, &settings)?;
            let (text, files) = (
                comparison.to_string(),
                self.output.folder(|| comparison.figures(), || comparison.csv_files()),
            );
            comparison.drop_samples();
            Ok((comparison, text, files))
        };
        let results: Vec<_> =
            with_progress(&settings, self.output.folder.quiet, || inputs.par_iter().map(study).collect());
        let mut scenarios = Vec::new();
        for (input, (comparison, text, files)) in inputs.iter().zip(gather(results)?) {
            report.add(input, None, text, &comparison.warnings, files);
            scenarios.push(comparison);
        }
        Ok(report.with_json(self.output.json, &Json { scenarios }))
    }
}

/// Renames scenarios whose files have one stem, so that each gets a folder of its own.
fn tell_apart(inputs: &mut [Input], report: &mut Report) {
    // Some file systems ignore letter case.
    let key = |name: &str| folder_name(name).to_lowercase();
    let mut taken: HashSet<_> = inputs.iter().map(|input| key(input.scenario.name())).collect();
    let mut seen = HashSet::new();
    for input in inputs.iter_mut().filter(|input| !seen.insert(key(input.scenario.name()))) {
        let mut names = (2..).map(|n| format!("{}-{n}", input.scenario.name()));
        let name = names.find(|name| taken.insert(key(name))).unwrap_or_default();
        report.warn(
            input,
            &[format!("another scenario has the same name, so this one's results are under `{name}`")],
        );
        input.scenario.name = name;
    }
}
