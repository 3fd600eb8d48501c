//! A measured log: its samples, with times from 0, and what is known of their spacing.

use serde::Serialize;

use super::store::{Cursor, Store};
use super::{Sample, Sensor};

/// An interval over this many times the usual one is a gap. The millionth is for rounding.
pub(crate) const GAP: f64 = 1.5 + 1e-6;
/// Rules that need even spacing allow an interval to be off by this fraction of the usual one.
const JITTER: f64 = 0.1;
/// A polynomial magnifies the noise of two samples that are closer than this fraction of the usual interval.
const CROWDED: f64 = 0.05;
/// With fewer samples, the reference's polynomial is no better than the one that it is checked by.
pub(crate) const FEWEST_FOR_AN_ESTIMATE: u64 = 6;

pub(crate) struct Log {
    pub(super) samples: Store,
    pub sensor: Sensor,
    /// The median interval, in seconds.
    pub interval: f64,
    pub duration: f64,
    pub gaps: Vec<Gap>,
    /// The interval that is furthest from the median, if that is too far for the samples to count as even.
    pub uneven: Option<Gap>,
    /// The shortest interval, if its samples all but coincide.
    pub crowded: Option<Gap>,
    pub provenance: Provenance,
}

/// The times of two neighbouring samples, in seconds from the first.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Gap {
    pub from: f64,
    pub to: f64,
}

/// Where a log came from, and how it was read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Provenance {
    /// As it was opened. It may hold any character.
    pub file: String,
    /// The first time as the file has it, and the seconds in one of its units.
    pub first_stamp: f64,
    pub time_unit: f64,
    /// Which columns were read in which units, as a sentence.
    pub columns: String,
    pub warnings: Vec<String>,
}

impl Gap {
    pub fn length(self) -> f64 {
        self.to - self.from
    }
}

impl Log {
    /// For two samples or more, at rising times from 0.
    pub fn new(samples: Store, sensor: Sensor, provenance: Provenance) -> Self {
        let intervals =
            || samples.iter().zip(samples.iter().skip(1)).map(|(a, b)| Gap { from: a.t, to: b.t });
        // Single precision halves the memory, and six digits are kept.
        let mut lengths: Vec<f32> = Vec::with_capacity(samples.count() as usize);
        lengths.extend(intervals().map(|it| it.length() as f32));
        let (lower, upper) = ((lengths.len() - 1) / 2, lengths.len() / 2);
        let middle =
            [lower, upper].map(|at| f64::from(*lengths.select_nth_unstable_by(at, f32::total_cmp).1));
        let median = 0.5 * (middle[0] + middle[1]);
        let interval = format!("{median:.5e}").parse().unwrap_or(median);

        let (mut gaps, mut worst, mut duration) = (Vec::new(), Gap { from: 0.0, to: interval }, 0.0);
        let mut shortest = worst;
        let excess = |gap: Gap| (gap.length() / interval - 1.0).abs();
        for it in intervals() {
            gaps.extend(Some(it).filter(|it| it.length() > GAP * interval));
            worst = if excess(it) > excess(worst) { it } else { worst };
            shortest = if it.length() < shortest.length() { it } else { shortest };
            duration = it.to;
        }
        let uneven = Some(worst).filter(|&worst| excess(worst) > JITTER);
        let crowded = Some(shortest).filter(|it| it.length() < CROWDED * interval);
        Self { samples, sensor, interval, duration, gaps, uneven, crowded, provenance }
    }

    pub fn has_error_estimate(&self) -> bool {
        self.samples.count() >= FEWEST_FOR_AN_ESTIMATE
    }

    /// The `angular_speed`, or less if no increment bears it out: one whose stamp is out of place looks fast, and is not.
    pub fn supported_angular_speed(&self, angular_speed: f64) -> f64 {
        if self.sensor == Sensor::Rates || self.crowded.is_none() {
            return angular_speed;
        }
        angular_speed
            .min(self.samples.iter().skip(1).map(|it| it.value.norm()).fold(0.0, f64::max) / self.interval)
    }

    /// How many samples make up a step of about `dt`.
    pub fn stride(&self, dt: f64) -> u64 {
        ((dt / self.interval).round() as u64).max(1)
    }

    /// The nearest to `dt` that it can be thinned to.
    pub fn nearest_step(&self, dt: f64) -> f64 {
        self.stride(dt) as f64 * self.interval
    }

    pub fn is_too_slow_for(&self, dt: f64) -> bool {
        dt < 0.75 * self.interval
    }

    /// The last sample at `t` or before, give or take rounding, with its number.
    pub fn sample_until(&self, t: f64) -> (u64, Sample) {
        let mut cursor = Cursor::default();
        let index = self.samples.index_at(t + 1e-6 * self.interval, &mut cursor);
        (index, cursor.get(&self.samples, index))
    }

    /// Those that begin before `end`.
    pub fn gaps_until(&self, end: f64) -> &[Gap] {
        &self.gaps[..self.gaps.partition_point(|gap| gap.from < end)]
    }
}
