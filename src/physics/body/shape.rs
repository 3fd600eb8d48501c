//! Uniform solids, and the inertia of each about its centre of mass.

use nalgebra::{Matrix3, UnitQuaternion, Vector3};

use crate::physics::rotation::quaternion_matrix;

/// What the body looks like. A disc is a cylinder of no height, and a planar box has no depth.
#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// Only the tensor is known.
    Tensor(Matrix3<f64>),
    Box {
        size: Vector3<f64>,
    },
    Sphere {
        radius: f64,
    },
    Cylinder {
        radius: f64,
        height: f64,
    },
    Ring {
        radius: f64,
    },
    Rod {
        length: f64,
    },
    /// Parts placed about their common centre of mass.
    Compound(Vec<Part>),
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub mass: f64,
    pub shape: Shape,
    pub at: Vector3<f64>,
    pub orientation: UnitQuaternion<f64>,
}

impl Shape {
    /// Joins parts, and moves the origin to their centre of mass.
    pub fn compound(mut parts: Vec<Part>) -> Self {
        let mass: f64 = parts.iter().map(|part| part.mass).sum();
        if mass > 0.0 {
            let centre: Vector3<f64> = parts.iter().map(|part| part.at * (part.mass / mass)).sum();
            parts.iter_mut().for_each(|part| part.at -= centre);
        }
        Self::Compound(parts)
    }

    /// The mass, where the shape itself sets it.
    pub fn own_mass(&self) -> Option<f64> {
        match self {
            Self::Compound(parts) => Some(parts.iter().map(|part| part.mass).sum()),
            _ => None,
        }
    }

    /// The edges, as columns, of the uniform box with this inertia, kept thick enough to see.
    #[cfg(feature = "live")]
    pub fn equivalent_box(tensor: &Matrix3<f64>, mass: f64) -> Matrix3<f64> {
        let (moments, axes) = super::eigen::principal_axes(tensor);
        let mass = if mass > 0.0 { mass } else { 1.0 };
        let edges = moments.map(|moment| (6.0 * (moments.sum() - 2.0 * moment) / mass).max(0.0).sqrt());
        let least = if edges.max() > 0.0 { 0.08 * edges.max() } else { 1.0 };
        axes * Matrix3::from_diagonal(&edges.map(|edge| edge.max(least)))
    }

    pub fn tensor(&self, mass: f64) -> Matrix3<f64> {
        let principal = |x: f64, y: f64, z: f64| Matrix3::from_diagonal(&Vector3::new(x, y, z)) * mass;
        match self {
            Self::Tensor(tensor) => *tensor,
            Self::Box { size } => {
                let s = size.component_mul(size) / 12.0;
                principal(s.y + s.z, s.x + s.z, s.x + s.y)
            }
            Self::Sphere { radius } => Matrix3::identity() * (0.4 * mass * radius * radius),
            Self::Cylinder { radius, height } => {
                let across = (3.0 * radius * radius + height * height) / 12.0;
                principal(across, across, radius * radius / 2.0)
            }
            Self::Ring { radius } => principal(0.5, 0.5, 1.0) * (radius * radius),
            Self::Rod { length } => principal(0.0, 1.0, 1.0) * (length * length / 12.0),
            Self::Compound(parts) => parts.iter().map(Part::tensor).sum(),
        }
    }
}

impl Part {
    fn tensor(&self) -> Matrix3<f64> {
        let rotation = quaternion_matrix(&self.orientation);
        rotation * self.shape.tensor(self.mass) * rotation.transpose() + parallel_axis(self.mass, &self.at)
    }
}

/// What moving the origin by `offset` from the centre of mass adds: m (‖r‖² 1 − r rᵀ).
pub(super) fn parallel_axis(mass: f64, offset: &Vector3<f64>) -> Matrix3<f64> {
    let cross = offset.cross_matrix();
    cross.transpose() * cross * mass
}
