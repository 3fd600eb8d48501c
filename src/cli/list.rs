//! `polhode list`.

use clap::Args;
use serde_json::json;

use super::report::Report;
use super::{Faults, gather};
use crate::engine::{ENGINES, Engine, Tuning};
use crate::method::{Catalogue, Method};
use crate::mistake::Mistake;
use crate::report::{Table, engines_page, engines_text};
use crate::scenario::{Scenario, built_ins};

/// Show the methods and the built-in scenarios
#[derive(Args)]
#[command(after_help = "Example:\n  polhode list --json")]
pub(super) struct List {
    /// Say `engines` for each preset's step and defaults
    #[arg(value_parser = ["engines"], conflicts_with = "json")]
    name: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print the methods as Markdown
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

impl List {
    pub fn call(self, catalogue: &Catalogue) -> Result<Report, Faults> {
        if self.name.is_some() {
            return Ok(Report::text(if self.markdown { engines_page()? } else { engines_text() }));
        }
        if self.markdown {
            return Ok(Report::text(catalogue.markdown()));
        }
        let scenarios = gather(built_ins().into_iter().map(|(name, _)| Scenario::built_in(name, catalogue)))?;
        let mut table = Table::new(&["scenario", "title"], 0..0);
        scenarios.iter().for_each(|scenario| table.row([scenario.name().to_owned(), scenario.title()]));
        let sections = catalogue.sections().into_iter().chain([("Built-in scenarios", table)]);
        let text: String = sections.map(|(title, table)| format!("\n{title}\n{table}")).collect();
        let text = format!("A method is BACKEND[+SCHEME][+OPTION…], a whole method or a preset.\n{text}");

        let method = |it: &Method| {
            json!({
                "method": it.name(),
                "summary": it.facts.summary,
                "free_order": it.free_order(),
                "loaded_order": it.loaded_order(),
                "damped_order": it.damped_order(),
                "conserves": it.conserves(),
            })
        };
        let presets = ENGINES.iter().map(|it: &&'static Engine| {
            let stands_for =
                it.preset().general_method().unwrap_or_else(|| it.preset().spelling(&Tuning::NONE));
            json!({ "name": it.name, "stands_for": stands_for, "verified_against": it.verified_against })
        });
        let mistakes =
            Mistake::ALL.map(Mistake::describe).map(|it| json!({ "name": it.name, "slip": it.slip }));
        let scenarios =
            scenarios.iter().map(|it| json!({ "name": it.name(), "title": it.title(), "notes": it.notes }));
        let json = json!({
            "methods": catalogue.methods().iter().map(method).collect::<Vec<_>>(),
            "presets": presets.collect::<Vec<_>>(),
            "mistakes": mistakes,
            "scenarios": scenarios.collect::<Vec<_>>(),
        });
        Ok(Report::text(text).with_json(self.json, None, &json))
    }
}
