//! Mistakes in the loads.

use std::sync::Arc;

use nalgebra::Vector3;

use super::Mistake;
use crate::physics::body::Body;
use crate::physics::load::{AnyLoad, Framed, Kinematics, Load, Wrench};

impl Mistake {
    /// The load with this mistake in it, or `None` if the mistake cannot be made there.
    pub fn rewrite(self, load: &AnyLoad, body: &Body) -> Option<AnyLoad> {
        let mut load = load.clone();
        match (self, &mut load) {
            (Self::Degrees, AnyLoad::TorsionSpring(spring)) => {
                spring.stiffness = spring.stiffness.to_degrees()
            }
            (Self::FrozenOffset, load) => match offset(load)? {
                at @ Framed::Body(_) if at.components() != Vector3::zeros() => {
                    *at = Framed::World(at.components())
                }
                _ => return None,
            },
            (Self::FlippedTorque, inner) => {
                let pivot = body.pivot.unwrap_or_default();
                let has_lever = match inner {
                    AnyLoad::Ground(_) => true,
                    AnyLoad::Gravity(_) => pivot != Vector3::zeros(),
                    AnyLoad::Drag(drag) => drag.linear != 0.0 && pivot != Vector3::zeros(),
                    _ => offset(inner)?.components() != pivot,
                };
                return has_lever.then(|| AnyLoad::Custom(Arc::new(Flipped { load, pivot })));
            }
            _ => return None,
        }
        Some(load)
    }
}

fn offset(load: &mut AnyLoad) -> Option<&mut Framed> {
    match load {
        AnyLoad::Force(force) => Some(&mut force.at),
        AnyLoad::VaryingForce(force) => Some(&mut force.load.at),
        AnyLoad::Impulse(impulse) => Some(&mut impulse.at),
        AnyLoad::Spring(spring) => Some(&mut spring.at),
        _ => None,
    }
}

/// A load whose torque about the pivot, or the centre of mass, has the wrong sign.
struct Flipped {
    load: AnyLoad,
    pivot: Vector3<f64>,
}

impl Load for Flipped {
    fn wrench(&self, body: &Kinematics) -> Wrench {
        let Wrench { force, torque } = self.load.get().wrench(body);
        let to_pivot = (body.body_to_world * self.pivot).cross(&force);
        // The torque of angular drag is no r × F, so the mistake leaves it alone.
        let about_centre = if matches!(self.load, AnyLoad::Drag(_)) { torque } else { -torque };
        Wrench { force, torque: 2.0 * to_pivot + about_centre }
    }

    fn depends_on_velocity(&self) -> bool {
        self.load.get().depends_on_velocity()
    }
}
