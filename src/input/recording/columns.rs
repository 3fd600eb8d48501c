//! Which cell of a row holds what.

use super::names::{Quantity, Role, is_numbered_quaternion, roles};
use crate::base::error::{Error, Result};
use crate::base::text::{listed, quoted};

#[derive(Clone)]
pub(super) struct Column {
    pub index: usize,
    pub name: String,
    pub role: Role,
}

/// The orientation's form and the columns to read, if `names` has all that is needed. Errors say that those are from `source`.
pub(super) fn layout(
    names: &[&str],
    cells: &[&str],
    (planar, rows_are_steps): (bool, bool),
    source: &str,
    is_row: bool,
) -> Result<(Quantity, Vec<Column>)> {
    let roles = roles(names);
    let find = |quantity: Quantity, component: usize| -> Result<Option<Column>> {
        let all = roles.iter().enumerate().filter_map(|(index, role)| Some((index, (*role)?)));
        let mut found: Vec<_> =
            all.filter(|(_, role)| (role.quantity, role.component) == (quantity, component)).collect();
        found.sort_by_key(|(_, role)| role.is_fallback);
        if let [(first, a), (second, b), ..] = found[..]
            && a.is_fallback == b.is_fallback
        {
            let message = format!(
                "{source}: columns {} and {} both hold `{}`",
                first + 1,
                second + 1,
                quantity.names()[component]
            );
            return Err(Error::input(message, "rename one, or choose with `Reading::columns`"));
        }
        let name = |index: usize| if is_row { names[index] } else { cells[index] }.to_owned();
        Ok(found.first().map(|&(index, role)| Column {
            index,
            name: name(index),
            role: role.under(&name(index)),
        }))
    };
    // The columns that a quantity has, and the names of those that it lacks.
    let gather = |quantity: Quantity| -> Result<(Vec<Column>, Vec<&str>)> {
        let (mut found, mut lacking) = (Vec::new(), Vec::new());
        for (component, name) in quantity.names().iter().enumerate() {
            let is_optional = planar
                && matches!(
                    (quantity, component),
                    (Quantity::Omega, 0 | 1) | (Quantity::Position | Quantity::Velocity, 2)
                );
            match find(quantity, component)? {
                Some(column) => found.push(column),
                None if !is_optional => lacking.push(*name),
                None => {}
            }
        }
        Ok((found, lacking))
    };
    let missing = |lacking: &[&str]| {
        let message =
            format!("{source} has no column {}", listed(lacking.iter().map(|name| quoted(name)), "or"));
        Error::input(
            message,
            "add it, or say which column it is with `Reading::columns`, as in `Reading::columns = t=Clock,qw=3`",
        )
    };

    let mut best: Option<(Quantity, Vec<Column>, Vec<&str>)> = None;
    for form in [Quantity::Quaternion, Quantity::Matrix, Quantity::Euler, Quantity::Angle] {
        let (found, lacking) = gather(form)?;
        let is_better = best.as_ref().is_none_or(|(_, had, _)| lacking.is_empty() || found.len() > had.len());
        if is_better
            && (planar || form != Quantity::Angle)
            && best.as_ref().is_none_or(|(_, _, lacks)| !lacks.is_empty())
        {
            best = Some((form, found, lacking));
        }
    }
    let (form, mut columns, lacking) = best.ok_or_else(|| missing(&["qw"]))?;
    if !lacking.is_empty() {
        return Err(match names.iter().filter(|name| is_numbered_quaternion(name)).collect::<Vec<_>>()[..] {
            [a, b, c, d] => Error::input(
                format!("{source}: the columns `{a}` to `{d}` are ambiguous, since w may come first or last"),
                format!(
                    "say which: `Reading::columns = qw={a},qx={b},qy={c},qz={d}` or `Reading::columns = qx={a},qy={b},qz={c},qw={d}`"
                ),
            ),
            _ if columns.is_empty() => Error::input(
                format!("{source} has no columns for the orientation"),
                "name them `qw,qx,qy,qz`, `r11` to `r33`, `yaw,pitch,roll`, or `angle` in a planar scenario; or map them with `Reading::columns`, adding `Reading::log` for a console log",
            ),
            _ => missing(&lacking),
        });
    }
    if !rows_are_steps {
        let Some(clock) =
            find(Quantity::Time, 0)?.map_or_else(|| find(Quantity::Frame, 0), |time| Ok(Some(time)))?
        else {
            let error = missing(&["t"]);
            let remedy = format!("{}; or add `Reading::frames` if each row is a step", error.remedy());
            return Err(Error::input(error.message(), remedy));
        };
        columns.push(clock);
    }
    for quantity in [Quantity::Omega, Quantity::Position, Quantity::Velocity] {
        let (found, lacking) = gather(quantity)?;
        let is_begun = quantity == Quantity::Omega && found.iter().any(|column| !column.role.is_fallback);
        if lacking.is_empty() {
            columns.extend(found);
        } else if is_begun {
            return Err(missing(&lacking));
        }
    }
    columns.sort_by_key(|column| column.index);
    Ok((form, columns))
}
