//! The loads that come from a body's surroundings, and are written alike in 3D and in the plane.

use serde::{Deserialize, Serialize};

use super::value::{Rate, is_zero};

/// τ = −(angular + quadratic ‖ω‖) ω, and F = −linear v at the centre of mass.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Drag {
    /// In N·m·s/rad.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub angular: f64,
    /// In N·m·s²/rad².
    #[serde(default, skip_serializing_if = "is_zero")]
    pub quadratic: f64,
    /// In N·s/m.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub linear: f64,
    /// When it starts, in seconds; at 0 by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<f64>,
    /// When it stops, in seconds; never by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<f64>,
}

/// τ = −rate L, so that a free body's angular momentum decays as exp(−rate t) whatever the inertia.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Damping {
    /// In 1/s.
    pub rate: f64,
    /// When it starts, in seconds; at 0 by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<f64>,
    /// When it stops, in seconds; never by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<f64>,
}

impl Damping {
    /// Damping that acts throughout.
    pub fn new(rate: f64) -> Self {
        Self { rate, from: None, until: None }
    }
}

/// The torque on a satellite in a circular orbit about +z, which starts on the +x side of its planet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GravityGradient {
    /// How fast it goes round the planet.
    pub orbit_rate: Rate,
    /// When it starts, in seconds; at 0 by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<f64>,
    /// When it stops, in seconds; never by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<f64>,
}

impl GravityGradient {
    /// A gradient that acts throughout.
    pub fn new(orbit_rate: Rate) -> Self {
        Self { orbit_rate, from: None, until: None }
    }
}
