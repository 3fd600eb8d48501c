//! The results of `vary` as text and as CSV.

use std::fmt;

use super::csv::csv_cell;
use super::engine_remarks::{limit_notes, preset_notes};
use super::table::{Table, cell};
use crate::base::text::{count, listed, percent, printable, rounded, shortened, step_size};
use crate::input::scenario::quantity;
use crate::method::Method;
use crate::study::{Outcome, Variation, VariedPoint};

/// With more points than this over two values, the table sums up each method.
const MOST_LISTED: usize = 36;

/// A value as a table shows it.
fn shown(value: &str) -> String {
    match quantity(value).filter(|_| !value.contains('/')) {
        Some((number, Some(unit))) => format!("{unit}({})", rounded(number, 5)),
        Some((number, None)) => rounded(number, 5),
        None => shortened(&printable(value), 40),
    }
}

impl Variation {
    pub(crate) fn energy_name(&self) -> &'static str {
        if self.counts_spin_energy { "spin or total energy" } else { "energy" }
    }

    /// What the errors are the worst of. A step or a duration that varies is left out.
    pub(crate) fn subject(&self) -> String {
        let is_fixed = |paths: &[&str]| !self.over.iter().any(|over| paths.contains(&over.path.as_str()));
        let duration =
            is_fixed(&["duration"]).then(|| format!(" over {} s", rounded(self.scenario.duration(), 6)));
        let step = is_fixed(&["dt", "rate"]).then(|| format!(" Step {}.", step_size(self.scenario.dt())));
        format!("Worst errors{}.{}", duration.unwrap_or_default(), step.unwrap_or_default())
    }

    /// "a = 1 and b = 2"
    fn place(&self, point: &VariedPoint) -> String {
        listed(
            self.over
                .iter()
                .zip(&point.values)
                .map(|(over, value)| format!("{} = {}", over.path, shown(value))),
            "and",
        )
    }

    /// Of the refusals and of the warnings, how many points have one and the first. The JSON has all.
    pub(crate) fn warnings_in_brief(&self) -> Vec<String> {
        let ran: Vec<_> = self.points.iter().filter(|point| point.error.is_none()).collect();
        let shared: Vec<_> = ran[0]
            .warnings
            .iter()
            .filter(|text| ran.iter().all(|it| it.warnings.contains(text)))
            .cloned()
            .collect();
        let brief = |what: &str, text: &dyn Fn(&VariedPoint) -> Option<String>| {
            let mut found = self.points.iter().filter_map(|point| Some((point, text(point)?)));
            let (first, text) = found.next()?;
            Some(match found.count() {
                0 => format!("{what} at {}: {text}", self.place(first)),
                more => format!(
                    "{what} at {} of {} points, first at {}: {text}",
                    count(more as f64 + 1.0),
                    count(self.points.len() as f64),
                    self.place(first)
                ),
            })
        };
        let refused = brief("refused", &|point| point.error.as_ref().map(|it| it.in_one_line()));
        let doubted =
            brief("in doubt", &|point| point.warnings.iter().find(|text| !shared.contains(text)).cloned());
        [shared.clone(), refused.into_iter().chain(doubted).collect()].concat()
    }

    fn table_of_points(&self) -> Table {
        let (angles, energy) = (self.scenario.style.angles, format!("worst {}", self.energy_name()));
        let paths = self.over.iter().map(|over| over.path.as_str());
        let is_prescribed = self.scenario.problem.gyro.is_some();
        let errors = if is_prescribed {
            ["worst error", "drift (°/h)", "law (°/h)"]
        } else {
            ["worst drift", &energy, "worst L"]
        };
        let header: Vec<_> = ["method"].into_iter().chain(paths).chain(errors).chain(["status"]).collect();
        let mut table = Table::new(&header, 1..header.len() - 1);
        for (method, point) in
            self.methods.iter().flat_map(|method| self.points.iter().map(move |point| (method, point)))
        {
            let cells = match (point.outcome(method), &point.reference) {
                (Some(outcome), Some(reference)) if is_prescribed => [
                    cell(outcome.orientation_error.max, |it| angles.number(it)),
                    cell(outcome.coning_drift.and_then(|it| it.measured), |it| rounded(it, 3)),
                    cell(outcome.coning_drift.and_then(|it| it.law), |it| rounded(it, 3)),
                    outcome.status_in_words(reference),
                ],
                (Some(outcome), Some(reference)) => [
                    cell(outcome.orientation_error.max, |it| angles.number(it)),
                    cell(self.energy_error(point, outcome), percent),
                    cell(reference.scales.momentum().and(outcome.momentum_error.max), percent),
                    outcome.status_in_words(reference),
                ],
                (None, Some(_)) => continue,
                (_, None) => ["-", "-", "-", "refused"].map(str::to_owned),
            };
            table.row(
                [method.to_string()].into_iter().chain(point.values.iter().map(|it| shown(it))).chain(cells),
            );
        }
        table.without(if self.scenario.problem.log().is_some() { &errors[1..] } else { &[] })
    }

    /// Each method over the points where it stayed bounded and the reference can judge it.
    fn table_of_methods(&self) -> Table {
        let (angles, energy) = (self.scenario.style.angles, format!("worst {}", self.energy_name()));
        let header = [
            "method",
            "blew up or stopped",
            "others: least drift",
            "median drift",
            "worst drift",
            &energy,
            "worst drift at",
        ];
        let mut table = Table::new(&header, 1..6);
        let outcomes = |method: &Method| -> Vec<(&VariedPoint, &Outcome)> {
            self.points.iter().filter_map(|point| Some((point, point.outcome(method)?))).collect()
        };
        for method in &self.methods {
            let (mut bounded, unbounded): (Vec<_>, Vec<_>) =
                outcomes(method).into_iter().partition(|it| it.1.stayed_bounded());
            bounded.retain(|(point, _)| !point.is_too_sensitive());
            bounded.sort_by(|a, b| a.1.worst_while_trusted.total_cmp(&b.1.worst_while_trusted));
            let drifts = [bounded.first(), bounded.get(bounded.len() / 2), bounded.last()]
                .map(|it| cell(it, |it| angles.number(it.1.worst_while_trusted)));
            let energy = bounded
                .iter()
                .filter_map(|(point, outcome)| self.energy_error(point, outcome))
                .reduce(f64::max);
            let rest = [cell(energy, percent), cell(bounded.last(), |it| self.place(it.0))];
            table.row(
                [method.to_string(), count(unbounded.len() as f64)].into_iter().chain(drifts).chain(rest),
            );
        }
        table.without(if self.scenario.problem.gyro.is_some() { &header[5..6] } else { &[] })
    }

    /// One row for each point and method, with the errors as the JSON has them.
    pub(crate) fn csv_files(&self) -> Vec<(String, Vec<u8>)> {
        let columns = "method,status,stopped_at,blew_up_at,lost_track_at,trusted_until,final_orientation_error,max_orientation_error,\
            final_energy_error,max_energy_error,final_spin_energy_error,max_spin_energy_error,final_momentum_error,max_momentum_error";
        let mut text = format!(
            "{},{columns}\n",
            self.over.iter().map(|over| over.path.as_str()).collect::<Vec<_>>().join(",")
        );
        for point in &self.points {
            let values = point.values.iter().map(|value| csv_cell(value)).collect::<Vec<_>>().join(",");
            let Some(reference) = &point.reference else {
                text += &format!("{values},,refused{}\n", ",".repeat(columns.matches(',').count() - 1));
                continue;
            };
            for it in &point.methods {
                let errors = [it.orientation_error, it.energy_error, it.spin_energy_error, it.momentum_error];
                let times = [it.stopped_at, it.blew_up_at, it.lost_track_at, reference.trusted_until];
                let numbers =
                    times.into_iter().chain(errors.into_iter().flat_map(|error| [error.last, error.max]));
                let cells: Vec<_> =
                    numbers.map(|number| number.map_or(String::new(), |it| format!("{it:?}"))).collect();
                text += &format!("{values},{},{},{}\n", it.method, it.status.word(), cells.join(","));
            }
        }
        vec![("vary.csv".to_owned(), text.into_bytes())]
    }
}

/// The table, as `polhode vary` prints it.
impl fmt::Display for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (angles, is_listed) =
            (self.scenario.style.angles, self.over.len() == 1 || self.points.len() <= MOST_LISTED);
        let trusted =
            self.points.iter().filter(|it| !it.is_too_sensitive()).filter_map(|it| it.reference.as_ref());
        let accuracy = trusted
            .map(|it| it.error_estimate)
            .reduce(f64::max)
            .map(|it| format!("references {}", self.scenario.accuracy_in_words(&angles.written(it))));
        let sensitive =
            Some(self.points.iter().filter(|it| it.is_too_sensitive()).count()).filter(|&points| points > 0);
        let sensitive =
            sensitive.map(|points| format!("{} too sensitive to compare to the end", count(points as f64)));
        let points = format!(
            "{} point{}",
            count(self.points.len() as f64),
            if self.points.len() == 1 { "" } else { "s" }
        );
        let parts: Vec<_> = [Some(points), sensitive, accuracy].into_iter().flatten().collect();
        writeln!(f, "{}\n  {} {}.", self.scenario.heading(), self.subject(), parts.join("; "))?;
        let others =
            if self.scenario.problem.gyro.is_some() { "" } else { ", the others over their true peaks" };
        writeln!(
            f,
            "  Errors: {} in {}{others}.\n",
            if others.is_empty() { "angles" } else { "drift" },
            angles.name()
        )?;
        writeln!(f, "{}", if is_listed { self.table_of_points() } else { self.table_of_methods() })?;
        preset_notes(&self.scenario).chain(limit_notes(self)).try_for_each(|note| writeln!(f, "  {note}"))
    }
}
