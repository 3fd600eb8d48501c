//! What `grade` found, in plain words, each fault with its remedy.

use std::f64::consts::PI;
use std::fmt;

use crate::base::text::{count, listed, rounded, rounded_down, step_size, two_digits};
use crate::study::{Grade, Identification, Judgement, Match, Pace};

/// A list of matches names this many.
const MOST_NAMED: usize = 8;

impl Grade {
    /// What became of the tolerance, if one was given.
    fn judgement_in_words(&self) -> Option<String> {
        let ((tolerance, judgement), comparison) = (self.judgement?, &self.comparison);
        let (duration, reference) = (comparison.scenario.duration(), &comparison.reference);
        let part = self
            .passing_duration
            .map(|t| format!("judge the first part alone with `--duration {}`", rounded(t, 9)));
        let or_part = part.as_ref().map_or(String::new(), |part| format!(", or {part}"));
        let verdict = match judgement {
            Judgement::Met => format!("is met up to {} s", rounded(reference.last.t, 6)),
            Judgement::Exceeded { t } if part.is_some() => format!(
                "is not met: the error passes it at {} s, after the scenario's end at {} s; mend the program{or_part}",
                rounded(t, 6),
                rounded(duration, 6)
            ),
            Judgement::Exceeded { t } => format!("is not met: the error passes it at {} s", rounded(t, 6)),
            Judgement::Diverged => "is not met: the trajectory diverged".to_owned(),
            Judgement::BlewUp { t } => format!(
                "is not met: the trajectory blew up at {} s, where its energy error passed 100 times the true peak{}",
                rounded(t, 6),
                if self.grounds.is_other_equation() { "" } else { "; take smaller steps" }
            ),
            Judgement::StartsLate { start } => format!(
                "is not met: the file starts at {} s, so nothing before that was seen; write the rows from t = 0",
                rounded(start, 6)
            ),
            Judgement::Gap { from, until, widest } => format!(
                "is not met: the file has no row between {} s and {} s; write one at least every {} s",
                rounded(from, 6),
                rounded(until, 6),
                rounded(widest, 3)
            ),
            Judgement::StopsShort { end: 0.0 } => {
                "is not met: the file has no row after the start".to_owned()
            }
            Judgement::StopsShort { end } => format!(
                "is not met: the file ends at {} s, and the scenario at {} s; write the rows up to the end{or_part}",
                rounded(end, 9),
                rounded(duration, 6)
            ),
            Judgement::Undecided { until } => {
                let when = until.map(|t| format!(" after {} s", rounded_down(t, 3)));
                let lost = reference
                    .trusted_until
                    .map(|t| format!(", and nothing past {} s can be judged", rounded(t, 3)));
                // A reference that may be off by half a turn confirms no tolerance, however loose.
                let remedy = if reference.error_estimate < PI {
                    format!("loosen it{or_part}")
                } else {
                    part.unwrap_or_else(|| "loosen it and shorten `--duration`".to_owned())
                };
                format!(
                    "cannot be confirmed: the reference's own error leaves it open{}{}; {remedy}",
                    when.unwrap_or_default(),
                    lost.unwrap_or_default()
                )
            }
        };
        Some(format!("The tolerance of {} rad {verdict}.", rounded(tolerance, 3)))
    }

    /// A filter may have taken only some of the gyro's samples.
    fn sparse_rows(&self) -> Option<String> {
        let (scenario, reference) = (&self.comparison.scenario, &self.comparison.reference);
        let apart = (reference.last.t - reference.samples.first()?.state.t) / (self.rows as f64 - 1.0);
        let stride = (apart / scenario.dt()).round();
        (scenario.problem.gyro.is_some() && stride >= 2.0).then(|| {
            format!(
                " If the filter took one step for each of its rows, add `--dt {}`.",
                rounded(stride * scenario.dt(), 12)
            )
        })
    }

    fn identification_in_words(&self) -> String {
        let step = step_size(self.comparison.scenario.dt());
        let among = if self.is_cut_short {
            "that was tried, in a search that was cut short,"
        } else {
            "in the catalogue"
        };
        let nothing = format!("Nothing {among} reproduces this file at a step of {step}.");
        match self.identification {
            Identification::Exact { only_until: Some(t), .. } => format!(
                "The orientation equals the reference's, but nothing past {} s can be judged.",
                rounded(t, 3)
            ),
            Identification::Exact { precision, only_until: None } => format!(
                "The orientation equals the true motion to the file's own precision, {} rad.",
                two_digits(precision)
            ),
            Identification::OffTheSamples => {
                "No method was replayed: the rows are not at the times of the gyro's samples.".to_owned()
            }
            Identification::OutOfReach => {
                "No method was replayed: the file has no row within reach after the start.".to_owned()
            }
            Identification::WithinF32Rounding => {
                format!(
                    "{nothing} Its error is small enough to be f32 rounding; write nine digits or more to tell."
                )
            }
            Identification::Unmatched { pace: Pace::Rows, .. } => format!(
                "Nothing {among} reproduces this file with one step from each row to the next. Its rows are not at the ends of \
                 steps of {step}; if the program takes fixed steps, give their size with `--dt` or `--rate`."
            ),
            Identification::Unmatched { switch_inside_step: None, .. } => {
                nothing + &self.sparse_rows().unwrap_or_default()
            }
            Identification::Unmatched { switch_inside_step: Some(t), .. } => format!(
                "{nothing} A load switches inside a step, at {} s, where the replays split the step; if the program \
                 does not, move that time to a step's end.",
                rounded(t, 6)
            ),
            Identification::Matched { pace, by_restarts, only_until } => {
                let span =
                    only_until.map_or(String::new(), |t| format!(" over its first {} s", rounded(t, 4)));
                let pace = if pace == Pace::Rows { ", with one step from each row to the next" } else { "" };
                let how = if by_restarts { ", when restarted from the file's own rows" } else { "" };
                let (best, others) = (&self.matches[0], &self.matches[1..]);
                let mut text = format!(
                    "{} reproduces this file{span} to within rounding (gap {} rad){pace}{how}.",
                    best.method,
                    two_digits(best.gap)
                );
                let mut engines: Vec<_> = self
                    .matches
                    .iter()
                    .flat_map(|it| &it.engines)
                    .filter(|it| !best.method.starts_with(*it))
                    .collect();
                engines.sort_by_key(|name| name.matches('+').count());
                let general: Vec<_> = others
                    .iter()
                    .filter(|it| !it.engines.iter().any(|name| it.method.starts_with(name)))
                    .map(|it| &it.method)
                    .collect();
                for (lead, names) in
                    [("Engines that do too", engines), ("The file cannot tell it from", general)]
                {
                    let more = names
                        .len()
                        .checked_sub(MOST_NAMED)
                        .filter(|&more| more > 0)
                        .map(|more| format!("{more} more, which the JSON lists"));
                    let names = listed(names.into_iter().take(MOST_NAMED).chain(&more), "and");
                    text += &if names.is_empty() { names } else { format!("\n    {lead}: {names}.") };
                }
                text + if self.is_cut_short {
                    "\n    The search was cut short, so others may too."
                } else {
                    ""
                }
            }
        }
    }

    /// What became of each thing that was asked of the file, or of its `failures_only`.
    pub(crate) fn passing_in_words(&self, failures_only: bool) -> Vec<String> {
        let is_met = matches!(self.judgement, Some((_, Judgement::Met)));
        let tolerance = self.judgement_in_words().filter(|_| !(failures_only && is_met));
        let expected =
            self.expected.as_ref().filter(|(_, does)| !(failures_only && *does)).map(|(method, does)| {
                format!(
                    "The expected method, {method}, {} this file.",
                    if *does { "reproduces" } else { "does not reproduce" }
                )
            });
        tolerance.into_iter().chain(expected).collect()
    }
}

/// The verdict, the table, the matches and the findings, as `polhode grade` prints them.
impl Grade {
    /// The verdict, what reproduces the file, and each finding.
    #[cfg(feature = "live")]
    pub(crate) fn sentences(&self) -> Vec<String> {
        let identity = self.comparison.scenario.of_its_reference(self.identification_in_words());
        let findings = self.findings.iter().map(|finding| finding.message.clone());
        [self.verdict_in_words(), identity]
            .into_iter()
            .chain(findings)
            .chain(self.passing_in_words(false))
            .collect()
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comparison = &self.comparison;
        let (first, last) = (comparison.reference.samples[0].state.t, comparison.reference.last.t);
        writeln!(f, "{}\n", self.verdict_in_words())?;
        comparison.write_head(
            f,
            &format!(
                "{} rows from {} s to {} s",
                count(self.rows as f64),
                rounded(first, 6),
                rounded(last, 6)
            ),
        )?;
        comparison.dilution().iter().try_for_each(|remark| writeln!(f, "  {remark}"))?;
        if self.energy_error.max.is_none() && self.rows > 0 && comparison.scenario.problem.gyro.is_none() {
            let total = if self.spin_energy_error.max.is_some() { "total " } else { "" };
            let needs = if self.momentum_error.max.is_none() {
                "the angular velocity"
            } else {
                "the position and the velocity"
            };
            writeln!(f, "  The {total}energy was not judged: it needs {needs}.")?;
        }
        writeln!(f, "  {}", comparison.scenario.of_its_reference(self.identification_in_words()))?;
        if let Some(Match { method, gap, .. }) = &self.nearest {
            writeln!(
                f,
                "    The nearest is {method}, which is no match: it is up to {} rad away. Only those that start closest were followed.",
                two_digits(*gap)
            )?;
        }
        self.findings.iter().try_for_each(|finding| writeln!(f, "  * {}", finding.message))?;
        self.passing_in_words(false).iter().try_for_each(|verdict| writeln!(f, "  {verdict}"))
    }
}
