//! Time stepping, written once for every backend.

mod gyro;
mod gyro_midpoint;
mod implicit;
mod planar;
mod runge_kutta;
mod semi_implicit;
mod split;

use std::fmt;

use serde::{Serialize, Serializer};

use crate::backend::Backend;
use crate::pipeline::{Phase, Pipeline};
use crate::problem::Keeps;
use crate::real::Real;

pub(crate) use gyro::{GyroExplicit, GyroImplicit, GyroOff, GyroRescaled};
pub(crate) use gyro_midpoint::GyroMidpoint;
pub(crate) use implicit::NoConvergence;
pub(crate) use planar::{Angle, Planar};
pub(crate) use runge_kutta::{Explicit, GyroRk4, Midpoint, Rk4};
pub(crate) use semi_implicit::SemiImplicit;
pub(crate) use split::{Split2, Split4, Split6, SplitExact};

pub(crate) type Step<B, T> = Result<Phase<B, T>, NoConvergence>;

pub(crate) trait Scheme<B: Backend>: 'static {
    const FACTS: Facts;

    /// One step of size `h` from the state `y` at time `t`. The caller repairs the result.
    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64, h: T) -> Step<B, T>;
}

/// What the catalogue says of a scheme, and what the tests hold it to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts {
    pub name: &'static str,
    pub summary: &'static str,
    pub keeps: Keeps,
    pub free_order: Order,
    pub loaded_order: Order,
    /// On a free body.
    pub conserves: &'static [Invariant],
}

impl Facts {
    /// For a scheme whose order is the same with and without loads.
    const fn new(
        name: &'static str,
        summary: &'static str,
        keeps: Keeps,
        order: Order,
        conserves: &'static [Invariant],
    ) -> Self {
        Self { name, summary, keeps, free_order: order, loaded_order: order, conserves }
    }
}

/// How a method's error shrinks with its step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// As this power of the step.
    Power(u8),
    /// There is no error but rounding, at any step.
    Exact,
    /// The method solves another equation, so its error does not shrink.
    None,
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Power(power) => power.fmt(f),
            Self::Exact => f.pad("exact"),
            Self::None => f.pad("none"),
        }
    }
}

impl Serialize for Order {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Power(power) => serializer.serialize_u8(*power),
            _ => serializer.collect_str(self),
        }
    }
}

/// A quantity of a free body that a method keeps to rounding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Invariant {
    /// The kinetic energy.
    Energy,
    /// The angular momentum vector L.
    Momentum,
    /// The length of L, but not its direction.
    MomentumSize,
}

impl fmt::Display for Invariant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Energy => "energy",
            Self::Momentum => "L",
            Self::MomentumSize => "‖L‖",
        })
    }
}
