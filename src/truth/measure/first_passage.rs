//! When a curve first passed a level that is known only afterwards.

/// The times at which a curve rose to a new height, each at least 1% above the one before.
#[derive(Clone, Debug, Default)]
pub(crate) struct FirstPassage {
    records: Vec<(f64, f64)>,
}

impl FirstPassage {
    /// Values up to `floor`, which the level is known to reach, need not be stored.
    pub fn include(&mut self, t: f64, value: f64, floor: f64) {
        if value > self.records.last().map_or(floor, |record| floor.max(1.01 * record.1)) {
            self.records.push((t, value));
        }
    }

    /// Exact if every `floor` was this level. Otherwise it can be late by the time that the curve
    /// took to rise a further 1%.
    pub fn time(&self, level: f64) -> Option<f64> {
        self.records.iter().find(|record| record.1 > level).map(|record| record.0)
    }
}
