//! Each study's results as text.

use std::fmt;

use super::table::{Table, cell};
use crate::problem::Clock;
use crate::reference::ReferenceKind;
use crate::study::{Comparison, Convergence, Measure, Outcome, Recommendation, SpinMap, Status, Sweep};
use crate::text::{count, elapsed, listed, rounded, scientific, step_size};

impl Status {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Diverged => "diverged",
            Self::Failed => "failed",
        }
    }
}

impl ReferenceKind {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::ClosedForm => "closed-form",
            Self::Adaptive => "adaptive",
        }
    }
}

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

    /// The title, what was run, the reference's accuracy, and the table.
    pub(super) fn write_head(&self, f: &mut fmt::Formatter<'_>, what: &str) -> fmt::Result {
        let (reference, estimate) = (&self.reference, scientific(self.reference.error_estimate));
        let accuracy = match reference.trusted_until {
            None => format!("good to {estimate} rad"),
            Some(t) => format!("trusted until {} s, and off by up to {estimate} rad after", rounded(t, 3)),
        };
        writeln!(f, "{}\n  {what}; {} reference, {accuracy}.", self.scenario.title(), reference.kind.word())?;
        writeln!(f, "  {}\n\n{}", self.units(), self.table())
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
        let clock = &self.scenario.problem.clock;
        let steps = match clock.steps() {
            1 => format!("1 step of {}", step_size(clock.duration)),
            _ => format!("{} steps of {}", count(clock.step_count()), step_size(clock.dt)),
        };
        self.write_head(f, &format!("{} s in {steps}", rounded(clock.duration, 6)))?;
        self.remarks().iter().try_for_each(|remark| writeln!(f, "  {remark}"))
    }
}

impl Sweep {
    pub(crate) fn table(&self) -> Table {
        let all = [
            "method",
            "declared order",
            "observed order",
            "ns/step",
            "loads/step",
            "largest step (s)",
            "steps",
            "error",
            "time",
        ];
        let mut table = Table::new(&all, 1..9);
        for it in &self.methods {
            let found = it.largest_step;
            let step = match (found, it.extrapolated_dt) {
                (Some(trial), _) => rounded(trial.dt, 6),
                (None, Some(dt)) => format!("about {} (not run)", rounded(dt, 2)),
                (None, None) => "none found".to_owned(),
            };
            table.row([
                it.method.clone(),
                it.declared_order.to_string(),
                cell(it.observed_order, |order| format!("{order:.2}")),
                cell(it.ns_per_step, |ns| rounded(ns, 3)),
                cell(it.load_evaluations_per_step, |evaluations| rounded(evaluations, 3)),
                step,
                cell(found, |trial| {
                    count(Clock { dt: trial.dt, duration: self.scenario.duration() }.step_count())
                }),
                cell(found, |trial| scientific(trial.error)),
                cell(found, |trial| elapsed(trial.seconds)),
            ]);
        }
        table.only(&all[..if self.tolerance.is_some() { 9 } else { 5 }])
    }
}

/// The table and the recommendation, as `polhode sweep` prints them.
impl fmt::Display for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (duration, accuracy) = (rounded(self.scenario.duration(), 6), scientific(self.reference_error));
        writeln!(
            f,
            "{}\n  Worst orientation error over {duration} s; reference good to {accuracy} rad.\n\n{}",
            self.scenario.title(),
            self.table()
        )?;
        let unfitted = |at_floor: bool| {
            let is_at_floor = |it: &Convergence| {
                it.points.iter().all(|point| point.error < 1e-11 + 10.0 * self.reference_error.min(1e-9))
            };
            let methods =
                self.methods.iter().filter(|it| it.observed_order.is_none() && is_at_floor(it) == at_floor);
            Some(listed(methods.map(|it| &it.method), "and")).filter(|names| !names.is_empty())
        };
        if let Some(names) = unfitted(true) {
            writeln!(f, "  No order for {names}: the error is at the floor of rounding at every step.")?;
        }
        if let Some(names) = unfitted(false) {
            writeln!(
                f,
                "  No order for {names}: there is no range of steps between saturation and the floor."
            )?;
        }
        match (self.tolerance.map(|tolerance| rounded(tolerance, 3)), &self.recommendation) {
            (None, _) => Ok(()),
            (Some(tolerance), None) => writeln!(f, "  No method was seen to stay within {tolerance} rad."),
            (Some(tolerance), Some(Recommendation { method, run })) => writeln!(
                f,
                "  Cheapest within {tolerance} rad: `--method {method} --dt {}`. A run at that step took {} and erred by {} rad.",
                run.dt,
                elapsed(run.seconds),
                scientific(run.error)
            ),
        }
    }
}

/// The table, as `polhode map` prints it.
impl fmt::Display for SpinMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let measure = match self.measure {
            Measure::Orientation => "Final orientation error in rad",
            Measure::Energy => "Size of the final energy error, as a fraction,",
        };
        let mut table = Table::new(
            &["method", "best", "median", "worst", "diverged or failed", "body-steps/s", "worst spin"],
            1..6,
        );
        for it in &self.methods {
            let [best, median, worst] = [it.best, it.median, it.worst]
                .map(|error| if error.is_finite() { scientific(error) } else { "stopped".to_owned() });
            let [x, y, z] = it.worst_angular_velocity;
            let (speed, spin) = (
                scientific(it.body_steps_per_second),
                format!("angular_velocity: Body({x:?}, {y:?}, {z:?})"),
            );
            table.row([it.method.clone(), best, median, worst, count(it.diverged as f64), speed, spin]);
        }
        let (directions, accuracy) = (count(self.directions as f64), scientific(self.reference_error));
        write!(
            f,
            "{}\n  {measure} over {directions} directions; references good to {accuracy}.\n\n{table}",
            self.scenario.title()
        )
    }
}
