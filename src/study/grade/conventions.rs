//! Conventions that look swapped. A suspicion is reported, and never applied.

use super::fault::{Convention, Fault};
use super::trace::{Point, Trace};
use crate::recording::{Reading, Written};
use crate::rotation::{angle_between, log};

/// Another reading must leave less than this share of the misfit to be suspected.
const MUCH_BETTER: f64 = 0.2;

impl Convention {
    fn field(self, reading: &mut Reading) -> &mut bool {
        match self {
            Self::Xyzw => &mut reading.xyzw,
            Self::Inverse => &mut reading.inverse,
            Self::Degrees => &mut reading.degrees,
            Self::WorldOmega => &mut reading.world_omega,
            Self::DegreesPerSecond => &mut reading.degrees_per_second,
        }
    }
}

pub(super) fn suspected(trace: &Trace) -> Vec<Fault> {
    let Some(first) = trace.points.first() else { return Vec::new() };
    let (mut reading, mut faults) = (trace.reading.clone(), Vec::new());
    let conventions: &[Convention] = match first.row.written {
        Written::Quaternion(_) => &[Convention::Xyzw, Convention::Inverse],
        Written::Matrix(_) => &[Convention::Inverse],
        Written::Euler(_) | Written::Angle(_) => &[Convention::Degrees, Convention::Inverse],
    };
    let early = early(&trace.points);
    adopt(conventions, &mut reading, &mut faults, 1e-4, |reading| orientation_misfit(early, reading));
    adopt(
        &[Convention::WorldOmega, Convention::DegreesPerSecond],
        &mut reading,
        &mut faults,
        2e-3,
        |reading| spin_misfit(&trace.points, reading),
    );
    faults
}

/// Tries each combination of `conventions`, and takes up the simplest that fits much better.
fn adopt(
    conventions: &[Convention],
    reading: &mut Reading,
    faults: &mut Vec<Fault>,
    slight: f64,
    misfit: impl Fn(&Reading) -> f64,
) {
    let chosen = |mask: usize| {
        conventions
            .iter()
            .enumerate()
            .filter(move |(bit, _)| mask >> bit & 1 == 1)
            .map(|(_, convention)| *convention)
    };
    let toggled = |mask: usize| {
        let mut other = reading.clone();
        chosen(mask).for_each(|convention| *convention.field(&mut other) ^= true);
        other
    };
    let mut best = (0, misfit(reading));
    for mask in 1..1 << conventions.len() {
        let found = misfit(&toggled(mask));
        if best.1 > slight && found < MUCH_BETTER * best.1 {
            best = (mask, found);
        }
    }
    *reading = toggled(best.0);
    for convention in chosen(best.0) {
        faults.push(Fault::Convention { convention, is_declared: !*convention.field(reading) });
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
