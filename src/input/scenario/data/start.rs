//! The state at t = 0.

use serde::{Deserialize, Serialize};

use super::frame::in_world;
use super::value::{Angle, Framed, Orientation, Rate};

/// How a 3D body starts. The default is at rest at the origin, with its axes along the world's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Start {
    /// The rotation from the body frame to the world.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orientation: Option<Orientation>,
    /// The angular velocity. Give this or `angular_momentum`, and not both.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub angular_velocity: Option<Framed<[Rate; 3]>>,
    /// The angular momentum, about the pivot if the body has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub angular_momentum: Option<Framed<[f64; 3]>>,
    /// Where the centre of mass is.
    #[serde(default, deserialize_with = "in_world", skip_serializing_if = "Option::is_none")]
    pub position: Option<[f64; 3]>,
    /// How fast the centre of mass moves, in the world frame.
    #[serde(default, deserialize_with = "in_world", skip_serializing_if = "Option::is_none")]
    pub velocity: Option<[f64; 3]>,
}

/// How a planar body starts. The default is at rest at the origin, with an angle of zero.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PlanarStart {
    /// Counter-clockwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub angle: Option<Angle>,
    /// The angular velocity. Give this or `angular_momentum`, and not both.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spin: Option<Rate>,
    /// The angular momentum, about the pivot if the body has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub angular_momentum: Option<f64>,
    /// Where the centre of mass is.
    #[serde(default, deserialize_with = "in_world", skip_serializing_if = "Option::is_none")]
    pub position: Option<[f64; 2]>,
    /// How fast the centre of mass moves, in the world frame.
    #[serde(default, deserialize_with = "in_world", skip_serializing_if = "Option::is_none")]
    pub velocity: Option<[f64; 2]>,
}
