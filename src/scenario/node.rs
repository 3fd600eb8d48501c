//! One RON value with its place in the file.
//!
//! Values are parsed a level at a time and keep their text, so that a check across fields can still
//! point at the characters at fault.

use std::fmt;
use std::ops::Range;

use ron::value::RawValue;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::diagnose::{decimal_comma, syntax_error};
use crate::error::{Error, Place, Result};
use crate::text::{listed, quoted, suggestion};

/// A file's name and its whole text.
pub(super) struct Source<'a> {
    pub file: &'a str,
    pub text: &'a str,
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    source: &'a Source<'a>,
    /// A slice of the source's text.
    pub text: &'a str,
    /// What messages call it: the field that holds it.
    pub label: &'a str,
}

impl<'a> Node<'a> {
    pub fn root(source: &'a Source<'a>) -> Result<Self> {
        let whole = Self { source, text: source.text, label: "the scenario" };
        Ok(whole.child(whole.parse(std::marker::PhantomData::<&RawValue>)?, whole.label))
    }

    fn child(&self, raw: &'a RawValue, label: &'a str) -> Self {
        Self { source: self.source, text: raw.trim().get_ron(), label }
    }

    fn span(&self) -> Range<usize> {
        let start = self.text.as_ptr().addr() - self.source.text.as_ptr().addr();
        start..start + self.text.len()
    }

    pub fn place(&self) -> Place {
        Place::new(self.source.file, self.source.text, self.span())
    }

    pub fn error(&self, message: impl Into<String>, remedy: impl Into<String>) -> Error {
        Error::input(message, remedy).at(self.place())
    }

    pub fn called(self, label: &'a str) -> Self {
        Self { label, ..self }
    }

    /// Points another module's error at this value.
    pub fn locate<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.at(self.place()))
    }

    pub fn name(&self) -> String {
        if self.label.contains(' ') { self.label.to_owned() } else { quoted(self.label) }
    }

    /// The error for a value of the wrong kind.
    pub fn expected(&self, what: &str, example: &str) -> Error {
        self.error(format!("{} must be {what}", self.name()), format!("write it as {example}"))
    }

    fn parse<S: DeserializeSeed<'a>>(&self, seed: S) -> Result<S::Value> {
        let options = ron::Options::default().with_recursion_limit(160);
        options.from_str_seed(self.text, seed).map_err(|error| syntax_error(self.source, self.span(), &error))
    }

    pub fn scalar<T: serde::Deserialize<'a>>(&self) -> Option<T> {
        ron::from_str(self.text).ok()
    }

    /// Splits `Name(…)` into its name, which may be empty, and the rest.
    pub fn tag(&self) -> (Self, Self) {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let end = match self.text.starts_with(char::is_alphabetic) {
            true => self.text.find(|c| !is_word(c)).unwrap_or(self.text.len()),
            false => 0,
        };
        let (name, rest) = self.text.split_at(end);
        let rest = RawValue::from_ron(rest).map_or(rest.trim_start(), |raw| raw.trim().get_ron());
        (Self { text: name, ..*self }, Self { text: rest, ..*self })
    }

    /// The name of a form such as `Box(…)`, which must be one of `known`, and what follows it.
    pub fn form(&self, known: &[&str], example: &str) -> Result<(&'a str, Self)> {
        let (name, rest) = self.tag();
        if name.text.is_empty() {
            return Err(
                self.expected(&listed(known.iter().map(|form| format!("`{form}(…)`")), "or"), example)
            );
        }
        if !known.contains(&name.text) {
            let message = format!("unknown form {} for {}", quoted(name.text), self.name());
            return Err(name.error(message, suggestion(name.text, known)));
        }
        Ok((name.text, if rest.text.is_empty() { name } else { Self { label: name.text, ..rest } }))
    }

    /// The values in `(a, b)` or `[a, b]`.
    pub fn items(&self, example: &str) -> Result<Vec<Self>> {
        let brackets = match self.text.chars().next() {
            Some('[') => Brackets::Square,
            Some('(') if !self.has_fields() => Brackets::Round,
            _ => return Err(self.expected("a list of values in order", example)),
        };
        Ok(self.parse(Items(brackets))?.into_iter().map(|raw| self.child(raw, self.label)).collect())
    }

    /// Exactly `count` values.
    pub fn exactly(&self, count: usize, example: &str) -> Result<Vec<Self>> {
        let items = self.items(example)?;
        if items.len() == count {
            return Ok(items);
        }
        let plural = if count == 1 { "" } else { "s" };
        let message = format!("{} takes {count} value{plural}, and has {}", self.name(), items.len());
        Err(self.error(
            message,
            match decimal_comma(self.text).filter(|_| items.len() > count) {
                Some(remedy) => remedy,
                None if (items.len(), count) == (2, 3) => {
                    format!("write it as {example}; a 2D scenario begins with `Planar(`")
                }
                None => format!("write it as {example}"),
            },
        ))
    }

    fn has_fields(&self) -> bool {
        // Not through `parse`: placing an error costs a pass over the file, and most lists give one.
        ron::Options::default().from_str_seed(self.text, Entries).is_ok_and(|entries| !entries.is_empty())
    }

    /// The fields in `(name: value, …)`, each of which must be one of `known`.
    pub fn fields(&self, known: &'a [&'a str]) -> Result<Fields<'a>> {
        let entries = self.parse(Entries).map_err(|_| {
            let names: Vec<_> = known.iter().map(|name| format!("{name}: …")).collect();
            let name = if self.label.starts_with(char::is_uppercase) { self.label } else { "" };
            self.expected("a list of named fields", &format!("`{name}({})`", names.join(", ")))
        })?;
        let mut found: Vec<Self> = Vec::new();
        for (key, value) in entries {
            let start = key.start - self.text.as_ptr().addr();
            let key = Self { text: &self.text[start..start + key.len()], ..*self };
            if !known.contains(&key.text) {
                let message = format!("unknown field {} in {}", quoted(key.text), self.name());
                return Err(key.error(message, suggestion(key.text, known)));
            }
            if found.iter().any(|earlier| earlier.label == key.text) {
                return Err(key.error(format!("`{}` is given twice", key.text), "keep one of them"));
            }
            found.push(self.child(value, key.text));
        }
        Ok(Fields { owner: *self, found })
    }
}

pub(super) struct Fields<'a> {
    owner: Node<'a>,
    found: Vec<Node<'a>>,
}

impl<'a> Fields<'a> {
    /// A field, seen through RON's `Some(…)` and `None`.
    pub fn get(&self, name: &str) -> Option<Node<'a>> {
        let node = *self.found.iter().find(|node| node.label == name).filter(|node| node.text != "None")?;
        if !node.text.starts_with("Some") {
            return Some(node);
        }
        Some(node.scalar::<Option<&RawValue>>().flatten().map_or(node, |raw| node.child(raw, node.label)))
    }

    pub fn need(&self, name: &str) -> Result<Node<'a>> {
        let missing =
            || self.owner.error(format!("{} has no `{name}`", self.owner.name()), format!("add `{name}: …`"));
        self.get(name).ok_or_else(missing)
    }

    /// Reads a field that may be left out.
    pub fn read<T>(&self, name: &str, read: impl FnOnce(Node<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(name).map(read).transpose()
    }

    /// Refuses two fields that say the same thing.
    pub fn at_most_one(&self, first: &str, second: &str) -> Result<()> {
        match self.get(first).and(self.get(second)) {
            Some(node) => {
                Err(node.error(format!("both `{first}` and `{second}` are given"), "keep one of them"))
            }
            None => Ok(()),
        }
    }
}

enum Brackets {
    Round,
    Square,
}

struct Items(Brackets);

impl<'de> DeserializeSeed<'de> for Items {
    type Value = Vec<&'de RawValue>;
    fn deserialize<D: Deserializer<'de>>(self, ron: D) -> std::result::Result<Self::Value, D::Error> {
        match self.0 {
            Brackets::Round => ron.deserialize_tuple(0, self),
            Brackets::Square => ron.deserialize_seq(self),
        }
    }
}

impl<'de> Visitor<'de> for Items {
    type Value = Vec<&'de RawValue>;
    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }
    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> std::result::Result<Self::Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect()
    }
}

struct Entries;

impl<'de> DeserializeSeed<'de> for Entries {
    type Value = Vec<(Range<usize>, &'de RawValue)>;
    fn deserialize<D: Deserializer<'de>>(self, ron: D) -> std::result::Result<Self::Value, D::Error> {
        ron.deserialize_struct("", &[], self)
    }
}

impl<'de> Visitor<'de> for Entries {
    type Value = Vec<(Range<usize>, &'de RawValue)>;
    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("named fields")
    }
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> std::result::Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry_seed(Key, std::marker::PhantomData).transpose()).collect()
    }
}

/// A field's name, as its range of addresses: ron lends the name for one call only.
struct Key;

impl<'de> DeserializeSeed<'de> for Key {
    type Value = Range<usize>;
    fn deserialize<D: Deserializer<'de>>(self, ron: D) -> std::result::Result<Self::Value, D::Error> {
        ron.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Key {
    type Value = Range<usize>;
    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a field's name")
    }
    fn visit_str<E>(self, name: &str) -> std::result::Result<Self::Value, E> {
        Ok(name.as_ptr().addr()..name.as_ptr().addr() + name.len())
    }
}
