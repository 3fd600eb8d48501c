//! Whether a file's error is its step's or its equations', with what that rests on.

use super::miss::Blur;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    Exact,
    /// A right method reproduces it. If that `is_rounding`, the error is no larger than the program's rounding.
    RightMethod {
        is_rounding: bool,
    },
    /// It is reproduced by a mistake that shrinks with the step.
    SmallMistake,
    /// From this many of its rows, it misses the truth by no more than a step of order 1 may.
    SmallMiss {
        restarts: usize,
        is_rounding: bool,
    },
    /// Its whole error stays within that of such a step.
    SmallError,
    /// A cause was found. Smaller steps would move that cause only if it `depends_on_the_step`.
    Cause {
        depends_on_the_step: bool,
    },
    /// By this time, it misses the truth by so many times what such a step may.
    LargeMiss {
        t: f64,
        ratio: f64,
    },
    /// Its misses add up, to so many times the error that any such step gathers.
    LargeError(f64),
    Unclear(Doubt),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Doubt {
    /// It fits under another reading.
    Convention,
    /// Its numbers stop being finite, with nothing before that to say why.
    SuddenStop,
    Borderline,
    Blurred(Blur),
    NoRows,
    NoSpin,
    NoTranslation,
    /// Its rows are not at the times of the gyro's samples.
    OffTheSamples,
    /// The limit on steps left too few restarts.
    Limit,
}

impl Verdict {
    /// Its fixed name for programs.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Cause { .. } | Self::LargeMiss { .. } | Self::LargeError(_) => "other-equation",
            Self::Unclear(_) => "unclear",
            _ => "step-error",
        }
    }

    pub fn is_step_error(self) -> bool {
        self.name() == "step-error"
    }

    pub fn is_other_equation(self) -> bool {
        self.name() == "other-equation"
    }

    /// Whether smaller steps are the remedy for what was seen.
    pub fn needs_smaller_steps(self) -> bool {
        matches!(self, Self::RightMethod { is_rounding: false } | Self::SmallMiss { is_rounding: false, .. })
    }
}
