//! Many free bodies at once: the ordinary step, in a loop that the compiler vectorises.
//!
//! A block holds one array per component. The loop over its lanes calls the same inlined scheme and
//! backend as a single run, and no multiply–add is fused, so the two agree bit for bit.

use nalgebra::{Matrix3, Quaternion, Vector3};

use super::MAX_CONSTRAINT_DRIFT;
use crate::backend::Backend;
use crate::base::real::Real;
use crate::method::Recipe;
use crate::method::scheme::Scheme;
use crate::physics::body::Body;
use crate::physics::dynamics::{Dynamics, Stores};
use crate::physics::problem::{Initial, Problem, Snapshot};
use crate::pipeline::{Phase, Pipeline};

pub(crate) const BLOCK: usize = 32;
const STEPS_BETWEEN_CHECKS: u64 = 1 << 14;

/// Runs up to [`BLOCK`] bodies to the end of the clock. `None` has diverged.
pub(in crate::method) type RunBlock = fn(&Problem, &[Initial], &Recipe) -> Vec<Option<Snapshot>>;

pub(in crate::method) type Lanes<T> = [T; BLOCK];

/// A backend's state as a list of numbers.
pub(in crate::method) trait Components<T>: Sized {
    const COUNT: usize;
    fn load(block: &[Lanes<T>], lane: usize) -> Self;
    fn component(&self, index: usize) -> T;

    #[inline(always)]
    fn store(&self, block: &mut [Lanes<T>], lane: usize) {
        for (index, lanes) in block[..Self::COUNT].iter_mut().enumerate() {
            lanes[lane] = self.component(index);
        }
    }
}

impl<T: Real> Components<T> for Vector3<T> {
    const COUNT: usize = 3;
    #[inline(always)]
    fn load(block: &[Lanes<T>], lane: usize) -> Self {
        Self::new(block[0][lane], block[1][lane], block[2][lane])
    }
    #[inline(always)]
    fn component(&self, index: usize) -> T {
        self[index]
    }
}

impl<T: Real> Components<T> for Quaternion<T> {
    const COUNT: usize = 4;
    #[inline(always)]
    fn load(block: &[Lanes<T>], lane: usize) -> Self {
        Self::from_parts(block[3][lane], Vector3::load(block, lane))
    }
    #[inline(always)]
    fn component(&self, index: usize) -> T {
        self[index]
    }
}

impl<T: Real> Components<T> for Matrix3<T> {
    const COUNT: usize = 9;
    #[inline(always)]
    fn load(block: &[Lanes<T>], lane: usize) -> Self {
        let at = |index: usize| block[index][lane];
        Self::new(at(0), at(3), at(6), at(1), at(4), at(7), at(2), at(5), at(8))
    }
    #[inline(always)]
    fn component(&self, index: usize) -> T {
        self[index]
    }
}

#[repr(align(64))]
struct Block<T> {
    attitude: [Lanes<T>; 9],
    angular: [Lanes<T>; 3],
    peak_constraint_drift: Lanes<T>,
}

pub(in crate::method) fn run_block<B, S, T>(
    problem: &Problem,
    starts: &[Initial],
    recipe: &Recipe,
) -> Vec<Option<Snapshot>>
where
    B: Backend<State<T>: Components<T>>,
    S: Scheme<B, Memory<T> = ()>,
    T: Real,
{
    run_block_with::<B, T>(advance::<B, S, T>, S::FACTS.stores, problem, starts, recipe)
}

/// All of [`run_block`] that does not depend on the scheme, so that it is compiled once for them all.
#[inline(never)]
fn run_block_with<B: Backend<State<T>: Components<T>>, T: Real>(
    advance: fn(&Body, &mut Block<T>, T, u64),
    stores: Stores,
    problem: &Problem,
    starts: &[Initial],
    recipe: &Recipe,
) -> Vec<Option<Snapshot>> {
    let zeros = [T::zero(); BLOCK];
    let mut block = Block { attitude: [zeros; 9], angular: [zeros; 3], peak_constraint_drift: zeros };
    // Spare lanes repeat a body, so that they hold nothing slow such as a NaN or a subnormal.
    for (lane, start) in starts.iter().cycle().take(BLOCK).enumerate() {
        let phase = Phase::<B, T>::from_snapshot(&start.snapshot(stores));
        phase.attitude.store(&mut block.attitude, lane);
        phase.angular.store(&mut block.angular, lane);
    }
    in_segments(problem, recipe.substeps, 1, &mut |h, steps| {
        advance(&problem.body, &mut block, T::of(h), steps)
    });
    let end = |(lane, start)| {
        let snapshot = at_end(problem, start, phase::<B, T>(&block, lane).snapshot(stores));
        (block.peak_constraint_drift[lane].to_f64() <= MAX_CONSTRAINT_DRIFT).then_some(snapshot)
    };
    starts.iter().enumerate().map(end).collect()
}

/// Calls `advance` with a size and a count of steps, until the clock has run out or the study is
/// cancelled. Each of the clock's steps is cut into `parts`, and each of those makes `work` substeps.
pub(super) fn in_segments(problem: &Problem, parts: u32, work: u32, advance: &mut dyn FnMut(f64, u64)) {
    let Problem { clock, cancellation, .. } = problem;
    let whole = clock.steps() - 1;
    for (size, count) in [(clock.dt, whole), (clock.step_size(whole), 1)] {
        let mut left = count * u64::from(parts);
        while left > 0 && !cancellation.is_requested() {
            let steps = left.min(STEPS_BETWEEN_CHECKS.div_ceil(work.into()));
            advance(size / f64::from(parts), steps);
            left -= steps;
        }
    }
}

/// A batch only rotates its bodies, so this adds a free body's translation.
pub(super) fn at_end(problem: &Problem, start: &Initial, rotated: Snapshot) -> Snapshot {
    Snapshot {
        origin: start.origin + start.velocity * problem.clock.duration,
        velocity: start.velocity,
        ..rotated
    }
}

#[inline(always)]
fn phase<B: Backend<State<T>: Components<T>>, T: Real>(block: &Block<T>, lane: usize) -> Phase<B, T> {
    Phase {
        attitude: Components::load(&block.attitude, lane),
        angular: Components::load(&block.angular, lane),
        position: Vector3::zeros(),
        velocity: Vector3::zeros(),
    }
}

#[cfg_attr(
    feature = "simd",
    multiversion::multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2"))
)]
fn advance<B, S, T>(body: &Body, block: &mut Block<T>, h: T, steps: u64)
where
    B: Backend<State<T>: Components<T>>,
    S: Scheme<B, Memory<T> = ()>,
    T: Real,
{
    let free = |is_diagonal| Pipeline { dynamics: Dynamics::specialised(body, is_diagonal), forces: None };
    // A second loop for a diagonal tensor repays its time to compile only where the step is short.
    if const { S::FACTS.cost.free < 1.2 } && body.inertia.is_diagonal {
        step_lanes::<B, S, T>(&free(true), block, h, steps);
    } else {
        step_lanes::<B, S, T>(&free(false), block, h, steps);
    }
}

#[inline(always)]
fn step_lanes<B, S, T>(pipeline: &Pipeline<T>, block: &mut Block<T>, h: T, steps: u64)
where
    B: Backend<State<T>: Components<T>>,
    S: Scheme<B, Memory<T> = ()>,
    T: Real,
{
    // Stepping and repairing are separate loops, since the processor then overlaps the slow square
    // roots and divisions of more lanes.
    for _ in 0..steps {
        for lane in 0..BLOCK {
            // No scheme that can fail is run in a batch.
            let Ok(next) = S::step_in_batch(pipeline, &phase::<B, T>(block, lane), h) else { continue };
            next.attitude.store(&mut block.attitude, lane);
            next.angular.store(&mut block.angular, lane);
        }
        for lane in 0..BLOCK {
            let attitude = Components::load(&block.attitude, lane);
            if let Some(drift) = B::constraint_drift::<T>(&attitude) {
                let peak = &mut block.peak_constraint_drift[lane];
                *peak = if drift > *peak { drift } else { *peak };
            }
            B::repair::<T>(&attitude).store(&mut block.attitude, lane);
        }
    }
}
