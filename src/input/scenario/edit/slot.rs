//! Finds the place in a scenario's text that a path names, and makes one if the file leaves it out.

use std::ops::Range;

use super::argument::Edit;
use crate::base::error::{Error, Result};
use crate::base::text::{listed, quoted, suggestion};
use crate::input::scenario::decode::{Shape, Step, shape};
use crate::input::scenario::file;
use crate::input::scenario::lower::{DEFAULT_METHODS, STANDARD_GRAVITY};
use crate::input::scenario::syntax::{Source, Value};

/// Fields that say the same thing, so that setting one removes the others.
const RIVALS: [&[&str]; 2] = [&["dt", "rate"], &["angular_velocity", "spin", "angular_momentum"]];

/// What to do next to a text, on the way to an edit.
pub(super) enum Next {
    /// Replace these bytes by this text, and look again.
    Prepare(Range<usize>, String),
    /// Write the value, which should have this shape, over these bytes.
    Write(Range<usize>, Shape),
    /// Cut these bytes: an item of a list, with its comma.
    Cut(Range<usize>),
}

/// Follows the edit's path as far as the text goes. `removes` says that its value is `None`.
pub(super) fn next_change(source: &Source, edit: &Edit, removes: bool) -> Result<Next> {
    let root = source.parse()?;
    let mut walk = Walk { source, root: &root, edit, removes, taken: Vec::new() };
    if root.fields().is_none() {
        return Err(walk.malformed());
    }
    let (mut value, mut written) = (&root, root.span.clone());
    for step in edit.path.split('.') {
        if value.is_none() {
            return Ok(Next::Prepare(written, walk.default_value(step)?));
        }
        let found = match shape(&walk.taken, value.head) {
            Shape::Fields(known) => walk.field(value, known, step)?,
            Shape::Components(count) => walk.component(value, count, step)?,
            Shape::List => walk.item(value, step)?,
            // The number in `Deg(90)` or `Moment(2)`.
            Shape::Single if value.items().is_some() => walk.component(value, 1, step)?,
            Shape::Single | Shape::Text => return Err(walk.has_no_parts()),
            Shape::Forms(_) => return Err(walk.malformed()),
        };
        walk.taken.push((value.head, step));
        match found {
            Found::Value(child, span) => (value, written) = (child, span),
            Found::Change(change) => return Ok(change),
        }
    }
    Ok(Next::Write(written, shape(&walk.taken, "")))
}

enum Found<'a> {
    /// A value, and the bytes that it takes with any `Some(…)` around it.
    Value(&'a Value<'a>, Range<usize>),
    Change(Next),
}

fn insert<'a>(at: usize, text: impl Into<String>) -> Found<'a> {
    Found::Change(Next::Prepare(at..at, text.into()))
}

struct Walk<'a> {
    source: &'a Source,
    root: &'a Value<'a>,
    edit: &'a Edit,
    removes: bool,
    taken: Vec<Step<'a>>,
}

impl<'a> Walk<'a> {
    fn field(&self, parent: &'a Value<'a>, known: &[&str], name: &str) -> Result<Found<'a>> {
        if !known.contains(&name) {
            let message = format!("unknown field {} in {}", quoted(name), self.parent_name());
            return Err(self.error(message, suggestion(name, known)));
        }
        let (fields, brackets) =
            parent.fields().zip(parent.brackets.as_ref()).ok_or_else(|| self.malformed())?;
        let is_rival =
            |other| other != name && RIVALS.iter().any(|it| it.contains(&name) && it.contains(&other));
        let rival = fields.iter().find(|field| is_rival(field.name) && !field.value.is_none());
        if let Some(rival) = rival.filter(|_| !self.removes) {
            return Ok(Found::Change(Next::Prepare(rival.written.clone(), "None".to_owned())));
        }
        Ok(match fields.iter().find(|field| field.name == name) {
            Some(field) => Found::Value(&field.value, field.written.clone()),
            // After a field there may be a comment, so a new one goes before the last or, if it can, before the clock.
            None => match fields.iter().find(|field| RIVALS[0].contains(&field.name)).or(fields.last()) {
                Some(next) => insert(
                    next.name_span.start,
                    format!("{name}: None,{}", self.blank_before(next.name_span.start)),
                ),
                None => insert(brackets.span.start + 1, format!("{name}: None")),
            },
        })
    }

    /// What to put between two values, so that they are laid out as the one that begins at this byte is.
    fn blank_before(&self, at: usize) -> &str {
        let before = &self.source.text[..at];
        before.rfind('\n').map(|line| &before[line..]).filter(|it| it.trim().is_empty()).unwrap_or(" ")
    }

    fn component(&self, parent: &'a Value<'a>, count: usize, step: &str) -> Result<Found<'a>> {
        let position = self.position(step, count, false)?;
        let items = parent.inner_list().unwrap_or(parent).items();
        let item = items.and_then(|items| items.get(position)).ok_or_else(|| self.malformed())?;
        Ok(Found::Value(item, item.span.clone()))
    }

    fn item(&self, parent: &'a Value<'a>, step: &str) -> Result<Found<'a>> {
        let list = if parent.head.is_empty() { Some(parent) } else { parent.inner_list() };
        let (items, span) =
            list.and_then(|list| Some((list.items()?, &list.span))).ok_or_else(|| self.malformed())?;
        let is_last_step = self.taken.len() + 1 == self.edit.path.split('.').count();
        let position = self.position(step, items.len(), is_last_step && !self.removes)?;
        Ok(match (items.get(position), items.last()) {
            (Some(item), _) if is_last_step && self.removes => {
                let end = items.get(position + 1).map_or(span.end - 1, |next| next.span.start);
                Found::Change(Next::Cut(item.span.start..end))
            }
            (Some(item), _) => Found::Value(item, item.span.clone()),
            (None, Some(last)) => {
                insert(last.span.end, format!(",{}None", self.blank_before(last.span.start)))
            }
            (None, None) => insert(span.start + 1, "None"),
        })
    }

    /// A position among `count` values, or just after them if the edit `may_append`.
    fn position(&self, step: &str, count: usize, may_append: bool) -> Result<usize> {
        step.parse().ok().filter(|&position| position < count + usize::from(may_append)).ok_or_else(|| {
            let mut remedy = match count {
                0 => format!("it is empty; add a whole value with `{}.0=…`", self.parent_path()),
                1 => "use position 0, which is its only value".to_owned(),
                _ => format!("use a position from 0 to {}", count - 1),
            };
            if may_append && count > 0 {
                remedy += &format!(", or {count} to add a value");
            }
            self.error(format!("{} has nothing at {}", self.parent_name(), quoted(step)), remedy)
        })
    }

    /// What leaving out the value reached so far means, written out so that its part `step` can be set.
    fn default_value(&self, step: &str) -> Result<String> {
        let names: Vec<_> = self.taken.iter().map(|(_, step)| *step).collect();
        Ok(match (shape(&self.taken, ""), &names[..]) {
            (Shape::Fields(_), _) => "()".to_owned(),
            (Shape::List, ["methods"]) => format!("{DEFAULT_METHODS:?}"),
            (Shape::List, _) => "[]".to_owned(),
            (Shape::Components(count), ["loads", _, "acceleration"]) => upward(count, -STANDARD_GRAVITY),
            (Shape::Components(count), ["loads", _, "axis" | "direction"]) => upward(count, 1.0),
            (Shape::Components(count), _) => upward(count, 0.0),
            (Shape::Forms(forms), _) => format!("{}()", self.form_with_field(forms, step)?),
            (Shape::Single | Shape::Text, _) => return Err(self.has_no_parts()),
        })
    }

    /// `yaw` can only mean `Euler`. A position could be in `Body` or in `World`, which is not guessed.
    fn form_with_field(&self, forms: &[&'static str], step: &str) -> Result<&'static str> {
        let has_field =
            |form: &&&str| matches!(shape(&self.taken, form), Shape::Fields(it) if it.contains(&step));
        if let [form] = forms.iter().filter(has_field).collect::<Vec<_>>()[..] {
            return Ok(form);
        }
        let message =
            format!("the scenario gives no {}, so it has no {} to set", self.parent_name(), quoted(step));
        let examples = forms.iter().map(|form| format!("`{form}(…)`"));
        Err(self.error(message, format!("set the whole of it, to {}", listed(examples, "or"))))
    }

    fn has_no_parts(&self) -> Error {
        let message = format!("{} is a single value, with no parts", self.parent_name());
        self.error(message, format!("set the whole of it: `{}=…`", self.parent_path()))
    }

    /// The text on the way is not what the data allows, and reading it says best what is wrong.
    fn malformed(&self) -> Error {
        file::read(self.source, self.root).err().unwrap_or_else(|| self.has_no_parts())
    }

    fn parent_path(&self) -> String {
        self.taken.iter().map(|(_, step)| *step).collect::<Vec<_>>().join(".")
    }

    fn parent_name(&self) -> String {
        if self.taken.is_empty() { "the scenario".to_owned() } else { quoted(&self.parent_path()) }
    }

    /// An error at the step that is about to be taken.
    fn error(&self, message: String, remedy: String) -> Error {
        self.edit.blame_step(self.taken.len(), Error::input(message, remedy))
    }
}

/// A vector that is zero but for its last component, which is up both in 3D and in the plane.
fn upward(count: usize, height: f64) -> String {
    format!("({}{height})", "0, ".repeat(count - 1))
}
