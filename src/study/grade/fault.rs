//! What can be found wrong with a trajectory. `report` puts each into words, through `Display`.

use crate::method::mistake::Mistake;
use crate::physics::rotation::length;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fault {
    /// `is_sure` if nothing else reproduces the file.
    Mistake {
        mistake: Mistake,
        is_sure: bool,
    },
    /// The file fits with a convention declared or, if it `is_declared`, without.
    Convention {
        convention: Convention,
        is_declared: bool,
    },
    Diverged {
        t: f64,
        is_from_the_step: bool,
    },
    /// With the name of a matched preset, once its `gyro=` is on.
    NoGyroscopicTerm {
        switch: Option<String>,
    },
    GyroscopicScale(f64),
    /// If it `is_whole_step`, the spin changes at that pace too. `or_start` where the start's spin could be what is scaled.
    TurnScale {
        factor: f64,
        is_whole_step: bool,
        or_start: bool,
    },
    /// The body turns by its spin in the wrong frame.
    TurnFrame,
    /// A filter turns by this many times its gyro's turn, or by this many rad/s more.
    GyroScale(f64),
    GyroBias {
        bias: [f64; 3],
        /// Whether the gyro's own rate in that direction is constant.
        is_steady: bool,
    },
    /// The gyro's axis that it takes for each of x, y and z.
    GyroAxes {
        order: [usize; 3],
        is_reversed: [bool; 3],
    },
    TorqueScale(f64),
    /// The world's torque is used in the body frame as it is, or else is turned into it twice.
    TorqueFrame {
        is_unturned: bool,
    },
    /// In 1/s, with the part that grows with the spin, or the drag in N·m·s that the rate stands for.
    Damping {
        rate: f64,
        quadratic: f64,
        drag: f64,
    },
    /// In rad/s. It `is_per_step` if it is π/4 a step.
    SpinLimit {
        spin: f64,
        is_per_step: bool,
    },
    /// Above this spin the body is turned too little.
    TurnLimit(f64),
    Inertia(InertiaSlip),
    /// Euler angles came within this angle of a pole, and the error grew by so much there.
    GimbalLock {
        t: f64,
        angle: f64,
        growth: f64,
    },
    NotNormalised {
        is_matrix: bool,
        constraint_drift: f64,
    },
    /// In radians from the scenario's.
    StartOrientation(f64),
    /// In rad/s from the scenario's.
    StartSpin(f64),
    /// The same for the rate at which a file with no spin starts to turn.
    StartTurn(f64),
    /// A steady gain or loss, as a signed share of the peak kinetic energy.
    EnergyTrend {
        error: f64,
        is_from_the_step: bool,
    },
}

/// The inertia that fits in place of the scenario's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum InertiaSlip {
    /// Which of the scenario's axes x, y and z have the moments of.
    Axes([usize; 3]),
    NegatedProducts,
    NoProducts,
    Inverse,
    /// These moments about x, y and z.
    Moments([f64; 3]),
}

/// One of the choices in a [`Reading`](crate::input::recording::Reading).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Convention {
    Xyzw,
    Wxyz,
    Inverse,
    Degrees,
    /// With the columns of yaw, pitch and roll, if the order is theirs and not that from left to right.
    EulerOrder(&'static str, Option<[usize; 3]>),
    WorldOmega,
    DegreesPerSecond,
}

impl Fault {
    pub fn spin_limit(spin: f64, dt: f64) -> Self {
        Self::SpinLimit { spin, is_per_step: (spin * dt / std::f64::consts::FRAC_PI_4 - 1.0).abs() < 0.01 }
    }

    /// Its fixed name for programs, and its measured value.
    pub fn kind_and_value(&self) -> (&'static str, Option<f64>) {
        match *self {
            Self::Mistake { .. } => ("mistake", None),
            Self::Convention { convention, .. } => (convention.kind(), None),
            Self::Diverged { t, .. } => ("diverged", Some(t)),
            Self::NoGyroscopicTerm { .. } => ("no-gyroscopic-term", Some(0.0)),
            Self::GyroscopicScale(factor) => ("gyroscopic-scale", Some(factor)),
            Self::TurnScale { factor, .. } => ("turn-scale", Some(factor)),
            Self::TurnFrame => ("turn-frame", None),
            Self::GyroScale(factor) => ("turn-scale", Some(factor)),
            Self::GyroBias { bias, .. } => ("gyro-bias", Some(length(&bias))),
            Self::GyroAxes { .. } => ("gyro-axes", None),
            Self::TorqueScale(factor) => ("torque-scale", Some(factor)),
            Self::TorqueFrame { .. } => ("torque-frame", None),
            Self::Damping { rate, .. } => ("damping", Some(rate)),
            Self::SpinLimit { spin, .. } => ("spin-limit", Some(spin)),
            Self::TurnLimit(spin) => ("turn-limit", Some(spin)),
            Self::Inertia(_) => ("different-inertia", None),
            Self::GimbalLock { t, .. } => ("gimbal-lock", Some(t)),
            Self::NotNormalised { constraint_drift, .. } => ("not-normalised", Some(constraint_drift)),
            Self::StartOrientation(gap) | Self::StartSpin(gap) | Self::StartTurn(gap) => {
                ("different-start", Some(gap))
            }
            Self::EnergyTrend { error, .. } => {
                (if error > 0.0 { "energy-gained" } else { "energy-lost" }, Some(error))
            }
        }
    }

    /// Whether smaller steps would hide it, or move it out of the way.
    pub fn depends_on_the_step(&self) -> bool {
        match *self {
            Self::Mistake { mistake, .. } => mistake.shrinks_with_the_step(),
            Self::SpinLimit { is_per_step, .. } => is_per_step,
            Self::TurnLimit(_) => true,
            _ => false,
        }
    }
}

impl Convention {
    fn kind(self) -> &'static str {
        match self {
            Self::Xyzw => "xyzw-order",
            Self::Wxyz => "wxyz-order",
            Self::Inverse => "inverse-rotation",
            Self::Degrees | Self::DegreesPerSecond => "degrees",
            Self::EulerOrder(..) => "euler-order",
            Self::WorldOmega => "world-angular-velocity",
        }
    }
}
