//! A scenario's top level.

use serde::{Deserialize, Serialize};

use super::figures::Figures;
use super::frame::in_body;
use super::load::Load;
use super::prescribed::Prescribed;
use super::space::{Plane, Solid, Space};
use super::value::is_default;

/// All that a scenario file holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Document {
    /// A body in 3D.
    Scenario(Setup<Solid>),
    /// A body that stays in the x–y plane.
    Planar(Setup<Plane>),
    /// An angular velocity that is given, and a gyroscope that reports it.
    Prescribed(Prescribed),
}

/// A body with its start, its loads, a clock, and the methods to compare.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
#[non_exhaustive]
pub struct Setup<S: Space> {
    /// The version of the file format, which must be 1 if it is given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<u32>,
    /// A heading; the scenario's name by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// A sentence or two on what to look for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
    /// The mass, the inertia and the pivot.
    pub body: Body<S>,
    /// A [`Start`](super::Start), or in the plane a [`PlanarStart`](super::PlanarStart).
    #[serde(default, skip_serializing_if = "is_default")]
    pub start: S::Start,
    /// What pushes the body.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub loads: Vec<Load<S>>,
    /// The step size in seconds. Give this or `rate`, and not both.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dt: Option<f64>,
    /// The step rate in Hz.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rate: Option<f64>,
    /// In seconds.
    pub duration: f64,
    /// Method names; `euler-angles`, `quaternion` and `skew-matrix` by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub methods: Option<Vec<String>>,
    /// How the figures are drawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub figures: Figures,
}

impl<S: Space> Setup<S> {
    /// A body at rest, with no loads, for `duration` seconds. It still needs a `rate` or a `dt`.
    pub fn new(inertia: S::Inertia, duration: f64) -> Self {
        Self {
            format: None,
            title: None,
            notes: None,
            body: Body::new(inertia),
            start: S::Start::default(),
            loads: Vec::new(),
            dt: None,
            rate: None,
            duration,
            methods: None,
            figures: Figures::default(),
        }
    }
}

/// A rigid body. A mass or a principal moment of zero means immovable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
#[non_exhaustive]
pub struct Body<S: Space> {
    /// In kg; 1 by default, or the sum of a compound's parts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mass: Option<f64>,
    /// An [`Inertia`](super::Inertia), or in the plane a [`PlanarInertia`](super::PlanarInertia).
    pub inertia: S::Inertia,
    /// A body point, measured from the centre of mass, that stays where it starts.
    #[serde(default, deserialize_with = "in_body", skip_serializing_if = "Option::is_none")]
    pub pivot: Option<S::Vector>,
}

impl<S: Space> Body<S> {
    /// A body with the default mass and no pivot.
    pub fn new(inertia: S::Inertia) -> Self {
        Self { mass: None, inertia, pivot: None }
    }
}
