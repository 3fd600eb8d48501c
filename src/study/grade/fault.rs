//! What can be found wrong with a trajectory.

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
    /// The body rotates at `factor` times its angular velocity. If it `is_whole_step`, Ω′ is scaled too. `or_start`
    /// if a scaled starting Ω would look the same.
    RotationScale {
        factor: f64,
        is_whole_step: bool,
        or_start: bool,
    },
    /// The body is rotated by its angular velocity in the wrong frame.
    RotationFrame,
    /// A filter rotates at this many times its gyroscope's angular rate, or at this many rad/s more.
    GyroscopeScale(f64),
    GyroscopeBias {
        bias: [f64; 3],
        /// Whether the gyroscope's own rate in that direction is constant.
        is_steady: bool,
    },
    /// The gyroscope's axis that it takes for each of x, y and z.
    GyroscopeAxes {
        order: [usize; 3],
        is_reversed: [bool; 3],
    },
    TorqueScale(f64),
    /// The world-frame torque is used in the body frame as it is, or else is rotated into that frame twice.
    TorqueFrame {
        is_unrotated: bool,
    },
    /// In 1/s, with the part that grows with ‖ω‖, or the drag in N·m·s that the rate stands for.
    Damping {
        rate: f64,
        quadratic: f64,
        drag: f64,
    },
    /// In rad/s. It `is_per_step` if it is π/4 a step.
    AngularVelocityLimit {
        angular_speed: f64,
        is_per_step: bool,
    },
    /// Above this angular speed the body is rotated too little.
    RotationLimit(f64),
    Inertia(InertiaBug),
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
    StartAngularVelocity(f64),
    /// The same for the starting rate of rotation, in a file with no angular velocity.
    StartRotationRate(f64),
    /// A steady gain or loss, as a signed share of the peak kinetic energy.
    EnergyTrend {
        error: f64,
        is_from_the_step: bool,
    },
}

/// The inertia that fits in place of the scenario's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum InertiaBug {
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
    pub fn angular_velocity_limit(angular_speed: f64, dt: f64) -> Self {
        Self::AngularVelocityLimit {
            angular_speed,
            is_per_step: (angular_speed * dt / std::f64::consts::FRAC_PI_4 - 1.0).abs() < 0.01,
        }
    }

    /// Its fixed name for programs, and its measured value.
    pub fn kind_and_value(&self) -> (&'static str, Option<f64>) {
        match *self {
            Self::Mistake { .. } => ("mistake", None),
            Self::Convention { convention, .. } => (convention.kind(), None),
            Self::Diverged { t, .. } => ("diverged", Some(t)),
            Self::NoGyroscopicTerm { .. } => ("no-gyroscopic-term", Some(0.0)),
            Self::GyroscopicScale(factor) => ("gyroscopic-scale", Some(factor)),
            Self::RotationScale { factor, .. } => ("turn-scale", Some(factor)),
            Self::RotationFrame => ("turn-frame", None),
            Self::GyroscopeScale(factor) => ("turn-scale", Some(factor)),
            Self::GyroscopeBias { bias, .. } => ("gyro-bias", Some(length(&bias))),
            Self::GyroscopeAxes { .. } => ("gyro-axes", None),
            Self::TorqueScale(factor) => ("torque-scale", Some(factor)),
            Self::TorqueFrame { .. } => ("torque-frame", None),
            Self::Damping { rate, .. } => ("damping", Some(rate)),
            Self::AngularVelocityLimit { angular_speed, .. } => ("spin-limit", Some(angular_speed)),
            Self::RotationLimit(angular_speed) => ("turn-limit", Some(angular_speed)),
            Self::Inertia(_) => ("different-inertia", None),
            Self::GimbalLock { t, .. } => ("gimbal-lock", Some(t)),
            Self::NotNormalised { constraint_drift, .. } => ("not-normalised", Some(constraint_drift)),
            Self::StartOrientation(gap) | Self::StartAngularVelocity(gap) | Self::StartRotationRate(gap) => {
                ("different-start", Some(gap))
            }
            Self::EnergyTrend { error, .. } => {
                (if error > 0.0 { "energy-gained" } else { "energy-lost" }, Some(error))
            }
        }
    }

    /// Whether a smaller step size would hide it, or move it out of the way.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn depends_on_the_step(&self) -> bool {
        match *self {
            Self::Mistake { mistake, .. } => mistake.shrinks_with_the_step(),
            Self::AngularVelocityLimit { is_per_step, .. } => is_per_step,
            Self::RotationLimit(_) => true,
            Self::Convention { .. }
            | Self::Diverged { .. }
            | Self::NoGyroscopicTerm { .. }
            | Self::GyroscopicScale(_)
            | Self::RotationScale { .. }
            | Self::RotationFrame
            | Self::GyroscopeScale(_)
            | Self::GyroscopeBias { .. }
            | Self::GyroscopeAxes { .. }
            | Self::TorqueScale(_)
            | Self::TorqueFrame { .. }
            | Self::Damping { .. }
            | Self::Inertia(_)
            | Self::GimbalLock { .. }
            | Self::NotNormalised { .. }
            | Self::StartOrientation(_)
            | Self::StartAngularVelocity(_)
            | Self::StartRotationRate(_)
            | Self::EnergyTrend { .. } => false,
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
