//! Which value of a scenario an error is about.

use std::fmt::Display;

use crate::base::error::{Error, Result};
use crate::base::text::quoted;

/// Field names and positions from 0, joined by dots: `loads.0.stiffness`. The top level is empty.
#[derive(Default)]
pub(super) struct Path(String);

/// An error, and the path of the value at fault.
pub(in crate::input::scenario) struct Fault {
    pub path: String,
    pub error: Error,
}

pub(super) type Checked<T> = std::result::Result<T, Fault>;

/// Checks the value at a path, and lowers it.
pub(super) type Check<T, U> = fn(&T, &Path) -> Checked<U>;

impl Path {
    /// The path of a field, or of a position in a list.
    pub fn join(&self, step: impl Display) -> Self {
        Self(if self.0.is_empty() { step.to_string() } else { format!("{}.{step}", self.0) })
    }

    /// What a message calls the value: the last field on the path.
    pub fn name(&self) -> String {
        quoted(self.0.rsplit('.').find(|step| step.parse::<usize>().is_err()).unwrap_or_default())
    }

    pub fn fault(&self, error: Error) -> Fault {
        Fault { path: self.0.clone(), error }
    }

    pub fn error(&self, message: impl Into<String>, remedy: impl Into<String>) -> Fault {
        self.fault(Error::input(message, remedy))
    }

    /// Points another module's error at this value.
    pub fn blame<T>(&self, result: Result<T>) -> Checked<T> {
        result.map_err(|error| self.fault(error))
    }

    /// Lowers the field `name`.
    pub fn field<T, U>(&self, name: &str, value: &T, lower: Check<T, U>) -> Checked<U> {
        lower(value, &self.join(name))
    }

    /// Lowers the field `name`, if it is given.
    pub fn optional<T, U>(&self, name: &str, value: &Option<T>, lower: Check<T, U>) -> Checked<Option<U>> {
        let Some(value) = value else { return Ok(None) };
        Ok(Some(self.field(name, value, lower)?))
    }

    /// Lowers each item of a list.
    pub fn each<T, U>(&self, items: &[T], lower: &dyn Fn(&T, &Self) -> Checked<U>) -> Checked<Vec<U>> {
        let mut lowered = Vec::with_capacity(items.len());
        for item in items {
            lowered.push(lower(item, &self.join(lowered.len()))?);
        }
        Ok(lowered)
    }

    /// The error for two fields that say the same thing.
    pub fn both_given(&self, first: &str, second: &str) -> Fault {
        self.join(second).error(format!("both `{first}` and `{second}` are given"), "keep one of them")
    }
}

impl Fault {
    /// The error with the path in its message, for data that has no text to point at.
    pub fn with_path_in_message(self) -> Error {
        let Self { path, error } = self;
        // An error in a log has a place of its own.
        if path.is_empty() || error.line().is_some() {
            return error;
        }
        error.about(&path)
    }
}
