//! The closed form of torque-free rotation, orientation included.

mod jacobi;
mod tumbling;

use nalgebra::{UnitQuaternion, Vector3};

use crate::physics::body::{Inertia, inverse_or_zero};
use crate::physics::rotation::exp;
use tumbling::Tumbling;

/// The motion of a body from one start, which can be evaluated at any time.
#[derive(Clone, Debug)]
pub(crate) struct FreeBody<'a> {
    inertia: &'a Inertia,
    principal_to_world: UnitQuaternion<f64>,
    motion: Motion,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a step of `split-exact` must not allocate")]
enum Motion {
    /// A steady rotation about L, and a steady twist about a principal axis. It covers rest, spheres,
    /// two equal moments, locked axes and rotation about a principal axis.
    Precession {
        precession_rate: Vector3<f64>,
        twist_rate: Vector3<f64>,
    },
    Tumbling(Tumbling),
}

impl<'a> FreeBody<'a> {
    pub fn new(
        inertia: &'a Inertia,
        orientation: &UnitQuaternion<f64>,
        momentum_body: &Vector3<f64>,
    ) -> Self {
        let momentum = inertia.axes.tr_mul(momentum_body);
        let moments = &inertia.moments;
        let precession = |axis: usize| {
            let inverse = moments.map(inverse_or_zero);
            let mut twist_rate = Vector3::zeros();
            twist_rate[axis] = (inverse[axis] - inverse.y) * momentum[axis];
            Motion::Precession { precession_rate: momentum * inverse.y, twist_rate }
        };
        let motion = if moments.x == moments.y {
            precession(2)
        } else if moments.y == moments.z || moments.x == 0.0 || !momentum.xz().amax().is_normal() {
            precession(0)
        } else {
            Motion::Tumbling(Tumbling::new(moments, &momentum))
        };
        Self { inertia, principal_to_world: orientation * inertia.principal_to_body, motion }
    }

    /// The orientation `t` seconds after the start. L is constant, so the angular velocity follows from it.
    pub fn at(&self, t: f64) -> UnitQuaternion<f64> {
        let rotation = match &self.motion {
            Motion::Precession { precession_rate, twist_rate } => {
                exp(&(precession_rate * t)) * exp(&(twist_rate * t))
            }
            Motion::Tumbling(tumbling) => tumbling.at(t),
        };
        self.principal_to_world * rotation * self.inertia.principal_to_body.inverse()
    }
}
