//! A scenario's top level.

use super::node::{Fields, Node, Source};
use super::value::Space;
use super::{Places, Scenario, body, loads};
use crate::error::{Error, Result};
use crate::limits;
use crate::method::{Catalogue, Method};
use crate::problem::{Clock, Problem, Schedule};
use crate::text::printable;

const FIELDS: [&str; 10] =
    ["format", "title", "notes", "body", "start", "loads", "dt", "rate", "duration", "methods"];

pub(super) fn scenario(name: &str, source: &Source, catalogue: &Catalogue) -> Result<Scenario> {
    let root = Node::root(source)?;
    let (form, rest) = match root.text.starts_with('(') {
        true => ("Scenario", root),
        false => root.form(&["Scenario", "Planar"], "`polhode new` prints it")?,
    };
    let space = if form == "Planar" { Space::Plane } else { Space::Solid };
    let fields = rest.fields(&FIELDS)?;
    if let Some(format) = fields.get("format").filter(|format| format.scalar() != Some(1u32)) {
        return Err(format
            .error("this version of polhode reads format 1 only", "upgrade polhode, or write `format: 1`"));
    }

    let mut warnings = Vec::new();
    let body = body::body(fields.need("body")?, space, &mut warnings)?;
    let start = body::start(fields.get("start"), space, &body)?;
    let loads = fields.read("loads", |node| loads::loads(node, space, &body))?.unwrap_or_default();
    let problem = Problem::new(body, start, Schedule::new(loads), clock(root, &fields)?);
    let methods = match fields.get("methods") {
        Some(node) => methods(node, catalogue, &problem)?,
        None => catalogue.known(Scenario::DEFAULT_METHODS),
    };
    let text = |field| fields.read(field, |node| Ok(printable(&node.string()?)));
    let place = |field| Some(fields.get(field).unwrap_or(root).place());
    Ok(Scenario {
        name: name.to_owned(),
        title: text("title")?.filter(|title| !title.trim().is_empty()),
        notes: text("notes")?,
        problem,
        methods,
        body_warnings: warnings,
        places: Places {
            body: place("body"),
            start: place("start"),
            loads: place("loads"),
            duration: place("duration"),
        },
    })
}

fn clock(root: Node, fields: &Fields) -> Result<Clock> {
    fields.at_most_one("dt", "rate")?;
    let dt = fields.read("dt", Node::positive)?.or(fields.read("rate", Node::positive)?.map(f64::recip));
    let missing =
        || root.error("the scenario has no step size", "add `rate: 60` (steps a second) or `dt: 0.01`");
    Ok(Clock { dt: dt.ok_or_else(missing)?, duration: fields.need("duration")?.positive()? })
}

fn methods(node: Node, catalogue: &Catalogue, problem: &Problem) -> Result<Vec<Method>> {
    let items = node.items("`methods: [\"quaternion\", \"exp-map+rk4\"]`")?;
    node.locate(check_count(items.len()))?;
    let method = |item: Node| {
        let method = item.locate(catalogue.method(&item.called("a method name").string()?))?;
        item.locate(method.check(problem)).map(|()| method)
    };
    items.into_iter().map(method).collect::<Result<_>>().map(distinct)
}

pub(super) fn check_count(methods: usize) -> Result<()> {
    match methods {
        0 => {
            Err(Error::input("the list of methods is empty", "name at least one; `polhode list` shows them"))
        }
        1..=limits::METHODS => Ok(()),
        _ => {
            let message = format!("there are {methods} methods, past the limit of {}", limits::METHODS);
            Err(Error::limit(message, "compare them in several runs"))
        }
    }
}

/// Two spellings of one method would give two identical rows, and one file name.
pub(super) fn distinct(methods: Vec<Method>) -> Vec<Method> {
    let mut seen = std::collections::HashSet::new();
    methods.into_iter().filter(|method| seen.insert(method.name().to_owned())).collect()
}
