//! `polhode lecture`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::Faults;
use super::output::FolderFlags;
use super::report::Report;
use super::terminal::with_progress;
use crate::lecture::{Chapter, build};
use crate::method::Catalogue;
use crate::study::Settings;

/// Build the lecture as one HTML file: notes, slides and handout
#[derive(Args)]
#[command(after_help = "\
Examples:
  polhode lecture                            then open plots/lecture.html
  polhode lecture --answers --chapters docs/lecture")]
pub(super) struct Lecture {
    /// Include the exercises' answers, and name the file lecture-answers.html
    #[arg(long)]
    answers: bool,
    /// Build the Markdown files in this folder in place of the built-in chapters
    #[arg(long, value_name = "DIR")]
    chapters: Option<PathBuf>,
    #[command(flatten)]
    folder: FolderFlags,
}

impl Lecture {
    pub fn call(self, catalogue: &Catalogue) -> Result<Report, Faults> {
        let chapters =
            self.chapters.as_deref().map_or_else(|| Ok(Chapter::built_in()), Chapter::in_folder)?;
        let settings = Settings::default();
        let lecture = with_progress(&settings, self.folder.quiet, || {
            build(&chapters, self.answers, catalogue, &settings.progress)
        })?;
        let mut report = Report::new(&self.folder);
        // Another name, so that the answers never replace the copy that the class has.
        let name = if self.answers { "lecture-answers.html" } else { "lecture.html" };
        report.add_files(Path::new(""), "", vec![(name.to_owned(), lecture.html.into_bytes())].into());
        report.warnings.extend(lecture.warnings);
        Ok(report)
    }
}
