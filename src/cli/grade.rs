//! `polhode grade`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::Faults;
use super::inputs::{ClockFlags, SampleFlag, positive};
use super::report::{OutputFlags, Report};
use crate::error::Error;
use crate::limits;
use crate::method::Catalogue;
use crate::recording::{Reading, too_large};
use crate::study::{self, Settings};

/// Judge a trajectory from another program, and say what produced it
#[derive(Args)]
#[command(after_help = "\
Examples:
  polhode grade mine.ron mine.csv --tolerance 0.01
  my-engine | polhode grade tumble - --columns t,qx,qy,qz,qw")]
pub(super) struct Grade {
    /// A .ron file, or the name of a built-in scenario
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
    has_duration: HasDuration,
    #[command(flatten)]
    clock: ClockFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    samples: SampleFlag,
}

/// Whether `--duration` was given, even as the scenario's own. Only then are later rows left out.
struct HasDuration(bool);

impl FromArgMatches for HasDuration {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.contains_id("duration")))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|found| *self = found)
    }
}

/// The flag itself is one of the [`ClockFlags`].
impl Args for HasDuration {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}

impl Grade {
    pub fn call(self, catalogue: &Catalogue) -> Result<Report, Faults> {
        let input = self.clock.one(&self.scenario, catalogue)?;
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
            self.has_duration.0,
        )?;

        let mut report = Report::new(&self.output.folder).with_json(self.output.json, &grade);
        report.missed_tolerance = grade.passed == Some(false);
        // A build that prints no table must still say why it failed.
        let is_unseen = report.missed_tolerance && (self.output.json || self.output.folder.quiet);
        let warnings =
            [grade.warnings.clone(), Vec::from_iter(grade.judgement_in_words().filter(|_| is_unseen))]
                .concat();
        let folder = format!("grade-{}", path.file_stem().unwrap_or_default().to_string_lossy());
        let files = self.output.folder(|| grade.comparison.figures(), || grade.csv_files());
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
