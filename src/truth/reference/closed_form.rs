//! The reference for a body with no loads.

use nalgebra::Vector3;

use crate::physics::dynamics::Stores;
use crate::physics::free_body::FreeBody;
use crate::physics::problem::{Initial, Problem, Snapshot};

pub(super) struct ClosedForm<'a> {
    rotation: FreeBody<'a>,
    start: Snapshot,
}

impl<'a> ClosedForm<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self::from_start(problem, &problem.start)
    }

    /// The motion from a start that differs by rounding. Where that changes the answer, as on the
    /// separatrix, the numbers in the scenario do not determine it.
    pub fn perturbed(problem: &'a Problem) -> Self {
        let start = &problem.start;
        let signs = Vector3::new(1.0, 0.5, -1.0);
        let size = start.momentum_body * (2.0 * f64::EPSILON) + Vector3::repeat(start.momentum_rounding);
        Self::from_start(
            problem,
            &Initial { momentum_body: start.momentum_body + size.component_mul(&signs), ..*start },
        )
    }

    fn from_start(problem: &'a Problem, start: &Initial) -> Self {
        let rotation = FreeBody::new(&problem.body.inertia, &start.orientation, &start.momentum_body);
        Self { rotation, start: start.snapshot(Stores::Momentum) }
    }

    pub fn at(&self, t: f64) -> Snapshot {
        Snapshot {
            orientation: self.rotation.at(t),
            origin: self.start.origin + self.start.velocity * t,
            ..self.start
        }
    }
}
