//! Each study's results as text.

use std::fmt;

use super::table::{Table, cell};
use crate::study::{Comparison, Outcome};
use crate::text::{count, rounded, scientific, step_size};

impl Comparison {
    pub(crate) fn table(&self) -> Table {
        let [last, worst] = if self.scenario.problem.body.planar {
            ["final angle", "worst angle"]
        } else {
            ["final drift", "worst drift"]
        };
        let header =
            ["method", last, worst, "final energy", "worst energy", "worst L", "constraint", "status"];
        let mut table = Table::new(&header, 1..7);
        for outcome in &self.methods {
            let signed =
                |error: f64| if error > 0.0 { format!("+{}", scientific(error)) } else { scientific(error) };
            table.row([
                outcome.method.clone(),
                cell(outcome.orientation_error.last, scientific),
                cell(outcome.orientation_error.max, scientific),
                cell(outcome.energy_error.last, signed),
                cell(outcome.energy_error.max, scientific),
                cell(outcome.momentum_error.max, scientific),
                cell(outcome.constraint_drift.max, scientific),
                status(outcome),
            ]);
        }
        table
    }

    fn units(&self) -> String {
        let scales = &self.reference.scales;
        let angle = if self.scenario.problem.body.planar { "angle" } else { "drift" };
        let rest = match (scales.energy(), scales.momentum()) {
            (Some(_), Some(_)) => "energy and L as fractions of their true peaks",
            (Some(_), None) => "energy as a fraction of its true peak, L in N·m·s",
            (None, _) => "energy in J, L in N·m·s",
        };
        format!("Errors: {angle} in rad, {rest}.")
    }
}

fn status(outcome: &Outcome) -> String {
    match (outcome.stopped_at, outcome.lost_track_at) {
        (Some(t), _) => format!("{} at {} s", outcome.status.word(), rounded(t, 3)),
        (None, Some(t)) => format!("lost track at {} s", rounded(t, 3)),
        (None, None) => outcome.status.word().to_owned(),
    }
}

/// The table and the remarks, as `polhode run` prints them.
impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (clock, reference) = (&self.scenario.problem.clock, &self.reference);
        writeln!(f, "{}", self.scenario.title())?;
        let steps = match clock.steps() {
            1 => format!("1 step of {}", step_size(clock.duration)),
            _ => format!("{} steps of {}", count(clock.step_count()), step_size(clock.dt)),
        };
        write!(f, "  {} s in {steps}; {} reference, ", rounded(clock.duration, 6), reference.kind.word())?;
        match reference.trusted_until {
            None => writeln!(f, "good to {} rad.", scientific(reference.error_estimate))?,
            Some(t) => writeln!(
                f,
                "trusted until {} s and off by {} rad at the end.",
                rounded(t, 3),
                scientific(reference.error_estimate)
            )?,
        }
        writeln!(f, "  {}\n\n{}", self.units(), self.table())?;
        self.remarks().iter().try_for_each(|remark| writeln!(f, "  {remark}"))
    }
}
