//! Deliberate mistakes, each made by replacing one part of the correct code.

mod loads;
mod step;

pub(crate) use step::{MissingHalf, RatesAsAngles, SkewTypo, StaleInertia, WithWrongRate, WrongFrame};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mistake {
    WrongFrame,
    StaleInertia,
    MissingHalf,
    RatesAsAngles,
    SkewTypo,
    FlippedTorque,
    FrozenOffset,
    Degrees,
}

pub(crate) struct Description {
    pub name: &'static str,
    /// What is done wrong.
    pub slip: &'static str,
    pub remedy: &'static str,
    /// What a method or scenario must have for the mistake to be possible.
    pub needs: &'static str,
}

impl Mistake {
    pub const ALL: [Self; 8] = [
        Self::WrongFrame,
        Self::StaleInertia,
        Self::MissingHalf,
        Self::RatesAsAngles,
        Self::SkewTypo,
        Self::FlippedTorque,
        Self::FrozenOffset,
        Self::Degrees,
    ];

    /// Whether it rewrites the loads, or else replaces a part of the semi-implicit step.
    pub fn is_in_loads(self) -> bool {
        matches!(self, Self::FlippedTorque | Self::FrozenOffset | Self::Degrees)
    }

    pub fn describe(self) -> Description {
        let [name, slip, remedy, needs] = match self {
            Self::WrongFrame => [
                "wrong-frame",
                "The world ω is used where the body Ω belongs",
                "Multiply a world ω from the left, as (0, ω) ⊗ q or [ω]× R, or first turn it into Ω = Rᵀω",
                "any backend",
            ],
            Self::StaleInertia => [
                "stale-inertia",
                "ω = J L: the inertia tensor is never turned with the body",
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
                "Convert Ω to the angles' rates first, or store a quaternion",
                "the euler-angles backend",
            ],
            Self::SkewTypo => [
                "skew-typo",
                "The skew matrix's last row is (−y, z, 0)",
                "Make the last row (−y, x, 0)",
                "the skew-matrix backend",
            ],
            Self::FlippedTorque => [
                "flipped-torque",
                "The torque of a force is taken as F × r",
                "Use τ = r × F; in 2D that is rx·Fy − ry·Fx",
                "a force off the centre of mass or the pivot",
            ],
            Self::FrozenOffset => [
                "frozen-offset",
                "A body-fixed offset is not turned with the body",
                "Turn the offset into the world at every step, r = R·offset, before taking r × F",
                "a load with `at: Body(…)`",
            ],
            Self::Degrees => [
                "degrees",
                "A torsion spring's angle is taken in degrees: 57 times too stiff",
                "Take the angle in radians, or multiply the stiffness by π/180",
                "a `TorsionSpring`",
            ],
        };
        Description { name, slip, remedy, needs }
    }
}
