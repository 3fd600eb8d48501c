//! Users' CSV text into checked rows, as a stream, with diagnostics.

mod cells;
mod clock;
mod columns;
mod console;
mod declared;
mod gyro;
mod header;
mod lines;
mod names;
mod number;
mod row;
mod seek;
mod units;

use std::io::{self, Read};
use std::ops::Range;

use nalgebra::{Matrix3, Vector3};

use crate::base::error::{Error, Place, Result};
use crate::base::limits;
use crate::base::text::quoted;
use crate::input::encoding::{InvalidBytes, decode};
use crate::physics::problem::Problem;
use cells::Splitter;
use clock::FileClock;
use columns::Column;
use header::{Expected, Layout};
use lines::Lines;
use names::Quantity;

pub(crate) use clock::ZERO_IT;
pub(crate) use gyro::{LogReading, TIME_UNITS, read_log};
pub(crate) use lines::open_table;
pub(crate) use number::Precision;
pub use row::Reading;
pub(crate) use row::{Row, Written};

pub(crate) struct Recording<'a> {
    lines: Lines<'a>,
    layout: Layout,
    splitter: Splitter,
    cells: Vec<Range<usize>>,
    /// Whether `cells` already holds the next row.
    is_on_row: bool,
    clock: FileClock,
    /// What turns each column's numbers into those that `reading` expects.
    factors: Vec<f64>,
    /// The decimals of the last column, if every row so far has had that many, and the count of those rows.
    fixed_format: Option<(usize, usize)>,
    /// Once a quote was never closed, every line is a row. Searching on from each could take hours.
    has_stray_quote: bool,
    /// What was asked for, with what the columns' names declare.
    pub reading: Reading,
    pub orientation_precision: Precision,
    omega_precision: Precision,
    pub skipped: Skipped,
}

/// The lines that were left out and might have been meant as rows: how many, and the number of the first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Skipped {
    pub lines: usize,
    pub first: usize,
}

impl Skipped {
    fn include(&mut self, line: usize) {
        *self = Self { lines: self.lines + 1, first: if self.lines == 0 { line } else { self.first } };
    }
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
    /// Reads up to the first row.
    fn begin(file: &str, bytes: Box<dyn Read + 'a>, reading: &Reading, expected: Expected) -> Result<Self> {
        let text = decode(Bounded { bytes, remaining: limits::TRAJECTORY_BYTES }, InvalidBytes::Replace)
            .map_err(|cause| Error::unreadable(file.as_ref(), &cause))?;
        let mut lines = Lines::new(file, text);
        let layout = header::find(&mut lines, reading, expected)?;
        let mut recording = Self {
            lines,
            splitter: Splitter::new(layout.separator),
            layout,
            cells: Vec::new(),
            is_on_row: false,
            clock: FileClock::new(None, 1.0, false),
            factors: Vec::new(),
            fixed_format: Some((0, 0)),
            has_stray_quote: false,
            reading: reading.clone(),
            orientation_precision: Precision::default(),
            omega_precision: Precision::default(),
            skipped: Skipped::default(),
        };
        recording.is_on_row = recording.find_row()? && (!recording.take_units()? || recording.find_row()?);
        Ok(recording)
    }

    /// A trajectory of the `problem`'s body. A count of frames is one of its steps.
    pub fn open(file: &str, bytes: impl Read + 'a, reading: &Reading, problem: &Problem) -> Result<Self> {
        reading.check()?;
        let mut recording = Self::begin(
            file,
            Box::new(bytes),
            reading,
            Expected::Trajectory { planar: problem.body.planar },
        )?;
        if reading.euler.is_some() && recording.layout.form != Quantity::Euler {
            let message = "`Reading::euler` gives the order of three angles, and the orientation is not read from angles";
            return Err(Error::input(message, "leave it out").at(recording.layout.place));
        }
        recording.factors = declared::factors(&recording.layout, &mut recording.reading);
        if reading.columns.is_none() && recording.layout.angle_places != [0, 1, 2] {
            let angles = || recording.layout.columns.iter().filter(|it| it.role.quantity == Quantity::Euler);
            let number =
                |component| angles().find(|it| it.role.component == component).map_or(0, |it| it.index + 1);
            recording.reading.angle_columns = Some([0, 1, 2].map(number));
        }
        let column = recording.layout.clock().map(|column| column.role);
        recording.clock =
            FileClock::new(column, problem.clock.dt, reading.zero_time || reading.start_from_file);
        recording.clock.log_start =
            problem.log().map(|log| (log.provenance.first_stamp, log.provenance.time_unit));
        Ok(recording)
    }

    /// The next row, or `None` at the end. A file with no rows is an error.
    pub fn next_row(&mut self) -> Result<Option<Row>> {
        if std::mem::take(&mut self.is_on_row) || self.find_row()? {
            return self.row().map(Some);
        }
        if self.clock.has_begun() {
            return Ok(None);
        }
        let error = match self.reading.log {
            true => Error::input(
                format!("no line up to row {} has {} numbers", self.lines.number, self.layout.width),
                "check that `Reading::columns` names the last numbers of a line, and no more",
            ),
            false => Error::input(
                format!(
                    "the file has no rows of numbers: row {}, column 1 should begin one",
                    self.lines.number + 1
                ),
                "write one row for each step, and close the file",
            ),
        };
        Err(error.at(self.lines.place(0..0)))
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
        // Only a fixed format shows that: in any other, a whole number may be short too.
        let is_read = self.layout.columns.last().is_some_and(|column| column.index + 1 == cells.len());
        let is_short = self
            .fixed_format
            .is_some_and(|(usual, rows)| rows >= 3 && number::decimals(self.cell(width - 1)) + 2 < usual);
        let is_not_finite = || number::parse(self.cell(width - 1)).is_some_and(|value| !value.is_finite());
        if !self.lines.is_ended && is_read && is_short && !is_not_finite() {
            let remedy = format!("{cut_off}; if it is whole, end it with a line break");
            return Err(self.fault(
                width - 1,
                "the last number has fewer digits than those above it",
                &remedy,
            ));
        }
        Ok(())
    }

    fn number(&self, index: usize) -> Result<f64> {
        let cell = self.cell(index);
        number::parse(cell).ok_or_else(|| {
            let problem = if cell.is_empty() {
                "the cell is empty".to_owned()
            } else {
                format!("{} is not a number", quoted(cell))
            };
            self.fault(index, &problem, "write a plain number, such as -0.25 or 1e-3")
        })
    }

    fn note_format(&mut self) {
        let Some((usual, rows)) = self.fixed_format else { return };
        let decimals = number::decimals(self.cell(self.layout.width - 1));
        self.fixed_format = (rows == 0 || usual == decimals).then_some((decimals, rows + 1));
    }

    fn row(&mut self) -> Result<Row> {
        self.check_width()?;
        let (text, form) = (&self.lines.text, self.layout.form);
        let cell = |column: &Column| &text[self.cells[column.index].clone()];
        // pandas writes NaN as nothing.
        let is_blank =
            self.layout.columns.iter().filter(|it| it.role.quantity == form).all(|it| cell(it).is_empty());
        let mut values = [[0.0; 9]; Quantity::ALL.len()];
        let mut time = None;
        for (column, factor) in self.layout.columns.iter().zip(&self.factors) {
            let (cell, role) = (cell(column), column.role);
            let is_clock = matches!(role.quantity, Quantity::Time | Quantity::Frame);
            let value =
                if is_blank && cell.is_empty() && !is_clock { f64::NAN } else { self.number(column.index)? };
            values[role.quantity as usize][role.component] = value * factor;
            if role.quantity == form {
                self.orientation_precision.include(cell, value);
            } else if role.quantity == Quantity::Omega {
                self.omega_precision.include(cell, value);
            } else if is_clock {
                time = Some((cell, value));
            }
        }
        let t = self.clock.next(time).map_err(|(problem, remedy)| self.time_fault(&problem, remedy))?;
        self.note_format();
        let vector = |quantity: Quantity| {
            self.layout.has(quantity).then(|| Vector3::from_row_slice(&values[quantity as usize][..3]))
        };
        let own = values[form as usize];
        let written = match form {
            Quantity::Quaternion => Written::Quaternion([own[0], own[1], own[2], own[3]]),
            Quantity::Matrix => Written::Matrix(Matrix3::from_row_slice(&own)),
            Quantity::Euler => Written::Euler(Vector3::from_row_slice(&own[..3]), self.layout.angle_places),
            _ => Written::Angle(own[0]),
        };
        Ok(Row {
            t,
            written,
            omega: vector(Quantity::Omega),
            translation: vector(Quantity::Position).zip(vector(Quantity::Velocity)),
        })
    }

    /// An error at the time of the row that was read last.
    pub fn time_fault(&self, problem: &str, remedy: &str) -> Error {
        self.fault(self.layout.clock().map_or(0, |column| column.index), problem, remedy)
    }

    /// The line of the row that was read last.
    pub fn place(&self) -> Place {
        self.lines.place(0..self.lines.text.len())
    }

    /// How far a time may be from the one that the program held.
    pub fn time_rounding(&self, t: f64) -> f64 {
        self.clock.rounding(t)
    }

    /// The same for an angular velocity of this size. One that stays at a round number shows no format, so the
    /// orientation's counts.
    pub fn omega_rounding(&self, size: f64) -> f64 {
        let [own, other] = [self.omega_precision, self.orientation_precision].map(|it| it.rounding(size));
        if self.omega_precision.most_digits() < 4 { own.min(other) } else { own }
    }

    /// Whether its times are counts of steps.
    pub fn counts_steps(&self) -> bool {
        self.clock.counts_steps
    }

    /// With few digits a time is more likely exact than rounded.
    pub fn has_short_times(&self) -> bool {
        self.clock.precision.most_digits() < 6
    }
}
