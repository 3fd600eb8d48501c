//! The rows of a log that gave no sample of their own.

use crate::error::{Error, Result};
use crate::gyro::Sensor;
use crate::recording::{Recording, Skipped};
use crate::text::count;

#[derive(Default)]
pub(super) struct Tally {
    pub blank: Skipped,
    dropped: Skipped,
    summed: Skipped,
    /// How many rows repeat a time with other values, and the error that many of them would be.
    clashes: u64,
    first_clash: Option<Error>,
}

impl Tally {
    /// Counts a row whose time is that of the row before.
    pub fn repeat(&mut self, recording: &Recording, is_copy: bool, sensor: Sensor) {
        let is_summed = sensor == Sensor::Increments && !is_copy;
        if is_summed { &mut self.summed } else { &mut self.dropped }.include(recording.lines.number);
        self.clashes += u64::from(!is_copy);
        if !is_copy && self.first_clash.is_none() {
            self.first_clash = Some(recording.time_fault(
                "the time repeats with other values, here and in many rows: several sensors are interleaved, or the times have too few digits",
                "keep one sensor's rows, or read a finer column of times, as with `columns: \"t=2\"`",
            ));
        }
    }

    /// A few clashes are a logger's hiccups.
    pub fn check(&self, samples: u64) -> Result<()> {
        self.first_clash
            .clone()
            .filter(|_| self.clashes > 2 && 3 * self.clashes > samples)
            .map_or(Ok(()), Err)
    }

    /// `comments` are the lines that the reader left out.
    pub fn warnings(&self, comments: Skipped) -> Vec<String> {
        let kinds = [
            (self.dropped, "dropped for a repeated time"),
            (self.summed, "added to the row before, for a repeated time"),
            (self.blank, "skipped for having no gyro values"),
            (comments, "skipped as comments, or as words that are no units"),
        ];
        let warning = |(Skipped { lines, first }, why): (Skipped, &str)| match lines {
            0 => None,
            1 => Some(format!("row {first} was {why}")),
            _ => Some(format!("{} rows were {why}, the first at row {first}", count(lines as f64))),
        };
        kinds.into_iter().filter_map(warning).collect()
    }
}
