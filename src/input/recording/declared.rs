//! Settles what the columns' names declare with what was asked for.

use super::header::Layout;
use super::names::{Quantity, Role};
use super::row::Reading;
use super::units::DEGREE;

/// For each column, the factor that turns its numbers into those that `reading` expects.
///
/// Degrees that all of a quantity's columns declare go into the reading, so that a flag that says the
/// same is not applied twice. Where the columns differ, each keeps its own unit.
pub(super) fn factors(layout: &Layout, reading: &mut Reading) -> Vec<f64> {
    let roles = |quantity| {
        layout.columns.iter().map(|column| column.role).filter(move |role| role.quantity == quantity)
    };
    let all_are =
        |quantity, unit| layout.has(quantity) && roles(quantity).all(|role| role.unit() == Some(unit));
    let has_angles = matches!(layout.form, Quantity::Euler | Quantity::Angle);
    // With no angle in the file, degrees can only mean the angular velocity.
    reading.degrees_per_second |= all_are(Quantity::Omega, DEGREE) || reading.degrees && !has_angles;
    reading.degrees |= all_are(layout.form, DEGREE);
    reading.world_omega |= roles(Quantity::Omega).any(|role| role.in_world == Some(true));
    let factor = |role: Role| {
        let in_degrees = match role.quantity {
            Quantity::Euler | Quantity::Angle => reading.degrees,
            Quantity::Omega => reading.degrees_per_second,
            _ => return role.unit().unwrap_or(1.0),
        };
        let own = role.unit().filter(|_| !all_are(role.quantity, 1.0));
        own.map_or(1.0, |unit| if in_degrees { unit / DEGREE } else { unit })
    };
    layout.columns.iter().map(|column| factor(column.role)).collect()
}
