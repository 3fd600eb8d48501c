//! Deliberate mistakes, each made by replacing one part of the correct code.

mod loads;
mod rotation;
mod step;

pub(crate) use rotation::{
    Correct, InPlace, MissingHalf, RatesAsAngles, RealPart, Rotate, SkewTypo, WholeAngle, WrongFrame,
};
pub(crate) use step::{GyroSign, StaleInertia, TransposedInertia, WithWrongRotation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mistake {
    WrongFrame,
    StaleInertia,
    MissingHalf,
    RatesAsAngles,
    SkewTypo,
    InPlace,
    InPlaceWorld,
    RealPart,
    TransposedInertia,
    WholeAngle,
    GyroSign,
    FlippedTorque,
    FrozenOffset,
    Degrees,
}

pub(crate) struct Description {
    pub name: &'static str,
    /// What is done wrong.
    pub bug: &'static str,
    pub remedy: &'static str,
    /// What a method or scenario must have for the mistake to be possible.
    pub needs: &'static str,
}

impl Mistake {
    pub const ALL: [Self; 14] = [
        Self::WrongFrame,
        Self::StaleInertia,
        Self::MissingHalf,
        Self::RatesAsAngles,
        Self::SkewTypo,
        Self::InPlace,
        Self::InPlaceWorld,
        Self::RealPart,
        Self::TransposedInertia,
        Self::WholeAngle,
        Self::GyroSign,
        Self::FlippedTorque,
        Self::FrozenOffset,
        Self::Degrees,
    ];

    /// Whether it rewrites the loads, or else replaces a part of the step.
    pub fn is_in_loads(self) -> bool {
        matches!(self, Self::FlippedTorque | Self::FrozenOffset | Self::Degrees)
    }

    /// Whether its error is of order 1, like the step's own, so that a smaller step size hides it.
    pub fn shrinks_with_the_step(self) -> bool {
        matches!(self, Self::InPlace | Self::InPlaceWorld | Self::RealPart)
    }

    pub fn describe(self) -> Description {
        let [name, bug, remedy, needs] = match self {
            Self::WrongFrame => [
                "wrong-frame",
                "The world ω is used where the body Ω belongs",
                "Multiply a world ω from the left, as (0, ω) ⊗ q or [ω]× R, or first convert it to Ω = Rᵀω",
                "any backend",
            ],
            Self::StaleInertia => [
                "stale-inertia",
                "ω = J L: the inertia tensor is never rotated with the body",
                "Use ω = R J Rᵀ L, with the current R",
                "any backend",
            ],
            Self::MissingHalf => [
                "missing-half",
                "The quaternion derivative lacks its ½",
                "Use q′ = ½ (0, ω) ⊗ q",
                "the quaternion backend",
            ],
            Self::RatesAsAngles => [
                "rates-as-angles",
                "Ω is added straight to roll, pitch and yaw",
                "Convert Ω to the rates of the Euler angles first, or store a quaternion",
                "the euler-angles backend",
            ],
            Self::SkewTypo => [
                "skew-typo",
                "The skew matrix's last row is (−y, z, 0)",
                "Make the last row (−y, x, 0)",
                "the skew-matrix backend",
            ],
            Self::InPlace => [
                "in-place",
                "q += ½ h q ⊗ (0, Ω) is made from w to z, each component using those already changed",
                "Work out all four changes from the old q, and add them afterwards",
                "the quaternion backend",
            ],
            Self::InPlaceWorld => [
                "in-place-world",
                "q += ½ h (0, ω) ⊗ q is made from w to z, each component using those already changed",
                "Work out all four changes from the old q, and add them afterwards",
                "the quaternion backend",
            ],
            Self::RealPart => [
                "real-part",
                "The angular velocity is made into the quaternion (1, Ω)",
                "Make its real part 0: q′ = ½ q ⊗ (0, Ω)",
                "the quaternion backend",
            ],
            Self::TransposedInertia => [
                "transposed-inertia",
                "ω = Rᵀ J R L: the inertia tensor is rotated the wrong way",
                "Use ω = R J Rᵀ L, where R takes the body to the world",
                "any backend",
            ],
            Self::WholeAngle => [
                "whole-angle",
                "The rotation's quaternion has the whole angle in place of half of it, so the body rotates by 2 Ω h",
                "Use (cos(a/2), sin(a/2) Ω/‖Ω‖), with a = ‖Ω‖ h",
                "the exp-map backend",
            ],
            Self::GyroSign => [
                "gyro-sign",
                "The gyroscopic term is added: Ω′ = J (Rᵀτ + Ω × I Ω)",
                "Subtract it: Ω′ = J (Rᵀτ − Ω × I Ω)",
                "the quaternion or exp-map backend",
            ],
            Self::FlippedTorque => [
                "flipped-torque",
                "The torque of a force is taken as F × r",
                "Use τ = r × F; in 2D that is rx·Fy − ry·Fx",
                "a force off the centre of mass or the pivot",
            ],
            Self::FrozenOffset => [
                "frozen-offset",
                "A body-fixed offset is not rotated with the body",
                "Rotate the offset into the world frame at every step, r = R·offset, before taking r × F",
                "a load with `at: Body(…)`",
            ],
            Self::Degrees => [
                "degrees",
                "A torsion spring's angle is taken in degrees: 57 times too stiff",
                "Take the angle in radians, or multiply the stiffness by π/180",
                "a `TorsionSpring`",
            ],
        };
        Description { name, bug, remedy, needs }
    }
}
