//! Finds the value in a scenario's tree that a path names, and adds it if the file leaves it out.

use super::argument::Edit;
use crate::base::error::{Error, Result};
use crate::base::text::{listed, quoted, suggestion};
use crate::input::scenario::data::Document;
use crate::input::scenario::decode::{Shape, Step, shape};
use crate::input::scenario::lower::{DEFAULT_METHODS, STANDARD_GRAVITY};
use crate::input::scenario::syntax::{Entry, Origin, Value};

/// Fields that say the same thing, so that setting one removes the others.
const RIVALS: [&[&str]; 2] = [&["dt", "rate"], &["angular_velocity", "spin", "angular_momentum"]];

/// The value at the edit's path, and the shape that belongs there. If the edit `removes` an item of
/// a list, that is done here and there is no value.
pub(super) fn slot<'v>(
    root: &'v mut Value,
    edit: &Edit,
    argument: &Origin,
    removes: bool,
) -> Result<Option<(&'v mut Value, Shape)>> {
    let mut walk = Walk { unedited: root.clone(), edit, argument, removes, taken: Vec::new() };
    root.fields().ok_or_else(|| walk.malformed())?;
    let (mut value, mut steps) = (root, edit.path.split('.').peekable());
    while let Some(key) = steps.next() {
        if value.is_none() {
            *value = argument.implied(&walk.default_value(key)?).parse()?;
        }
        let (form, is_last) = (value.head().to_owned(), steps.peek().is_none());
        let entry = match shape(&walk.taken, &form) {
            Shape::Fields(known) => walk.field(value, known, key)?,
            Shape::Components(count) => walk.component(value, count, key)?,
            Shape::List => {
                let list = walk.list(value)?;
                let position = walk.position(key, list.entries().len(), is_last && !removes)?;
                if is_last && removes {
                    list.entries_mut().remove(position);
                    return Ok(None);
                } else if position == list.entries().len() {
                    list.insert(position, None, walk.none()?);
                }
                &mut list.entries_mut()[position]
            }
            // The number in `Deg(90)` or `Moment(2)`.
            Shape::Single if value.items().is_some() => walk.component(value, 1, key)?,
            Shape::Single | Shape::Text => return Err(walk.has_no_parts()),
            Shape::Forms(_) => return Err(walk.malformed()),
        };
        walk.taken.push(Step { form, key });
        value = if is_last { &mut entry.value } else { entry.unwrapped_mut() };
    }
    Ok(Some((value, shape(&walk.taken, ""))))
}

struct Walk<'a> {
    unedited: Value,
    edit: &'a Edit,
    argument: &'a Origin,
    removes: bool,
    taken: Vec<Step<'a>>,
}

impl Walk<'_> {
    fn field<'v>(&self, parent: &'v mut Value, known: &[&str], name: &str) -> Result<&'v mut Entry> {
        if !known.contains(&name) {
            let message = format!("unknown field {} in {}", quoted(name), self.parent_name());
            return Err(self.error(message, suggestion(name, known)));
        }
        let fields = parent.fields().ok_or_else(|| self.malformed())?;
        let found = fields.iter().position(|field| field.name() == name);
        // A comment may follow the last field, so a new one goes before it or, if it can, before the step size.
        let step_size = fields.iter().position(|field| RIVALS[0].contains(&field.name()));
        let index = found.or(step_size).unwrap_or(fields.len().saturating_sub(1));
        if found.is_none() {
            parent.insert(index, Some(self.argument.implied(name)), self.none()?);
        }
        let rivals = RIVALS.into_iter().find(|it| it.contains(&name) && !self.removes).unwrap_or_default();
        for field in parent.entries_mut() {
            if field.name() != name && rivals.contains(&field.name()) && !field.value.is_none() {
                field.value = self.none()?;
            }
        }
        Ok(&mut parent.entries_mut()[index])
    }

    fn component<'v>(&self, parent: &'v mut Value, count: usize, step: &str) -> Result<&'v mut Entry> {
        let position = self.position(step, count, false)?;
        let vector = if parent.inner_list().is_some() { &mut parent.entries_mut()[0].value } else { parent };
        vector.items().ok_or_else(|| self.malformed())?;
        vector.entries_mut().get_mut(position).ok_or_else(|| self.malformed())
    }

    /// `[…]` itself, or the list in `Compound([…])`.
    fn list<'v>(&self, value: &'v mut Value) -> Result<&'v mut Value> {
        if value.head().is_empty() && value.items().is_some() {
            return Ok(value);
        }
        value.inner_list().ok_or_else(|| self.malformed())?;
        Ok(&mut value.entries_mut()[0].value)
    }

    fn none(&self) -> Result<Value> {
        self.argument.implied("None").parse()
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
        Ok(match (shape(&self.taken, ""), &self.keys()[..]) {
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
        let has_field = |form| matches!(shape(&self.taken, form), Shape::Fields(it) if it.contains(&step));
        let mut suited = forms.iter().filter(|form| has_field(form));
        if let (Some(form), None) = (suited.next(), suited.next()) {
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

    /// A value on the way is not what the data allows, and reading it says best what is wrong.
    fn malformed(&self) -> Error {
        Document::from_tree(&self.unedited).err().unwrap_or_else(|| self.has_no_parts())
    }

    fn parent_path(&self) -> String {
        self.keys().join(".")
    }

    fn keys(&self) -> Vec<&str> {
        self.taken.iter().map(|step| step.key).collect()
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
