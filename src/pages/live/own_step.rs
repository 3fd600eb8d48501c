//! What a user's own step needs of the library: the body and its clock, the loads on a state, and its rows as a file.

use std::fmt::Write;

use nalgebra::{Matrix3, Quaternion, Vector3};
use serde_json::{Value, json};

use crate::base::error::{Error, Result};
use crate::base::text::count;
use crate::physics::dynamics::Stores;
use crate::physics::load::Wrench;
use crate::physics::problem::{Forces, Problem, Snapshot};
use crate::physics::rotation::normalised;

/// A step in JavaScript stores a row for each.
const MOST_STEPS: f64 = 200_000.0;
/// The time, the quaternion from w to z, L or Ω, 1 if that is Ω, the position and the velocity.
pub(super) const ROW: usize = 15;

/// The start, the clock, and the times at which a step must be split. A gyroscope's samples are all given beforehand.
pub(super) fn setup(problem: &Problem) -> Result<Value> {
    if problem.step_count() > MOST_STEPS {
        let message = format!(
            "your step would be taken {} times, past the limit of {}",
            count(problem.step_count()),
            count(MOST_STEPS)
        );
        return Err(Error::limit(message, "use a lower step rate, or a shorter duration"));
    }
    let (body, start, steps) = (&problem.body, problem.start.snapshot(Stores::Momentum), problem.steps());
    let rows = |matrix: Matrix3<f64>| <[[f64; 3]; 3]>::from(matrix.transpose());
    let sample = |mut gyro: crate::physics::gyro::Readings| {
        (0..=steps).map(|k| gyro.sample(k).value.into()).collect::<Vec<[f64; 3]>>()
    };
    let (q, inverse) = (start.orientation, body.inertia.inverse);
    Ok(json!({
        "kind": kind(problem),
        "times": problem.times(&(0..=steps).collect::<Vec<_>>()),
        "edges": problem.schedule.edges().iter().filter(|edge| edge.is_finite()).collect::<Vec<_>>(),
        "hasLoads": problem.has_loads(),
        "gyro": problem.readings().map(sample),
        "body": { "inverseMass": body.inverse_mass(), "inertia": rows(body.inertia.tensor), "inverseInertia": rows(inverse) },
        "start": { "q": [q.w, q.i, q.j, q.k], "L": start.angular.as_slice(), "p": start.origin.as_slice(), "v": start.velocity.as_slice() },
    }))
}

/// Which kind of step the problem takes.
pub(super) fn kind(problem: &Problem) -> &'static str {
    match &problem.gyro {
        Some(gyro) => gyro.sensor().word(),
        None if problem.body.planar => "planar",
        None => "solid",
    }
}

fn snapshot(row: &[f64; ROW]) -> Snapshot {
    let vector = |at: usize| Vector3::from_column_slice(&row[at..at + 3]);
    Snapshot {
        orientation: normalised(&Quaternion::new(row[1], row[2], row[3], row[4])),
        stores: if row[8] == 1.0 { Stores::OmegaBody } else { Stores::Momentum },
        angular: vector(5),
        origin: vector(9),
        velocity: vector(12),
    }
}

/// The force and the torque on a row's state: of the loads that are on `since` a time, or else of the impulses at its own.
pub(super) fn loads(problem: &Problem, row: &[f64; ROW], since: Option<f64>) -> Value {
    let seen = problem.observe(row[0], &snapshot(row)).kinematics(&problem.body);
    let forces: Option<Forces> =
        since.map_or_else(|| problem.schedule.impulses_at(row[0]), |t| problem.schedule.on_from(t));
    let Wrench { force, torque } =
        forces.map(|forces| forces.total(&problem.body, &seen)).unwrap_or_default();
    json!({ "force": force.as_slice(), "torque": torque.as_slice() })
}

/// The rows as the file that `grade` reads. The quaternion stays as it was, whatever its length.
pub(super) fn csv(problem: &Problem, rows: &[[f64; ROW]]) -> String {
    let has_body = problem.gyro.is_none();
    let mut text = format!("t,qw,qx,qy,qz{}\n", if has_body { ",wx,wy,wz,px,py,pz,vx,vy,vz" } else { "" });
    for row in rows {
        let state = problem.observe(row[0], &snapshot(row));
        let vectors = [state.angular_velocity_body, state.position, state.velocity];
        for (index, value) in row[..5].iter().chain(vectors.iter().flatten().filter(|_| has_body)).enumerate()
        {
            // Writing to a string cannot fail.
            let _ = write!(text, "{}{value:?}", if index == 0 { "" } else { "," });
        }
        text.push('\n');
    }
    text
}
