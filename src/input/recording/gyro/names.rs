//! Which columns of a gyroscope's log hold its times and its axes, as loggers name them.

use crate::base::error::{Error, Result};
use crate::base::text::{listed, quoted};
use crate::input::recording::columns::Column;
use crate::input::recording::names::{Quantity, Role, simplified};
use crate::input::recording::units::Units;

/// Names of times, the most trusted first, each with the unit that it spells out. A sample's own
/// stamp is nearer to the measurement than the time at which it was recorded. ArduPilot's `T` is a temperature.
const TIMES: [&[(&str, Option<f64>)]; 5] = [
    &[("stamp", None), ("timestampsample", None)],
    &[("timeus", Some(1e-6)), ("timems", Some(1e-3))],
    &[("t", None), ("time", None), ("zeit", None), ("temps", None), ("tiempo", None)],
    &[
        ("timestamp", None),
        ("timestampns", Some(1e-9)),
        ("timestampus", Some(1e-6)),
        ("timestampms", Some(1e-3)),
    ],
    &[
        ("secondselapsed", Some(1.0)),
        ("seconds", Some(1.0)),
        ("sec", Some(1.0)),
        ("secs", Some(1.0)),
        ("millis", Some(1e-3)),
        ("micros", Some(1e-6)),
        ("elapsed", None),
        ("elapsedtime", None),
        ("simtime", None),
    ],
];

/// What stands before the axis in the name of an angular rate, the most trusted first. Many a `gx` is gravity.
const RATES: [&[&str]; 4] = [
    &[
        "w",
        "wb",
        "omega",
        "gyr",
        "gyro",
        "gyroscope",
        "gyroskop",
        "giroscopio",
        "gyroadc",
        "angvel",
        "angularvelocity",
        "angularrate",
        "rotationrate",
    ],
    &["xyz", "rate", "spin", "gyrorotation", "motionrotationrate"],
    &["g"],
    &[""],
];
const INCREMENTS: [&str; 7] = ["deltaangle", "deltaang", "dangle", "dang", "dela", "deltatheta", "dtheta"];

/// A column's role, with its rank among others for that role; the lowest wins.
fn ranked(name: &str) -> Option<(Role, usize)> {
    let (bare, mut units, in_world) = simplified(name);
    let role = |quantity, component, units| Role { quantity, component, units, in_world, is_fallback: false };
    for (rank, names) in TIMES.iter().enumerate() {
        if let Some((_, unit)) = names.iter().find(|(known, _)| *known == bare) {
            units.time = units.time.or(*unit);
            return Some((role(Quantity::Time, 0, units), rank))
                .filter(|_| units.angle.or(units.length).is_none());
        }
    }
    let axis =
        |axis: usize| bare.strip_suffix(["x", "y", "z"][axis]).or(bare.strip_suffix(["0", "1", "2"][axis]));
    let (component, stem) = (0..3).find_map(|component| Some((component, axis(component)?)))?;
    let is_numbered_alone = stem.len() < 2 && bare.ends_with(char::is_numeric);
    if in_world == Some(true) || units.length.is_some() || is_numbered_alone {
        return None;
    }
    if INCREMENTS.contains(&stem) {
        return Some((role(Quantity::Increment, component, units), 0));
    }
    // An accelerometer's `x (g)` has its unit in its name, and so is not an `x`.
    let rank = RATES.iter().position(|stems| stems.contains(&stem))?;
    Some((role(Quantity::Omega, component, units), rank))
}

pub(in crate::input::recording) fn role(name: &str) -> Option<Role> {
    ranked(name).map(|(role, _)| role)
}

/// The quantity that the axes hold, and the columns to read. A name that differs from its cell was mapped by the user.
pub(in crate::input::recording) fn layout(
    names: &[&str],
    cells: &[&str],
    prefers_increments: bool,
    source: &str,
    is_row: bool,
) -> Result<(Quantity, Vec<Column>)> {
    let has_quaternion = names.iter().any(|name| ["w", "qw"].contains(&simplified(name).0.as_str()));
    let candidate = |(index, name): (usize, &&str)| {
        let ((role, rank), is_mapped) = (ranked(name)?, is_row || cells.get(index) != Some(name));
        let header = cells.get(index).filter(|_| !is_row).unwrap_or(name);
        let spelt_out = self::role(header)
            .filter(|it| it.quantity == role.quantity)
            .map_or(Units::default(), |it| it.units);
        let role = Role { units: role.units.or(spelt_out), ..role }.under(header);
        let is_a_position = role.quantity == Quantity::Omega && rank == RATES.len() - 1 && has_quaternion;
        (is_mapped || !is_a_position).then(|| {
            (if is_mapped { 0 } else { rank + 1 }, Column { index, name: (*header).to_owned(), role })
        })
    };
    let mut candidates: Vec<_> = names.iter().enumerate().filter_map(candidate).collect();
    candidates.sort_by_key(|(rank, column)| (*rank, column.index));
    let best =
        |quantity: Quantity| candidates.iter().find(|(_, it)| it.role.quantity == quantity).map(|it| it.0);
    let form = match (best(Quantity::Omega), best(Quantity::Increment)) {
        (Some(0), _) | (_, None) => Quantity::Omega,
        (Some(rank), Some(1..)) if !prefers_increments && rank < RATES.len() - 1 => Quantity::Omega,
        _ => Quantity::Increment,
    };

    // An axis that a gyroscope lacks is not to be found among the columns of some other sensor.
    let unmapped =
        candidates.iter().find(|(rank, it)| *rank > 0 && it.role.quantity == form).map_or(0, |it| it.0);
    let (mut columns, mut lacking) = (Vec::new(), Vec::new());
    for (quantity, component) in [(Quantity::Time, 0), (form, 0), (form, 1), (form, 2)] {
        let mut found = candidates.iter().filter(|(rank, it)| {
            (it.role.quantity, it.role.component) == (quantity, component)
                && (quantity != form || *rank <= unmapped)
        });
        let name = if quantity == form { Quantity::Omega.names()[component] } else { "t" };
        match (found.next(), found.next()) {
            (Some((rank, first)), Some((same, second))) if rank == same => {
                let (a, b) = (first.index + 1, second.index + 1);
                let message = format!("{source}: columns {a} and {b} could both hold `{name}`");
                return Err(Error::input(message, format!("choose with `columns: \"{name}={a}\"`")));
            }
            (Some((_, column)), _) => columns.push(column.clone()),
            (None, _) => lacking.push(if quantity == form {
                ["the x axis", "the y axis", "the z axis"][component]
            } else {
                "the time"
            }),
        }
    }
    if !lacking.is_empty() {
        let has_no_axis = columns.iter().all(|it| it.role.quantity != form);
        let what = if has_no_axis { "a gyroscope's three axes".to_owned() } else { listed(lacking, "or") };
        let found = listed(columns.iter().map(|it| quoted(&it.name)), "and");
        let found = if found.is_empty() { found } else { format!(", though it has {found}") };
        return Err(Error::input(
            format!("{source} has no column for {what}{found}"),
            "add it, or say which columns to read, by name or number, as in `columns: \"t=1,wx=2,wy=3,wz=4\"`",
        ));
    }
    columns.sort_by_key(|column| column.index);
    Ok((form, columns))
}
