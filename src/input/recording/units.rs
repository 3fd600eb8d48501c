//! The units that a column's name, or a row of units, can declare.

use std::f64::consts::{PI, TAU};

pub(super) const DEGREE: f64 = PI / 180.0;

/// The factor to SI in each dimension that was declared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Units {
    pub angle: Option<f64>,
    pub length: Option<f64>,
    pub time: Option<f64>,
}

impl Units {
    /// Takes up one lower-case word. False if it is no unit.
    pub fn read(&mut self, word: &str) -> bool {
        match word {
            "deg" | "degs" | "degree" | "degrees" => self.angle = Some(DEGREE),
            "rad" | "rads" | "radian" | "radians" => self.angle = Some(1.0),
            "dps" => (self.angle, self.time) = (Some(DEGREE), Some(1.0)),
            "mdps" => (self.angle, self.time) = (Some(1e-3 * DEGREE), Some(1.0)),
            "mrad" => self.angle = Some(1e-3),
            "rev" | "revs" => self.angle = Some(TAU),
            "h" | "hr" if self.angle.is_some() => self.time = Some(3600.0),
            "rpm" => (self.angle, self.time) = (Some(TAU), Some(60.0)),
            "s" | "sec" | "secs" | "second" | "seconds" => self.time = self.time.or(Some(1.0)),
            "ms" | "msec" | "milliseconds" => self.time = Some(1e-3),
            "us" | "µs" | "μs" | "usec" | "microseconds" => self.time = Some(1e-6),
            "ns" | "nanoseconds" => self.time = Some(1e-9),
            "m" => self.length = self.length.or(Some(1.0)),
            "cm" => self.length = Some(1e-2),
            "mm" => self.length = Some(1e-3),
            "ft" => self.length = Some(0.3048),
            "mps" => (self.length, self.time) = (Some(1.0), Some(1.0)),
            "per" => {}
            _ => return false,
        }
        true
    }

    /// Those of `self`, and of `other` where `self` has none.
    pub fn or(self, other: Self) -> Self {
        Self {
            angle: self.angle.or(other.angle),
            length: self.length.or(other.length),
            time: self.time.or(other.time),
        }
    }

    /// For a rate of `amount`. A time with no amount before it divides nothing: `vx_ms` is m/s.
    pub fn per_time(self, amount: Option<f64>) -> Option<f64> {
        amount.map(|amount| amount / self.time.unwrap_or(1.0))
    }
}
