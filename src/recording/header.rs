//! Finds the header, or applies `--columns`, and settles which cell holds what.

use std::ops::Range;

use super::cells::{BLANKS, SEPARATORS, Splitter};
use super::lines::{Lines, comment_mark};
use super::names::{Quantity, Role, is_numbered_quaternion, roles};
use super::number;
use crate::error::{Error, Result};
use crate::text::{listed, quoted, suggestion};

/// A header comes within this many lines.
const LONGEST_PREAMBLE: usize = 1000;
const NAME_THEM: &str = "name the columns, as in `t,qw,qx,qy,qz`, or map them with `Reading::columns`";

pub(super) struct Column {
    pub index: usize,
    pub name: String,
    pub role: Role,
}

pub(super) struct Layout {
    pub separator: u8,
    /// How many cells a row has.
    pub width: usize,
    /// How the orientation is given.
    pub form: Quantity,
    /// The columns that are read, from left to right.
    pub columns: Vec<Column>,
    /// Whether the current line is already the first row.
    pub on_first_row: bool,
}

impl Layout {
    pub fn has(&self, quantity: Quantity) -> bool {
        self.columns.iter().any(|column| column.role.quantity == quantity)
    }
}

/// What `--columns` says.
#[derive(Default)]
struct Mapping {
    /// A role's name for each column in turn.
    in_order: Vec<String>,
    /// A role's name, and the name or number of its column.
    pairs: Vec<(String, String)>,
}

impl Mapping {
    fn parse(text: &str) -> Result<Self> {
        let is_role = |name: &str| roles(&[name])[0].is_some();
        let unknown = |name: &str| {
            let known: Vec<_> = Quantity::ALL.iter().flat_map(|quantity| quantity.names()).copied().collect();
            let message =
                format!("{} in `Reading::columns` is not something that a column can hold", quoted(name));
            Error::input(message, format!("{}; `_` skips a column", suggestion(name, &known)))
        };
        let mut mapping = Self::default();
        for item in text.split(',').map(str::trim) {
            match item.split_once('=').map(|(left, right)| (left.trim(), right.trim())) {
                Some((role, column)) if is_role(role) => {
                    mapping.pairs.push((role.to_owned(), column.to_owned()))
                }
                Some((column, role)) if is_role(role) => {
                    mapping.pairs.push((role.to_owned(), column.to_owned()))
                }
                Some((role, _)) => return Err(unknown(role)),
                None if is_role(item) || ["", "_", "-", "skip"].contains(&item) => {
                    mapping.in_order.push(item.to_owned())
                }
                None => return Err(unknown(item)),
            }
        }
        if !mapping.in_order.is_empty() && !mapping.pairs.is_empty() {
            let remedy = "list every column in order, as `t,qx,qy,qz,qw`, or give pairs, as `t=Clock,qw=q0`";
            return Err(Error::input("`Reading::columns` mixes its two forms", remedy));
        }
        Ok(mapping)
    }

    /// Whether it can do without a header.
    fn is_by_position(&self) -> bool {
        !self.in_order.is_empty()
            || !self.pairs.is_empty() && self.pairs.iter().all(|(_, column)| column.parse::<usize>().is_ok())
    }

    /// The name that each cell of a header, or of the first row, is to be read by.
    fn renamed<'a>(&'a self, cells: &[&'a str], is_header: bool) -> Result<Vec<&'a str>> {
        if !self.in_order.is_empty() {
            return Ok(self.in_order.iter().map(String::as_str).collect());
        }
        let key = |name: &str| roles(&[name])[0].map(|role| (role.quantity, role.component));
        let taken: Vec<_> = self.pairs.iter().map(|(role, _)| key(role)).collect();
        let mut names: Vec<_> = cells
            .iter()
            .map(|&cell| if is_header && !taken.contains(&key(cell)) { cell } else { "" })
            .collect();
        for (role, column) in &self.pairs {
            let numbered = || {
                column
                    .parse::<usize>()
                    .ok()
                    .filter(|number| (1..=cells.len()).contains(number))
                    .map(|number| number - 1)
            };
            let named =
                cells.iter().position(|cell| is_header && cell.to_lowercase() == column.to_lowercase());
            let missing = || {
                Error::input(
                    format!("`Reading::columns` names {}, and there is no such column", quoted(column)),
                    suggestion(column, cells),
                )
            };
            names[named.or_else(numbered).ok_or_else(missing)?] = role;
        }
        Ok(names)
    }
}

/// Reads up to the header, or up to the first row of a file that has none.
pub(super) fn find(lines: &mut Lines, columns: Option<&str>, planar: bool) -> Result<Layout> {
    let mapping = columns.map_or(Ok(Mapping::default()), Mapping::parse)?;
    let mut splitters = SEPARATORS.map(Splitter::new);
    let mut spans: Vec<Range<usize>> = Vec::new();
    // The complaint about the line that looked most like a header.
    let mut nearest: Option<(usize, Error)> = None;
    while lines.number < LONGEST_PREAMBLE && lines.advance()? {
        // A header may be written as a comment, as NumPy does.
        let mark = comment_mark(&lines.text);
        for splitter in &mut splitters {
            let separator = splitter.separator;
            splitter.split(&lines.text, mark, &mut spans);
            let cells: Vec<_> = spans.iter().map(|span| &lines.text[span.clone()]).collect();
            let numbers = cells.iter().filter(|cell| number::parse(cell).is_some()).count();
            let is_row = mark == 0
                && numbers >= 2
                && 2 * numbers > cells.iter().filter(|cell| !cell.is_empty()).count();
            if cells.len() < 2 || !is_row && !mapping.in_order.is_empty() {
                continue;
            }
            if separator == b'\t' && are_tabs_padding(&cells) {
                continue;
            }
            let here = |error: Error| error.at(lines.place(0..lines.text.len()));
            if is_row && !mapping.is_by_position() {
                let message =
                    format!("row {} holds numbers, and no row before it names the columns", lines.number);
                nearest.get_or_insert_with(|| (0, here(Error::input(message, NAME_THEM))));
                break;
            }
            let names = mapping.renamed(&cells, !is_row);
            match names.and_then(|names| layout(&names, &cells, planar, lines.number, is_row)) {
                Ok((form, columns)) => {
                    let width = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
                    let width = width.max(columns.last().map_or(0, |column| column.index + 1));
                    return Ok(Layout { separator, width, form, columns, on_first_row: is_row });
                }
                Err(error) if is_row => return Err(here(error)),
                Err(error) => {
                    // Known names count most. Any title has words between blanks, so those count for nothing.
                    let likeness = 1000 * roles(&cells).iter().flatten().count()
                        + cells.len() * usize::from(separator != BLANKS);
                    if nearest.as_ref().is_none_or(|(best, _)| likeness > *best) {
                        nearest = Some((likeness, here(error)));
                    }
                }
            }
        }
    }
    let empty = || {
        Error::input("the file is empty: row 1, column 1 should begin a header", NAME_THEM)
            .at(lines.place(0..0))
    };
    Err(nearest.map_or_else(empty, |(_, error)| error))
}

/// Whether a line split at tabs has another separator after each cell, as "t,\tqw,\tqx" has.
fn are_tabs_padding(cells: &[&str]) -> bool {
    cells.iter().filter(|cell| !cell.is_empty()).rev().skip(1).all(|cell| cell.ends_with([',', '|']))
}

/// The orientation's form and the columns to read, if `names` has all that is needed.
fn layout(
    names: &[&str],
    cells: &[&str],
    planar: bool,
    row: usize,
    is_row: bool,
) -> Result<(Quantity, Vec<Column>)> {
    let roles = roles(names);
    let find = |quantity: Quantity, component: usize| -> Result<Option<Column>> {
        let all = roles.iter().enumerate().filter_map(|(index, role)| Some((index, (*role)?)));
        let mut found: Vec<_> =
            all.filter(|(_, role)| (role.quantity, role.component) == (quantity, component)).collect();
        found.sort_by_key(|(_, role)| role.is_fallback);
        if let [(first, a), (second, b), ..] = found[..]
            && a.is_fallback == b.is_fallback
        {
            let message = format!(
                "row {row}: columns {} and {} both hold `{}`",
                first + 1,
                second + 1,
                quantity.names()[component]
            );
            return Err(Error::input(message, "rename one, or choose with `Reading::columns`"));
        }
        let name = |index: usize| if is_row { names[index] } else { cells[index] }.to_owned();
        Ok(found.first().map(|&(index, role)| Column {
            index,
            name: name(index),
            role: role.under(&name(index)),
        }))
    };
    // The columns that a quantity has, and the names of those that it lacks.
    let gather = |quantity: Quantity| -> Result<(Vec<Column>, Vec<&str>)> {
        let (mut found, mut lacking) = (Vec::new(), Vec::new());
        for (component, name) in quantity.names().iter().enumerate() {
            let is_optional = planar
                && matches!(
                    (quantity, component),
                    (Quantity::Omega, 0 | 1) | (Quantity::Position | Quantity::Velocity, 2)
                );
            match find(quantity, component)? {
                Some(column) => found.push(column),
                None if !is_optional => lacking.push(*name),
                None => {}
            }
        }
        Ok((found, lacking))
    };
    let missing = |lacking: &[&str]| {
        let message =
            format!("row {row} has no column {}", listed(lacking.iter().map(|name| quoted(name)), "or"));
        Error::input(
            message,
            "add it, or say which column it is with `Reading::columns`, as in `Reading::columns = t=Clock,qw=3`",
        )
    };

    let mut best: Option<(Quantity, Vec<Column>, Vec<&str>)> = None;
    for form in [Quantity::Quaternion, Quantity::Matrix, Quantity::Euler, Quantity::Angle] {
        let (found, lacking) = gather(form)?;
        let is_better = best.as_ref().is_none_or(|(_, had, _)| lacking.is_empty() || found.len() > had.len());
        if is_better
            && (planar || form != Quantity::Angle)
            && best.as_ref().is_none_or(|(_, _, lacks)| !lacks.is_empty())
        {
            best = Some((form, found, lacking));
        }
    }
    let (form, mut columns, lacking) = best.ok_or_else(|| missing(&["qw"]))?;
    if !lacking.is_empty() {
        return Err(match names.iter().filter(|name| is_numbered_quaternion(name)).collect::<Vec<_>>()[..] {
            [a, b, c, d] => Error::input(
                format!(
                    "row {row}: the columns `{a}` to `{d}` are ambiguous, since w may come first or last"
                ),
                format!(
                    "say which: `Reading::columns = qw={a},qx={b},qy={c},qz={d}` or `Reading::columns = qx={a},qy={b},qz={c},qw={d}`"
                ),
            ),
            _ if columns.is_empty() => Error::input(
                format!("row {row} has no columns for the orientation"),
                "name them `qw,qx,qy,qz`, `r11` to `r33`, `yaw,pitch,roll`, or `angle` in a planar scenario; or map them with `Reading::columns`",
            ),
            _ => missing(&lacking),
        });
    }
    for quantity in [Quantity::Time, Quantity::Omega, Quantity::Position, Quantity::Velocity] {
        let (found, lacking) = gather(quantity)?;
        let is_begun = quantity == Quantity::Omega && found.iter().any(|column| !column.role.is_fallback);
        if lacking.is_empty() {
            columns.extend(found);
        } else if quantity == Quantity::Time || is_begun {
            return Err(missing(&lacking));
        }
    }
    columns.sort_by_key(|column| column.index);
    Ok((form, columns))
}
