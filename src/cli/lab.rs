//! `polhode lab`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::Faults;
use super::inputs::ScenarioFlags;
use super::output::FolderFlags;
use super::report::Report;
use super::sources::one_source;
use crate::base::error::Error;
use crate::method::Catalogue;
use crate::pages::page::lab_page;

/// Write the lab: one offline page that runs this library live, with sliders, an editor and a grader
#[derive(Args)]
#[command(
    after_help = "Examples:\n  polhode lab                then open plots/lab.html\n  polhode lab homework.ron"
)]
pub(super) struct Lab {
    /// What it opens on: a .ron file, the name of a built-in scenario, or - for standard input
    #[arg(default_value = "tennis-racket")]
    scenario: PathBuf,
    #[command(flatten)]
    flags: ScenarioFlags,
    #[command(flatten)]
    folder: FolderFlags,
}

impl Lab {
    pub fn call(self, catalogue: &Catalogue) -> Result<Report, Faults> {
        self.flags.clock.check_one_step()?;
        let source = one_source(&self.scenario)?;
        let draft = source.draft()?;
        let scenario = self.flags.finish(draft.clone(), catalogue)?;
        if let Some(reason) = scenario.why_not_live() {
            return Err(Error::input(reason, "use `polhode view`, which computes its runs here").into());
        }
        let text = self.flags.clock.edited(draft)?.written_as(&scenario, catalogue)?;
        let mut report = Report::new(&self.folder);
        report.files.inputs.extend(source.file());
        report.add_files(
            Path::new(""),
            "",
            vec![("lab.html".to_owned(), lab_page(scenario.name(), &text).into_bytes())].into(),
        );
        Ok(report)
    }
}
