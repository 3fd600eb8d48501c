//! Settles a log's units: from the user, the header or the logger. One that is uncertain is asked for.

use super::LogReading;
use super::logger::Logger;
use crate::base::error::{Error, Result};
use crate::base::text::{listed, quoted, rounded};
use crate::input::recording::clock::NANOSECOND_EPOCHS;
use crate::input::recording::columns::Column;
use crate::input::recording::names::Quantity;
use crate::input::recording::units::DEGREE;
use crate::physics::gyro::Sensor;

pub(crate) const TIME_UNITS: [(&str, f64); 4] = [("s", 1.0), ("ms", 1e-3), ("us", 1e-6), ("ns", 1e-9)];
/// These count only in the brackets of a column that is known to hold times.
const LONG_UNITS: [(&str, f64); 5] =
    [("min", 60.0), ("minutes", 60.0), ("h", 3600.0), ("hr", 3600.0), ("hours", 3600.0)];
/// No gyroscope that is worth integrating samples this slowly, in seconds.
const SLOWEST_INTERVAL: f64 = 0.5;
/// Just over 2,000°/s, the full scale of most gyroscopes, in rad/s.
const FASTEST_RATE: f64 = 36.0;

/// A factor to SI, and how it is known.
#[derive(Clone, Copy)]
pub(super) struct Unit {
    pub factor: f64,
    source: Source,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Stated,
    Logger(&'static str),
    Assumed,
}

impl Unit {
    fn settle(asked: Option<f64>, named: Option<f64>, logger: Option<(&'static str, f64)>) -> Self {
        match (asked.or(named), logger) {
            (Some(factor), _) => Self { factor, source: Source::Stated },
            (None, Some((name, factor))) => Self { factor, source: Source::Logger(name) },
            (None, None) => Self { factor: 1.0, source: Source::Assumed },
        }
    }

    fn in_words(self, name: &str) -> String {
        match self.source {
            Source::Stated => name.to_owned(),
            Source::Logger(logger) => format!("{name}, as {logger} writes"),
            Source::Assumed => format!("{name} (assumed, since the file gives no unit)"),
        }
    }
}

pub(super) struct LogUnits {
    pub time: Unit,
    /// For x, y and z.
    pub axes: [Unit; 3],
}

impl LogUnits {
    /// `columns` are those of the time, and of x, y and z. `first_stamp` is the first row's time as written.
    pub fn settle(
        columns: &[Column; 4],
        sensor: Sensor,
        asked: &LogReading,
        logger: Option<Logger>,
        first_stamp: f64,
    ) -> Result<Self> {
        let [time, axes @ ..] = columns;
        let contradicted = |column: &Column, setting: &str| {
            let message = format!("the column {} and {setting} give different units", quoted(&column.name));
            Error::input(message, "leave the setting out, or correct the header")
        };
        let long = |word: &str| LONG_UNITS.iter().find(|it| word.eq_ignore_ascii_case(it.0)).map(|it| it.1);
        let named = time.role.unit().or(bracketed(&time.name).and_then(long));
        if let Some(unit) = asked.time_unit.filter(|&unit| named.is_some_and(|named| named != unit)) {
            return Err(contradicted(time, &format!("`time_unit: \"{}\"`", time_name(unit))));
        }
        let epoch = NANOSECOND_EPOCHS.contains(&first_stamp).then_some(1e-9);
        let known = |unit: fn(Logger) -> Option<f64>| logger.and_then(|it| Some((it.name, unit(it)?)));
        let unit = Unit::settle(asked.time_unit, named.or(epoch), known(|it| it.time_unit));
        if let Some(other) = bracketed(&time.name).filter(|_| unit.source == Source::Assumed) {
            let remedy =
                "give their unit, as with `time_unit: \"ms\"`; a count of ticks must be scaled first";
            return Err(Error::input(in_unknown_unit(time, other, "time"), remedy));
        }
        let time = unit;

        let asked_axes = asked.degrees.map(|is_degrees| if is_degrees { DEGREE } else { 1.0 });
        let axis = |column: &Column| {
            let units = column.role.units;
            if sensor == Sensor::Increments && units.angle.and(units.time).is_some() {
                let message =
                    format!("the column {} holds angular rates, and not increments", quoted(&column.name));
                return Err(Error::input(message, "leave `increments: true` out, or correct the header"));
            }
            let named =
                if column.role.quantity == Quantity::Omega { column.role.unit() } else { units.angle };
            if named.zip(asked_axes).is_some_and(|(named, asked)| named != asked) {
                return Err(contradicted(
                    column,
                    &format!("`degrees_per_second: {}`", asked_axes == Some(DEGREE)),
                ));
            }
            // A header may give the unit once, for all three.
            let shared = axes.iter().find_map(|it| it.role.unit());
            let unit = Unit::settle(asked_axes, named.or(shared), known(|it| it.gyroscope_unit));
            if let Some(other) = bracketed(&column.name).filter(|_| named.or(asked_axes).is_none()) {
                let error = ask_for_the_rate_unit(in_unknown_unit(column, other, "angular rate"));
                return Err(Error::input(
                    error.message(),
                    format!("check that these are the gyroscope's columns; if they are, {}", error.remedy()),
                ));
            }
            match logger.filter(|_| unit.source == Source::Assumed) {
                Some(Logger { name, .. }) => Err(ask_for_the_rate_unit(format!(
                    "the unit of {} depends on the version and the settings of {name}",
                    quoted(&column.name)
                ))),
                None => Ok(unit),
            }
        };
        Ok(Self { time, axes: [axis(&axes[0])?, axis(&axes[1])?, axis(&axes[2])?] })
    }

    /// Asks for the unit of time, if it was assumed and makes the usual `interval` implausible.
    pub fn check_interval(&self, interval: f64) -> Result<()> {
        if self.time.source != Source::Assumed || interval < SLOWEST_INTERVAL {
            return Ok(());
        }
        let likely =
            TIME_UNITS[1..].iter().filter(|it| (2e-5..SLOWEST_INTERVAL).contains(&(interval * it.1)));
        let choice = |(name, unit): &(&str, f64)| {
            format!("`time_unit: \"{name}\"` for {} Hz", rounded(1.0 / (interval * unit), 3))
        };
        Err(Error::input(
            format!("the times have no unit, and as seconds they would be {} s apart", rounded(interval, 3)),
            format!("give their unit: {}", listed(likely.chain(&TIME_UNITS[..1]).map(choice), "or")),
        ))
    }

    /// The same for the gyroscope's unit, by its fastest `rate` about one axis.
    pub fn check_rate(&self, rate: f64) -> Result<()> {
        if self.axes[0].source != Source::Assumed || rate <= FASTEST_RATE {
            return Ok(());
        }
        Err(ask_for_the_rate_unit(format!(
            "the gyroscope's columns have no unit, and in radians they would reach {} rad/s, more than the 2,000°/s that most gyroscopes can measure",
            rounded(rate, 3)
        )))
    }

    pub fn in_words(&self, columns: &[Column; 4], sensor: Sensor) -> String {
        let [time, axes @ ..] = columns;
        let angle = match self.axes.map(|it| it.factor) {
            [1.0, 1.0, 1.0] => ["rad/s", "rad"],
            [DEGREE, DEGREE, DEGREE] => ["deg/s", "deg"],
            _ => ["their own units"; 2],
        };
        format!(
            "The times are read from {}, in {}. The {} are read from {}, in {}.",
            quoted(&time.name),
            self.time.in_words(if self.time.factor == 1e-6 { "µs" } else { time_name(self.time.factor) }),
            sensor.word(),
            listed(axes.iter().map(|it| quoted(&it.name)), "and"),
            self.axes[0].in_words(angle[usize::from(sensor == Sensor::Increments)]),
        )
    }
}

/// What a name ends with in brackets, unless that is an index or an axis.
fn bracketed(name: &str) -> Option<&str> {
    let (_, inside) = name.trim_end().strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
    let is_axis = ["x", "y", "z", "body", "local"].contains(&inside.to_lowercase().as_str());
    Some(inside).filter(|it| !is_axis && it.contains(char::is_alphabetic))
}

fn in_unknown_unit(column: &Column, unit: &str, of: &str) -> String {
    format!("the column {} is in {}, which is not a known unit of {of}", quoted(&column.name), quoted(unit))
}

fn time_name(unit: f64) -> &'static str {
    TIME_UNITS.iter().chain(&LONG_UNITS).find(|it| it.1 == unit).map_or("s", |it| it.0)
}

fn ask_for_the_rate_unit(message: String) -> Error {
    Error::input(
        message,
        "give the unit with `degrees_per_second: true` or `degrees_per_second: false`; raw counts must be scaled first",
    )
}
