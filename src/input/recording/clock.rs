//! A row's time: from its cell, from a count of frames, or from its place in the file.

use super::names::{Quantity, Role};
use super::number::{Origin, Precision};
use crate::base::limits;
use crate::base::text::{quoted, rounded};

/// A problem with a time, and its remedy.
pub(super) type Complaint = (String, &'static str);

pub(crate) const ZERO_IT: &str = "if the program's clock does not start at 0, add `Reading::zero_time`";
/// No count of seconds is this large, so it is one of nanoseconds since 1970, as ROS writes.
pub(super) const NANOSECOND_EPOCHS: std::ops::Range<f64> = 1e17..1e19;

pub(super) struct FileClock {
    /// The seconds in one unit of the column. `None` until the first row, if no name declares it.
    unit: Option<f64>,
    pub counts_steps: bool,
    is_zeroed: bool,
    origin: Option<Origin>,
    /// The first time in the log that the file was made from, as written there, and its unit.
    pub log_start: Option<(f64, f64)>,
    last: Option<f64>,
    rows: u64,
    pub precision: Precision,
}

impl FileClock {
    /// With no `column`, each row is a step of `dt`.
    pub fn new(column: Option<Role>, dt: f64, is_zeroed: bool) -> Self {
        let times = column.filter(|role| role.quantity == Quantity::Time);
        Self {
            unit: times.map_or(Some(dt), |role| role.unit()),
            counts_steps: times.is_none(),
            is_zeroed,
            origin: None,
            log_start: None,
            last: None,
            rows: 0,
            precision: Precision::default(),
        }
    }

    pub fn has_begun(&self) -> bool {
        self.last.is_some()
    }

    /// The time of the next row, whose cell of times has this text and value.
    pub fn next(&mut self, cell: Option<(&str, f64)>) -> Result<f64, Complaint> {
        let mut count = self.rows as f64;
        self.rows += 1;
        if let Some((cell, value)) = cell {
            if self.counts_steps && value.fract() != 0.0 {
                let remedy = "write whole numbers; or name a column of times `t`, or add `Reading::frames` if each row is a step";
                return Err((
                    format!("this column counts steps, and {} is not a whole number", quoted(cell)),
                    remedy,
                ));
            }
            self.precision.include(cell, value);
            if self.origin.is_none() {
                self.begin(cell, value);
            }
            count = self.origin.map_or(value, |origin| origin.until(cell, value));
            // A log's first time may have been rounded down in the copy.
            count = if self.log_start.is_some() && -count * self.unit.unwrap_or(1.0) <= self.rounding(0.0) {
                count.max(0.0)
            } else {
                count
            };
        }
        let t = count * self.unit.unwrap_or(1.0);
        match self.last.replace(t) {
            Some(before) if t < before => {
                let problem =
                    format!("time runs backwards, from {} s to {} s", rounded(before, 12), rounded(t, 12));
                Err((problem, "sort the rows by time, and put only one run in each file"))
            }
            _ => limits::non_negative("the time", t).map_err(|error| {
                let remedy = if t.is_finite() { ZERO_IT } else { "count seconds from the scenario's start" };
                (error.message().to_owned(), remedy)
            }),
        }
    }

    /// Settles the unit and the origin, on the first row.
    fn begin(&mut self, cell: &str, value: f64) {
        let declared = self.unit;
        let unit = *self.unit.get_or_insert(if NANOSECOND_EPOCHS.contains(&value) { 1e-9 } else { 1.0 });
        // A filter often prints the log's own stamps, as they are or in seconds.
        let log_start =
            self.log_start.filter(|_| !self.counts_steps && !self.is_zeroed).and_then(|(stamp, own)| {
                let readings = [(stamp, own), (stamp * own / unit, unit)].into_iter();
                let mut readings = readings.filter(|it| declared.is_none_or(|declared| declared == it.1));
                readings.find(|(stamp, _)| (value - stamp).abs() < 0.5 * value.abs())
            });
        self.unit = Some(log_start.map_or(unit, |it| it.1));
        self.origin = Some(match log_start.map(|it| it.0) {
            Some(stamp) if stamp != value => Origin::new("", stamp),
            None if !self.is_zeroed => Origin::new("", 0.0),
            _ => Origin::new(cell, value),
        });
    }

    /// How far a time may be from the one that the program held.
    pub fn rounding(&self, t: f64) -> f64 {
        let unit = self.unit.unwrap_or(1.0);
        let origin = self.origin.map_or(0.0, |origin| origin.value);
        match self.precision.most_digits() {
            _ if self.counts_steps => 4.0 * f64::EPSILON * t,
            // Whole milliseconds, or finer, have been cut from a time that had more digits.
            0 if unit < 1.0 => unit,
            _ => (self.precision.rounding(t / unit + origin) + self.precision.rounding(origin)) * unit,
        }
    }
}
