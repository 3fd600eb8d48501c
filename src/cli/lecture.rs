//! `polhode lecture`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::Faults;
use super::output::FolderFlags;
use super::report::Report;
use super::terminal::with_progress;
use crate::base::error::Error;
use crate::method::Catalogue;
use crate::pages::lecture::{Chapter, build};
use crate::study::Settings;

/// Build the lecture as one HTML file: notes, slides and handout
#[derive(Args)]
#[command(after_help = "\
Examples:
  polhode lecture                            then open plots/lecture.html
  polhode lecture --export mine              write out the chapters, to edit them
  polhode lecture --chapters mine --answers")]
pub(super) struct Lecture {
    /// Include the exercises' answers, and name the file lecture-answers.html
    #[arg(long)]
    answers: bool,
    /// Build the Markdown files in this folder in place of the built-in chapters
    #[arg(long, value_name = "DIR")]
    chapters: Option<PathBuf>,
    /// Write the built-in chapters into this folder, and build nothing
    #[arg(long, value_name = "DIR", conflicts_with_all = ["answers", "chapters", "out"])]
    export: Option<PathBuf>,
    #[command(flatten)]
    folder: FolderFlags,
}

impl Lecture {
    pub fn call(self, catalogue: &Catalogue) -> Result<Report, Faults> {
        if let Some(folder) = self.export {
            return export(FolderFlags { out: folder, ..self.folder });
        }
        let chapters =
            self.chapters.as_deref().map_or_else(|| Ok(Chapter::built_in()), Chapter::in_folder)?;
        self.folder.check_writable(None)?;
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

fn export(folder: FolderFlags) -> Result<Report, Faults> {
    let files: Vec<_> = Chapter::built_in().into_iter().map(Chapter::into_file).collect();
    let is_edited = |(name, text): &&(String, Vec<u8>)| {
        std::fs::read(folder.out.join(name)).is_ok_and(|there| there != *text)
    };
    if let Some((name, _)) = files.iter().find(is_edited) {
        let message =
            format!("{} is already there, and its text is different", folder.out.join(name).display());
        return Err(Error::input(message, "export into a new folder, so that no edit is lost").into());
    }
    let mut report = Report::new(&folder);
    report.add_files(Path::new(""), "", files.into());
    Ok(report)
}
