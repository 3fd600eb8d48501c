//! How a body's mass is spread.

use serde::{Deserialize, Serialize};

use super::frame::in_body;
use super::value::{Orientation, is_zero};

/// A 3D body's inertia about its centre of mass: in kg·m², or as a uniform shape in metres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Inertia {
    /// The moments about x, y and z.
    Principal([f64; 3]),
    /// Matrix entries, as in URDF.
    Tensor(Tensor),
    /// With xy = ∫xy dm, as on CAD sheets: the entries off the diagonal, negated.
    Products(Tensor),
    /// A box.
    Box {
        /// The full edge lengths.
        size: [f64; 3],
    },
    /// A solid ball.
    Sphere {
        /// Its radius.
        radius: f64,
    },
    /// A solid cylinder along z.
    Cylinder {
        /// Its radius.
        radius: f64,
        /// Its full height.
        height: f64,
    },
    /// A thin disc about z.
    Disc {
        /// Its radius.
        radius: f64,
    },
    /// A thin ring about z.
    Ring {
        /// Its radius.
        radius: f64,
    },
    /// A thin rod along x.
    Rod {
        /// Its full length.
        length: f64,
    },
    /// Parts joined rigidly. The origin moves to their centre of mass.
    Compound(Vec<Part>),
}

/// What a remedy shows of how to write a compound.
pub(in crate::input::scenario) const COMPOUND_EXAMPLE: &str =
    "`Compound([(mass: 1, inertia: Sphere(radius: 1), at: (0, 0, 1)), …])`";

/// The six numbers of a symmetric inertia tensor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tensor {
    /// The moment about x.
    pub xx: f64,
    /// The moment about y.
    pub yy: f64,
    /// The moment about z.
    pub zz: f64,
    /// The product of x and y.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub xy: f64,
    /// The product of x and z.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub xz: f64,
    /// The product of y and z.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub yz: f64,
}

/// One part of an [`Inertia::Compound`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Part {
    /// In kg; 1 by default, or the sum of its own parts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mass: Option<f64>,
    /// About the part's own centre of mass, in its own axes.
    pub inertia: Inertia,
    /// Where its centre of mass is in the compound; at the origin by default.
    #[serde(default, deserialize_with = "in_body", skip_serializing_if = "Option::is_none")]
    pub at: Option<[f64; 3]>,
    /// How it is rotated in the compound; not at all by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orientation: Option<Orientation>,
}

impl Part {
    /// A part with every other field at its default.
    pub fn new(inertia: Inertia) -> Self {
        Self { mass: None, inertia, at: None, orientation: None }
    }
}

/// A planar body's inertia about its centre of mass: in kg·m², or as a uniform shape in metres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum PlanarInertia {
    /// The moment about z.
    Moment(f64),
    /// A rectangle.
    Box {
        /// The full edge lengths.
        size: [f64; 2],
    },
    /// A disc.
    Disc {
        /// Its radius.
        radius: f64,
    },
    /// A thin ring.
    Ring {
        /// Its radius.
        radius: f64,
    },
    /// A thin rod along x.
    Rod {
        /// Its full length.
        length: f64,
    },
}
