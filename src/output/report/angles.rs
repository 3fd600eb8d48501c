//! Angles in the unit that a scenario's figures ask for.

use std::f64::consts::PI;

use super::table::cell;
use crate::base::text::{rounded, two_digits};
use crate::input::scenario::data::AngleUnit;

impl AngleUnit {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Rad => "rad",
            Self::Deg => "deg",
        }
    }

    /// The largest that an orientation error can be, and how it is written.
    pub(crate) fn largest_error(self) -> (f64, &'static str) {
        match self {
            Self::Rad => (PI, "π"),
            Self::Deg => (180.0, "180°"),
        }
    }

    pub(crate) fn per_radian(self) -> f64 {
        self.largest_error().0 / PI
    }

    /// An error's size, for a column that names the unit.
    pub(crate) fn number(self, radians: f64) -> String {
        let angle = radians * self.per_radian();
        // With two digits, 175° would read as the ceiling of 180°.
        if angle >= 100.0 { rounded(angle, 3) } else { two_digits(angle) }
    }

    /// The same, for an error that may be missing.
    pub(super) fn cell(self, radians: Option<f64>) -> String {
        cell(radians, |it| self.number(it))
    }

    /// An error's size, with the unit.
    pub(crate) fn written(self, radians: f64) -> String {
        format!("{} {}", self.number(radians), self.name())
    }

    /// An angle that is not a measurement, such as a tolerance.
    pub(crate) fn written_exactly(self, radians: f64) -> String {
        format!("{} {}", rounded(radians * self.per_radian(), 3), self.name())
    }
}
