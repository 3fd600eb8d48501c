//! A scenario's text on its way to being read, with the edits made to it.

use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::argument::Edit;
use super::numbers::{self, Number};
use super::slot::{Next, next_change};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::input::encoding::{check_size, read_text, read_text_from};
use crate::input::scenario::data::{Document, Log, Motion, Prescribed};
use crate::input::scenario::logs::Logs;
use crate::input::scenario::lower::{Fault, Lowered, lower};
use crate::input::scenario::syntax::{Source, locate};
use crate::input::scenario::{Places, Scenario, built_in_text, file};
use crate::method::{Catalogue, Method};

/// A scenario's text, with the edits made to it so far.
#[derive(Clone)]
pub(crate) struct Draft {
    name: String,
    source: Arc<Source>,
    history: Vec<Arc<Change>>,
    /// Why an edit's value could not be put in the text. It is reported with other bad values, on reading.
    unusable_value: Option<Error>,
    logs: Logs,
    /// Whether the text was made here, so that no error should point into it.
    is_unseen: bool,
}

/// Checks a scenario's data.
type Lowering<'a> = dyn Fn(&Document) -> std::result::Result<Lowered, Fault> + 'a;

/// An edit that has been made.
struct Change {
    edit: Edit,
    argument: Source,
    text_before: Arc<Source>,
}

impl Draft {
    /// A file in UTF-8 or UTF-16. The scenario is named after its stem.
    pub fn load(path: &Path) -> Result<Self> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self {
            logs: Logs::beside(path),
            ..Self::new(&name, &path.display().to_string(), &read_text(path)?)
        })
    }

    pub fn built_in(name: &str) -> Result<Self> {
        Ok(Self::new(name, &format!("configs/{name}.ron"), built_in_text(name)?))
    }

    /// A stream such as standard input, decoded and limited as a file is.
    pub fn from_reader(name: &str, bytes: impl Read) -> Result<Self> {
        Ok(Self::new(name, name, &read_text_from(Path::new(name), bytes)?))
    }

    pub fn from_text(name: &str, text: &str) -> Result<Self> {
        check_size(name, text, text.len())?;
        Ok(Self::new(name, name, text))
    }

    /// Text that stands for the file `NAME.ron`.
    pub fn named(name: &str, text: &str) -> Result<Self> {
        let file = format!("{name}.ron");
        check_size(&file, text, text.len()).map(|()| Self::new(name, &file, text))
    }

    /// The scenario that is a log and nothing more. Its text is in the `stream`, or else in its file.
    pub fn of_log(log: Log, stream: Option<impl Read>) -> Result<Self> {
        let (path, mut logs) = (PathBuf::from(&log.file), Logs::default());
        if let Some(stream) = stream {
            let mut bytes = Vec::new();
            let read = stream.take(limits::TRAJECTORY_BYTES + 1).read_to_end(&mut bytes);
            logs = read
                .map(|_| Logs::given(&log.file, bytes))
                .map_err(|cause| Error::unreadable(&path, &cause))?;
        }
        let text = Document::Prescribed(Prescribed::new(Motion::Log(log))).to_ron()?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self { logs, is_unseen: true, ..Self::new(&name, &name, &text) })
    }

    fn new(name: &str, file: &str, text: &str) -> Self {
        let source = Arc::new(Source::new(file, text));
        Self {
            name: name.to_owned(),
            source,
            history: Vec::new(),
            unusable_value: None,
            logs: Logs::default(),
            is_unseen: false,
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Fails only if the path cannot exist, or the text on the way to it is malformed. A bad value
    /// is found by [`scenario`](Self::scenario).
    pub fn edited(&self, edit: &Edit) -> Result<Self> {
        let mut draft = self.clone();
        if self.unusable_value.is_some() {
            // The path may lead through the value that is missing.
            return Ok(draft);
        }
        let (source, argument) = (Arc::make_mut(&mut draft.source), edit.source());
        let removes = Edit::removes(&argument);
        loop {
            match next_change(source, edit, removes)? {
                Next::Prepare(old, text) => {
                    source.replace(old, &text, &argument);
                    continue;
                }
                Next::Cut(old) => source.replace(old, "", &argument),
                Next::Write(old, shape) => match edit.value_span(&argument, shape) {
                    Ok(value) => source.paste(old, &argument, value),
                    Err(error) => draft.unusable_value = Some(error),
                },
            }
            draft.history.push(Arc::new(Change {
                edit: edit.clone(),
                argument,
                text_before: self.source.clone(),
            }));
            return Ok(draft);
        }
    }

    /// The text as it now stands, with its comments.
    pub fn text(&self) -> Result<String> {
        self.unusable_value.clone().map_or_else(|| Ok(format!("{}\n", self.source.text.trim_end())), Err)
    }

    /// The same, with the step, the duration and the methods that a `scenario` from it has been given since.
    pub fn written_as(self, scenario: &Scenario, catalogue: &Catalogue) -> Result<String> {
        let (own, dt) = (self.scenario(catalogue)?, scenario.dt());
        let names = |it: &Scenario| format!("{:?}", it.methods.iter().map(Method::name).collect::<Vec<_>>());
        let rate = Some(dt.recip().round()).filter(|rate| rate.recip() == dt);
        let edits = [
            (own.dt() != dt).then(|| rate.map_or(format!("dt={dt:?}"), |rate| format!("rate={rate}"))),
            (own.duration() != scenario.duration()).then(|| format!("duration={:?}", scenario.duration())),
            (names(&own) != names(scenario)).then(|| format!("methods={}", names(scenario))),
        ];
        edits
            .iter()
            .flatten()
            .try_fold(self, |draft, edit| draft.edited(&Edit::parse("--set", edit)?))?
            .text()
    }

    /// Reads the text without checking its values.
    pub fn document(&self) -> Result<Document> {
        read(&self.source)
    }

    pub fn numbers(&self) -> Vec<Number> {
        self.source.parse().map_or(Vec::new(), |root| numbers::within(&root, "", &[]))
    }

    /// Reads and checks the text as it now stands.
    pub fn scenario(&self, catalogue: &Catalogue) -> Result<Scenario> {
        self.lowered_by(&|document| lower(document, catalogue, &self.logs))
    }

    pub(super) fn lowered_by(&self, lower: &Lowering) -> Result<Scenario> {
        if let Some(error) = &self.unusable_value {
            return Err(error.clone());
        }
        let root = self.source.parse()?;
        let document = file::read(&self.source, &root)?;
        // A field that is left out has the place of the whole scenario.
        let span = |path: &str| locate(&root, path).unwrap_or(root.span.clone());
        let lowered = lower(&document).map_err(|fault| self.placed(span(&fault.path), fault, lower))?;

        let place = |path| self.source.place(span(path));
        let mut scenario = Scenario::assemble(&self.name, lowered, Ok(document));
        for warning in &mut scenario.body_warnings {
            *warning = place("body.inertia").prefix(warning);
        }
        let [body, start, loads, duration] =
            ["body", "start", "loads", "duration"].map(place).map(|it| (!self.is_unseen).then_some(it));
        scenario.places = Places { body, start, loads, duration };
        scenario.changes =
            self.history.iter().map(|it| (it.edit.path.clone(), it.edit.value.clone())).collect();
        Ok(scenario)
    }

    /// Points a fault at its value, whose bytes are `span`, unless an edit elsewhere made that value wrong.
    fn placed(&self, span: Range<usize>, fault: Fault, lower: &Lowering) -> Error {
        match self.cause_of(&fault, lower) {
            Some(change) if !self.source.comes_from(span.clone(), &change.argument) => {
                change.edit.blame(fault.error)
            }
            None if self.is_unseen => fault.error,
            _ => fault.error.at(self.source.place(span)),
        }
    }

    /// The edit that brought a fault in, found by undoing edits until the fault is gone.
    fn cause_of(&self, fault: &Fault, lower: &Lowering) -> Option<&Change> {
        let fault_before = |change: &Change| {
            let document = read(&change.text_before)?;
            Ok::<_, Error>(lower(&document).err())
        };
        // A message may quote numbers that a later edit changes, so faults are told apart by their remedies.
        let is_same = |other: Fault| other.path == fault.path && other.error.remedy() == fault.error.remedy();
        let index =
            self.history.iter().rposition(|it| !fault_before(it).is_ok_and(|it| it.is_some_and(is_same)))?;
        let change = &self.history[index];
        // An edit that mends one fault of the file may only have uncovered the next.
        let was_ever_valid = self.history[..=index].iter().any(|it| matches!(fault_before(it), Ok(None)));
        let is_inside = change.edit.path.starts_with(&format!("{}.", fault.path));
        (was_ever_valid || is_inside).then_some(change)
    }
}

fn read(source: &Source) -> Result<Document> {
    file::read(source, &source.parse()?)
}
