//! `polhode grade`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;

use super::Faults;
use super::inputs::{ClockFlags, SampleFlag, positive};
use super::output::OutputFlags;
use super::report::Report;
use crate::error::Error;
use crate::limits;
use crate::method::Catalogue;
use crate::recording::{Reading, too_large};
use crate::scenario::RUN_FIGURES;
use crate::study::{self, Settings};

/// Judge a trajectory from another program, and say what produced it
#[derive(Args)]
#[command(after_help = "\
Examples:
  polhode grade mine.ron mine.csv --tolerance 0.01
  my-engine | polhode grade tumble - --columns t,qx,qy,qz,qw")]
pub(super) struct Grade {
    /// A .ron file, the name of a built-in scenario, or - for standard input
    scenario: PathBuf,
    /// The trajectory, or - for standard input
    #[arg(value_name = "FILE.csv")]
    file: PathBuf,
    /// Exit with 1 unless the orientation is seen to stay within this, for the scenario's whole duration
    #[arg(long, value_name = "RAD", value_parser = positive, allow_negative_numbers = true)]
    tolerance: Option<f64>,
    /// What the columns hold: all in order, as t,qx,qy,qz,qw (_ skips one), or some by name, as t=Clock,qw=q0
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, help_heading = "Conventions")]
    columns: Option<String>,
    /// The columns named w, x, y and z really hold x, y, z and w
    #[arg(long, help_heading = "Conventions")]
    xyzw: bool,
    /// The orientation takes world vectors to the body
    #[arg(long, help_heading = "Conventions")]
    inverse: bool,
    /// The angular velocity is in the world frame
    #[arg(long, help_heading = "Conventions")]
    world_omega: bool,
    /// Angles are in degrees
    #[arg(long, help_heading = "Conventions")]
    degrees: bool,
    /// The angular velocity is in degrees a second
    #[arg(long, help_heading = "Conventions")]
    degrees_per_second: bool,
    // Before the clock's flags, which take their values out of the matches.
    #[command(flatten)]
    clock: ClockFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    samples: SampleFlag,
}

impl Grade {
    pub fn call(self, catalogue: &Catalogue) -> Result<Report, Faults> {
        if self.scenario == Path::new("-") && self.file == Path::new("-") {
            return Err(Error::input(
                "the scenario and the trajectory cannot both be standard input",
                "save one of them in a file",
            )
            .into());
        }
        let mut input = self.clock.one(&self.scenario, catalogue)?;
        self.output.figures.apply(&mut input.scenario.style, &RUN_FIGURES)?;
        let Self { xyzw, inverse, world_omega, degrees, degrees_per_second, .. } = self;
        let reading = Reading {
            columns: self.columns.clone(),
            xyzw,
            inverse,
            world_omega,
            degrees,
            degrees_per_second,
        };
        let (path, bytes) = open(&self.file)?;
        let settings = Settings { tolerance: self.tolerance, ..self.samples.settings(&self.clock) };
        let grade = study::Grade::measure(
            &input.scenario,
            &path.display().to_string(),
            bytes,
            &reading,
            catalogue,
            &settings,
            // Only the flag leaves later rows out: a file may outlast its scenario.
            self.clock.duration.is_some(),
        )?;

        let mut report =
            Report::new(&self.output.folder).with_json(self.output.json, &input.scenario, &grade);
        report.missed_tolerance = grade.passed == Some(false);
        // A build that prints no table must still say why it failed.
        let is_unseen = report.missed_tolerance && (self.output.json || self.output.folder.quiet);
        let warnings =
            [grade.warnings.clone(), Vec::from_iter(grade.judgement_in_words().filter(|_| is_unseen))]
                .concat();
        let folder = format!("grade-{}", path.file_stem().unwrap_or_default().to_string_lossy());
        self.output.check_time(&input.scenario.style, grade.comparison.reference.last.t)?;
        let files =
            self.output.files(&input.scenario, || grade.comparison.figures(), || grade.csv_files())?;
        report.add(&input, Some(&folder), &grade, &warnings, files);
        report.files.inputs.push(self.file);
        Ok(report)
    }
}

/// The name to show, and the bytes.
fn open(path: &Path) -> Result<(&Path, Box<dyn Read>), Error> {
    if path == Path::new("-") {
        return Ok((Path::new("stdin"), Box::new(std::io::stdin())));
    }
    let file = File::open(path).map_err(|cause| Error::unreadable(path, &cause))?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > limits::TRAJECTORY_BYTES) {
        return Err(too_large(&path.display().to_string()));
    }
    Ok((path, Box::new(file)))
}
