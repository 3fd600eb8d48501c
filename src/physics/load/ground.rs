//! A springy floor with friction.

use nalgebra::Vector3;

use super::{Framed, Kinematics, Load, Wrench};
use crate::physics::body::{Body, Shape};

/// The plane through the origin. At each contact point with depth δ > 0, upward speed uₙ and
/// slip uₜ: N = max(0, k δ (1 − c uₙ)), and friction −μ N uₜ / √(‖uₜ‖² + s²).
#[derive(Clone)]
pub(crate) struct Ground {
    pub stiffness: f64,
    pub damping: f64,
    pub friction: f64,
    pub slip_speed: f64,
    pub up: Vector3<f64>,
    pub contact: Contact,
}

/// Where a body can touch the ground.
#[derive(Clone)]
pub(crate) enum Contact {
    /// Points fixed in the body.
    Corners(Vec<Vector3<f64>>),
    /// The lowest point of a round body.
    Round { radius: f64 },
}

impl Contact {
    pub fn of(body: &Body) -> Option<Self> {
        match body.shape {
            Shape::Box { size } => {
                let sign = |corner: usize, axis: usize| if corner >> axis & 1 == 0 { -0.5 } else { 0.5 };
                let corner = |corner| Vector3::from_fn(|axis, _| sign(corner, axis) * size[axis]);
                Some(Self::Corners((0..if body.planar { 4 } else { 8 }).map(corner).collect()))
            }
            Shape::Sphere { radius } => Some(Self::Round { radius }),
            Shape::Cylinder { radius, .. } | Shape::Ring { radius } if body.planar => {
                Some(Self::Round { radius })
            }
            _ => None,
        }
    }

    pub fn count(&self) -> usize {
        match self {
            Self::Corners(corners) => corners.len(),
            Self::Round { .. } => 1,
        }
    }
}

/// One contact point at one moment, whether it touches or not.
pub(crate) struct Point {
    /// From the centre of mass, in the world frame.
    pub offset: Vector3<f64>,
    /// δ.
    pub depth: f64,
    /// 1 − c uₙ.
    pub damping_factor: f64,
    /// uₜ.
    slip: Vector3<f64>,
}

impl Ground {
    /// The world offset and the depth of the contact point numbered `index`.
    #[inline]
    fn place(&self, body: &Kinematics, index: usize) -> (Vector3<f64>, f64) {
        let offset = match &self.contact {
            Contact::Corners(corners) => body.body_to_world * corners[index],
            Contact::Round { radius } => self.up * -*radius,
        };
        (offset, -(body.position + offset).dot(&self.up))
    }

    pub fn depths(&self, body: &Kinematics) -> impl Iterator<Item = f64> {
        (0..self.contact.count()).map(|index| self.place(body, index).1)
    }

    #[inline]
    pub fn point(&self, body: &Kinematics, index: usize) -> Point {
        let (offset, depth) = self.place(body, index);
        let velocity = body.point_velocity(Framed::World(offset));
        let rising = velocity.dot(&self.up);
        Point {
            offset,
            depth,
            damping_factor: 1.0 - self.damping * rising,
            slip: velocity - self.up * rising,
        }
    }

    /// The normal force and the friction at a point that is pressed into the ground.
    pub fn push(&self, point: &Point) -> Wrench {
        let normal = self.stiffness * point.depth * point.damping_factor;
        let grip = self.friction * normal / (point.slip.norm_squared() + self.slip_speed.powi(2)).sqrt();
        Wrench::force_at(self.up * normal - point.slip * grip, point.offset)
    }
}

impl Load for Ground {
    fn wrench(&self, body: &Kinematics) -> Wrench {
        let touching = self.depths(body).enumerate().filter(|&(_, depth)| depth > 0.0);
        let points = touching.map(|(index, _)| self.point(body, index));
        points.filter(|point| point.damping_factor > 0.0).map(|point| self.push(&point)).sum()
    }

    fn potential_energy(&self, body: &Kinematics) -> f64 {
        self.depths(body).filter(|&depth| depth > 0.0).map(|depth| 0.5 * self.stiffness * depth * depth).sum()
    }

    fn depends_on_velocity(&self) -> bool {
        self.damping != 0.0 || self.friction != 0.0
    }
}
