//! One pass over a file: every row is measured, and a bounded number are kept.

use nalgebra::{Matrix3, UnitQuaternion, Vector3};

use super::times::Times;
use super::tolerance::{Judge, Judgement, is_surplus};
use crate::dynamics::Stores;
use crate::error::Result;
use crate::load::AnyLoad;
use crate::measure::Extent;
use crate::method::{MAX_CONSTRAINT_DRIFT, Stop, StopReason};
use crate::problem::{Problem, Snapshot, State};
use crate::recording::{Precision, Reading, Recording, Row, Written};
use crate::reference::Truth;
use crate::scenario::Scenario;
use crate::study::scorer::Scorer;
use crate::study::truth::{Survey, TrueSample};
use crate::study::{Comparison, Sample, Settings};

/// A replay covers this many steps, and this many rows, at most.
pub(super) const MOST_REPLAYED: usize = 100_000;
/// Rounding beyond this, in radians, is not allowed for: one or two digits would make everything a match.
pub(super) const COARSEST: f64 = 2.1e-3;
/// The first rows are all kept: they show the file's format and conventions.
const HEAD: usize = 2000;

/// A row with what is known about it.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub row: Row,
    pub orientation: UnitQuaternion<f64>,
    /// How far the file's rounding may have moved the orientation, in radians.
    pub rounding: f64,
    pub truth: Truth,
}

/// What a replay needs of a row.
pub(super) struct Mark {
    pub t: f64,
    /// The step that ends at its time, if one does.
    pub step: Option<u64>,
    pub orientation: UnitQuaternion<f64>,
    pub rounding: f64,
}

pub(super) struct Trace {
    pub reading: Reading,
    /// The first rows, and then evenly spread ones. All are finite.
    pub points: Vec<Point>,
    /// Every row that a replay can reach.
    pub marks: Vec<Mark>,
    pub rows: usize,
    /// The largest orientation error.
    pub worst: f64,
    pub is_exact: bool,
    pub precision: Precision,
    /// How far a clock summed in `f32` wandered, in seconds.
    pub clock_wander: f64,
    pub blew_up_at: Option<f64>,
    /// Whether rows past the duration were left out.
    pub is_cut: bool,
    /// Of the tolerance, if one was given.
    pub judgement: Option<Judgement>,
}

/// Stores at most `most` evenly spread items of a stream of unknown length, and the last.
struct Thinned<T> {
    kept: Vec<T>,
    last: Option<T>,
    stride: usize,
    seen: usize,
    most: usize,
}

impl<T> Thinned<T> {
    fn new(most: usize) -> Self {
        Self { kept: Vec::new(), last: None, stride: 1, seen: 0, most }
    }

    fn push(&mut self, item: T) {
        if self.kept.len() >= self.most && self.seen.is_multiple_of(self.stride) {
            let mut is_even = false;
            self.kept.retain(|_| {
                is_even = !is_even;
                is_even
            });
            self.stride *= 2;
        }
        self.last = Some(item);
        if self.seen.is_multiple_of(self.stride) {
            self.kept.extend(self.last.take());
        }
        self.seen += 1;
    }

    fn finish(self) -> Vec<T> {
        self.kept.into_iter().chain(self.last).collect()
    }
}

impl Trace {
    pub fn follow(
        scenario: &Scenario,
        name: &str,
        recording: &mut Recording,
        settings: &Settings,
        ends_at_duration: bool,
    ) -> Result<(Self, Comparison)> {
        let (problem, reading) = (&scenario.problem, recording.reading.clone());
        let head: Vec<Row> =
            std::iter::from_fn(|| recording.next_row().transpose()).take(HEAD).collect::<Result<_>>()?;
        let mut times =
            Times::new(problem.clock, head.iter().map(|row| (row.t, recording.time_rounding(row.t))));
        let (mut head, has_spin) = (head.iter().copied(), head[0].omega.is_some());

        let mut survey = Survey::new(scenario);
        let mut judge = settings.tolerance.map(|tolerance| Judge::new(tolerance, problem.clock));
        let (mut scorer, mut marks) = (Scorer::new(name, None, scenario, None), Vec::new());
        let (mut first, mut later, mut shown) =
            (Vec::new(), Thinned::new(HEAD), Thinned::new(settings.samples));
        let (mut is_exact, mut has_energy, mut stop, mut now) = (true, has_spin, None, 0.0);
        let mut is_cut = false;
        while let Some(mut row) =
            head.next().map(Ok).or_else(|| recording.next_row().transpose()).transpose()?
        {
            // The rest is still read, so that a program that writes into a pipe can finish.
            if is_cut {
                continue;
            }
            let snapped = times.snapped(row.t, recording.time_rounding(row.t));
            let step = snapped.map(|(step, _)| step).or_else(|| times.near(row.t));
            row.t = snapped.map_or(row.t, |(_, t)| t).max(now);
            is_cut = ends_at_duration && is_surplus(problem.clock, now, row.t);
            if is_cut {
                continue;
            }
            now = row.t;
            let truth = survey.at(row.t)?;
            let orientation = row.orientation(&reading);
            let mut state = observe(problem, &row, &reading, orientation, &truth.state);
            let drift = row.constraint_drift();
            if !state.is_finite() || drift.is_some_and(|drift| drift > MAX_CONSTRAINT_DRIFT) {
                stop = Some((Stop { reason: StopReason::Diverged, t: row.t }, truth));
                break;
            }
            let errors = scorer.include(&state, &truth.observables, &survey.scales);
            scorer.outcome.last = state;
            if let Some(judge) = &mut judge {
                judge.include(row.t, errors.orientation, truth.error_estimate.orientation);
            }
            drift.into_iter().for_each(|drift| scorer.include_constraint_drift(row.t, drift));
            has_energy &= row.translation.is_some() || !loads_move_the_centre(problem);
            if !has_spin {
                (state.angular_velocity_body, state.angular_momentum_world) =
                    (Vector3::repeat(f64::NAN), Vector3::repeat(f64::NAN));
            }
            if row.translation.is_none() && problem.body.pivot.is_none() {
                state.position = Vector3::repeat(f64::NAN);
            }
            scorer.draw(&state);
            shown.push((
                Sample { state, errors, constraint_drift: drift, matrix: Matrix3::identity() },
                TrueSample::from(truth),
            ));

            let rounding = orientation_rounding(recording, &row, &reading);
            // With few digits a time is more likely exact than rounded.
            let is_time_exact = snapped.is_some() || recording.time_precision.most_digits() < 6;
            let lateness = if is_time_exact {
                0.0
            } else {
                recording.time_rounding(row.t) * truth.state.angular_velocity_body.norm()
            };
            is_exact &= errors.orientation
                <= rounding.min(COARSEST) + lateness + (10.0 * truth.error_estimate.orientation).min(1e-9);
            if marks.len() <= MOST_REPLAYED {
                marks.push(Mark { t: row.t, step, orientation, rounding: rounding.min(COARSEST) });
            }
            let point = Point { row, orientation, rounding, truth };
            if first.len() < HEAD { first.push(point) } else { later.push(point) }
        }

        let rows = shown.seen;
        let mut truths;
        (scorer.outcome.samples, truths) = shown.finish().into_iter().unzip::<_, _, _, Vec<_>>();
        truths.extend(stop.map(|(_, truth)| TrueSample::from(truth)));
        let reference = survey.finish(truths);
        let mut outcome = scorer.finish(&reference, stop.map(|(stop, _)| stop));
        if !has_energy {
            (outcome.energy_error, outcome.blew_up_at) = (Extent::default(), None);
        }
        if !has_spin {
            (outcome.momentum_error, outcome.spin_energy_error) = Default::default();
        }
        first.extend(later.finish());
        let (precision, worst) =
            (recording.orientation_precision, outcome.orientation_error.max.unwrap_or(0.0));
        let trace = Self {
            reading,
            points: first,
            marks,
            rows,
            worst,
            is_exact: is_exact && stop.is_none(),
            precision,
            clock_wander: times.wander,
            blew_up_at: outcome.blew_up_at,
            is_cut,
            judgement: judge.map(|judge| judge.judgement(stop.is_some(), outcome.blew_up_at)),
        };
        Ok((trace, Comparison::new(scenario, reference, vec![outcome])))
    }
}

/// What the file leaves out is taken from the truth, so that it adds no error.
fn observe(
    problem: &Problem,
    row: &Row,
    reading: &Reading,
    orientation: UnitQuaternion<f64>,
    truth: &State,
) -> State {
    let (origin, velocity) = match problem.body.pivot {
        Some(_) => (problem.start.origin, Vector3::zeros()),
        None => row.translation.unwrap_or((truth.position, truth.velocity)),
    };
    let spin = row.omega_body(reading, &orientation).unwrap_or(truth.angular_velocity_body);
    problem
        .observe(row.t, &Snapshot { orientation, stores: Stores::BodySpin, angular: spin, origin, velocity })
}

/// Whether the energy cannot be known without the position and the velocity.
fn loads_move_the_centre(problem: &Problem) -> bool {
    let is_torque = |load: &AnyLoad| match load {
        AnyLoad::Torque(_) | AnyLoad::VaryingTorque(_) | AnyLoad::TorsionSpring(_) | AnyLoad::Upright(_) => {
            true
        }
        AnyLoad::Damping(_) | AnyLoad::GravityGradient(_) => true,
        AnyLoad::Drag(drag) => drag.linear == 0.0,
        _ => false,
    };
    problem.body.pivot.is_none() && !problem.schedule.loads().iter().all(|it| is_torque(&it.load))
}

/// The largest angle, in radians, that rounding the row's numbers can have turned it by.
fn orientation_rounding(recording: &Recording, row: &Row, reading: &Reading) -> f64 {
    let of = |value: &f64| recording.orientation_precision.rounding(*value);
    let unit = if reading.degrees { 1f64.to_radians() } else { 1.0 };
    // A zero has been rounded by no more than the largest number beside it.
    let angle = match row.written {
        Written::Quaternion(parts) => 4.0 * parts.iter().map(of).fold(0.0, f64::max),
        Written::Matrix(matrix) => 3.0 * matrix.iter().map(of).fold(0.0, f64::max),
        Written::Euler(angles) => 3.0 * unit * of(&angles.amax().max(1e-300)),
        Written::Angle(angle) => unit * of(&angle.abs().max(1e-300)),
    };
    angle + 8.0 * f64::EPSILON
}
