//! Results as CSV. Numbers have all their digits, and a user's text stays text.

use std::fmt::Write;

use nalgebra::{Quaternion, UnitQuaternion};

use crate::base::text::printable;
use crate::physics::problem::State;
use crate::physics::rotation::{euler_angles, planar_angle};
use crate::study::{Comparison, ErrorSample, Grade, SpinMap, Sweep};

const ERRORS: &str = "orientation_error,energy_error,momentum_error,constraint_drift,spin_energy_error";
pub(crate) const TRAJECTORY_COLUMNS: &str = "t,qw,qx,qy,qz,wx,wy,wz,px,py,pz,vx,vy,vz,energy";

/// A header, then rows in which a missing number is an empty cell.
fn numbers(header: &str, rows: impl IntoIterator<Item = Vec<Option<f64>>>) -> Vec<u8> {
    let mut text = format!("{header}\n");
    for row in rows {
        for (index, value) in row.iter().enumerate() {
            // Writing to a string cannot fail.
            let _ = value.map(|value| write!(text, "{value:?}"));
            text.push(if index + 1 < row.len() { ',' } else { '\n' });
        }
    }
    text.into_bytes()
}

/// A user's value: a number as it is, and anything else as text.
pub(super) fn csv_cell(value: &str) -> String {
    if value.parse::<f64>().is_ok_and(f64::is_finite) { value.to_owned() } else { text_cell(value) }
}

/// Text that a spreadsheet must take neither for a formula nor, as with `1/2`, for a date.
pub(super) fn text_cell(text: &str) -> String {
    let guard = if text.is_empty() || text.starts_with(|c: char| c.is_alphabetic() || "([\"".contains(c)) {
        ""
    } else {
        "'"
    };
    format!("\"{guard}{}\"", printable(text).replace('"', "\"\""))
}

/// q and −q are one rotation; the one nearer the last row's plots without jumps.
pub(super) fn nearer(q: &UnitQuaternion<f64>, before: &Quaternion<f64>) -> Quaternion<f64> {
    q.into_inner() * 1f64.copysign(before.dot(q))
}

/// The cells under [`ERRORS`].
fn error_cells(errors: ErrorSample) -> Vec<Option<f64>> {
    vec![
        Some(errors.orientation_error),
        errors.energy_error,
        errors.momentum_error,
        errors.constraint_drift,
        errors.spin_energy_error,
    ]
}

impl Comparison {
    fn reference_csv(&self) -> (String, Vec<u8>) {
        let truth = self.reference.samples.iter().map(|it| (&it.state, vec![Some(it.error_estimate)]));
        ("reference.csv".to_owned(), self.trajectory("error_estimate", truth))
    }

    /// `reference.csv` and one file for each method, by name.
    pub(crate) fn csv_files(&self) -> Vec<(String, Vec<u8>)> {
        let mut files = vec![self.reference_csv()];
        for outcome in &self.methods {
            let rows = outcome.states().zip(outcome.errors().map(error_cells));
            files.push((format!("{}.csv", outcome.method), self.trajectory(ERRORS, rows)));
        }
        files
    }

    fn trajectory<'a>(
        &self,
        more_columns: &str,
        rows: impl Iterator<Item = (&'a State, Vec<Option<f64>>)>,
    ) -> Vec<u8> {
        let planar = self.scenario.problem.body.planar;
        let mut before = self.scenario.problem.start.orientation.into_inner();
        let row = |(state, more): (&State, Vec<Option<f64>>)| {
            let q = nearer(&state.orientation, &before);
            before = q;
            let vectors = [q.imag(), state.angular_velocity_body, state.position, state.velocity];
            let in_plane = [planar_angle(&state.orientation), state.angular_velocity_body.z];
            let values =
                [state.t, q.w].into_iter().chain(vectors.iter().flatten().copied()).chain([state.energy]);
            let last = [euler_angles(&state.orientation), state.angular_momentum_world];
            let cells = values.chain(in_plane.into_iter().filter(|_| planar)).map(Some).chain(more);
            // Prescribed motion has no energy and no momentum.
            let is_known = |value: &f64| !(state.is_prescribed && value.is_nan());
            cells.chain(last.iter().flatten().copied().map(Some)).map(|cell| cell.filter(is_known)).collect()
        };
        numbers(
            &format!(
                "{TRAJECTORY_COLUMNS},{}{more_columns},yaw,pitch,roll,lx,ly,lz",
                if planar { "angle,spin," } else { "" }
            ),
            rows.map(row),
        )
    }
}

impl Sweep {
    pub(crate) fn csv_files(&self) -> Vec<(String, Vec<u8>)> {
        let mut text = "method,dt,error,seconds,blew_up\n".to_owned();
        for (method, point) in
            self.methods.iter().flat_map(|it| it.points.iter().map(move |point| (&it.method, point)))
        {
            text +=
                &format!("{method},{:?},{:?},{:?},{}\n", point.dt, point.error, point.seconds, point.blew_up);
        }
        vec![("sweep.csv".to_owned(), text.into_bytes())]
    }
}

impl SpinMap {
    pub(crate) fn csv_files(&self) -> Vec<(String, Vec<u8>)> {
        let header: Vec<_> =
            ["wx", "wy", "wz"].into_iter().chain(self.methods.iter().map(|it| it.method.as_str())).collect();
        let row = |(index, spin): (usize, nalgebra::Vector3<f64>)| {
            spin.iter().copied().chain(self.methods.iter().map(|it| it.errors[index])).map(Some).collect()
        };
        vec![("map.csv".to_owned(), numbers(&header.join(","), self.spins().enumerate().map(row)))]
    }
}

impl Grade {
    pub(crate) fn csv_files(&self) -> Vec<(String, Vec<u8>)> {
        let rows = self.comparison.methods[0].errors().map(|it| [vec![Some(it.t)], error_cells(it)].concat());
        vec![
            self.comparison.reference_csv(),
            ("errors.csv".to_owned(), numbers(&format!("t,{ERRORS}"), rows)),
        ]
    }
}
