//! Text that remembers where each part of it came from, so that an error points at what a person wrote.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use serde::de::IgnoredAny;

use super::diagnose::{Whole, syntax_error};
use super::tree::{self, Value};
use crate::base::error::{Error, Place, Result};
use crate::input::encoding::with_line_feeds;

/// ron counts two for most brackets, and one for `Some(…)`.
const RECURSION_LIMIT: usize = 160;

/// A file or an argument, with any stretches that have been replaced since.
#[derive(Clone)]
pub(crate) struct Source {
    /// What every span refers to.
    pub text: String,
    original: Arc<Original>,
    patches: Vec<Patch>,
}

struct Original {
    name: String,
    text: String,
    whole: Whole,
    /// Where the RON begins: after the `PATH=` of an argument.
    start: usize,
    /// Where its value begins, once ron has accepted the text.
    value_start: OnceLock<Result<usize>>,
}

/// One replaced stretch of text.
#[derive(Clone)]
struct Patch {
    /// In the text before the patch.
    old: Range<usize>,
    /// In the text after it.
    new: Range<usize>,
    /// The argument that asked for it, and the bytes of that to point at.
    cause: (Arc<Original>, Range<usize>),
    /// Whether the new text is a copy of those bytes, so that an error can point at a part of them.
    is_copy: bool,
}

impl Source {
    pub fn new(file: &str, text: &str) -> Self {
        Self::starting_at(0, file, text, Whole::File)
    }

    /// The argument `PATH=VALUE` of `flag`, of which only the value is RON.
    pub fn argument(flag: &str, path: &str, value: &str) -> Self {
        Self::starting_at(path.len() + 1, flag, &format!("{path}={value}"), Whole::Argument)
    }

    fn starting_at(start: usize, name: &str, text: &str, whole: Whole) -> Self {
        // ron needs a line feed after every comment, the last one too.
        let text = with_line_feeds(text) + "\n";
        let original = Original {
            name: name.to_owned(),
            text: text.clone(),
            whole,
            start,
            value_start: OnceLock::new(),
        };
        Self { text, original: Arc::new(original), patches: Vec::new() }
    }

    /// The one top-level value. Patches keep valid RON valid, so ron is asked only about the original.
    pub fn parse(&self) -> Result<Value<'_>> {
        let start = self.original.value_start.get_or_init(|| self.original.check()).clone()?;
        tree::parse(&self.text, start, RECURSION_LIMIT).ok_or_else(|| {
            Error::input("this is not valid RON", "`polhode new` prints a scenario to start from")
                .at(self.place(0..1))
        })
    }

    /// Replaces the bytes `old` by a copy of the bytes `span` of an argument.
    pub fn paste(&mut self, old: Range<usize>, argument: &Self, span: Range<usize>) {
        self.patch(old, &argument.text[span.clone()], (argument.original.clone(), span), true);
    }

    /// Replaces the bytes `old` by text that an argument implies. An error in it points at the argument's value.
    pub fn replace(&mut self, old: Range<usize>, text: &str, argument: &Self) {
        self.patch(old, text, (argument.original.clone(), argument.original.value_span()), false);
    }

    fn patch(&mut self, old: Range<usize>, text: &str, cause: (Arc<Original>, Range<usize>), is_copy: bool) {
        self.text.replace_range(old.clone(), text);
        self.patches.push(Patch { new: old.start..old.start + text.len(), old, cause, is_copy });
    }

    /// Where the bytes `span` were written: in the file, or in an argument.
    pub fn place(&self, span: Range<usize>) -> Place {
        let (original, span) = self.trace(span);
        original.place(span)
    }

    /// The place of an argument's whole value.
    pub fn value_place(&self) -> Place {
        self.original.place(self.original.value_span())
    }

    /// Whether the bytes `span` begin in text that came from `other`.
    pub fn comes_from(&self, span: Range<usize>, other: &Self) -> bool {
        Arc::ptr_eq(self.trace(span).0, &other.original)
    }

    /// Whether the bytes `span` begin in a patch.
    pub fn is_edited(&self, span: Range<usize>) -> bool {
        !self.comes_from(span, self)
    }

    /// Undoes the patches, latest first, until the span begins in one or is back in the original.
    fn trace(&self, mut span: Range<usize>) -> (&Arc<Original>, Range<usize>) {
        for Patch { old, new, cause: (argument, cause), is_copy } in self.patches.iter().rev() {
            if new.contains(&span.start) {
                let copied = |at: usize| cause.start + at.min(new.end) - new.start;
                return (
                    argument,
                    if *is_copy { copied(span.start)..copied(span.end) } else { cause.clone() },
                );
            }
            let before = |at: usize| if at < new.start { at } else { old.end + at.saturating_sub(new.end) };
            span = before(span.start)..before(span.end.saturating_sub(1)) + 1;
        }
        (&self.original, span)
    }
}

impl Original {
    /// Has ron read the text, and gives the byte after any attributes.
    fn check(&self) -> Result<usize> {
        let text = &self.text[self.start..];
        let explain = |error| {
            let (span, error) = syntax_error(text, &error, self.whole);
            error.at(self.place(self.start + span.start..self.start + span.end))
        };
        let options = ron::Options::default().with_recursion_limit(RECURSION_LIMIT);
        options.from_str::<IgnoredAny>(text).map_err(explain)?;
        Ok(self.text.len() - ron::Deserializer::from_str(text).map_err(explain)?.remainder().len())
    }

    fn value_span(&self) -> Range<usize> {
        self.start..self.text.len() - 1
    }

    fn place(&self, span: Range<usize>) -> Place {
        Place::new(&self.name, &self.text, span)
    }
}
