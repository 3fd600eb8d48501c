//! One value of a file, taken as the kind of thing that a data type asks for, or refused with a remedy.

use std::ops::Range;

use serde::de::DeserializeOwned;

use crate::base::error::{Error, Result};
use crate::base::text::{listed, quoted, suggestion};
use crate::input::scenario::data::{COMPOUND_EXAMPLE, TABLE_EXAMPLE};
use crate::input::scenario::syntax::{Source, Value, as_arithmetic, decimal_comma};

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    source: &'a Source,
    pub value: &'a Value<'a>,
    /// What messages call it: its field or its form, or a phrase such as "a load".
    label: &'a str,
    /// Whether the name in `Name(…)` has been read, so that only the brackets are left.
    after_name: bool,
    /// How many components this file's vectors have, for examples in remedies.
    dimensions: usize,
}

impl<'a> Cursor<'a> {
    pub fn root(source: &'a Source, value: &'a Value<'a>) -> Self {
        let dimensions = if value.head == "Planar" { 2 } else { 3 };
        Self { source, value, label: "the scenario", after_name: false, dimensions }
    }

    fn child(self, value: &'a Value<'a>, label: &'a str) -> Self {
        Self { value, label, after_name: false, ..self }
    }

    /// What is still to be read before the brackets.
    pub fn head(self) -> &'a str {
        if self.after_name { "" } else { self.value.head }
    }

    /// The name that is still to be read, if the value begins with one.
    pub fn form_name(self) -> Option<&'a str> {
        Some(self.head()).filter(|head| head.starts_with(char::is_alphabetic) && !head.contains(['"', '\'']))
    }

    /// Whether it is a name with brackets, as `Rpm(3000)` is, and not arithmetic such as `sqrt(2)`.
    pub fn has_unit(self) -> bool {
        self.form_name().is_some() && self.value.brackets.is_some() && as_arithmetic(self.text()).is_none()
    }

    fn span(self) -> Range<usize> {
        match &self.value.brackets {
            Some(brackets) if self.after_name => brackets.span.clone(),
            _ => self.value.span.clone(),
        }
    }

    fn text(self) -> &'a str {
        &self.source.text[self.span()]
    }

    fn error_at(self, span: Range<usize>, message: impl Into<String>, remedy: impl Into<String>) -> Error {
        Error::input(message, remedy).at(self.source.place(span))
    }

    pub fn error(self, message: impl Into<String>, remedy: impl Into<String>) -> Error {
        self.error_at(self.span(), message, remedy)
    }

    pub fn name(self) -> String {
        if self.label.contains(' ') { self.label.to_owned() } else { quoted(self.label) }
    }

    /// The error for a field that must be given. If an edit removed it, the error points there.
    pub fn missing(self, name: &str) -> Error {
        let message = format!("{} has no `{name}`", self.name());
        let field = self.value.fields().unwrap_or_default().iter().find(|field| field.name == name);
        match field.filter(|field| self.source.is_edited(field.written.clone())) {
            Some(field) => {
                self.error_at(field.written.clone(), message, "give it a value: it has no default")
            }
            None => self.error(message, format!("add `{name}: …`")),
        }
    }

    /// The error for a value of the wrong kind.
    fn expected(self, what: &str, example: &str) -> Error {
        self.error(format!("{} must be {what}", self.name()), format!("write it as {example}"))
    }

    /// The form's name, to put before the brackets in an example.
    fn prefix(self) -> &'a str {
        if self.after_name { self.label } else { "" }
    }

    /// The value itself, or the only one in a form such as `Deg(90)`.
    fn single(self) -> Result<Self> {
        if !self.after_name {
            return Ok(self);
        }
        let example = match self.label {
            "Deg" | "Rad" => example_of("Angle", self.dimensions),
            "Compound" => COMPOUND_EXAMPLE.to_owned(),
            "Table" => TABLE_EXAMPLE.to_owned(),
            form => format!("`{form}(1)`"),
        };
        Ok(self.exactly(1, &example)?[0])
    }

    pub fn number(self) -> Result<f64> {
        let only = self.single()?;
        only.scalar("a number", "`2`, `0.5` or `1e-3`").map_err(|error| match as_arithmetic(only.text()) {
            Some(arithmetic) => arithmetic.at(self.source.place(only.span())),
            None => error,
        })
    }

    /// A number or a string, as ron reads it.
    pub fn scalar<T: DeserializeOwned>(self, what: &str, example: &str) -> Result<T> {
        let only = self.single()?;
        ron::from_str(only.text()).map_err(|_| only.expected(what, example))
    }

    /// Reads the name in `Name(…)`, which must be one of the `known` forms of the type `type_name`.
    pub fn form(self, type_name: &str, known: &[&str]) -> Result<(&'a str, Self)> {
        let only = self.single()?;
        let Some(name) = only.form_name() else {
            let brackets =
                if matches!(type_name, "Theme" | "Format" | "AngleUnit" | "Sensor") { "" } else { "(…)" };
            let forms = listed(known.iter().map(|form| format!("`{form}{brackets}`")), "or");
            return Err(only.expected(&forms, &example_of(type_name, self.dimensions)));
        };
        if !known.contains(&name) {
            let (start, message) =
                (only.span().start, format!("unknown form {} for {}", quoted(name), only.name()));
            return Err(only.error_at(start..start + name.len(), message, suggestion(name, known)));
        }
        Ok((name, Self { label: name, after_name: true, ..only }))
    }

    /// The values in `(a, b)` or `[a, b]`.
    fn items(self, example: &str) -> Result<&'a [Value<'a>]> {
        let items = self.value.items().filter(|_| self.head().is_empty());
        items.ok_or_else(|| self.expected("a list of values in order", example))
    }

    /// A list of any length.
    pub fn list(self) -> Result<impl Iterator<Item = Self>> {
        let (item_label, example) = match self.label {
            "loads" => ("a load", "`loads: [Gravity(), …]`"),
            "methods" => ("a method name", "`methods: [\"quaternion\", \"exp-map+rk4\"]`"),
            "Compound" => ("a part", COMPOUND_EXAMPLE),
            "Table" => ("a point", TABLE_EXAMPLE),
            label => (label, "`[…, …]`"),
        };
        Ok(self.single()?.items(example)?.iter().map(move |item| self.child(item, item_label)))
    }

    fn exactly(self, count: usize, example: &str) -> Result<Vec<Self>> {
        let items = self.items(example)?;
        if items.len() == count {
            return Ok(items.iter().map(|item| self.child(item, self.label)).collect());
        }
        let plural = if count == 1 { "" } else { "s" };
        let message = format!("{} takes {count} value{plural}, and has {}", self.name(), items.len());
        let remedy = match split_number(items).filter(|_| items.len() > count) {
            Some(remedy) => remedy,
            None if (items.len(), count) == (2, 3) && self.label != "angles" => {
                format!("write it as {example}; a 2D scenario begins with `Planar(`")
            }
            None => format!("write it as {example}"),
        };
        Err(self.error(message, remedy))
    }

    /// A vector's components. `Body([1, 2, 3])` is as clear as `Body(1, 2, 3)`.
    pub fn components(self, count: usize) -> Result<Vec<Self>> {
        let example = match self.label {
            "a point" => "`(time, factor)`".to_owned(),
            "angles" => "`(Deg(30), Deg(40), Deg(50))`".to_owned(),
            "time" => "`(from, until)`".to_owned(),
            _ => format!("`{}{}`", self.prefix(), axes(count)),
        };
        let inner = self.value.inner_list().filter(|_| self.head().is_empty());
        inner.map_or(self, |list| self.child(list, self.label)).exactly(count, &example)
    }

    /// The components of a vector that has only one sensible frame, which may be named or left out.
    pub fn components_in(self, frame: &str, count: usize) -> Result<Vec<Self>> {
        match self.form_name() {
            None => self.components(count),
            Some(name) if name == frame => Self { label: name, after_name: true, ..self }.components(count),
            Some(_) => {
                let what = format!("in the {} frame", frame.to_lowercase());
                Err(self.expected(&what, &format!("`{frame}{}`", axes(count))))
            }
        }
    }

    /// The fields in `(name: value, …)`, each of which must be one of `known`. Any that is `None` is left out.
    pub fn fields(self, known: &[&str]) -> Result<impl Iterator<Item = (&'a str, Self)> + use<'a>> {
        let fields = self.value.fields().filter(|_| self.head().is_empty()).ok_or_else(|| {
            let names: Vec<_> = known.iter().map(|name| format!("{name}: …")).collect();
            self.expected("a list of named fields", &format!("`{}({})`", self.prefix(), names.join(", ")))
        })?;
        for (index, field) in fields.iter().enumerate() {
            let (name, span) = (field.name, field.name_span.clone());
            if !known.contains(&name) {
                let message = format!("unknown field {} in {}", quoted(name), self.name());
                return Err(self.error_at(span, message, suggestion(name, known)));
            }
            if fields[..index].iter().any(|earlier| earlier.name == name) {
                return Err(self.error_at(span, format!("`{name}` is given twice"), "keep one of them"));
            }
        }
        let given = fields.iter().filter(|field| !field.value.is_none());
        Ok(given.map(move |field| (field.name, self.child(&field.value, field.name))))
    }
}

/// The remedy, if two items with only a comma between them could be one number.
fn split_number(items: &[Value]) -> Option<String> {
    let mut touching = items.windows(2).filter(|pair| pair[0].span.end + 1 == pair[1].span.start);
    touching.find_map(|pair| decimal_comma(pair[0].head, pair[1].head))
}

fn axes(count: usize) -> &'static str {
    if count == 2 { "(x, y)" } else { "(x, y, z)" }
}

/// How to write one of the enums in `data`, by its name in Rust.
fn example_of(type_name: &str, dimensions: usize) -> String {
    let example = match type_name {
        "Framed" => {
            let axes = axes(dimensions);
            return format!("`Body{axes}`, which turns with the body, or `World{axes}`, which does not");
        }
        "Document" => "`polhode new` prints it",
        "Inertia" => "`Principal(1, 2, 3)`",
        "PlanarInertia" => "`Moment(1)`",
        "Orientation" => "`Euler(yaw: Deg(90))`",
        "Angle" => "`Deg(90)` or `Rad(1.57)`",
        "Profile" => "`Sine(frequency: 2)`",
        "Motion" => "`Coning(half_angle: Deg(1), frequency: 10)` or `Log(file: \"gyro.csv\")`",
        "Load" => "`Gravity()`",
        _ => "one of those",
    };
    example.to_owned()
}
