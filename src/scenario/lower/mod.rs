//! The one step that checks a scenario's data, and lowers it to a problem and its methods.
//!
//! It knows nothing of text. An error carries the path of the value at fault, for the caller to place.

mod body;
mod figures;
mod loads;
mod path;
mod profile;
mod start;
mod value;

use super::Style;
use super::data::{Document, Setup};
use crate::body::Body;
use crate::error::{Error, Result};
use crate::limits;
use crate::method::{Catalogue, Method};
use crate::problem::{Clock, Initial, Problem};
use crate::text::printable;

pub(super) use loads::STANDARD_GRAVITY;
pub(super) use path::Fault;
use path::{Checked, Path};
use value::{Lower, positive};

pub(super) const DEFAULT_METHODS: [&str; 3] = ["euler-angles", "quaternion", "skew-matrix"];

/// A scenario's data, checked and ready to run.
pub(super) struct Lowered {
    pub title: Option<String>,
    pub notes: Option<String>,
    pub problem: Problem,
    pub methods: Vec<Method>,
    pub style: Style,
}

pub(super) fn lower(document: &Document, catalogue: &Catalogue) -> Checked<Lowered> {
    let mut lowered = lower_without_methods(document)?;
    let (Document::Scenario(Setup { methods: names, .. }) | Document::Planar(Setup { methods: names, .. })) =
        document;
    lowered.methods = match names {
        Some(names) => methods(names, catalogue, &lowered.problem, &Path::default().join("methods"))?,
        None => catalogue.known(DEFAULT_METHODS),
    };
    Ok(lowered)
}

/// All that needs no catalogue. The list of methods is left empty.
pub(super) fn lower_without_methods(document: &Document) -> Checked<Lowered> {
    match document {
        Document::Scenario(given) => setup(given, body::solid, start::solid),
        Document::Planar(given) => setup(given, body::planar, start::planar),
    }
}

fn setup<S: Lower>(
    given: &Setup<S>,
    lower_body: fn(&super::data::Body<S>, &Path) -> Checked<Body>,
    lower_start: fn(&S::Start, &Body, &Path) -> Checked<Initial>,
) -> Checked<Lowered> {
    let top = Path::default();
    if given.format.is_some_and(|format| format != FORMAT) {
        return Err(top.join("format").fault(unknown_format()));
    }
    let body = lower_body(&given.body, &top.join("body"))?;
    let start = lower_start(&given.start, &body, &top.join("start"))?;
    let schedule = loads::schedule(&given.loads, &body, &top.join("loads"))?;
    let problem = Problem::new(body, start, schedule, clock(given, &top)?);
    Ok(Lowered {
        title: given.title.as_deref().map(printable).filter(|title| !title.trim().is_empty()),
        notes: given.notes.as_deref().map(printable),
        problem,
        methods: Vec::new(),
        style: top.field("figures", &given.figures, figures::style)?,
    })
}

/// The version of the file format.
pub(super) const FORMAT: u32 = 1;

pub(super) fn unknown_format() -> Error {
    Error::input(
        format!("this version of polhode reads format {FORMAT} only"),
        format!("upgrade polhode, or write `format: {FORMAT}`"),
    )
}

fn clock<S: Lower>(given: &Setup<S>, top: &Path) -> Checked<Clock> {
    let dt = match (&given.dt, &given.rate) {
        (Some(dt), None) => top.field("dt", dt, positive)?,
        (None, Some(rate)) => top.field("rate", rate, positive)?.recip(),
        (Some(_), Some(_)) => return Err(top.both_given("dt", "rate")),
        (None, None) => {
            return Err(
                top.error("the scenario has no step size", "add `rate: 60` (steps a second) or `dt: 0.01`")
            );
        }
    };
    Ok(Clock { dt, duration: top.field("duration", &given.duration, positive)? })
}

fn methods(names: &[String], catalogue: &Catalogue, problem: &Problem, path: &Path) -> Checked<Vec<Method>> {
    path.blame(check_count(names.len(), limits::LISTED_METHODS))?;
    let method = |name: &String, path: &Path| {
        let method = path.blame(catalogue.method(name))?;
        path.blame(method.check(problem)).map(|()| method)
    };
    path.each(names, method).map(distinct)
}

pub(super) fn check_count(methods: usize, most: usize) -> Result<()> {
    match methods {
        0 => {
            Err(Error::input("the list of methods is empty", "name at least one; `polhode list` shows them"))
        }
        _ if methods <= most => Ok(()),
        _ => {
            let message = format!("there are {methods} methods, past the limit of {most}");
            Err(Error::limit(message, "compare them in several runs"))
        }
    }
}

/// Two spellings of one method would give two identical rows, and one file name.
pub(super) fn distinct(methods: Vec<Method>) -> Vec<Method> {
    let mut seen = std::collections::HashSet::new();
    methods.into_iter().filter(|method| seen.insert(method.name().to_owned())).collect()
}
