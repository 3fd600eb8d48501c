//! The bounded solve that the implicit steps share.

use nalgebra::{Matrix6, Vector3, Vector6};

use crate::body::Body;
use crate::real::Real;

const MAX_ITERATIONS: usize = 60;
const MAX_HALVINGS: usize = 30;

/// An implicit equation had no solution that could be found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NoConvergence;

/// An angular and a linear velocity, or their rates of change.
pub(super) type Velocities<T> = (Vector3<T>, Vector3<T>);

/// Solves x = `start` + `h`·`rates`(x) to rounding.
///
/// Plain iteration is cheapest while it contracts. On a stiff contact it does not, and Newton's
/// method takes over.
pub(super) fn solve<T: Real>(
    body: &Body,
    start: Velocities<T>,
    position: &Vector3<T>,
    h: T,
    rates: &dyn Fn(&Velocities<T>) -> Velocities<T>,
) -> Result<Velocities<T>, NoConvergence> {
    // Dividing speeds by a length makes all six unknowns rates in rad/s.
    let length = T::of(body.length_scale());
    let per_length = length.recip();
    let pack = |(w, v): Velocities<T>| {
        Vector6::new(w.x, w.y, w.z, v.x * per_length, v.y * per_length, v.z * per_length)
    };
    let unpack = |x: &Vector6<T>| (x.xyz(), Vector3::new(x[3], x[4], x[5]) * length);
    let origin = pack(start);
    let right_side = |x: &Vector6<T>| origin + pack(rates(&unpack(x))) * h;
    // The loads see a rounded position and orientation, so no solve can be finer than the velocity
    // that would cover that rounding in one step.
    let noise = (T::one() + position.norm() * per_length) / h.abs();
    let root = iterate(origin, &right_side).or_else(|near| newton(near, noise, &right_side))?;
    Ok(unpack(&root))
}

/// The fixed point, or else the best guess at the moment when convergence became slow.
fn iterate<T: Real>(
    mut x: Vector6<T>,
    right_side: &impl Fn(&Vector6<T>) -> Vector6<T>,
) -> Result<Vector6<T>, Vector6<T>> {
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

fn newton<T: Real>(
    mut x: Vector6<T>,
    noise: T,
    right_side: &impl Fn(&Vector6<T>) -> Vector6<T>,
) -> Result<Vector6<T>, NoConvergence> {
    let rounding = T::of(T::ROUNDING);
    let residual = |x: &Vector6<T>| x - right_side(x);
    let mut error = residual(&x);
    for _ in 0..MAX_ITERATIONS {
        if !error.norm().is_finite() {
            break;
        }
        if error.norm() <= T::of(4.0) * rounding * x.norm() {
            return Ok(x);
        }
        let nudge = rounding.sqrt() * x.norm().max(error.norm().min(noise));
        let slope = |i| (residual(&(x + Vector6::ith(i, nudge))) - error) / nudge;
        let jacobian = Matrix6::from_columns(&[0, 1, 2, 3, 4, 5].map(slope));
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
