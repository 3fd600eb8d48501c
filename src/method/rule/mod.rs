//! Rules that make a rotation vector φ for each step from a gyroscope's samples. A backend then rotates by φ.

mod formulas;

use crate::physics::gyro::{Coning, Sensor};

pub(crate) use formulas::RotationVector;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    /// That of a name which gives none.
    Newest,
    Explicit,
    Trapezoid,
    Coning,
    Magnus4,
    TwoSample,
    ThreeSample,
}

/// What a rule does with one kind of sensor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RuleFacts {
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub formula: &'static str,
    /// With an exact rotation, as `exp-map` makes.
    pub order: u8,
    /// On a small cone of half-angle a it drifts at a²W λⁿ/d, where λ = Wh. This is (n, d).
    pub drift_law: (u8, u16),
}

impl RuleFacts {
    /// The law's drift in rad/s, with samples `h` apart.
    pub fn drift(self, coning: Coning, h: f64) -> f64 {
        let (Coning { half_angle: a, angular_frequency: w }, (power, divisor)) = (coning, self.drift_law);
        a * a * w * (w * h).powi(power.into()) / f64::from(divisor)
    }
}

impl Rule {
    pub const ALL: [Self; 7] = [
        Self::Newest,
        Self::Explicit,
        Self::Trapezoid,
        Self::Coning,
        Self::Magnus4,
        Self::TwoSample,
        Self::ThreeSample,
    ];

    /// Its part of a method's name, which the default does not have.
    pub fn name(self) -> Option<&'static str> {
        Some(match self {
            Self::Newest => return None,
            Self::Explicit => "explicit",
            Self::Trapezoid => "trapezoid",
            Self::Coning => "coning",
            Self::Magnus4 => "magnus4",
            Self::TwoSample => "two-sample",
            Self::ThreeSample => "three-sample",
        })
    }

    pub fn named(name: Option<&str>) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.name() == name)
    }

    /// `None` if it cannot use that sensor.
    pub fn facts(self, sensor: Sensor) -> Option<RuleFacts> {
        let (formula, order, drift_law) = match (self, sensor) {
            (Self::Newest, Sensor::Rates) => ("h Ωₖ, the newest sample", 1, (2, 24)),
            (Self::Explicit, Sensor::Rates) => ("h Ωₖ₋₁", 1, (2, 24)),
            (Self::Trapezoid, Sensor::Rates) => ("Δₖ = ½ h (Ωₖ₋₁ + Ωₖ)", 2, (2, 6)),
            (Self::Coning, Sensor::Rates) => ("The trapezoid's Δₖ + Δₖ₋₁ × Δₖ/12", 2, (2, 12)),
            (Self::Magnus4, Sensor::Rates) => ("½ h (A + B) + (√3/12) h² A × B", 4, (4, 64)),
            (Self::Newest, Sensor::Increments) => ("Δₖ", 2, (2, 12)),
            (Self::Coning, Sensor::Increments) => ("Δₖ + Δₖ₋₁ × Δₖ/12", 3, (4, 60)),
            (Self::TwoSample, Sensor::Increments) => ("Δ₁ + Δ₂ + ⅔ Δ₁ × Δ₂", 4, (4, 60)),
            (Self::ThreeSample, Sensor::Increments) => {
                ("Δ₁ + Δ₂ + Δ₃ + (9/20) Δ₁ × Δ₃ + (27/40) Δ₂ × (Δ₃ − Δ₁)", 4, (6, 280))
            }
            _ => return None,
        };
        Some(RuleFacts { formula, order, drift_law })
    }

    /// Each sensor that it can use, with its facts.
    pub fn uses(self) -> impl Iterator<Item = (Sensor, RuleFacts)> {
        [Sensor::Rates, Sensor::Increments]
            .into_iter()
            .filter_map(move |sensor| Some((sensor, self.facts(sensor)?)))
    }

    /// How many samples it takes for each update. They must be evenly spaced.
    pub fn group(self) -> u64 {
        match self {
            Self::TwoSample => 2,
            Self::ThreeSample => 3,
            _ => 1,
        }
    }
}
