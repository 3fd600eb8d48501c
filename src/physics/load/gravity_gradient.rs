//! The torque on a satellite, whose near side is pulled harder than its far side.

use nalgebra::Vector3;

use super::{Kinematics, Load, Wrench};

/// In a circular orbit about +z at n rad/s, with r pointing away from the planet:
/// τ = 3n² r × R I Rᵀ r, with potential energy ½ n² (3 r·R I Rᵀ r − tr I).
#[derive(Clone)]
pub(crate) struct GravityGradient {
    /// n.
    pub orbit_rate: f64,
}

impl GravityGradient {
    /// r = (cos nt, sin nt, 0).
    pub fn outward(&self, t: f64) -> Vector3<f64> {
        let (sin, cos) = (self.orbit_rate * t).sin_cos();
        Vector3::new(cos, sin, 0.0)
    }
}

/// R I Rᵀ v, with I about the centre of mass.
fn world_inertia_times(body: &Kinematics, v: &Vector3<f64>) -> Vector3<f64> {
    body.body_to_world * (body.inertia * body.body_to_world.tr_mul(v))
}

impl Load for GravityGradient {
    fn wrench(&self, body: &Kinematics) -> Wrench {
        let (n, r) = (self.orbit_rate, self.outward(body.t));
        Wrench::torque(3.0 * n * n * r.cross(&world_inertia_times(body, &r)))
    }

    fn potential_energy(&self, body: &Kinematics) -> f64 {
        let (n, r) = (self.orbit_rate, self.outward(body.t));
        0.5 * n * n * (3.0 * r.dot(&world_inertia_times(body, &r)) - body.inertia.trace())
    }

    fn depends_on_velocity(&self) -> bool {
        false
    }
}
