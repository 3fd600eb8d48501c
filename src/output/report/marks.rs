//! Several graded files, as one table and as `marks.csv`.

use std::fmt;

use super::csv::text_cell;
use super::table::{Table, cell};
use crate::base::error::Error;
use crate::base::text::{percent, printable, rounded, shortened, step_size};
use crate::input::scenario::Scenario;
use crate::study::{Grade, observed_order};

pub(crate) struct Marked {
    pub file: String,
    /// The folder of its figures, beside `marks.csv`.
    pub folder: String,
    pub grade: Result<Grade, Error>,
}

pub(crate) struct Marks<'a> {
    pub scenario: &'a Scenario,
    pub files: Vec<Marked>,
    /// Whether the files are one program at several steps.
    pub is_one_program: bool,
}

impl Grade {
    fn findings_in_brief(&self) -> String {
        let brief = |it: &crate::study::Finding| match (it.kind, it.value) {
            ("mistake", _) => format!("mistake {}", it.message.split('`').nth(1).unwrap_or_default()),
            (
                kind @ ("turn-scale" | "gyroscopic-scale" | "torque-scale" | "damping" | "spin-limit"),
                Some(value),
            ) => {
                format!("{kind} {}", rounded(value, 3))
            }
            (kind, _) => kind.to_owned(),
        };
        self.findings.iter().map(brief).collect::<Vec<_>>().join(", ")
    }
}

impl Marks<'_> {
    /// With the number of files that it rests on.
    pub fn order(&self) -> (Option<f64>, usize) {
        let grades: Vec<_> = self.files.iter().filter_map(|it| it.grade.as_ref().ok()).collect();
        if self.is_one_program { observed_order(&grades) } else { (None, 0) }
    }

    /// A file that could not be read has not passed, if passing `is_asked`.
    pub fn csv(&self, is_asked: bool) -> Vec<u8> {
        let mut text = "file,verdict,passed,rows,dt,worst_orientation_error,final_energy_error,match,findings,folder,reason\n".to_owned();
        let number = |value: Option<f64>| value.map_or(String::new(), |it| format!("{it:?}"));
        for Marked { file, folder, grade } in &self.files {
            let rest = match grade {
                Ok(it) => [
                    it.verdict.to_owned(),
                    it.passed.map_or(String::new(), |passed| passed.to_string()),
                    it.rows.to_string(),
                    number(Some(it.comparison.dt)),
                    number(it.orientation_error.max),
                    number(it.energy_error.last),
                    it.matches.first().map_or(String::new(), |best| best.method.clone()),
                    text_cell(&it.findings_in_brief()),
                    text_cell(folder),
                    text_cell(&it.passing_in_words(true).join(" ")),
                ]
                .join(","),
                Err(error) => format!(
                    ",{},,,,,,,,{}",
                    if is_asked { "false" } else { "" },
                    text_cell(&error.in_one_line())
                ),
            };
            text += &format!("{},{rest}\n", text_cell(file));
        }
        text.into_bytes()
    }
}

/// The table, as `polhode grade` prints it for several files.
impl fmt::Display for Marks<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = ["file", "verdict", "passed", "step", "worst drift", "final energy", "match", "findings"];
        let (mut table, angles) = (Table::new(&all, 3..6), self.scenario.style.angles);
        for Marked { file, grade, .. } in &self.files {
            let name = printable(file);
            let Ok(it) = grade else {
                table.row([name.as_str(), "not read", "no", "-", "-", "-", "-", "see below"]);
                continue;
            };
            let has_peak = it.comparison.reference.scales.energy().is_some();
            table.row([
                name,
                it.verdict.to_owned(),
                cell(it.passed, |passed| if passed { "yes" } else { "no" }.to_owned()),
                step_size(it.comparison.dt),
                cell(it.orientation_error.max, |error| angles.number(error)),
                cell(it.energy_error.last.filter(|_| has_peak), |it| {
                    format!("{}{}", if it < 0.0 { "-" } else { "+" }, percent(it))
                }),
                cell(it.matches.first(), |best| best.method.clone()),
                it.findings_in_brief(),
            ]);
        }
        let is_asked = self.files.iter().any(|it| it.grade.as_ref().is_ok_and(|it| it.passed.is_some()));
        let is_shown =
            |header: &&str| (*header != "passed" || is_asked) && (*header != "step" || self.is_one_program);
        let table = table.only(&all.into_iter().filter(is_shown).collect::<Vec<_>>());
        let (table, energy) = match self.scenario.problem.gyro {
            Some(_) => (table.without(&["final energy"]), ""),
            None => (table, ", energy over its true peak"),
        };
        writeln!(f, "{}\n  Errors: drift in {}{energy}.\n\n{table}", self.scenario.heading(), angles.name())?;
        for Marked { file, grade, .. } in &self.files {
            grade.as_ref().err().into_iter().try_for_each(|error| {
                writeln!(f, "  {}: {}.", printable(file), printable(&shortened(&error.in_one_line(), 400)))
            })?;
        }
        if !self.is_one_program {
            return writeln!(f, "  Grade one file alone for its findings in full.");
        }
        let (order, files) = self.order();
        let left_out = self.files.len() - files;
        let why = "which were not read, stopped, lost track, or are exact to their digits";
        let left_out = if left_out > 0 {
            format!(" That leaves out {left_out} of the files, {why}.")
        } else {
            String::new()
        };
        match order {
            Some(order) => writeln!(
                f,
                "  Observed order: {order:.2}, the slope of the worst drift against the step.{left_out}"
            ),
            None => writeln!(f, "  No order: that needs an error to measure at two steps or more.{left_out}"),
        }
    }
}
