//! A gyroscope's log into checked samples. Its errors spell a setting as the field of `Log(…)`.

mod instances;
mod logger;
pub(super) mod names;
mod tally;
mod units;

use std::io::Read;
use std::path::Path;

use nalgebra::Vector3;

use super::columns::Column;
use super::header::Expected;
use super::names::{Quantity, simplified};
use super::number::Origin;
use super::{Reading, Recording, number};
use crate::base::error::{Error, Place, Result};
use crate::base::limits;
use crate::base::text::{count, printable, quoted, rounded};
use crate::input::scenario::Scenario;
use crate::physics::gyro::{FEWEST_FOR_AN_ESTIMATE, Log, Provenance, Sample, Sensor, Store};
use instances::Instances;
use tally::Tally;
use units::LogUnits;

pub(crate) use units::TIME_UNITS;

/// How to read a log. Each that is `None` is left to the header.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct LogReading {
    pub columns: Option<String>,
    pub degrees: Option<bool>,
    pub sensor: Option<Sensor>,
    /// In seconds.
    pub time_unit: Option<f64>,
    /// Which of several interleaved sensors to read.
    pub instance: Option<u32>,
}

impl Scenario {
    /// What every table, picture and result must say of a log.
    pub(crate) fn log_in_words(&self) -> Option<String> {
        let gaps = self.gaps_in_words().map_or(String::new(), |gaps| format!(" It has {gaps}."));
        self.problem.log().map(|_| format!("The reference is the interpolated log, and not the truth.{gaps}"))
    }
}

pub(crate) fn read_log(file: &str, bytes: impl Read, asked: &LogReading) -> Result<Log> {
    let expected = Expected::Gyro { prefers_increments: asked.sensor == Some(Sensor::Increments) };
    let reading = Reading { columns: asked.columns.clone(), ..Reading::default() };

    let recording = Recording::begin(file, Box::new(bytes), &reading, expected)?;
    LogReader::new(recording, asked)?.read(file)
}

/// Samples that were stamped as they arrived, several at once, have no interval that means anything.
fn check_bursts(log: &Log) -> Result<()> {
    let in_gaps: f64 = log.gaps.iter().map(|gap| gap.length()).sum();
    if log.gaps.len() < 10 || 2.0 * in_gaps < log.duration {
        return Ok(());
    }
    let message = format!(
        "the samples come in {} bursts, and {}% of the time lies between the bursts",
        count(log.gaps.len() as f64 + 1.0),
        rounded(100.0 * in_gaps / log.duration, 2)
    );
    Err(Error::input(
        message,
        "write the time at which each sample was taken, such as its number divided by the sample rate in Hz",
    ))
}

struct LogReader<'a> {
    recording: Recording<'a>,
    /// Those of the time, and of x, y and z.
    columns: [Column; 4],
    sensor: Sensor,
    units: LogUnits,
    instances: Instances,
    span_column: Option<usize>,
    origin: Option<Origin>,
    samples: Store,
    tally: Tally,
    /// The fastest angular rate about one axis, and the furthest rotation in one interval, each with its row.
    fastest: (f64, Option<Place>),
    furthest: (f64, Option<Place>),
    /// The whole rotation, at most.
    rotation: f64,
    last_interval: f64,
}

impl<'a> LogReader<'a> {
    fn new(recording: Recording<'a>, asked: &LogReading) -> Result<Self> {
        let (layout, header) = (&recording.layout, recording.layout.place.clone());
        let mut columns = layout.columns.clone();
        columns.sort_by_key(|it| (it.role.quantity != Quantity::Time, it.role.component));
        let columns: [Column; 4] = std::array::from_fn(|index| columns[index].clone());
        let sensor = match (layout.form, asked.sensor) {
            (Quantity::Increment, Some(Sensor::Rates)) => {
                let message = format!(
                    "the column {} holds increments, and not angular rates",
                    quoted(&columns[1].name)
                );
                return Err(
                    Error::input(message, "write `sensor: Increments`, or leave the sensor out").at(header)
                );
            }
            (Quantity::Increment, _) => Sensor::Increments,
            (_, sensor) => sensor.unwrap_or(Sensor::Rates),
        };
        let logger = logger::recognise(&layout.names, &columns[0].name, &columns[1].name);
        let first_stamp = number::parse(recording.cell(columns[0].index)).unwrap_or(0.0);
        let units = LogUnits::settle(&columns, sensor, asked, logger, first_stamp)
            .map_err(|it| it.at(header.clone()))?;
        let instances = Instances::new(&layout.names, asked.instance).map_err(|it| it.at(header))?;
        let span_column = logger::span_column(&layout.names).filter(|_| sensor == Sensor::Increments);
        let (samples, tally) = Default::default();
        Ok(Self {
            recording,
            columns,
            sensor,
            units,
            instances,
            span_column,
            origin: None,
            samples,
            tally,
            fastest: (0.0, None),
            furthest: (0.0, None),
            rotation: 0.0,
            last_interval: 0.0,
        })
    }

    fn read(mut self, file: &str) -> Result<Log> {
        while std::mem::take(&mut self.recording.is_on_row) || self.recording.find_row()? {
            self.recording.check_width()?;
            self.recording.note_format();
            if self.instances.takes(&self.recording)? {
                self.row()?;
            }
        }
        self.instances.check_found().map_err(|error| error.at(self.recording.layout.place.clone()))?;
        self.tally.check(self.samples.count())?;
        if self.samples.count() < 2 {
            let message = format!(
                "the log has {} by row {}, and a rotation needs two at different times",
                if self.samples.count() == 0 { "no sample" } else { "only one sample" },
                self.recording.lines.number
            );
            return Err(Error::input(message, "record for longer, and check that the file is whole")
                .at(self.recording.place()));
        }
        let provenance = Provenance {
            file: file.to_owned(),
            first_stamp: self.origin.map_or(0.0, |origin| origin.value),
            time_unit: self.units.time.factor,
            columns: printable(&self.units.in_words(&self.columns, self.sensor)),
            warnings: [self.tally.warnings(self.recording.skipped), self.warnings(file)].concat(),
        };
        let log = Log::new(self.samples, self.sensor, provenance);
        check_bursts(&log)
            .and_then(|()| self.units.check_interval(log.interval))
            .map_err(|error| error.at(self.recording.layout.place.clone()))?;
        self.units.check_rate(self.fastest.0).map_err(|error| error.at(self.fastest.1.clone()))?;
        if self.rotation > limits::LOGGED_ROTATION {
            let message = format!(
                "the log rotates the body by {} rad, past the limit of {}",
                rounded(self.rotation, 3),
                count(limits::LOGGED_ROTATION)
            );
            let remedy = "check the units, and the time and the angular rates in this row, which has the largest rotation";
            return Err(Error::limit(message, remedy).at(self.furthest.1));
        }
        Ok(log)
    }

    /// Warnings of what the log leaves unsaid.
    fn warnings(&self, file: &str) -> Vec<String> {
        let is_bare =
            simplified(&self.columns[1].name).0.len() == 1 && self.columns[1].role.units.angle.is_none();
        let is_named =
            Path::new(file).file_name().is_some_and(|it| it.to_string_lossy().to_lowercase().contains("gyr"));
        let warnings = [
            (
                is_bare && !is_named,
                "neither the columns nor the file's name say that this is a gyroscope; check that it is not an accelerometer's log",
            ),
            (
                self.samples.count() < FEWEST_FOR_AN_ESTIMATE,
                "the log has fewer than 6 samples, which is too few to estimate the reference's error",
            ),
        ];
        warnings.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()).collect()
    }

    fn row(&mut self) -> Result<()> {
        let (recording, [time, axes @ ..]) = (&self.recording, &self.columns);
        // Sensors with clocks of their own share a file by leaving each other's cells empty.
        if axes.iter().all(|axis| recording.cell(axis.index).is_empty()) {
            self.tally.blank.include(recording.lines.number);
            return Ok(());
        }
        let (stamp, cell) = (self.number(time)?, recording.cell(time.index));
        self.check_marks()?;
        let value = Vector3::new(self.number(&axes[0])?, self.number(&axes[1])?, self.number(&axes[2])?);
        let value = value.component_mul(&Vector3::from(self.units.axes.map(|unit| unit.factor)));
        let origin = *self.origin.get_or_insert_with(|| Origin::new(cell, stamp));
        let t = origin.until(cell, stamp) * self.units.time.factor;

        let Some(before) = self.samples.last_mut() else {
            self.samples.push(Sample { t, value });
            return Ok(());
        };
        if t < before.t {
            self.instances.check_unchanged(recording)?;
            let problem = format!(
                "time runs backwards, from {} s to {} s after the first row",
                rounded(before.t, 9),
                rounded(t, 9)
            );
            return Err(recording.time_fault(
                &problem,
                "sort the rows by time, and put only one run of one sensor in each file",
            ));
        }
        if t == before.t {
            let is_copy = value == before.value;
            self.tally.repeat(recording, is_copy, self.sensor);
            if self.sensor == Sensor::Increments && !is_copy {
                before.value += value;
            }
            return Ok(());
        }
        let (h, size) = (t - before.t, value.amax());
        if let Some(span) = self.span_column.and_then(|column| number::parse(recording.cell(column))) {
            self.tally.cover(recording, 1e-6 * span, h);
        }
        let (rate, rotation) = match self.sensor {
            Sensor::Rates => (size.max(before.value.amax()), size.max(before.value.amax()) * h),
            // A stamp that is out of place shortens one interval, and not the one before it too.
            Sensor::Increments => (size / h.max(std::mem::replace(&mut self.last_interval, h)), size),
        };
        self.rotation += rotation;
        // Only an angular rate that could be complained of needs its place.
        if rate > self.fastest.0.max(1.0) {
            self.fastest = (rate, Some(recording.place()));
        }
        if rotation > self.furthest.0 {
            self.furthest = (rotation, Some(recording.place()));
        }
        self.samples.push(Sample { t, value });
        Ok(())
    }

    /// A spreadsheet may write 1005 ms as `1.005`, beside decimal commas.
    fn check_marks(&self) -> Result<()> {
        let [time, axes @ ..] = self.columns.each_ref().map(|column| self.recording.cell(column.index));
        let Some(mark) = number::ambiguous_mark(time) else { return Ok(()) };
        let other = if mark == '.' { ',' } else { '.' };
        if !axes.iter().any(|cell| cell.contains(other)) {
            return Ok(());
        }
        Err(self.recording.time_fault(
            &format!(
                "the `{mark}` in {} may group thousands, since the gyroscope's decimal mark is `{other}`",
                quoted(time)
            ),
            "save the times with no thousands separator, and with the gyroscope's decimal mark",
        ))
    }

    fn number(&self, column: &Column) -> Result<f64> {
        let value = self.recording.number(column.index)?;
        if limits::number("", value).is_ok() {
            return Ok(value);
        }
        let what = if value.is_finite() { "is too large" } else { "is not a finite number" };
        let problem = format!("{} {what}", quoted(self.recording.cell(column.index)));
        Err(self.recording.fault(
            column.index,
            &problem,
            "correct the cell, or delete the row, which leaves a gap in the log",
        ))
    }
}
