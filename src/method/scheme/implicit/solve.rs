//! The bounded solve that the implicit steps share.

use nalgebra::{Const, DimMin, SMatrix, SVector, Vector3};

use crate::base::real::Real;
use crate::physics::body::Body;

const MAX_ITERATIONS: usize = 60;
const MAX_HALVINGS: usize = 30;

/// An implicit equation had no solution that could be found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NoConvergence;

/// An angular and a linear velocity, or their rates of change.
pub(crate) type Velocities<T> = (Vector3<T>, Vector3<T>);

/// Solves x = `start` + `h`·`rates`(x) to rounding.
pub(crate) fn solve<T: Real>(
    body: &Body,
    start: Velocities<T>,
    position: &Vector3<T>,
    h: T,
    rates: &dyn Fn(&Velocities<T>) -> Velocities<T>,
) -> Result<Velocities<T>, NoConvergence> {
    let [root] = solve_stages::<T, 1, 6>(body, start, position, h, &|[guess]| [rates(guess)])?;
    Ok(root)
}

/// The same for several stages together, which have `N` = 6 × `STAGES` unknowns.
///
/// Plain iteration is cheapest while it contracts. On a stiff contact it does not, and Newton's
/// method takes over.
#[inline(always)]
pub(crate) fn solve_stages<T: Real, const STAGES: usize, const N: usize>(
    body: &Body,
    start: Velocities<T>,
    position: &Vector3<T>,
    h: T,
    rates: &impl Fn(&[Velocities<T>; STAGES]) -> [Velocities<T>; STAGES],
) -> Result<[Velocities<T>; STAGES], NoConvergence>
where
    Const<N>: DimMin<Const<N>, Output = Const<N>>,
{
    // Dividing speeds by a length makes all the unknowns rates in rad/s.
    let length = T::of(body.length_scale());
    let per_length = length.recip();
    let pack = |stages: [Velocities<T>; STAGES]| {
        let mut x = SVector::<T, N>::zeros();
        for (stage, (w, v)) in stages.iter().enumerate() {
            x.fixed_rows_mut::<3>(6 * stage).copy_from(w);
            x.fixed_rows_mut::<3>(6 * stage + 3).copy_from(&(v * per_length));
        }
        x
    };
    let unpack = |x: &SVector<T, N>| {
        std::array::from_fn(|stage| {
            (x.fixed_rows::<3>(6 * stage).into_owned(), x.fixed_rows::<3>(6 * stage + 3) * length)
        })
    };
    let origin = pack([start; STAGES]);
    let right_side = |x: &SVector<T, N>| origin + pack(rates(&unpack(x))) * h;
    // The loads see a rounded position and orientation, so no solve can be finer than the velocity
    // that would cover that rounding in one step.
    let noise = (T::one() + position.norm() * per_length) / h.abs();
    let root = iterate(origin, &right_side).or_else(|near| newton(near, noise, &right_side))?;
    Ok(unpack(&root))
}

/// The fixed point, or else the best guess at the moment when convergence became slow.
fn iterate<T: Real, const N: usize>(
    mut x: SVector<T, N>,
    right_side: &impl Fn(&SVector<T, N>) -> SVector<T, N>,
) -> Result<SVector<T, N>, SVector<T, N>> {
    let mut next = right_side(&x);
    for _ in 0..MAX_ITERATIONS {
        let change = (next - x).norm();
        if change <= T::of(T::ROUNDING) * next.norm() && change.is_finite() {
            return Ok(next);
        }
        let after = right_side(&next);
        let contracts = (after - next).norm() < change * T::of(0.5);
        if !contracts {
            break;
        }
        (x, next) = (next, after);
    }
    Err(x)
}

fn newton<T: Real, const N: usize>(
    mut x: SVector<T, N>,
    noise: T,
    right_side: &impl Fn(&SVector<T, N>) -> SVector<T, N>,
) -> Result<SVector<T, N>, NoConvergence>
where
    Const<N>: DimMin<Const<N>, Output = Const<N>>,
{
    let rounding = T::of(T::ROUNDING);
    let residual = |x: &SVector<T, N>| x - right_side(x);
    let mut error = residual(&x);
    for _ in 0..MAX_ITERATIONS {
        if !error.norm().is_finite() {
            break;
        }
        if error.norm() <= T::of(4.0) * rounding * x.norm() {
            return Ok(x);
        }
        let nudge = rounding.sqrt() * x.norm().max(error.norm().min(noise));
        let slope = |i| {
            (residual(&(x + SVector::<T, N>::from_fn(|row, _| if row == i { nudge } else { T::zero() })))
                - error)
                / nudge
        };
        let jacobian = SMatrix::<T, N, N>::from_columns(&std::array::from_fn::<_, N, _>(slope));
        let step = jacobian.lu().solve(&error).ok_or(NoConvergence)?;
        if step.norm() <= T::of(64.0) * rounding * (x.norm() + noise) {
            return Ok(x - step);
        }
        let trials = (0..MAX_HALVINGS).map(|halvings| x - step * T::of(0.5f64.powi(halvings as i32)));
        let better = trials.map(|trial| (trial, residual(&trial))).find(|(_, new)| new.norm() < error.norm());
        (x, error) = better.ok_or(NoConvergence)?;
    }
    Err(NoConvergence)
}
