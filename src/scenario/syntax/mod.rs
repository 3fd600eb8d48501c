//! RON as text: where each value is, and what is wrong with text that is not RON.
//!
//! The `ron` crate decides what is valid, and reads each number and string. It does not say where a
//! value is, so a tree of spans is built here. Nothing in this module knows a scenario's fields.

mod arithmetic;
mod diagnose;
mod layout;
mod locate;
mod token;
mod tree;

use std::ops::Range;

use serde::de::IgnoredAny;

use crate::encoding::with_line_feeds;
use crate::error::{Error, Place, Result};

pub(super) use arithmetic::as_arithmetic;
pub(super) use diagnose::decimal_comma;
pub(super) use layout::lay_out;
pub(crate) use locate::locate;
pub(crate) use tree::Value;

/// ron counts two for most brackets, and one for `Some(…)`.
const RECURSION_LIMIT: usize = 160;

/// A file's name, and the text that every span refers to.
pub(crate) struct Source<'a> {
    file: &'a str,
    pub text: String,
}

impl<'a> Source<'a> {
    pub fn new(file: &'a str, text: &str) -> Self {
        // ron needs a line feed after every comment, the last one too.
        Self { file, text: with_line_feeds(text) + "\n" }
    }

    /// The file's one top-level value.
    pub fn parse(&self) -> Result<Value<'_>> {
        let text = self.text.as_str();
        let explain = |error| {
            let (span, error) = diagnose::syntax_error(text, &error);
            error.at(self.place(span))
        };
        let options = ron::Options::default().with_recursion_limit(RECURSION_LIMIT);
        options.from_str::<IgnoredAny>(text).map_err(explain)?;
        let after_attributes = ron::Deserializer::from_str(text).map_err(explain)?.remainder();
        tree::parse(text, text.len() - after_attributes.len(), RECURSION_LIMIT).ok_or_else(|| {
            Error::input("this is not valid RON", "`polhode new` prints a scenario to start from")
                .at(self.place(0..1))
        })
    }

    pub fn place(&self, span: Range<usize>) -> Place {
        Place::new(self.file, &self.text, span)
    }
}
