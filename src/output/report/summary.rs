//! Each study's results as text.

use std::fmt;

use super::engine_remarks::preset_notes;
use super::table::{Table, cell};
use crate::base::text::{count, elapsed, listed, percent, rounded, step_size, two_digits};
use crate::study::{
    Comparison, Convergence, Measure, Outcome, Recommendation, ReferenceSummary, SpinMap, Status, Sweep,
};
use crate::truth::measure::Extent;
use crate::truth::reference::ReferenceKind;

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
            Self::InterpolatedLog => "interpolated",
        }
    }
}

/// An error's size: in per cent of its true peak or, where it has none, in SI units.
fn size(error: f64, peak: Option<f64>) -> String {
    if peak.is_some() { percent(error) } else { two_digits(error.abs()) }
}

impl Comparison {
    pub(crate) fn table(&self) -> Table {
        if self.scenario.problem.gyro.is_some() {
            return self.gyro_table();
        }
        let [last, worst] = if self.scenario.problem.body.planar {
            ["final angle", "worst angle"]
        } else {
            ["final drift", "worst drift"]
        };
        let is_diluted = self.leads_with_spin_energy();
        let spin = ["final spin energy", "worst spin energy"].into_iter().filter(|_| is_diluted);
        let rest = ["final energy", "worst energy", "worst L", "constraint", "status"];
        let header: Vec<_> = ["method", last, worst].into_iter().chain(spin).chain(rest).collect();
        let mut table = Table::new(&header, 1..header.len() - 1);
        let (angles, scales) = (self.scenario.style.angles, &self.reference.scales);
        for outcome in &self.methods {
            let energy = |error: Extent, peak| {
                let sign = |error: f64| {
                    if error > 0.0 {
                        "+"
                    } else if error < 0.0 {
                        "-"
                    } else {
                        ""
                    }
                };
                [
                    cell(error.last, |it| format!("{}{}", sign(it), size(it, peak))),
                    cell(error.max, |it| size(it, peak)),
                ]
            };
            let mut row = vec![outcome.method.clone()];
            row.extend(
                [outcome.orientation_error.last, outcome.orientation_error.max]
                    .map(|it| cell(it, |it| angles.number(it))),
            );
            row.extend(
                energy(outcome.spin_energy_error, scales.spin_energy()).into_iter().filter(|_| is_diluted),
            );
            row.extend(energy(outcome.energy_error, scales.energy()));
            row.push(cell(outcome.momentum_error.max, |it| size(it, scales.momentum())));
            row.push(cell(outcome.constraint_drift.max, two_digits));
            row.push(outcome.status_in_words(&self.reference));
            table.row(row);
        }
        table
    }

    /// Whether the total energy would hide an error in the spin, or is not known.
    pub(crate) fn leads_with_spin_energy(&self) -> bool {
        let has = |error: fn(&Outcome) -> Extent| self.methods.iter().any(|it| error(it).max.is_some());
        let is_hidden = self.reference.scales.diluted_spin_share().is_some() || !has(|it| it.energy_error);
        is_hidden && self.reference.scales.spin_energy().is_some() && has(|it| it.spin_energy_error)
    }

    /// The title, what was run, the reference's accuracy, and the table.
    pub(super) fn write_head(&self, f: &mut fmt::Formatter<'_>, what: &str) -> fmt::Result {
        let (reference, estimate) =
            (&self.reference, self.scenario.style.angles.written(self.reference.error_estimate));
        let accuracy = match reference.trusted_until {
            None => self.scenario.accuracy_in_words(&estimate),
            Some(t) => format!("trusted until {} s, and off by up to {estimate} after", rounded(t, 3)),
        };
        writeln!(
            f,
            "{}\n  {what}; {} reference, {accuracy}.",
            self.scenario.heading(),
            reference.kind.word()
        )?;
        self.scenario.gyro_in_words().iter().try_for_each(|gyro| writeln!(f, "  {gyro}"))?;
        writeln!(f, "  {}\n\n{}", self.units(), self.table())
    }

    fn units(&self) -> String {
        if self.scenario.problem.gyro.is_some() {
            return self.gyro_units();
        }
        let scales = &self.reference.scales;
        let angle = if self.scenario.problem.body.planar { "angle" } else { "drift" };
        let rest = match (scales.energy(), scales.momentum()) {
            (Some(_), Some(_)) => "energy and L over their true peaks",
            (Some(_), None) => "energy over its true peak, L in N·m·s",
            (None, _) => "energy in J, L in N·m·s",
        };
        format!("Errors: {angle} in {}, {rest}.", self.scenario.style.angles.name())
    }
}

impl Outcome {
    /// The worst that happened to it, as far as the reference can tell.
    pub(super) fn status_in_words(&self, reference: &ReferenceSummary) -> String {
        let lost = self.lost_track_at.filter(|&t| reference.is_trusted_at(t));
        match (self.mishap(), lost, reference.trusted_until) {
            (Some(mishap), ..) => mishap,
            (None, Some(t), _) => format!("lost track at {} s", rounded(t, 3)),
            (None, None, Some(t)) => format!("ok until {} s", rounded(t, 3)),
            (None, None, None) => self.status.word().to_owned(),
        }
    }

    /// When it blew up and when it stopped, if it did either.
    pub(crate) fn mishap(&self) -> Option<String> {
        let events = [("blew up", self.blew_up_at), (self.status.word(), self.stopped_at)];
        let told = events.into_iter().filter_map(|(what, t)| Some(format!("{what} at {} s", rounded(t?, 3))));
        told.reduce(|first, second| format!("{first}, {second}"))
    }
}

/// The table and the remarks, as `polhode run` prints them.
impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clock = &self.scenario.problem.clock;
        let steps = match self.scenario.problem.step_count() {
            1.0 => format!("1 step of {}", step_size(clock.duration)),
            steps if self.scenario.problem.log().is_some() => {
                format!("{} steps of about {}", count(steps), step_size(clock.dt))
            }
            steps => format!("{} steps of {}", count(steps), step_size(clock.dt)),
        };
        self.write_head(f, &format!("{} s in {steps}", rounded(clock.duration, 6)))?;
        self.remarks().iter().try_for_each(|remark| writeln!(f, "  {remark}"))
    }
}

const NO_ORDER: [&str; 5] = [
    "every run blew up or stopped",
    "the error is at the floor of rounding at every step that stays bounded",
    "the error was still too large to fit a slope to when the runs grew long",
    "too few steps have an error that is below 0.2 rad and above the floor",
    "too few rates have an error that is below 0.2 rad and well above the reference's doubt",
];

impl Sweep {
    /// Whether there is a tolerance that the reference is good enough for.
    fn can_confirm(&self) -> bool {
        self.tolerance.is_some_and(|tolerance| tolerance > self.reference_error)
    }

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
                cell(found, |trial| count(self.scenario.problem.with_step(trial.dt).step_count())),
                cell(found, |trial| self.scenario.style.angles.number(trial.error)),
                cell(found, |trial| elapsed(trial.seconds)),
            ]);
        }
        let table = table.only(&all[..if self.tolerance.is_some() { 9 } else { 5 }]);
        table.without(if self.scenario.problem.gyro.is_some() { &["loads/step"] } else { &[] })
    }
}

/// The table and the recommendation, as `polhode sweep` prints them.
impl fmt::Display for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (duration, accuracy) =
            (rounded(self.scenario.duration(), 6), self.scenario.style.angles.written(self.reference_error));
        writeln!(
            f,
            "{}\n  Worst orientation error over {duration} s; reference {}.\n\n{}",
            self.scenario.heading(),
            self.scenario.accuracy_in_words(&accuracy),
            self.table()
        )?;
        let names = |is_meant: &dyn Fn(&Convergence) -> bool| {
            Some(listed(self.methods.iter().filter(|it| is_meant(it)).map(|it| &it.method), "and"))
                .filter(|names| !names.is_empty())
        };
        let why_no_order = |it: &Convergence| {
            let floor = 1e-11 + 10.0 * self.reference_error.min(1e-9);
            let mut bounded =
                it.points.iter().filter(|point| point.error.is_finite() && !point.blew_up).peekable();
            match () {
                () if bounded.peek().is_none() => NO_ORDER[0],
                () if bounded.all(|point| point.error < floor) => NO_ORDER[1],
                () if self.scenario.problem.log().is_some() => NO_ORDER[4],
                () if it.is_still_improving => NO_ORDER[2],
                () => NO_ORDER[3],
            }
        };
        for reason in NO_ORDER {
            if let Some(names) = names(&|it| it.observed_order.is_none() && why_no_order(it) == reason) {
                writeln!(f, "  No order for {names}: {reason}.")?;
            }
        }
        preset_notes(&self.scenario).try_for_each(|note| writeln!(f, "  {note}"))?;
        if let Some(names) = names(&|it| it.source.group() > 1) {
            writeln!(
                f,
                "  The order of {names} is measured at the end of each group, where it turns. The errors count the samples in between too."
            )?;
        }
        let blew_up = |it: &Convergence| {
            let smallest = it.points.iter().rfind(|point| point.blew_up)?;
            Some(format!("{} at {} s", it.method, rounded(smallest.dt, 3)))
        };
        let blow_ups = listed(self.methods.iter().filter_map(blew_up), "and");
        if !blow_ups.is_empty() {
            writeln!(f, "  The smallest step tried that blew up: {blow_ups}.")?;
        }
        let is_unfinished =
            |it: &Convergence| self.can_confirm() && it.largest_step.is_none() && it.is_still_improving;
        if let Some(names) = names(&is_unfinished) {
            let end = if self.scenario.problem.log().is_some() {
                "at the log's own rate"
            } else {
                "when the runs grew too long to try"
            };
            writeln!(f, "  Smaller steps were still helping {names} {end}.")?;
        }
        match (
            self.tolerance.map(|tolerance| self.scenario.style.angles.written_exactly(tolerance)),
            &self.recommendation,
        ) {
            (None, _) => Ok(()),
            (Some(tolerance), None) => writeln!(f, "  No method was seen to stay within {tolerance}."),
            (Some(tolerance), Some(Recommendation { method, run, caution })) => writeln!(
                f,
                "  Cheapest within {tolerance}: `--method {method} --dt {}`. A run at that step took {} and erred by {}{}.",
                run.dt,
                elapsed(run.seconds),
                self.scenario.style.angles.written(run.error),
                if caution.is_some() { ", but its energy was far off: see the warning" } else { "" }
            ),
        }
    }
}

/// The table, as `polhode map` prints it.
impl fmt::Display for SpinMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let angles = self.scenario.style.angles;
        let measure = match self.measure {
            Measure::Orientation => format!("Final orientation error in {}", angles.name()),
            Measure::Energy => "Size of the final energy error".to_owned(),
        };
        let written =
            |error: f64| if self.measure == Measure::Energy { percent(error) } else { angles.number(error) };
        let mut table = Table::new(
            &["method", "best", "median", "worst", "diverged or failed", "body-steps/s", "worst spin"],
            1..6,
        );
        for it in &self.methods {
            let [best, median, worst] = [it.best, it.median, it.worst]
                .map(|error| if error.is_finite() { written(error) } else { "stopped".to_owned() });
            let [x, y, z] = it.worst_angular_velocity;
            let (speed, spin) = (
                two_digits(it.body_steps_per_second),
                format!("angular_velocity: Body({x:?}, {y:?}, {z:?})"),
            );
            table.row([it.method.clone(), best, median, worst, count(it.diverged as f64), speed, spin]);
        }
        let (directions, accuracy) = (count(self.directions as f64), written(self.reference_error));
        write!(
            f,
            "{}\n  {measure} over {directions} directions; references good to {accuracy}.\n\n{table}",
            self.scenario.heading()
        )?;
        preset_notes(&self.scenario).try_for_each(|note| writeln!(f, "  {note}"))
    }
}
