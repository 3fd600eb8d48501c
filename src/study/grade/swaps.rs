//! Conventions that look swapped. A suspicion is reported with its flag, and never applied.

use super::Finding;
use super::trace::{Point, Trace};
use crate::recording::{Reading, Written};
use crate::rotation::{angle_between, log};

/// Another reading must leave less than this share of the misfit to be suspected.
const MUCH_BETTER: f64 = 0.2;

struct Swap {
    kind: &'static str,
    flag: &'static str,
    /// What the file seems to do, when the flag is not given.
    seems: &'static str,
    field: fn(&mut Reading) -> &mut bool,
}

const XYZW: Swap = Swap {
    kind: "xyzw-order",
    flag: "--xyzw",
    seems: "The quaternion seems to be in the order x, y, z, w",
    field: |it| &mut it.xyzw,
};
const INVERSE: Swap = Swap {
    kind: "inverse-rotation",
    flag: "--inverse",
    seems: "The orientation seems to be the inverse rotation, from the world to the body",
    field: |it| &mut it.inverse,
};
const DEGREES: Swap = Swap {
    kind: "degrees",
    flag: "--degrees",
    seems: "The angles seem to be in degrees",
    field: |it| &mut it.degrees,
};
const WORLD: Swap = Swap {
    kind: "world-angular-velocity",
    flag: "--world-omega",
    seems: "The angular velocity seems to be in the world frame, not the body's",
    field: |it| &mut it.world_omega,
};
const DEGREES_PER_SECOND: Swap = Swap {
    kind: "degrees",
    flag: "--degrees-per-second",
    seems: "The angular velocity seems to be in degrees a second",
    field: |it| &mut it.degrees_per_second,
};

pub(super) fn suspected(trace: &Trace) -> Vec<Finding> {
    let Some(first) = trace.points.first() else { return Vec::new() };
    let (mut reading, mut findings) = (trace.reading.clone(), Vec::new());
    let swaps: &[&Swap] = match first.row.written {
        Written::Quaternion(_) => &[&XYZW, &INVERSE],
        Written::Matrix(_) => &[&INVERSE],
        Written::Euler(_) | Written::Angle(_) => &[&DEGREES, &INVERSE],
    };
    let early = early(&trace.points);
    adopt(swaps, &mut reading, &mut findings, 1e-4, |reading| orientation_misfit(early, reading));
    adopt(&[&WORLD, &DEGREES_PER_SECOND], &mut reading, &mut findings, 2e-3, |reading| {
        spin_misfit(&trace.points, reading)
    });
    findings
}

/// Tries each combination of `swaps`, and takes up the simplest that fits much better.
fn adopt(
    swaps: &[&Swap],
    reading: &mut Reading,
    findings: &mut Vec<Finding>,
    slight: f64,
    misfit: impl Fn(&Reading) -> f64,
) {
    let chosen = |mask: usize| {
        swaps.iter().enumerate().filter(move |(bit, _)| mask >> bit & 1 == 1).map(|(_, swap)| *swap)
    };
    let toggled = |mask: usize| {
        let mut other = reading.clone();
        chosen(mask).for_each(|swap| *(swap.field)(&mut other) ^= true);
        other
    };
    let mut best = (0, misfit(reading));
    for mask in 1..1 << swaps.len() {
        let found = misfit(&toggled(mask));
        if best.1 > slight && found < MUCH_BETTER * best.1 {
            best = (mask, found);
        }
    }
    *reading = toggled(best.0);
    for swap in chosen(best.0) {
        let message = match *(swap.field)(reading) {
            true => format!("{}. It was graded as written; if that is so, add `{}`.", swap.seems, swap.flag),
            false => format!(
                "The file fits much better without `{}`, or the column name that implies it. Try leaving it out.",
                swap.flag
            ),
        };
        findings.push(Finding { kind: swap.kind, message });
    }
}

/// The rows up to a turn of a radian, before a method's own error can hide a convention.
fn early(points: &[Point]) -> &[Point] {
    let mut turn = 0.0;
    let within = |pair: &&[Point]| {
        turn += pair[1].truth.state.angular_velocity_body.norm() * (pair[1].row.t - pair[0].row.t);
        turn < 1.0
    };
    &points[..(points.windows(2).take_while(within).count() + 2).min(points.len())]
}

fn orientation_misfit(points: &[Point], reading: &Reading) -> f64 {
    let gap = |point: &Point| angle_between(&point.row.orientation(reading), &point.truth.state.orientation);
    points.iter().map(gap).fold(0.0, f64::max)
}

/// How badly the angular velocity agrees with the turn between the file's own rows, relative to it.
/// Where the rows are too far apart to tell that turn, the first row is held to the truth.
fn spin_misfit(points: &[Point], reading: &Reading) -> f64 {
    let read = |point: &Point| {
        let orientation = point.row.orientation(reading);
        Some((orientation, point.row.omega_body(reading, &orientation)?))
    };
    let pair = |pair: &[Point]| {
        let (((from, before), (to, after)), time) =
            (read(&pair[0]).zip(read(&pair[1]))?, pair[1].row.t - pair[0].row.t);
        let turn = log(&(from.inverse() * to));
        let is_near = pair[0].truth.state.angular_velocity_body.norm() * time < 1.5;
        is_near.then(|| (((before + after) * (0.5 * time) - turn).norm(), turn.norm()))
    };
    let first = || {
        let truth = points[0].truth.state.angular_velocity_body;
        Some(((read(&points[0])?.1 - truth).norm(), truth.norm()))
    };
    let total = points.windows(2).filter_map(pair).reduce(|a, b| (a.0 + b.0, a.1 + b.1)).or_else(first);
    total.map_or(0.0, |(misfit, size)| misfit / size)
}
