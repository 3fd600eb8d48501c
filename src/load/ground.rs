//! A springy floor with friction.

use nalgebra::Vector3;

use super::{Framed, Kinematics, Load, Wrench};
use crate::body::{Body, Shape};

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
}

impl Ground {
    /// The world offset and the depth of each point that is in the ground.
    fn touching(&self, body: &Kinematics) -> impl Iterator<Item = (Vector3<f64>, f64)> {
        let (corners, lowest) = match &self.contact {
            Contact::Corners(corners) => (corners.as_slice(), None),
            Contact::Round { radius } => (&[][..], Some(self.up * -*radius)),
        };
        let offsets = corners.iter().map(|corner| body.body_to_world * corner).chain(lowest);
        offsets
            .map(|offset| (offset, -(body.position + offset).dot(&self.up)))
            .filter(|(_, depth)| *depth > 0.0)
    }
}

impl Load for Ground {
    fn wrench(&self, body: &Kinematics) -> Wrench {
        let push = |(offset, depth): (Vector3<f64>, f64)| {
            let velocity = body.point_velocity(Framed::World(offset));
            let rising = velocity.dot(&self.up);
            let slip = velocity - self.up * rising;
            let normal = (self.stiffness * depth * (1.0 - self.damping * rising)).max(0.0);
            let grip = self.friction * normal / (slip.norm_squared() + self.slip_speed.powi(2)).sqrt();
            Wrench::force_at(self.up * normal - slip * grip, offset)
        };
        self.touching(body).map(push).sum()
    }

    fn potential_energy(&self, body: &Kinematics) -> f64 {
        self.touching(body).map(|(_, depth)| 0.5 * self.stiffness * depth * depth).sum()
    }

    fn depends_on_velocity(&self) -> bool {
        self.damping != 0.0 || self.friction != 0.0
    }
}
