//! Trajectories as CSV. Every cell is a number, with all its digits.

use std::fmt::Write;

use crate::problem::State;
use crate::study::Comparison;

const STATE: &str = "t,qw,qx,qy,qz,wx,wy,wz,px,py,pz,vx,vy,vz,energy";

/// A header, then rows in which a missing number is an empty cell.
pub(crate) fn numbers(header: &str, rows: impl IntoIterator<Item = Vec<Option<f64>>>) -> Vec<u8> {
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

impl Comparison {
    /// `reference.csv` and one file for each method, by name.
    pub(crate) fn csv_files(&self) -> Vec<(String, Vec<u8>)> {
        let reference = &self.reference;
        let truth = reference
            .states
            .iter()
            .zip(&reference.doubts)
            .map(|(state, doubt)| (state, vec![Some(doubt.orientation)]));
        let mut files = vec![("reference.csv".to_owned(), self.trajectory("error_estimate", truth))];
        for outcome in &self.methods {
            let rows = outcome.samples.iter().map(|it| {
                (
                    &it.state,
                    vec![Some(it.gaps.orientation), Some(it.gaps.energy), Some(it.gaps.momentum), it.drift],
                )
            });
            let columns = "orientation_error,energy_error,momentum_error,constraint_drift";
            files.push((format!("{}.csv", outcome.method), self.trajectory(columns, rows)));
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
            // q and −q are one rotation; the one nearer the last row's plots without jumps.
            let q = state.orientation.into_inner() * 1f64.copysign(before.dot(&state.orientation));
            before = q;
            let vectors = [q.imag(), state.angular_velocity_body, state.position, state.velocity];
            let in_plane = [crate::rotation::planar_angle(&state.orientation), state.angular_velocity_body.z];
            let values =
                [state.t, q.w].into_iter().chain(vectors.iter().flatten().copied()).chain([state.energy]);
            values.chain(in_plane.into_iter().filter(|_| planar)).map(Some).chain(more).collect()
        };
        numbers(&format!("{STATE},{}{more_columns}", if planar { "angle,spin," } else { "" }), rows.map(row))
    }
}
