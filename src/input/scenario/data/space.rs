//! What differs between a scenario in 3D and one in the plane.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::frame::InFrame;
use super::inertia::{Inertia, PlanarInertia};
use super::start::{PlanarStart, Start};
use super::value::{Angle, Framed, Orientation, Rate};

/// [`Solid`] or [`Plane`]: it sets the types of the fields that depend on the number of dimensions.
///
/// No other type can implement it.
pub trait Space: Sealed + Clone + Debug + Default + PartialEq {
    /// A point, a direction or a force.
    type Vector: Field + InFrame + Copy + Default + AsRef<[f64]>;
    /// A torque.
    type Torque: Field;
    /// The angular velocity of a spring's target, in the world frame.
    type TargetRate: Field + InFrame;
    /// How far something is rotated.
    type Orientation: Field;
    /// How a body's mass is spread.
    type Inertia: Field;
    /// The state at t = 0.
    type Start: Field + Default;
}

/// Three dimensions, as in `Scenario(…)`. Up is +z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Solid;

impl Space for Solid {
    type Vector = [f64; 3];
    type Torque = Framed<[f64; 3]>;
    type TargetRate = [Rate; 3];
    type Orientation = Orientation;
    type Inertia = Inertia;
    type Start = Start;
}

/// The x–y plane, as in `Planar(…)`. Up is +y, and counter-clockwise is positive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Plane;

impl Space for Plane {
    type Vector = [f64; 2];
    type Torque = f64;
    type TargetRate = Rate;
    type Orientation = Angle;
    type Inertia = PlanarInertia;
    type Start = PlanarStart;
}

/// Not exported, so that `Space` can gain members without breaking a user's program.
pub trait Sealed {}

impl Sealed for Solid {}
impl Sealed for Plane {}

/// What the derives ask of every field.
pub trait Field: Clone + Debug + PartialEq + Serialize + DeserializeOwned {}

impl<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned> Field for T {}
