//! Lays RON out as a person would: a value stays on one line if it fits there.

use super::tree::{Entry, Value};

const WIDTH: usize = 100;
const INDENT: &str = "    ";

/// A whole file, with a line for each of the top level's fields.
pub(in crate::input::scenario) fn lay_out(root: &Value) -> String {
    on_several_lines(root, "") + "\n"
}

pub(in crate::input::scenario) fn on_one_line(value: &Value) -> String {
    let entries: Vec<_> = value.entries().iter().map(|it| label(it) + &on_one_line(&it.value)).collect();
    around(value, &entries.join(", "))
}

fn on_several_lines(value: &Value, indent: &str) -> String {
    // `Compound([` and `])` each stay together.
    if let Some(list) = value.inner_list() {
        return around(value, &on_several_lines(list, indent));
    }
    let (deeper, mut lines) = (format!("{indent}{INDENT}"), String::new());
    for entry in value.entries() {
        let line = |value: String| format!("{deeper}{}{value},", label(entry));
        let whole = line(on_one_line(&entry.value));
        let fits = whole.chars().count() <= WIDTH;
        lines += &(if fits { whole } else { line(on_several_lines(&entry.value, &deeper)) } + "\n");
    }
    around(value, &format!("\n{lines}{indent}"))
}

/// The value's head, and its brackets, if it has any, around `inside`.
fn around(value: &Value, inside: &str) -> String {
    let brackets = value.brackets().map(|(opening, closing)| format!("{opening}{inside}{closing}"));
    value.head().to_owned() + &brackets.unwrap_or_default()
}

fn label(entry: &Entry) -> String {
    entry.name.as_ref().map_or(String::new(), |name| format!("{}: ", name.text()))
}
