//! The equations of motion in the form that the library's solver takes.

use differential_equations::ode::ODE;
use nalgebra::{Quaternion, Vector3};

use crate::backend::{Backend, QuaternionDerivative};
use crate::physics::body::Body;
use crate::physics::dynamics::{Dynamics, Stores};
use crate::physics::load::Kinematics;
use crate::physics::problem::{Forces, kinematics};
use crate::pipeline::{Phase, Pipeline};

/// The quaternion, L, p and v.
pub(super) type Packed = [f64; 13];
type Unpacked = Phase<QuaternionDerivative, f64>;

pub(super) struct Equation<'a> {
    pub body: &'a Body,
    pub forces: Option<Forces>,
}

impl ODE<f64, Packed> for Equation<'_> {
    fn diff(&self, t: f64, y: &Packed, rate: &mut Packed) {
        let (pipeline, y) = (Pipeline::new(self.body, self.forces.as_ref()), unpack(y));
        let r = QuaternionDerivative::matrix(&y.attitude);
        let load = pipeline.loads(Stores::Momentum, t, &r, &y);
        *rate = pack(&Phase {
            attitude: QuaternionDerivative::rate(
                &y.attitude,
                &pipeline.dynamics.angular_velocity(&r, &y.angular),
            ),
            angular: load.map_or_else(Vector3::zeros, |load| load.torque),
            position: y.velocity,
            velocity: load.map_or_else(Vector3::zeros, |load| load.acceleration),
        });
    }
}

/// What loads see of a state.
pub(super) fn kinematics_of(body: &Body, t: f64, y: &Packed) -> Kinematics {
    let y = unpack(y);
    let r = QuaternionDerivative::matrix(&y.attitude);
    let omega = Dynamics::new(body).angular_velocity(&r, &y.angular).world;
    kinematics(body, t, r, omega, y.position, y.velocity)
}

pub(super) fn pack(y: &Unpacked) -> Packed {
    let (q, l, p, v) = (&y.attitude, &y.angular, &y.position, &y.velocity);
    [q.w, q.i, q.j, q.k, l.x, l.y, l.z, p.x, p.y, p.z, v.x, v.y, v.z]
}

pub(super) fn unpack(y: &Packed) -> Unpacked {
    let vector = |at: usize| Vector3::new(y[at], y[at + 1], y[at + 2]);
    Phase {
        attitude: Quaternion::from_parts(y[0], vector(1)),
        angular: vector(4),
        position: vector(7),
        velocity: vector(10),
    }
}
