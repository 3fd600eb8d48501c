//! Reasons to doubt a study's results. `report` puts each into words, through `Display`.

use crate::input::recording::Skipped;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Caution {
    /// The reference cannot follow the motion after this time.
    TooSensitiveAfter(f64),
    /// The same, in this many of a map's directions.
    TooSensitiveIn(usize),
    /// A load has given a rod momentum about its locked axis.
    TwistedRod,
    /// A torsion spring is wound through half a turn at this time.
    SpringWoundAt(f64),
    /// The tolerance is below the reference's own error, which is this.
    ToleranceBelow(f64),
    /// The reference loses the motion altogether, so no tolerance can be confirmed.
    NoToleranceProvable,
    /// The recommended run errs by this share of the true peak, in its energy or in that of its spin.
    EnergyAstray {
        error: f64,
        is_of_spin: bool,
    },
    /// The file goes on past the duration that was asked for, and was judged up to this time.
    RowsLeftOutAfter(f64),
    FileEndsElsewhere {
        end: f64,
        duration: f64,
    },
    /// A file's times are a sum of `f32` steps, and are off by up to this.
    ClockSummedInF32(f64),
    TooFewDigits,
    /// Lines of a console log with too few numbers, or of another file that are comments or words.
    LinesSkipped {
        skipped: Skipped,
        is_log: bool,
    },
}
