//! `polhode animate`.

use std::path::PathBuf;

use clap::Args;

use super::Faults;
use super::inputs::ScenarioFlags;
use super::output::FolderFlags;
use super::report::Report;
use super::terminal::with_progress;
use crate::method::Catalogue;
use crate::output::report::compare;

/// Write an animated GIF of each method beside the true motion
#[derive(Args)]
#[command(after_help = "Example:\n  polhode animate tennis-racket --duration 8")]
pub(super) struct Animate {
    /// A .ron file, the name of a built-in scenario, or - for standard input
    scenario: PathBuf,
    #[command(flatten)]
    flags: ScenarioFlags,
    #[command(flatten)]
    folder: FolderFlags,
}

impl Animate {
    pub fn call(self, catalogue: &Catalogue) -> Result<Report, Faults> {
        let (input, settings) = (self.flags.one(&self.scenario, catalogue)?, self.flags.clock.settings());
        self.folder.check_writable(Some(input.scenario.name()))?;
        let mut comparison =
            with_progress(&settings, self.folder.quiet, || compare(&input.scenario, &settings))?;
        let (gif, aliasing) = comparison.gif();
        comparison.warnings.extend(aliasing);
        let mut report = Report::new(&self.folder);
        report.add(&input, None, "", &comparison.warnings, vec![("animation.gif".to_owned(), gif)]);
        Ok(report)
    }
}
