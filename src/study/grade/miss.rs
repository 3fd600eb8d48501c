//! How far a file is from the true motion after each restart, against what a step of order 1 may be.
//!
//! A program that solves the right equations misses by O(h) in each unit of time, so that ratio stays
//! small at any step. A wrong equation's does not.

use std::sync::LazyLock;

use super::budget::Budget;
use super::equation::{Equation, Path};
use super::restart::Restart;
use crate::method::{Catalogue, Method};
use crate::physics::dynamics::Dynamics;
use crate::physics::problem::Problem;
use crate::physics::rotation::{euler_angles, quaternion_matrix};

/// A step that turns the body by more than this, in radians, does not resolve the motion.
const COARSEST_TURN: f64 = 0.5;
/// The true motion is followed in steps that turn it by about this much, and in at most so many.
const TURN_IN_A_STEP: f64 = 0.1;
const MOST_STEPS: f64 = 400.0;
/// A plain step is tried this often in a restart at most, and its miss scaled to the program's step.
const MOST_PLAIN_STEPS: f64 = 48.0;
/// Nearer to a pole than this, in radians, the program may be one that steps Euler angles.
const NEAR_POLE: f64 = 0.3;

/// The standard ones, whatever a user's catalogue has under these names.
static PLAIN_STEPS: LazyLock<Vec<Method>> = LazyLock::new(|| {
    Catalogue::standard().known(["euler-angles", "quaternion", "skew-matrix", "quaternion+gyro-forward"])
});

#[derive(Clone, Copy)]
pub(super) struct Miss {
    pub restart: Restart,
    /// That of the true equation, and how many steps it needs.
    pub path: Path,
    pub steps: u64,
    /// In angle and in spin: what the file's digits allow for, and what its step does.
    pub noise: [f64; 2],
    allowance: [f64; 2],
}

/// Why a restart says nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Blur {
    /// A step turns the body by this many radians.
    LongStep(f64),
    SparseRows,
    FewDigits,
}

impl Miss {
    /// `rounding` is that of the program's arithmetic. `None` if the true motion cannot be followed.
    pub fn measure(problem: &Problem, restart: &Restart, rounding: f64, budget: &mut Budget) -> Option<Self> {
        let (truth, time, h) = (Equation::true_for(problem), restart.time(), restart.h);
        let for_loads = if problem.has_loads() { (time / h).min(8.0) } else { 1.0 };
        let mut steps = (restart.from.omega.norm() * time / TURN_IN_A_STEP).max(for_loads).ceil();
        (steps <= MOST_STEPS).then_some(())?;
        let mut rough = truth.follow(problem, restart, steps as u64, budget);
        // The step is halved until the path's own error is small beside a step's of order 1.
        let (path, doubt) = loop {
            steps *= 2.0;
            let fine = truth.follow(problem, restart, steps as u64, budget);
            if let Some((rough, fine)) = rough.zip(fine) {
                let doubt = [fine.gap.turn - rough.gap.turn, fine.gap.spin - rough.gap.spin]
                    .map(|it| it.norm() / 8.0);
                let allowed = by_formula(&fine, time, h);
                if steps > MOST_STEPS || (0..2).all(|i| doubt[i] <= 0.003 * allowed[i]) {
                    break (fine, doubt);
                }
            }
            (steps <= MOST_STEPS && !budget.ran_out).then_some(())?;
            rough = fine;
        };
        let (mut allowance, plain) =
            (by_formula(&path, time, h), plain_misses(problem, restart, &path, budget)?);
        // Euler angles change faster than the body turns, the nearer they are to a pole.
        let to_pole = restart
            .from
            .gimbal_distance
            .zip(restart.to.gimbal_distance)
            .map(|(a, b)| a.min(b) - 0.5 * path.rate * time);
        let near_pole = to_pole.map_or(1.0, |angle| angle.max(1e-9).sin().powi(-2));
        (0..2).for_each(|i| allowance[i] = (allowance[i] * near_pole).max(2.0 * plain[i]));
        let noise = restart.noise(path.rate.max(restart.spin()), rounding, time / h);
        Some(Self {
            restart: *restart,
            path,
            steps: steps as u64,
            noise: [0, 1].map(|i| noise[i] + doubt[i]),
            allowance,
        })
    }

    pub fn sizes(&self) -> [f64; 2] {
        [self.path.gap.turn.norm(), self.path.gap.spin.norm()]
    }

    /// The miss beyond the noise, over the allowance. A right step of order 1 stays under about a half.
    pub fn ratio(&self) -> f64 {
        let ratio =
            |i: usize| (self.sizes()[i] - self.noise[i]).max(0.0) / self.allowance[i].max(f64::MIN_POSITIVE);
        ratio(0).max(ratio(1))
    }

    /// How far a right step's rate of turning may be from its spin.
    pub fn allowed_turn_rate(&self) -> f64 {
        self.allowance[0] / self.restart.time()
    }

    /// The ‖ω‖ at which the true motion arrives.
    pub fn true_spin(&self) -> f64 {
        (self.restart.to.omega - self.path.gap.spin).norm()
    }

    pub fn is_rounding(&self) -> bool {
        self.ratio() == 0.0
    }

    /// The turn in one of the program's steps. A stiff load, or a strong damper, counts as a fast spin: one that takes
    /// over 0.4 of the spin in a step is not resolved.
    pub fn turn_in_a_step(&self) -> f64 {
        let Path { rate, slope_change, decay, .. } = self.path;
        let swing = (slope_change / self.restart.time() / rate.max(f64::MIN_POSITIVE)).sqrt();
        rate.max(swing).max(1.25 * decay) * self.restart.h
    }

    /// Whether a large miss would show a wrong equation.
    pub fn is_resolved(&self) -> bool {
        self.turn_in_a_step() <= COARSEST_TURN && self.allowance[0] <= 0.5
    }

    /// `None` if a small miss shows a right equation, too.
    pub fn blur(&self) -> Option<Blur> {
        let is_still = self.path.rate == 0.0;
        match () {
            () if self.turn_in_a_step() > COARSEST_TURN => Some(Blur::LongStep(self.turn_in_a_step())),
            () if !self.is_resolved() => Some(Blur::SparseRows),
            () => (!is_still && (0..2).any(|i| self.noise[i] > self.allowance[i])).then_some(Blur::FewDigits),
        }
    }
}

/// h s² Δ in angle and h s³ Δ in spin, over a time Δ, or more where the loads change quickly or are damped.
fn by_formula(path: &Path, time: f64, h: f64) -> [f64; 2] {
    let spin = h * (path.rate.powi(3) * time).max(path.slope_change + 2.0 * path.decay_change * time);
    [(h * (path.rate.powi(2) * time).max(path.spin_change)).max(0.5 * spin * time), spin]
}

/// The most that the plain steps really miss by, which is more than the formula on a thin body or a contact.
fn plain_misses(problem: &Problem, restart: &Restart, truth: &Path, budget: &mut Budget) -> Option<[f64; 2]> {
    let count = (restart.time() / restart.h).round().clamp(1.0, MOST_PLAIN_STEPS);
    let (k, mut worst) = (restart.time() / count, [0f64; 2]);
    let to_pole = |it: &super::restart::Seen| euler_angles(&it.orientation).y.cos();
    let is_near_pole = to_pole(&restart.from).min(to_pole(&restart.to))
        < NEAR_POLE + truth.rate * restart.time().min(restart.h * 4.0);
    for method in PLAIN_STEPS.iter().skip(usize::from(!is_near_pole)).filter(|it| it.check(problem).is_ok()) {
        budget.pay_for(method, count as u64)?;
        let mut stepper = method.stepper_from(problem, &restart.from.start(problem));
        let time = |index: u64| restart.from.t + k * index as f64;
        if (0..count as u64)
            .try_for_each(|index| stepper.step(&problem.body, time(index), time(index + 1), k))
            .is_err()
        {
            return Some([f64::INFINITY; 2]);
        }
        let end = stepper.snapshot();
        let omega = Dynamics::new(&problem.body)
            .spin(end.stores, &quaternion_matrix(&end.orientation), &end.angular)
            .body;
        let gap = restart.to.gap_from(&end.orientation, &omega);
        let own = [gap.turn - truth.gap.turn, gap.spin - truth.gap.spin];
        worst = [0, 1].map(|i| worst[i].max(own[i].norm() * restart.h / k));
    }
    Some(worst)
}
