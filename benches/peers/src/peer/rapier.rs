//! Rapier on free bodies: no gravity, colliders, damping or sleeping, and gyroscopic forces on.

use anyhow::Result;
use rapier3d_f64::prelude::{MassProperties, PhysicsWorld, RigidBodyBuilder, Vector};

use super::Run;
use crate::cases::Crowd;
use crate::timing::timed;

/// Only the steps are timed.
pub fn step(crowd: &Crowd) -> Result<Run> {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::ZERO;
    world.integration_parameters.dt = crowd.dt;
    // With no colliders, continuous collision detection has nothing to find.
    world.integration_parameters.max_ccd_substeps = 0;
    let body = RigidBodyBuilder::dynamic()
        .additional_mass_properties(MassProperties::new(Vector::ZERO, 1.0, crowd.moments.into()))
        .gyroscopic_forces_enabled(true)
        .can_sleep(false);
    let handles: Vec<_> =
        crowd.spins.iter().map(|&spin| world.insert_body(body.clone().angvel(spin.into()))).collect();
    let ((), seconds) = timed(|| {
        (0..crowd.steps).for_each(|_| world.step());
        Ok(())
    })?;
    let q = world.bodies[handles[crowd.watched]].rotation();
    Ok(Run { seconds, orientation: [q.w, q.x, q.y, q.z] })
}
