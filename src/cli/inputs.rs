//! From SCENARIO arguments and flags to checked scenarios.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{Faults, gather};
use crate::error::{Error, Result};
use crate::limits;
use crate::method::{Catalogue, Method};
use crate::scenario::{Scenario, built_ins};
use crate::study::Settings;
use crate::text::{quoted, suggestion};

/// The flags that change a scenario's clock, and bound the work.
#[derive(Args)]
#[command(next_help_heading = "Scenario")]
pub(super) struct ClockFlags {
    /// Take steps of this many seconds
    #[arg(long, value_name = "S", value_parser = positive, allow_negative_numbers = true, conflicts_with = "rate")]
    dt: Option<f64>,
    /// Take this many steps a second
    #[arg(long, value_name = "HZ", value_parser = positive, allow_negative_numbers = true)]
    rate: Option<f64>,
    /// Run for this many seconds
    #[arg(long, value_name = "S", value_parser = positive, allow_negative_numbers = true)]
    duration: Option<f64>,
    /// Refuse work of more steps than this
    #[arg(long, value_name = "N", value_parser = whole, default_value = "1e10")]
    max_steps: u64,
}

#[derive(Args)]
#[command(next_help_heading = "Scenario")]
pub(super) struct ScenarioFlags {
    /// Use this method in place of the file's list; repeat it for more, or say `all` for a spread
    #[arg(long = "method", value_name = "NAME")]
    methods: Vec<String>,
    #[command(flatten)]
    pub clock: ClockFlags,
}

#[derive(Args)]
pub(super) struct SampleFlag {
    /// Keep at most this many evenly spaced steps of each trajectory, for the CSV
    #[arg(long, value_name = "N", value_parser = whole, default_value = "4001", help_heading = "Output")]
    samples: u64,
}

impl SampleFlag {
    pub fn settings(&self, clock: &ClockFlags) -> Settings {
        Settings { samples: usize::try_from(self.samples).unwrap_or(usize::MAX), ..clock.settings() }
    }
}

pub(super) fn positive(text: &str) -> std::result::Result<f64, String> {
    let hint = if text.contains('/') { "; for a step of 1/60 s, use `--rate 60`" } else { "" };
    let value =
        text.parse().map_err(|_| format!("write a number with a decimal point, such as 0.01{hint}"))?;
    limits::positive("it", value).map_err(|error| format!("{}; {}", error.message(), error.remedy()))
}

/// A count, which may be written as 1e12.
pub(super) fn whole(text: &str) -> std::result::Result<u64, String> {
    let value =
        text.replace('_', "").parse::<f64>().ok().filter(|value| *value >= 1.0 && value.fract() == 0.0);
    value.map(|value| value as u64).ok_or_else(|| "write a whole number of at least 1".to_owned())
}

impl ClockFlags {
    pub fn settings(&self) -> Settings {
        Settings { max_steps: self.max_steps, ..Settings::default() }
    }

    fn apply(&self, mut scenario: Scenario) -> Result<Scenario> {
        if let Some(dt) = self.dt.or(self.rate.map(f64::recip)) {
            scenario = scenario.with_dt(dt)?;
        }
        self.duration.into_iter().try_fold(scenario, Scenario::with_duration)
    }

    /// The one scenario that an argument names.
    pub fn one(&self, argument: &Path, catalogue: &Catalogue) -> Result<Input> {
        let mut origins = expand(argument)?;
        if origins.len() > 1 {
            let message = format!(
                "{} holds {} scenarios, and this command takes one",
                argument.display(),
                origins.len()
            );
            return Err(Error::input(message, "name one of its files"));
        }
        self.load(origins.remove(0), catalogue)
    }

    fn load(&self, origin: Origin, catalogue: &Catalogue) -> Result<Input> {
        let (scenario, file) = match origin {
            Origin::File(path) => (Scenario::load(&path, catalogue)?, Some(path)),
            Origin::BuiltIn(name) => (Scenario::built_in(name, catalogue)?, None),
        };
        Ok(Input { scenario: self.apply(scenario)?, file })
    }
}

impl ScenarioFlags {
    fn methods(&self, catalogue: &Catalogue) -> Result<Vec<Method>> {
        let named = self.methods.iter().filter(|name| !is_all(name));
        named.map(|name| catalogue.method(name)).collect()
    }

    fn apply(&self, mut input: Input, catalogue: &Catalogue) -> Result<Input> {
        let mut methods = self.methods(catalogue)?;
        if self.methods.iter().any(|name| is_all(name)) {
            let spread = catalogue.known(["planar"]).into_iter().chain(catalogue.spread());
            methods.splice(0..0, spread.filter(|method| method.check(&input.scenario.problem).is_ok()));
        }
        if !methods.is_empty() {
            let place = input.scenario.places.body.clone();
            input.scenario = input.scenario.with_methods(methods).map_err(|error| error.at(place))?;
        }
        Ok(input)
    }

    pub fn one(&self, argument: &Path, catalogue: &Catalogue) -> Result<Input> {
        self.apply(self.clock.one(argument, catalogue)?, catalogue)
    }

    /// Every scenario that the arguments name, each once, within the limit on steps.
    pub fn all(
        &self,
        arguments: &[PathBuf],
        catalogue: &Catalogue,
    ) -> std::result::Result<Vec<Input>, Faults> {
        self.methods(catalogue)?;
        let (mut origins, mut seen) = (Vec::new(), std::collections::HashSet::new());
        for argument in arguments {
            match expand(argument) {
                Ok(found) => {
                    origins.extend(found.into_iter().filter(|origin| seen.insert(origin.identity())).map(Ok))
                }
                Err(error) => origins.push(Err(error)),
            }
        }
        let settings = self.clock.settings();
        let inputs = gather(origins.into_iter().map(|origin| {
            let input = self.apply(self.clock.load(origin?, catalogue)?, catalogue)?;
            settings.allow(input.scenario.total_steps(), &input.scenario).map(|()| input)
        }))?;
        let mut total = 0.0;
        for Input { scenario, .. } in &inputs {
            total += scenario.total_steps();
            settings.allow(total, scenario)?;
        }
        Ok(inputs)
    }
}

fn is_all(name: &str) -> bool {
    name.eq_ignore_ascii_case("all")
}

pub(super) struct Input {
    pub scenario: Scenario,
    /// `None` for a built-in scenario.
    pub file: Option<PathBuf>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Origin {
    File(PathBuf),
    BuiltIn(&'static str),
}

impl Origin {
    fn identity(&self) -> Self {
        match self {
            Self::File(path) => Self::File(path.canonicalize().unwrap_or_else(|_| path.clone())),
            built_in => built_in.clone(),
        }
    }
}

/// A file, the `.ron` files in a folder, or a built-in scenario: at least one.
fn expand(argument: &Path) -> Result<Vec<Origin>> {
    let names: Vec<_> = built_ins().into_iter().map(|(name, _)| name).collect();
    let built_in =
        names.iter().find(|&&name| argument == Path::new(name)).map(|name| vec![Origin::BuiltIn(name)]);
    if argument.is_dir() {
        let entries =
            argument.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut files: Vec<PathBuf> = entries.map_err(|cause| Error::unreadable(argument, &cause))?;
        let is_hidden =
            |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        files.retain(|path| {
            path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"))
                && !path.is_dir()
                && !is_hidden(path)
        });
        files.sort();
        if !files.is_empty() {
            return Ok(files.into_iter().map(Origin::File).collect());
        }
        // An earlier `--out .` leaves a folder with the scenario's name.
        let empty = || {
            Error::input(
                format!("{} holds no .ron file", argument.display()),
                "name a scenario file, or a folder of them",
            )
        };
        return built_in.ok_or_else(empty);
    }
    if argument.try_exists().unwrap_or(true) {
        return Ok(vec![Origin::File(argument.to_owned())]);
    }
    built_in.ok_or_else(|| {
        let text = argument.to_string_lossy();
        let near = Some(suggestion(&text, &names)).filter(|remedy| remedy.starts_with("did"));
        let remedy =
            near.unwrap_or_else(|| "check the path; `polhode list` shows the built-in scenarios".to_owned());
        Error::input(format!("there is no file, folder or built-in scenario named {}", quoted(&text)), remedy)
    })
}
