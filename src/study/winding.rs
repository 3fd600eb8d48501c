//! Notices a torsion spring being wound past 180°, where its torque flips.

use nalgebra::Quaternion;

use crate::physics::load::{AnyLoad, Timing, TorsionSpring};
use crate::physics::problem::{Problem, State};

pub(super) struct Winding<'a> {
    /// Each spring, with its last rotation to the target while it was on.
    springs: Vec<(&'a TorsionSpring, Timing, Option<Quaternion<f64>>)>,
    /// When the first passed 180°.
    pub passed_at: Option<f64>,
}

impl<'a> Winding<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let springs = problem.schedule.loads().iter().filter_map(|it| match &it.load {
            AnyLoad::TorsionSpring(spring) if spring.stiffness > 0.0 => Some((spring, it.timing, None)),
            _ => None,
        });
        Self { springs: springs.collect(), passed_at: None }
    }

    /// `largest_angle` is the most that the body can have rotated since the state before.
    pub fn include(&mut self, state: &State, largest_angle: f64) {
        if self.passed_at.is_some() {
            return;
        }
        for (spring, timing, before) in &mut self.springs {
            // With w ≥ 0 this is the short way round, so at 180° its axis jumps to the opposite.
            let rotation = (spring.target_at(state.t) * state.orientation.inverse()).into_inner();
            let rotation = timing.is_on(state.t).then_some(rotation * 1f64.copysign(rotation.w));
            let has_jumped =
                std::mem::replace(before, rotation).zip(rotation).is_some_and(|(a, b)| a.dot(&b) < -0.8);
            if has_jumped && largest_angle < 1.0 {
                self.passed_at = Some(state.t);
            }
        }
    }
}
