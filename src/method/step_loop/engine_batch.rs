//! Many free bodies under an engine's pieces, each piece a loop that the compiler vectorises.
//!
//! The arithmetic is that of a single run, so the two agree bit for bit.

use nalgebra::Vector3;

use super::batch::{BLOCK, Components, Lanes, at_end, in_segments};
use super::engine_loop::{Progress, has_diverged, sequence};
use crate::backend::{Backend, QuaternionDerivative};
use crate::base::real::Real;
use crate::method::Recipe;
use crate::method::engine::{Motion, Numbers, Piece, Sequence};
use crate::physics::body::Body;
use crate::physics::dynamics::{Dynamics, Stores};
use crate::physics::problem::{Initial, Problem, Snapshot};
use crate::pipeline::Phase;

#[repr(align(64))]
struct Block<T> {
    q: [Lanes<T>; 4],
    omega: [Lanes<T>; 3],
    peak_norm_error: Lanes<T>,
}

pub(in crate::method) fn run_block<T: Real>(
    problem: &Problem,
    starts: &[Initial],
    recipe: &Recipe,
) -> Vec<Option<Snapshot>> {
    let (sequence, zeros) = (sequence(recipe), [T::zero(); BLOCK]);
    let mut block = Block { q: [zeros; 4], omega: [zeros; 3], peak_norm_error: zeros };
    for (lane, start) in starts.iter().cycle().take(BLOCK).enumerate() {
        let phase = Progress::<T>::at_start(&problem.body, start, &sequence).phase;
        phase.attitude.store(&mut block.q, lane);
        phase.angular.store(&mut block.omega, lane);
    }
    in_segments(problem, 1, recipe.substeps, &mut |h, steps| {
        advance(&problem.body, &sequence, &mut block, h, steps)
    });
    let end = |(lane, start)| {
        let Motion { q, omega, .. } = block.motion(lane);
        let (position, velocity) = (Vector3::zeros(), Vector3::zeros());
        let phase = Phase::<QuaternionDerivative, T> { attitude: q, angular: omega, position, velocity };
        (!has_diverged(block.peak_norm_error[lane]))
            .then(|| at_end(problem, start, phase.snapshot(Stores::OmegaBody)))
    };
    starts.iter().enumerate().map(end).collect()
}

#[cfg_attr(
    feature = "simd",
    multiversion::multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2"))
)]
fn advance<T: Real>(body: &Body, sequence: &Sequence, block: &mut Block<T>, h: f64, steps: u64) {
    use Piece::*;
    let (diagonal, full) = (&Dynamics::specialised(body, true), &Dynamics::specialised(body, false));
    let stages = sequence.stages::<T>(h);
    for _ in 0..steps {
        for stage in stages.clone() {
            let numbers = &Numbers { alpha: None, ..stage.numbers };
            for &piece in stage.pieces {
                // Each arm names its piece as a constant, so that its loop holds that piece alone.
                match (piece, body.inertia.is_diagonal) {
                    (Accelerate, _) => {}
                    // A limit is seldom reached, and looking for that needs no division.
                    (Clamp | Clip, _) if !block.is_faster_than(numbers.m) => {}
                    (Explicit, true) => block.apply(Explicit, diagonal, numbers),
                    (Explicit, false) => block.apply(Explicit, full, numbers),
                    (ExplicitWithDrag, true) => block.apply(ExplicitWithDrag, diagonal, numbers),
                    (ExplicitWithDrag, false) => block.apply(ExplicitWithDrag, full, numbers),
                    (Rescaled, true) => block.apply(Rescaled, diagonal, numbers),
                    (Rescaled, false) => block.apply(Rescaled, full, numbers),
                    (Newton | NewtonWithTorque | FrozenMomentum, _) => block.solve(piece, body, numbers),
                    (DampLinear | DampPower | DampImplicit, _) => block.apply(DampLinear, full, numbers),
                    (Clamp, _) => block.apply(Clamp, full, numbers),
                    (Clip, _) => block.apply(Clip, full, numbers),
                    (Exp, _) => block.apply(Exp, full, numbers),
                    (Lin, _) => block.apply(Lin, full, numbers),
                    (LimitedExp, _) => block.apply(LimitedExp, full, numbers),
                }
            }
            if stage.then_normalise {
                for lane in 0..BLOCK {
                    QuaternionDerivative::repair(&block.motion(lane).q).store(&mut block.q, lane);
                }
            }
        }
    }
}

impl<T: Real> Block<T> {
    #[inline(always)]
    fn motion(&self, lane: usize) -> Motion<T> {
        Motion::new(Components::load(&self.q, lane), Components::load(&self.omega, lane))
    }

    #[inline(always)]
    fn is_faster_than(&self, limit: T) -> bool {
        let mut any = false;
        for lane in 0..BLOCK {
            any |= self.motion(lane).is_faster_than(limit);
        }
        any
    }

    #[inline(always)]
    fn apply(&mut self, piece: Piece, dynamics: &Dynamics<T>, numbers: &Numbers<T>) {
        for lane in 0..BLOCK {
            let mut motion = self.motion(lane);
            if motion.apply(piece, dynamics, numbers).is_err() {
                motion.omega.x = T::of(f64::NAN);
            }
            motion.q.store(&mut self.q, lane);
            motion.omega.store(&mut self.omega, lane);
            let peak = &mut self.peak_norm_error[lane];
            *peak = if piece.is_rotation() && motion.norm_error > *peak { motion.norm_error } else { *peak };
        }
    }

    /// For the pieces that invert a matrix, which is not vectorised.
    #[inline(never)]
    fn solve(&mut self, piece: Piece, body: &Body, numbers: &Numbers<T>) {
        self.apply(piece, &Dynamics::new(body), numbers);
    }
}
