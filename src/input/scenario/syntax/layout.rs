//! Lays RON out as a person would: a value stays on one line if it fits there.
//!
//! ron's own pretty printer breaks lines by depth alone, and writes 1e-9 as 0.000000001.

use super::tree::{Brackets, Value};

const WIDTH: usize = 100;
const INDENT: &str = "    ";

/// A whole file, with a line for each of the top level's fields.
pub(in crate::input::scenario) fn lay_out(root: &Value) -> String {
    on_several_lines(root, "") + "\n"
}

pub(in crate::input::scenario) fn on_one_line(value: &Value) -> String {
    let Some(brackets) = &value.brackets else { return scalar(value.head) };
    let entries: Vec<_> = entries(brackets).map(|(name, value)| name + &on_one_line(value)).collect();
    format!("{}{}{}{}", value.head, brackets.opening, entries.join(", "), closing(brackets))
}

fn on_several_lines(value: &Value, indent: &str) -> String {
    let Some(brackets) = &value.brackets else { return scalar(value.head) };
    let inside = match value.inner_list() {
        // `Compound([` and `])` each stay together.
        Some(list) => on_several_lines(list, indent),
        None => {
            let deeper = format!("{indent}{INDENT}");
            let lines: String = entries(brackets).map(|(name, value)| entry(&name, value, &deeper)).collect();
            format!("\n{lines}{indent}")
        }
    };
    format!("{}{}{inside}{}", value.head, brackets.opening, closing(brackets))
}

fn entry(name: &str, value: &Value, indent: &str) -> String {
    let line = format!("{indent}{name}{},", on_one_line(value));
    if line.chars().count() <= WIDTH {
        return line + "\n";
    }
    format!("{indent}{name}{},\n", on_several_lines(value, indent))
}

/// Each value in the brackets, after its `name: ` if it has one.
fn entries<'v, 'a>(brackets: &'v Brackets<'a>) -> impl Iterator<Item = (String, &'v Value<'a>)> {
    let items = brackets.items.iter().map(|item| (String::new(), item));
    items.chain(brackets.fields.iter().map(|field| (format!("{}: ", field.name), &field.value)))
}

fn closing(brackets: &Brackets) -> char {
    match brackets.opening {
        '(' => ')',
        '[' => ']',
        _ => '}',
    }
}

/// A number in the fewest digits that read back exactly, or a string with no needless escapes.
fn scalar(text: &str) -> String {
    match text.parse::<f64>() {
        Ok(number) if number == 0.0 || (1e-4..1e9).contains(&number.abs()) => number.to_string(),
        Ok(number) => format!("{number:e}"),
        Err(_) => {
            ron::from_str::<String>(text).map_or_else(|_| text.to_owned(), |string| format!("{string:?}"))
        }
    }
}
