//! Users' CSV text into checked rows, as a stream, with diagnostics.

mod cells;
mod header;
mod lines;
mod names;
mod number;
mod row;

use std::io::{self, Read};
use std::ops::Range;

use nalgebra::{Matrix3, Vector3};

use crate::encoding::{InvalidBytes, decode};
use crate::error::{Error, Result};
use crate::limits;
use crate::text::quoted;
use cells::Splitter;
use header::{Column, Layout};
use lines::{Lines, comment_mark};
use names::Quantity;

pub(crate) use lines::too_large;
pub(crate) use number::Precision;
pub use row::Reading;
pub(crate) use row::{Row, Written};

pub(crate) struct Recording<'a> {
    lines: Lines<'a>,
    layout: Layout,
    splitter: Splitter,
    cells: Vec<Range<usize>>,
    previous: Option<PreviousRow>,
    /// Whether the next row is the first under the header, which may hold units in place of numbers.
    may_be_units: bool,
    /// Once a quote was never closed, every line is a row. Searching on from each could take hours.
    has_stray_quote: bool,
    /// What was asked for, with what the columns' names declare.
    pub reading: Reading,
    pub time_precision: Precision,
    pub orientation_precision: Precision,
}

/// What a row is checked against.
#[derive(Clone, Copy)]
struct PreviousRow {
    t: f64,
    last_cell_length: usize,
}

/// Fails once more than the limit has been read.
struct Bounded<R> {
    bytes: R,
    remaining: u64,
}

impl<R: Read> Read for Bounded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.bytes.read(buffer)?;
        self.remaining = self.remaining.checked_sub(read as u64).ok_or(io::ErrorKind::FileTooLarge)?;
        Ok(read)
    }
}

impl<'a> Recording<'a> {
    pub fn open(file: &str, bytes: impl Read + 'a, reading: &Reading, planar: bool) -> Result<Self> {
        let text = decode(Bounded { bytes, remaining: limits::TRAJECTORY_BYTES }, InvalidBytes::Replace)
            .map_err(|cause| Error::unreadable(file.as_ref(), &cause))?;
        let mut lines = Lines::new(file, text);
        let mut layout = header::find(&mut lines, reading.columns.as_deref(), planar)?;
        let mut reading = reading.clone();
        for Column { role, .. } in &mut layout.columns {
            // An angular unit goes into the reading, so that a flag that says the same is not applied twice.
            let mut in_degrees = || role.unit.take().is_some_and(|unit| unit < 1.0);
            match role.quantity {
                Quantity::Euler | Quantity::Angle => reading.degrees |= in_degrees(),
                Quantity::Omega => {
                    reading.degrees_per_second |= in_degrees();
                    reading.world_omega |= role.in_world;
                }
                _ => {}
            }
        }
        // With no angle in the file, degrees can only mean the angular velocity.
        reading.degrees_per_second |=
            reading.degrees && matches!(layout.form, Quantity::Quaternion | Quantity::Matrix);
        let (time_precision, orientation_precision) = Default::default();
        Ok(Self {
            lines,
            splitter: Splitter::new(layout.separator),
            layout,
            cells: Vec::new(),
            previous: None,
            may_be_units: true,
            has_stray_quote: false,
            reading,
            time_precision,
            orientation_precision,
        })
    }

    /// The next row, or `None` at the end. A file with no rows is an error.
    pub fn next_row(&mut self) -> Result<Option<Row>> {
        while std::mem::take(&mut self.layout.on_first_row) || self.lines.advance()? {
            if comment_mark(&self.lines.text) > 0 {
                continue;
            }
            let mut split = |line: &str| self.splitter.split(line, 0, &mut self.cells);
            if !split(&self.lines.text) && !self.has_stray_quote && !self.lines.extend_until(&mut split)? {
                self.has_stray_quote = true;
                split(&self.lines.text);
            }
            if self.cells.iter().all(Range::is_empty) {
                continue;
            }
            let is_words =
                || self.cells.iter().all(|cell| number::parse(&self.lines.text[cell.clone()]).is_none());
            if !(std::mem::take(&mut self.may_be_units) && is_words()) {
                return self.row().map(Some);
            }
        }
        if self.previous.is_none() {
            let message = format!(
                "the file has no rows of numbers: row {}, column 1 should begin one",
                self.lines.number + 1
            );
            return Err(Error::input(message, "write one row for each step, and close the file")
                .at(self.lines.place(0..0)));
        }
        Ok(None)
    }

    fn fault(&self, index: usize, problem: &str, remedy: &str) -> Error {
        let name = self
            .layout
            .columns
            .iter()
            .find(|column| column.index == index)
            .map(|column| format!(" ({})", quoted(&column.name)));
        let message =
            format!("row {}, column {}{}: {problem}", self.lines.number, index + 1, name.unwrap_or_default());
        let end = self.lines.text.len();
        Error::input(message, remedy).at(self.lines.place(self.cells.get(index).cloned().unwrap_or(end..end)))
    }

    fn check_width(&self) -> Result<()> {
        let (cells, width) = (&self.cells, self.layout.width);
        let cut_off = "the file may have been cut off: flush and close it, or delete this row";
        if cells.len() < width {
            return Err(self.fault(
                cells.len(),
                &format!("the row ends after {} of its {width} cells", cells.len()),
                cut_off,
            ));
        }
        if let Some(extra) = cells.iter().skip(width).position(|cell| !cell.is_empty()) {
            let remedy = "with decimal commas, separate the cells by semicolons; otherwise name every column";
            return Err(self.fault(
                width + extra,
                &format!("the row has more than its {width} cells"),
                remedy,
            ));
        }
        // A file that was cut off inside its last number has no final line break, and that number is short.
        let is_read = self.layout.columns.last().is_some_and(|column| column.index + 1 == cells.len());
        let is_short = self.previous.is_some_and(|it| cells[width - 1].len() + 4 < it.last_cell_length);
        let is_not_finite = || {
            number::parse(&self.lines.text[cells[width - 1].clone()]).is_some_and(|value| !value.is_finite())
        };
        if !self.lines.is_ended && is_read && is_short && !is_not_finite() {
            let remedy = format!("{cut_off}; if it is whole, end it with a line break");
            return Err(self.fault(width - 1, "the last number stops short of the digits above it", &remedy));
        }
        Ok(())
    }

    fn row(&mut self) -> Result<Row> {
        self.check_width()?;
        let (text, form) = (&self.lines.text, self.layout.form);
        let cell = |column: &Column| &text[self.cells[column.index].clone()];
        // pandas writes NaN as nothing.
        let is_blank =
            self.layout.columns.iter().filter(|it| it.role.quantity == form).all(|it| cell(it).is_empty());
        let mut values = [[0.0; 9]; Quantity::ALL.len()];
        for column in &self.layout.columns {
            let (cell, role) = (cell(column), column.role);
            let blank = (is_blank && cell.is_empty() && role.quantity != Quantity::Time).then_some(f64::NAN);
            let Some(value) = blank.or_else(|| number::parse(cell)) else {
                let problem = if cell.is_empty() {
                    "the cell is empty".to_owned()
                } else {
                    format!("{} is not a number", quoted(cell))
                };
                return Err(self.fault(
                    column.index,
                    &problem,
                    "write a plain number, such as -0.25 or 1e-3",
                ));
            };
            values[role.quantity as usize][role.component] = value * role.unit.unwrap_or(1.0);
            if role.quantity == form {
                self.orientation_precision.include(cell, value);
            } else if role.quantity == Quantity::Time {
                self.time_precision.include(cell, value);
            }
        }
        let t = self.checked_time(values[Quantity::Time as usize][0])?;
        self.previous = Some(PreviousRow { t, last_cell_length: self.cells[self.layout.width - 1].len() });
        let vector = |quantity: Quantity| {
            self.layout.has(quantity).then(|| Vector3::from_row_slice(&values[quantity as usize][..3]))
        };
        let own = values[form as usize];
        let written = match form {
            Quantity::Quaternion => Written::Quaternion([own[0], own[1], own[2], own[3]]),
            Quantity::Matrix => Written::Matrix(Matrix3::from_row_slice(&own)),
            Quantity::Euler => Written::Euler(Vector3::from_row_slice(&own[..3])),
            _ => Written::Angle(own[0]),
        };
        Ok(Row {
            t,
            written,
            omega: vector(Quantity::Omega),
            translation: vector(Quantity::Position).zip(vector(Quantity::Velocity)),
        })
    }

    fn time_column(&self) -> Option<&Column> {
        self.layout.columns.iter().find(|column| column.role.quantity == Quantity::Time)
    }

    /// How far a time may be from the one that the program held.
    pub fn time_rounding(&self, t: f64) -> f64 {
        let unit = self.time_column().and_then(|column| column.role.unit).unwrap_or(1.0);
        self.time_precision.rounding(t / unit) * unit
    }

    fn checked_time(&self, t: f64) -> Result<f64> {
        let fault = |problem: &str, remedy: &str| {
            self.fault(self.time_column().map_or(0, |column| column.index), problem, remedy)
        };
        let t = limits::non_negative("the time", t)
            .map_err(|error| fault(error.message(), "count seconds from the scenario's start"))?;
        match self.previous {
            Some(PreviousRow { t: before, .. }) if t < before => Err(fault(
                &format!("time runs backwards, from {before} s to {t} s"),
                "sort the rows by time, and keep one run in a file",
            )),
            _ => Ok(t),
        }
    }
}
