//! A page's requests, and their answers. Each names a scenario by its text, so a fresh engine can take any.

use std::sync::{LazyLock, Mutex, PoisonError};

use serde::Deserialize;
use serde_json::{Value, json};

use super::knobs::knobs;
use super::own_step::{self, ROW};
use crate::base::error::{Error, Result};
use crate::input::recording::Reading;
use crate::input::scenario::data::{Document, Motion};
use crate::input::scenario::{Draft, Edit, Scenario};
use crate::method::Catalogue;
use crate::output::report::{grade, with_flags};
use crate::output::scene::{Film, packet};
use crate::study::{Settings, compare};

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::standard);
/// The scenario of the last `Setup`, since a step asks for its loads many thousands of times.
static STEPPED: Mutex<Option<Scenario>> = Mutex::new(None);
const FILM_BYTES: usize = 6_000_000;

#[derive(Deserialize)]
struct Text {
    name: String,
    text: String,
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Request {
    /// Every method's name.
    Catalogue,
    /// The text after `--set` has made each edit, with its sliders or else its error.
    Edit {
        scenario: Text,
        edits: Vec<[String; 2]>,
    },
    /// What `run` prints, with the film as the answer's bytes.
    Run {
        scenario: Text,
    },
    /// The files that `run --csv` writes, one after the other.
    Files {
        scenario: Text,
        figures: bool,
    },
    /// What `grade` says of the request's bytes, which are a file or else the rows of a step. With a film of both.
    Grade {
        scenario: Text,
        file: Option<String>,
        flags: String,
    },
    Setup {
        scenario: Text,
    },
    /// The request's bytes are one row.
    Loads {
        since: Option<f64>,
    },
}

/// Answers a request in JSON with a packet: JSON, and then any bytes. An error has the key `error`.
pub fn answer(request: &str, bytes: &[u8]) -> Vec<u8> {
    let unknown = |cause| {
        Error::input(format!("the page and its engine do not match: {cause}"), "write the page again")
    };
    let (header, rest) = serde_json::from_str(request)
        .map_err(unknown)
        .and_then(|request| perform(request, bytes))
        .unwrap_or_else(|error| (complaint(&error), Vec::new()));
    packet(&header, &rest)
}

fn complaint(error: &Error) -> Value {
    json!({ "error": with_flags(error).to_string() })
}

fn perform(request: Request, bytes: &[u8]) -> Result<(Value, Vec<u8>)> {
    let settings = Settings::default();
    let rows = || -> Vec<[f64; ROW]> {
        bytes.as_chunks::<8>().0.as_chunks::<ROW>().0.iter().map(|row| row.map(f64::from_le_bytes)).collect()
    };
    Ok(match request {
        Request::Catalogue => {
            let methods = [CATALOGUE.methods(), CATALOGUE.gyro_methods()].concat();
            (json!({ "methods": methods.iter().map(ToString::to_string).collect::<Vec<_>>() }), Vec::new())
        }
        Request::Edit { scenario, edits } => (edit(&scenario, &edits)?, Vec::new()),
        Request::Run { scenario } => {
            let run = compare(&scenario.read()?, &settings)?;
            (
                json!({ "result": run, "summary": run.to_string(), "title": run.scenario.title(), "notes": run.scenario.notes }),
                Film::shot(&[&run], FILM_BYTES),
            )
        }
        Request::Files { scenario, figures } => {
            let run = compare(&scenario.read()?, &settings)?;
            let drawn =
                || run.figures().iter().map(|figure| figure.file(run.scenario.style.format)).collect();
            let files: Vec<(String, Vec<u8>)> =
                if figures { drawn() } else { run.all_csv_files(settings.samples as u64) };
            let listed: Vec<_> =
                files.iter().map(|(name, bytes)| json!({ "name": name, "length": bytes.len() })).collect();
            (json!({ "files": listed }), files.into_iter().flat_map(|file| file.1).collect())
        }
        Request::Grade { scenario, file, flags } => {
            let scenario = scenario.read()?;
            let own = file.is_none().then(|| own_step::csv(&scenario.problem, &rows()));
            let (reading, settings) = options(&flags)?;
            let (name, text) =
                (file.as_deref().unwrap_or("your step"), own.as_ref().map_or(bytes, String::as_bytes));
            let grade = grade(&scenario, name, text, &reading, &CATALOGUE, &settings)?;
            let film = Film::shot(&[&compare(&scenario, &settings)?, &grade.comparison], FILM_BYTES);
            (
                json!({ "result": grade, "sentences": grade.sentences(), "summary": grade.to_string(), "csv": own }),
                film,
            )
        }
        Request::Setup { scenario } => {
            let scenario = scenario.read()?;
            let setup = own_step::setup(&scenario.problem)?;
            *STEPPED.lock().unwrap_or_else(PoisonError::into_inner) = Some(scenario);
            (setup, Vec::new())
        }
        Request::Loads { since } => {
            let stepped = STEPPED.lock().unwrap_or_else(PoisonError::into_inner);
            let loads = stepped
                .as_ref()
                .zip(rows().first())
                .map(|(it, row)| own_step::loads(&it.problem, row, since));
            (loads.unwrap_or_default(), Vec::new())
        }
    })
}

impl Text {
    fn draft(&self) -> Result<Draft> {
        Draft::named(&self.name, &self.text)
    }

    fn read(&self) -> Result<Scenario> {
        let draft = self.draft()?;
        if matches!(draft.document(), Ok(Document::Prescribed(it)) if matches!(it.motion, Motion::Log(_))) {
            return Err(Error::input(
                "a page cannot open a log's file",
                "run it with `polhode integrate` or `polhode view`",
            ));
        }
        draft.scenario(&CATALOGUE)
    }
}

fn edit(scenario: &Text, edits: &[[String; 2]]) -> Result<Value> {
    let edited = |draft: Draft, [path, value]: &[String; 2]| {
        draft.edited(&Edit::parse("--set", &format!("{path}={value}"))?)
    };
    let text = match edits {
        [] => scenario.text.clone(),
        _ => edits.iter().try_fold(scenario.draft()?, edited)?.text()?,
    };
    // Read afresh, so that an error points into the text that the user now sees.
    let text = Text { name: scenario.name.clone(), text };
    let mut answer = match text.read() {
        Ok(scenario) => json!({
            "methods": scenario.methods.iter().map(ToString::to_string).collect::<Vec<_>>(),
            "loads": scenario.problem.schedule.loads().len(),
            "kind": own_step::kind(&scenario.problem),
        }),
        Err(error) => complaint(&error),
    };
    // A slider that made the scenario wrong must stay, to be moved back.
    let draft = text.draft()?;
    answer["knobs"] = json!(draft.document().ok().map(|document| knobs(&draft, &document)));
    answer["text"] = text.text.into();
    Ok(answer)
}

/// The flags of `grade` that say how to read a file, and its tolerance.
fn options(flags: &str) -> Result<(Reading, Settings)> {
    let (mut reading, mut settings, mut words) =
        (Reading::default(), Settings::default(), flags.split_whitespace());
    while let Some(flag) = words.next() {
        let unknown = || {
            Error::input(
                format!("the lab does not take `{flag}` like that"),
                "give flags such as `--xyzw`, `--columns t,qx,qy,qz,qw` or `--tolerance 0.01`",
            )
        };
        match flag {
            "--columns" => reading.columns = Some(words.next().ok_or_else(unknown)?.to_owned()),
            "--euler" => reading.euler = Some(words.next().ok_or_else(unknown)?.to_lowercase()),
            "--tolerance" => {
                settings.tolerance = Some(
                    words
                        .next()
                        .and_then(|it| it.parse().ok())
                        .filter(|&it: &f64| it > 0.0)
                        .ok_or_else(unknown)?,
                )
            }
            "--xyzw" => reading.xyzw = true,
            "--wxyz" => reading.wxyz = true,
            "--inverse" => reading.inverse = true,
            "--world-omega" => reading.world_omega = true,
            "--degrees" => reading.degrees = true,
            "--degrees-per-second" => reading.degrees_per_second = true,
            "--zero-time" => reading.zero_time = true,
            "--start-from-file" => reading.start_from_file = true,
            "--frames" => reading.frames = true,
            "--log" => reading.log = true,
            _ => return Err(unknown()),
        }
    }
    Ok((reading, settings))
}
