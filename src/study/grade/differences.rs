//! The angular velocity of a file that has none, by finite differences of its orientations.

use nalgebra::Vector3;

use super::point::Point;
use super::restart::{Restart, RowState};
use super::segment::{OMEGA_CHANGE, SEGMENT_ROTATION, SHARE_OF_DURATION, is_near_a_switch};
use super::thinned::spread;
use crate::input::recording::Reading;
use crate::physics::problem::Problem;
use crate::physics::rotation::{angle_between, log};

/// A segment has this many intervals between the rows that the differences are taken over.
const INTERVALS: usize = 3;
/// Past this rotation from a row to its furthest neighbour, in radians, a polynomial does not follow the motion.
const WIDEST_ROTATION: f64 = 0.9;
const MOST_RESTARTS: usize = 200;

/// The rows that are far enough apart for their differences to rise above the rounding.
fn nodes<'a>(problem: &Problem, points: &'a [Point], reading: &Reading) -> Vec<&'a Point> {
    let mut nodes: Vec<&Point> = Vec::new();
    for point in points {
        let is_far = |last: &&Point| {
            let [before, after] = [*last, point].map(|it| it.truth.state.angular_velocity_body);
            let (time, share) = (point.row.t - last.row.t, (INTERVALS as f64).recip());
            time > 0.0
                && (angle_between(&last.row.orientation(reading), &point.row.orientation(reading))
                    >= share * SEGMENT_ROTATION
                    || (after - before).norm() > share * OMEGA_CHANGE * before.norm().max(after.norm())
                    || time >= share * SHARE_OF_DURATION * problem.clock.duration)
        };
        nodes.extend(nodes.last().is_none_or(is_far).then_some(point));
    }
    nodes
}

/// The slope at `centre` of the polynomial through the rotations to its `others`, and the rounding in it.
fn slope(centre: &Point, others: &[&Point], reading: &Reading) -> Option<(Vector3<f64>, f64)> {
    let (here, mut slope, mut rounding) = (centre.row.orientation(reading).inverse(), Vector3::zeros(), 0.0);
    let offset = |point: &Point| point.row.t - centre.row.t;
    for (index, other) in others.iter().enumerate() {
        let rest = others.iter().enumerate().filter(|(at, _)| *at != index);
        let weight =
            rest.map(|(_, it)| offset(it) / (offset(it) - offset(other))).product::<f64>() / offset(other);
        let rotation = log(&(here * other.row.orientation(reading)));
        // The true angular speed tells a small rotation from a full revolution plus a small rotation.
        let widest =
            rotation.norm().max(centre.truth.state.angular_velocity_body.norm() * offset(other).abs());
        (widest <= WIDEST_ROTATION).then_some(())?;
        slope += rotation * weight;
        let lateness = (other.time_rounding + centre.time_rounding) * rotation.norm() / offset(other).abs();
        rounding += weight.abs() * (other.rounding + lateness);
    }
    Some((slope, rounding))
}

/// From the wider set of neighbours. Its gap from the narrower set's result stands for its error.
fn row_state(
    problem: &Problem,
    centre: &Point,
    wide: &[&Point],
    narrow: &[&Point],
    reading: &Reading,
) -> Option<RowState> {
    let (first, last) = (wide[0].row.t.min(centre.row.t), wide[wide.len() - 1].row.t);
    (!is_near_a_switch(problem, first, last, centre.h)).then_some(())?;
    let ((omega, rounding), (rough, _)) = (slope(centre, wide, reading)?, slope(centre, narrow, reading)?);
    Some(RowState::with_omega(centre, reading, omega, rounding + 0.25 * (omega - rough).norm()))
}

pub(super) fn restarts(problem: &Problem, points: &[Point], reading: &Reading) -> Vec<Restart> {
    let nodes = nodes(problem, points, reading);
    let at = |five: &[&Point]| {
        row_state(problem, five[2], &[five[0], five[1], five[3], five[4]], &[five[1], five[3]], reading)
    };
    let windows: Vec<_> = nodes.windows(5 + INTERVALS).step_by(INTERVALS).collect();
    let restart = |window: &&[&Point]| {
        let h = window.iter().map(|point| point.h).fold(0.0, f64::max);
        Some(Restart { from: at(&window[..5])?, to: at(&window[INTERVALS..])?, h })
    };
    spread(&windows, MOST_RESTARTS).filter_map(restart).collect()
}

/// The first row, with the angular velocity that the rows after it show.
pub(super) fn first_row(problem: &Problem, points: &[Point], reading: &Reading) -> Option<RowState> {
    let nodes = nodes(problem, &points[..points.len().min(2000)], reading);
    let [first, others @ ..] = nodes.get(..4)? else { return None };
    let mut row_state = row_state(problem, first, others, &others[..2], reading)?;
    // Differences to one side only are less sure.
    row_state.omega_rounding *= 4.0;
    Some(row_state)
}
