//! Finds the header, or applies `--columns`, and settles how a row is laid out.

use std::ops::Range;

use super::cells::{BLANKS, SEPARATORS, Splitter};
use super::columns::{Column, layout};
use super::lines::{Lines, comment_mark};
use super::names::{Quantity, Role, roles};
use super::row::Reading;
use super::{gyro, number};
use crate::base::error::{Error, Place, Result};
use crate::base::text::{quoted, suggestion};

/// A header comes within this many lines.
const LONGEST_PREAMBLE: usize = 1000;

/// What a file is to hold.
#[derive(Clone, Copy)]
pub(super) enum Expected {
    Trajectory { planar: bool },
    Gyro { prefers_increments: bool },
}

impl Expected {
    /// What a name stands for by itself.
    fn role(self, name: &str) -> Option<Role> {
        if let Self::Gyro { .. } = self { gyro::names::role(name) } else { roles(&[name])[0] }
    }

    fn quantities(self) -> &'static [Quantity] {
        if let Self::Gyro { .. } = self { &[Quantity::Time, Quantity::Omega] } else { &Quantity::ALL }
    }

    /// The setting that maps the columns, as an error names it.
    fn columns_setting(self) -> &'static str {
        if let Self::Gyro { .. } = self { "`columns`" } else { "`Reading::columns`" }
    }

    /// A header, as an example.
    fn names(self) -> &'static str {
        if let Self::Gyro { .. } = self { "t,wx,wy,wz" } else { "t,qw,qx,qy,qz" }
    }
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
    /// Which of yaw, pitch and roll stands first, second and third.
    pub angle_places: [u8; 3],
    /// The header's cells, if there is one, and its line.
    pub names: Vec<String>,
    pub place: Place,
}

impl Layout {
    /// The column of times, or of frames.
    pub fn clock(&self) -> Option<&Column> {
        self.columns.iter().find(|column| matches!(column.role.quantity, Quantity::Time | Quantity::Frame))
    }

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
    fn parse(text: &str, expected: Expected) -> Result<Self> {
        let is_role = |name: &str| expected.role(name).is_some();
        let unknown = |name: &str| {
            let known: Vec<_> =
                expected.quantities().iter().flat_map(|quantity| quantity.names()).copied().collect();
            let message = format!(
                "{} in {} is not something that a column can hold",
                quoted(name),
                expected.columns_setting()
            );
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
            let remedy =
                format!("list every column in order, as `{}`, or give pairs, as `t=Clock`", expected.names());
            return Err(Error::input(
                format!("{} mixes a list of columns with pairs", expected.columns_setting()),
                remedy,
            ));
        }
        Ok(mapping)
    }

    /// From left to right in the pairs, if they give all three angles, or else in the file.
    fn angle_places(&self, columns: &[Column]) -> [u8; 3] {
        let places = |roles: Vec<Role>| {
            let angles = roles.iter().filter(|role| role.quantity == Quantity::Euler);
            <[u8; 3]>::try_from(angles.map(|role| role.component as u8).collect::<Vec<_>>()).ok()
        };
        let paired = self.pairs.iter().filter_map(|(role, _)| roles(&[role])[0]).collect();
        places(paired)
            .or_else(|| places(columns.iter().map(|column| column.role).collect()))
            .unwrap_or([0, 1, 2])
    }

    /// Whether it can do without a header.
    fn is_by_position(&self) -> bool {
        !self.in_order.is_empty()
            || !self.pairs.is_empty() && self.pairs.iter().all(|(_, column)| column.parse::<usize>().is_ok())
    }

    /// The name that each cell of a header, or of the first row, is to be read by.
    fn renamed<'a>(&'a self, cells: &[&'a str], is_header: bool, expected: Expected) -> Result<Vec<&'a str>> {
        if !self.in_order.is_empty() {
            return Ok(self.in_order.iter().map(String::as_str).collect());
        }
        let key = |name: &str| expected.role(name).map(|role| (role.quantity, role.component));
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
                    format!(
                        "{} names {}, and there is no such column",
                        expected.columns_setting(),
                        quoted(column)
                    ),
                    suggestion(column, cells),
                )
            };
            names[named.or_else(numbered).ok_or_else(missing)?] = role;
        }
        Ok(names)
    }
}

/// Reads up to the header, or up to the first row of a file that has none.
pub(super) fn find(lines: &mut Lines, reading: &Reading, expected: Expected) -> Result<Layout> {
    let mapping =
        reading.columns.as_deref().map_or(Ok(Mapping::default()), |text| Mapping::parse(text, expected))?;
    let name_them = format!(
        "name the columns, as in `{}`, or map them with {}",
        expected.names(),
        expected.columns_setting()
    );
    let layout = |names: &[&str], cells: &[&str], source: &str, is_row| match expected {
        Expected::Trajectory { planar } => layout(names, cells, (planar, reading.frames), source, is_row),
        Expected::Gyro { prefers_increments } => {
            gyro::names::layout(names, cells, prefers_increments, source, is_row)
        }
    };
    let finish =
        |(form, columns): (Quantity, Vec<Column>), separator, width, on_first_row, lines: &Lines| Layout {
            names: Vec::new(),
            place: lines.place(0..lines.text.len()),
            angle_places: mapping.angle_places(&columns),
            separator,
            width,
            form,
            columns,
            on_first_row,
        };
    if reading.log {
        let names: Vec<_> = mapping.in_order.iter().map(String::as_str).collect();
        if names.is_empty() {
            let remedy = "list them in order, as in `Reading::columns = t,qx,qy,qz,qw`";
            return Err(Error::input(
                "`Reading::log` needs to be told what a line's last numbers are",
                remedy,
            ));
        }
        let found = layout(&names, &names, expected.columns_setting(), true)?;
        return Ok(finish(found, BLANKS, names.len(), false, lines));
    }
    let mut has_text = false;
    let mut splitters = SEPARATORS.map(Splitter::new);
    let mut spans: Vec<Range<usize>> = Vec::new();
    // The complaint about the line that looked most like a header.
    let mut nearest: Option<(usize, Error)> = None;
    while lines.number < LONGEST_PREAMBLE && lines.advance()? {
        has_text |= !lines.text.trim().is_empty();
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
            // A log's header may give units, even where the user gives the order.
            let may_be_header = mapping.in_order.is_empty()
                || matches!(expected, Expected::Gyro { .. })
                    && separator != BLANKS
                    && cells.len() >= mapping.in_order.len();
            if cells.len() < 2 || !is_row && !may_be_header {
                continue;
            }
            if separator == b'\t' && are_tabs_padding(&cells) {
                continue;
            }
            let here = |error: Error| error.at(lines.place(0..lines.text.len()));
            if is_row && !mapping.is_by_position() {
                let message =
                    format!("row {} holds numbers, and no row before it names the columns", lines.number);
                nearest.get_or_insert_with(|| (0, here(Error::input(message, &name_them))));
                break;
            }
            let names = mapping.renamed(&cells, !is_row, expected);
            match names.and_then(|names| layout(&names, &cells, &format!("row {}", lines.number), is_row)) {
                Ok((form, columns)) => {
                    let width = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
                    let width = width.max(columns.last().map_or(0, |column| column.index + 1));
                    let names = cells.iter().filter(|_| !is_row).map(|&cell| cell.to_owned()).collect();
                    return Ok(Layout { names, ..finish((form, columns), separator, width, is_row, lines) });
                }
                Err(error) if is_row => return Err(here(error)),
                Err(error) => {
                    // Known names count most. Any title has words between blanks, so those count for nothing.
                    let likeness = 1000 * cells.iter().filter_map(|cell| expected.role(cell)).count()
                        + cells.len() * usize::from(separator != BLANKS);
                    if nearest.as_ref().is_none_or(|(best, _)| likeness > *best) {
                        nearest = Some((likeness, here(error)));
                    }
                }
            }
        }
    }
    let empty = || {
        let error = match has_text {
            false => Error::input("the file is empty: row 1, column 1 should begin a header", &name_them),
            true => Error::input(
                format!("no row up to row {} is a header or a row of numbers", lines.number),
                match expected {
                    Expected::Gyro { .. } => format!("save the log as CSV, and {name_them}"),
                    _ => format!("{name_them}; if the numbers are mixed with words, add `Reading::log` too"),
                },
            ),
        };
        error.at(lines.place(0..0))
    };
    Err(nearest.map_or_else(empty, |(_, error)| error))
}

/// Whether a line split at tabs has another separator after each cell, as "t,\tqw,\tqx" has.
fn are_tabs_padding(cells: &[&str]) -> bool {
    cells.iter().filter(|cell| !cell.is_empty()).rev().skip(1).all(|cell| cell.ends_with([',', '|']))
}
