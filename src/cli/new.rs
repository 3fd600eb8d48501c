//! `polhode new`.

use clap::Args;

use super::Faults;
use super::report::Report;
use crate::input::scenario::built_in_text;

/// Print a commented scenario to start from
#[derive(Args)]
#[command(after_help = "Examples:\n  polhode new > mine.ron\n  polhode new heavy-top > top.ron")]
pub(super) struct New {
    /// Print this built-in scenario in place of the template
    name: Option<String>,
}

impl New {
    pub fn call(self) -> Result<Report, Faults> {
        Ok(Report::text(self.name.map_or(Ok(include_str!("template.ron")), |name| built_in_text(&name))?))
    }
}
