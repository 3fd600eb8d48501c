//! What a command produces, held back until all its work has succeeded.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use rayon::prelude::*;
use serde::Serialize;

use super::files::{Files, folder_name};
use super::inputs::Input;
use super::stale::stale_files;
use super::terminal;
use crate::error::Result;
use crate::figure::{Figure, missing_glyph};
use crate::text::{listed, printable};

/// The version of the JSON that every command prints.
const JSON_FORMAT: u32 = 1;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct FolderFlags {
    /// Write under this folder
    #[arg(long, value_name = "DIR", default_value = "plots")]
    out: PathBuf,
    /// Print only warnings and errors, and JSON if it is asked for
    #[arg(long, short)]
    pub quiet: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputFlags {
    #[command(flatten)]
    pub folder: FolderFlags,
    /// The figures' format
    #[arg(long, value_enum, default_value = "png", ignore_case = true)]
    format: Format,
    /// Write the numbers as CSV too
    #[arg(long)]
    csv: bool,
    /// Print one JSON object in place of the table
    #[arg(long)]
    pub json: bool,
    /// Draw no figures
    #[arg(long)]
    no_plots: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Png,
    Svg,
}

/// The files for one folder, by name.
pub(super) type Folder = Vec<(String, Vec<u8>)>;

impl OutputFlags {
    /// The figures and the CSV files that were asked for.
    pub fn folder(&self, figures: impl FnOnce() -> Vec<Figure>, csv: impl FnOnce() -> Folder) -> Folder {
        let file = |figure: &Figure| match self.format {
            Format::Png => (format!("{}.png", figure.name()), figure.png()),
            Format::Svg => (format!("{}.svg", figure.name()), figure.svg().into_bytes()),
        };
        let mut files: Folder =
            if self.no_plots { Vec::new() } else { figures().par_iter().map(file).collect() };
        files.extend(if self.csv { csv() } else { Vec::new() });
        files
    }
}

#[derive(Default)]
pub(super) struct Report {
    pub text: String,
    json: Option<String>,
    quiet: bool,
    pub warnings: Vec<String>,
    pub files: Files,
    pub missed_tolerance: bool,
}

impl Report {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn new(flags: &FolderFlags) -> Self {
        Self {
            quiet: flags.quiet,
            files: Files { root: flags.out.clone(), ..Files::default() },
            ..Self::default()
        }
    }

    /// Prints `value`'s fields in place of the text, if that is `wanted`.
    pub fn with_json(mut self, wanted: bool, value: &impl Serialize) -> Self {
        #[derive(Serialize)]
        struct Versioned<'a, T> {
            format: u32,
            #[serde(flatten)]
            value: &'a T,
        }
        let json = || {
            serde_json::to_string_pretty(&Versioned { format: JSON_FORMAT, value })
                .expect("results are plain data")
        };
        self.json = wanted.then(|| json() + "\n");
        self
    }

    pub fn quiet(self, quiet: bool) -> Self {
        Self { quiet, ..self }
    }

    /// Adds one scenario's text, warnings and files. They go into its folder, or into `subfolder` of that.
    pub fn add(
        &mut self,
        input: &Input,
        subfolder: Option<&str>,
        text: impl ToString,
        warnings: &[String],
        files: Folder,
    ) {
        let scenario = &input.scenario;
        let folder: PathBuf =
            [Some(scenario.name()), subfolder].into_iter().flatten().map(folder_name).collect();
        self.text += &format!("{}{}", if self.text.is_empty() { "" } else { "\n" }, text.to_string());
        self.warn(input, warnings);
        if let Some(c) = missing_glyph(&scenario.title())
            .filter(|_| files.iter().any(|(name, _)| name.ends_with(".png") || name.ends_with(".gif")))
        {
            self.warn(
                input,
                &[format!("a PNG or GIF cannot show `{c}` in the title properly; use SVG, or another title")],
            );
        }
        self.files.inputs.extend(input.file.clone());
        self.add_files(&folder, files);
    }

    pub fn warn(&mut self, input: &Input, warnings: &[String]) {
        let source = input
            .file
            .as_ref()
            .map_or_else(|| input.scenario.name().to_owned(), |file| file.display().to_string());
        let located = |warning: &String| match warning.contains(".ron:") || warning.starts_with(&source) {
            true => warning.clone(),
            false => format!("{source}: {warning}"),
        };
        self.warnings.extend(warnings.iter().map(located));
    }

    pub fn add_files(&mut self, folder: &Path, files: Folder) {
        if files.is_empty() {
            return;
        }
        let place = self.files.root.join(folder);
        let names: Vec<_> = files.iter().map(|(name, _)| name.as_str()).collect();
        self.text +=
            &format!("  Wrote {} in {}\n", listed(&names, "and"), printable(&place.display().to_string()));
        let stale = stale_files(&place, &names);
        if !stale.is_empty() {
            let warning = format!(
                "{}: an earlier run left {}, which this one did not replace",
                place.display(),
                listed(stale, "and")
            );
            self.warnings.push(warning);
        }
        self.files.contents.extend(files.into_iter().map(|(name, bytes)| (folder.join(name), bytes)));
    }

    /// Writes the files first, so that a closed pipe loses none of them.
    pub fn deliver(self) -> Result<ExitCode> {
        self.files.write()?;
        self.warnings.iter().for_each(|warning| terminal::warn(warning));
        terminal::print(self.json.as_deref().unwrap_or(if self.quiet { "" } else { &self.text }))?;
        Ok(ExitCode::from(u8::from(self.missed_tolerance)))
    }
}
