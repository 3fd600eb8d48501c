//! The ground as the reference sees it: smooth within a step, and switched only at a located event.
//!
//! A point pushes while its depth δ and its damping factor 1 − c uₙ are both positive. Here each
//! point keeps the side of zero that it had when the step began, so the solver meets no kink. If
//! the step then turns out to cross one, it is cut there.

use std::sync::Arc;

use crate::physics::load::{AnyLoad, Ground, Kinematics, Load, Wrench};
use crate::physics::problem::Forces;

#[derive(Clone, Copy)]
struct Sides {
    is_in_ground: bool,
    is_pressed: bool,
}

#[derive(Clone)]
struct HeldGround {
    ground: Ground,
    /// For each contact point.
    sides: Vec<Sides>,
}

impl Load for HeldGround {
    fn wrench(&self, body: &Kinematics) -> Wrench {
        let pushing = self.sides.iter().enumerate().filter(|(_, it)| it.is_in_ground && it.is_pressed);
        pushing.map(|(index, _)| self.ground.push(&self.ground.point(body, index))).sum()
    }
}

/// Every ground that is on, with its place among the loads.
#[derive(Default)]
pub(super) struct Contacts(Vec<(usize, HeldGround)>);

impl Contacts {
    /// Takes over the grounds among `forces`, for a body in the state `body`.
    pub fn take_over(forces: &mut Forces, body: &Kinematics) -> Self {
        let held = |(place, load): (usize, &AnyLoad)| {
            let AnyLoad::Ground(ground) = load else { return None };
            let sides = vec![Sides { is_in_ground: false, is_pressed: false }; ground.contact.count()];
            Some((place, HeldGround { ground: ground.clone(), sides }))
        };
        let mut contacts = Self(forces.loads.iter().enumerate().filter_map(held).collect());
        contacts.switch(forces, body);
        contacts
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Puts each point on the sides that it is really on.
    pub fn switch(&mut self, forces: &mut Forces, body: &Kinematics) {
        for (place, held) in &mut self.0 {
            for (index, sides) in held.sides.iter_mut().enumerate() {
                let point = held.ground.point(body, index);
                *sides = Sides { is_in_ground: point.depth > 0.0, is_pressed: point.damping_factor > 0.0 };
            }
            forces.loads[*place] = AnyLoad::Custom(Arc::new(held.clone()));
        }
    }

    /// How far each depth and damping factor is from changing sides. Rounding counts for the side
    /// that is held, or a body that lies exactly on the ground would switch at every step.
    pub fn margins(&self, body: &Kinematics) -> Vec<f64> {
        let margin = |value: f64, is_positive: bool, size: f64| {
            8.0 * f64::EPSILON * size + if is_positive { value } else { -value }
        };
        let mut margins = Vec::new();
        for (_, HeldGround { ground, sides }) in &self.0 {
            for (index, sides) in sides.iter().enumerate() {
                let point = ground.point(body, index);
                margins.push(margin(point.depth, sides.is_in_ground, point.offset.norm()));
                if sides.is_in_ground {
                    margins.push(margin(point.damping_factor, sides.is_pressed, 1.0));
                }
            }
        }
        margins
    }
}
