//! What `grade` found, in plain words, each fault with its remedy.

use std::f64::consts::PI;
use std::fmt;

use crate::study::{Convention, Fault, Grade, Identification, Judgement};
use crate::text::{count, listed, percent, rounded, rounded_down, step_size, two_digits};

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let different_start = |what: &str, gap: f64, unit: &str| {
            format!(
                "The start differs from the scenario's: the first row's {what} is {} {unit} away. Start both alike, \
                 and write the row for t = 0 before the first step.",
                two_digits(gap)
            )
        };
        f.write_str(&match *self {
            Self::Mistake { mistake, is_sure } => {
                let lead = if is_sure { "The file is reproduced by" } else { "One possible cause is" };
                let about = mistake.describe();
                format!("{lead} the mistake `{}`. {}. {}.", about.name, about.slip, about.remedy)
            }
            Self::Convention { convention, is_declared: false } => {
                let (flag, seems) = convention.flag_and_symptom();
                format!("{seems}. It was graded as written; if that is so, add `{flag}`.")
            }
            Self::Convention { convention, is_declared: true } => format!(
                "The file fits much better without `{}`, or the column name that implies it. Try leaving it out.",
                convention.flag_and_symptom().0
            ),
            Self::Diverged { t } => format!(
                "The trajectory diverged at {} s: its numbers are no longer finite, or no longer a rotation. Take \
                 smaller steps, and look for a division by a zero spin or length.",
                rounded(t, 6)
            ),
            Self::NoGyroscopicTerm => {
                "There is no gyroscopic term: without torque ω stays constant, so the body never tumbles. Keep L \
                 and take ω = R J Rᵀ L at every step, or add −J (Ω × I Ω) to Ω′."
                    .to_owned()
            }
            Self::NotNormalised { is_matrix: true, constraint_drift } => format!(
                "The matrix is not orthonormal: RᵀR is up to {} from the identity. Repair it after every step.",
                two_digits(constraint_drift)
            ),
            Self::NotNormalised { is_matrix: false, constraint_drift } => format!(
                "The quaternion is not normalised: its length is up to {} from 1. Divide it by its length after \
                 every step.",
                two_digits(constraint_drift)
            ),
            Self::StartOrientation(gap) => different_start("orientation", gap, "rad"),
            Self::StartSpin(gap) => different_start("angular velocity", gap, "rad/s"),
            Self::EnergyTrend(error) => format!(
                "The body {} {} energy against the true motion. Take smaller steps, or a scheme that keeps energy, \
                 such as `quaternion+gyro-midpoint` or `split2`.",
                if error > 0.0 { "gains" } else { "loses" },
                percent(error)
            ),
        })
    }
}

impl Convention {
    fn flag_and_symptom(self) -> (&'static str, &'static str) {
        match self {
            Self::Xyzw => ("--xyzw", "The quaternion seems to be in the order x, y, z, w"),
            Self::Inverse => {
                ("--inverse", "The orientation seems to be the inverse rotation, from the world to the body")
            }
            Self::Degrees => ("--degrees", "The angles seem to be in degrees"),
            Self::WorldOmega => {
                ("--world-omega", "The angular velocity seems to be in the world frame, not the body's")
            }
            Self::DegreesPerSecond => {
                ("--degrees-per-second", "The angular velocity seems to be in degrees a second")
            }
        }
    }
}

impl Grade {
    /// What became of the tolerance, if one was given.
    pub(crate) fn judgement_in_words(&self) -> Option<String> {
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
                "is not met: the trajectory blew up at {} s, where its energy error passed 100 times the true peak; \
                 take smaller steps",
                rounded(t, 6)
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

    fn identification_in_words(&self) -> String {
        let step = step_size(self.comparison.scenario.dt());
        let nothing = format!("Nothing in the catalogue reproduces this file at a step of {step}.");
        match self.identification {
            Identification::Exact { only_until: Some(t), .. } => format!(
                "The orientation equals the reference's, but nothing past {} s can be judged.",
                rounded(t, 3)
            ),
            Identification::Exact { precision, only_until: None } => format!(
                "The orientation equals the true motion to the file's own precision, {} rad.",
                two_digits(precision)
            ),
            Identification::BetweenSteps { t } => format!(
                "No method was replayed: the row at {} s is not at the end of a step of {step}. If the program takes \
                 fixed steps, give their size with `--dt` or `--rate`.",
                rounded(t, 6)
            ),
            Identification::OutOfReach => {
                "No method was replayed: the file has no row within reach after the start.".to_owned()
            }
            Identification::WithinF32Rounding => {
                format!(
                    "{nothing} Its error is small enough to be f32 rounding; write nine digits or more to tell."
                )
            }
            Identification::Unmatched { switch_inside_step: None } => nothing,
            Identification::Unmatched { switch_inside_step: Some(t) } => format!(
                "{nothing} A load switches inside a step, at {} s, where the replays split the step; if the program \
                 does not, move that time to a step's end.",
                rounded(t, 6)
            ),
            Identification::Matched { only_until } => {
                let span =
                    only_until.map_or(String::new(), |t| format!(" over its first {} s", rounded(t, 4)));
                match self.matches.len() {
                    1 => format!("One method reproduces this file{span}, to within rounding:"),
                    n => format!(
                        "{n} methods reproduce this file{span} to within rounding, and its orientations cannot tell \
                         them apart:"
                    ),
                }
            }
        }
    }
}

/// The table, the matches and the findings, as `polhode grade` prints them.
impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comparison = &self.comparison;
        let (first, last) = (comparison.reference.samples[0].state.t, comparison.reference.last.t);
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
        if self.energy_error.max.is_none() && self.rows > 0 {
            let total = if self.spin_energy_error.max.is_some() { "total " } else { "" };
            let needs = if self.momentum_error.max.is_none() {
                "the angular velocity"
            } else {
                "the position and the velocity"
            };
            writeln!(f, "  The {total}energy was not judged: it needs {needs}.")?;
        }
        writeln!(f, "  {}", self.identification_in_words())?;
        for it in &self.matches {
            let engines = if it.engines.iter().all(|engine| it.method.starts_with(engine)) {
                String::new()
            } else {
                format!("; the same as {}", listed(&it.engines, "and"))
            };
            writeln!(f, "    {} (gap {} rad){engines}", it.method, two_digits(it.gap))?;
        }
        self.findings.iter().try_for_each(|finding| writeln!(f, "  * {}", finding.message))?;
        self.judgement_in_words().iter().try_for_each(|verdict| writeln!(f, "  {verdict}"))
    }
}
