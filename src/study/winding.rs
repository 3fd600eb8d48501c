//! Notices a torsion spring being wound through half a turn, where its torque flips.

use nalgebra::Quaternion;

use crate::physics::load::{AnyLoad, Timing, TorsionSpring};
use crate::physics::problem::{Problem, State};

pub(super) struct Winding<'a> {
    /// Each spring, with its last turn to the target while it was on.
    springs: Vec<(&'a TorsionSpring, Timing, Option<Quaternion<f64>>)>,
    /// When the first passed half a turn.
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

    /// `turned` is the most that the body can have turned since the state before.
    pub fn include(&mut self, state: &State, turned: f64) {
        if self.passed_at.is_some() {
            return;
        }
        for (spring, timing, before) in &mut self.springs {
            // With w ≥ 0 this is the short way round, so at half a turn its axis jumps to the opposite.
            let turn = (spring.target_at(state.t) * state.orientation.inverse()).into_inner();
            let turn = timing.is_on(state.t).then_some(turn * 1f64.copysign(turn.w));
            let has_jumped = std::mem::replace(before, turn).zip(turn).is_some_and(|(a, b)| a.dot(&b) < -0.8);
            if has_jumped && turned < 1.0 {
                self.passed_at = Some(state.t);
            }
        }
    }
}
