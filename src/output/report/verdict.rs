//! `grade`'s verdict in words: what was seen, and what follows from it.

use crate::base::text::{count, rounded, two_digits};
use crate::study::{Blur, Doubt, Grade, Verdict};

impl Grade {
    pub(super) fn verdict_in_words(&self) -> String {
        let scenario = &self.comparison.scenario;
        let unexplained = format!(
            "None of the causes that were tried fits. If {}, a shorter step will not mend it.",
            if scenario.problem.gyro.is_some() {
                "the filter read these samples, with its corrections off"
            } else {
                "the scenario has the program's body, loads and step"
            }
        );
        let seen = match self.grounds {
            Verdict::Exact => "The orientation is the true one, to the file's digits.".to_owned(),
            Verdict::RightMethod { .. } => "A method that solves the right equations reproduces the file.".to_owned(),
            Verdict::SmallMistake => "The program has a mistake, whose error shrinks with the step as the step's own does. Mend it: see below.".to_owned(),
            Verdict::SmallMiss { restarts, .. } => format!(
                "Restarted from {} of its own rows, the file leaves the true motion by no more than a step of order 1 may. \
                 A bug that is smaller than that would not show.",
                count(restarts as f64)
            ),
            Verdict::SmallError => {
                "The error stays under that of a step of order 1. A bug that is smaller than that would not show.".to_owned()
            }
            Verdict::Cause { depends_on_the_step } => format!(
                "The program solves other equations than the scenario's{}: see below.",
                if depends_on_the_step { "" } else { ", so a shorter step will not mend it" }
            ),
            Verdict::LargeMiss { t, ratio } => format!(
                "Restarted from its own rows, the file leaves the true motion by up to {} times what a step of order 1 may, \
                 near {} s. {unexplained}",
                if ratio < 1e6 { rounded(ratio, 2) } else { "over a million".to_owned() },
                rounded(t, 4)
            ),
            Verdict::LargeError(ratio) => format!(
                "The file's misses from row to row add up, to {} times the error of any step of order 1 that was tried. {unexplained}",
                rounded(ratio, 2)
            ),
            Verdict::Unclear(Doubt::Borderline) if scenario.problem.log().is_some() => {
                "The file leaves the true motion by about as much as a step of order 1 may. Grade it on a log with more samples a second.".to_owned()
            }
            Verdict::Unclear(doubt) => doubt_in_words(doubt),
        };
        let has_other_start = self.findings.iter().any(|finding| finding.kind == "different-start");
        let remedy = match self.grounds {
            grounds if grounds.is_step_error() && has_other_start => {
                " But it starts elsewhere, and that error stays at any step."
            }
            Verdict::SmallMiss { is_rounding: false, .. } | Verdict::SmallError => {
                " Take smaller steps: if the error does not shrink, it is such a bug."
            }
            grounds if grounds.needs_smaller_steps() => {
                " Smaller steps or a better scheme will shrink its error."
            }
            Verdict::RightMethod { .. } | Verdict::SmallMiss { .. } => {
                " From row to row its error is within its own rounding."
            }
            _ => "",
        };
        let seen = if scenario.problem.log().is_some() {
            seen.replace("the true one", "the interpolated log's")
        } else {
            seen
        };
        let remedy = if scenario.problem.gyro.is_some() {
            remedy.replace("better scheme", "better rule")
        } else {
            remedy.to_owned()
        };
        scenario.of_its_reference(format!(
            "Verdict: {}. {seen}{remedy}{}",
            self.verdict,
            self.stray_flight().or(self.unjudged_gaps()).unwrap_or_default()
        ))
    }

    /// A verdict from the turns leaves out those across a log's gaps.
    fn unjudged_gaps(&self) -> Option<String> {
        let miss = self.miss_in_gaps.filter(|_| {
            matches!(self.grounds, Verdict::SmallMiss { .. } | Verdict::Unclear(Doubt::Borderline))
        })?;
        Some(format!(
            " Its turn across a gap was not judged, and is up to {} rad from the reference's.",
            two_digits(miss)
        ))
    }

    /// A verdict that clears the rotation must not seem to clear a flight that ends far from the true one.
    fn stray_flight(&self) -> Option<String> {
        let miss = self.stray_flight.filter(|_| matches!(self.verdict, "exact" | "step-error"))?;
        Some(format!(
            " That is of the rotation alone: the position ends {} m from the true one.",
            rounded(miss, 2)
        ))
    }
}

fn doubt_in_words(doubt: Doubt) -> String {
    match doubt {
        Doubt::Convention => "The file does not fit as it was read, but it does under another convention: see below.",
        Doubt::SuddenStop => "The rows show only a step's error, and then stop being finite without blowing up first.",
        Doubt::Borderline => {
            "The file leaves the true motion by about as much as a step of order 1 may. Grade a second file, at half the step."
        }
        Doubt::Blurred(Blur::LongStep(turn)) => {
            return format!(
                "The motion changes by about {} rad in a step, where a right step's error is as large as a bug's. Grade a second \
                 file, at a step that makes that under 0.3 rad.",
                rounded(turn, 2)
            );
        }
        Doubt::Blurred(Blur::SparseRows) => "The rows are too far apart to predict one from another. Check that the times are seconds, and write a row for each step.",
        Doubt::Blurred(Blur::FewDigits) => "The file's rounding is larger than its step's error. Write more digits.",
        Doubt::NoRows => "The file has no finite row after its first. Write a row for each step.",
        Doubt::NoSpin => "The file has no angular velocity, and its rows do not show one well enough. Write wx, wy and wz too.",
        Doubt::NoTranslation => "The torque depends on where the body is. Write its position, its velocity and its angular velocity too.",
        Doubt::OffTheSamples => "The rows are not at the times of the gyro's samples. Print each sample's own time, and check the scenario's rate.",
        Doubt::Limit => "The limit on steps left too few restarts. Raise `--max-steps`.",
    }
    .to_owned()
}
