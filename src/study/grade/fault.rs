//! What can be found wrong with a trajectory. `report` puts each into words, through `Display`.

use crate::mistake::Mistake;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Fault {
    /// `is_sure` if nothing else reproduces the file.
    Mistake {
        mistake: Mistake,
        is_sure: bool,
    },
    /// The file fits much better with a convention declared or, if it `is_declared`, without.
    Convention {
        convention: Convention,
        is_declared: bool,
    },
    Diverged {
        t: f64,
    },
    NoGyroscopicTerm,
    NotNormalised {
        is_matrix: bool,
        constraint_drift: f64,
    },
    /// In radians from the scenario's.
    StartOrientation(f64),
    /// In rad/s from the scenario's.
    StartSpin(f64),
    /// A steady gain or loss, as a signed share of the peak kinetic energy.
    EnergyTrend(f64),
}

/// One of the choices in a [`Reading`](crate::recording::Reading).
#[derive(Clone, Copy, Debug)]
pub(crate) enum Convention {
    Xyzw,
    Inverse,
    Degrees,
    WorldOmega,
    DegreesPerSecond,
}

impl Fault {
    /// Its fixed name for programs.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Mistake { .. } => "mistake",
            Self::Convention { convention, .. } => match convention {
                Convention::Xyzw => "xyzw-order",
                Convention::Inverse => "inverse-rotation",
                Convention::Degrees | Convention::DegreesPerSecond => "degrees",
                Convention::WorldOmega => "world-angular-velocity",
            },
            Self::Diverged { .. } => "diverged",
            Self::NoGyroscopicTerm => "no-gyroscopic-term",
            Self::NotNormalised { .. } => "not-normalised",
            Self::StartOrientation(_) | Self::StartSpin(_) => "different-start",
            Self::EnergyTrend(error) if error > 0.0 => "energy-gained",
            Self::EnergyTrend(_) => "energy-lost",
        }
    }
}
