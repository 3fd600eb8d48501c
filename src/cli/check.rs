//! `polhode check`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::Faults;
use super::inputs::ScenarioFlags;
use super::report::Report;
use crate::method::Catalogue;
use crate::text::{count, printable};

/// Validate scenarios without running them
#[derive(Args)]
#[command(after_help = "Example:\n  polhode check mine.ron configs")]
pub(super) struct Check {
    /// A .ron file, a folder of them, or the name of a built-in scenario
    #[arg(required = true, value_name = "SCENARIO")]
    scenarios: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print only warnings and errors
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    flags: ScenarioFlags,
}

impl Check {
    pub fn call(self, catalogue: &Catalogue) -> Result<Report, Faults> {
        let (mut report, mut scenarios) = (Report::default().quiet(self.quiet), Vec::new());
        for input in self.flags.all(&self.scenarios, catalogue)? {
            let (scenario, warnings) = (&input.scenario, input.scenario.warnings());
            let methods: Vec<_> = scenario.methods().iter().map(|method| method.name()).collect();
            let steps = scenario.problem.clock.steps();
            report.text += &format!(
                "{}: ok; {} steps of {}\n",
                printable(scenario.name()),
                count(steps as f64),
                methods.join(", ")
            );
            report.warn(&input, &warnings);
            scenarios.push(
                json!({ "name": scenario.name(), "warnings": warnings, "steps": steps, "methods": methods }),
            );
        }
        Ok(report.with_json(self.json, &json!({ "scenarios": scenarios })))
    }
}
