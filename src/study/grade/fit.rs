//! Least squares on the restarts: the values of a few causes, beside the bias of a correct integrator.

use nalgebra::{DMatrix, DVector};

use super::budget::Budget;
use super::equation::{BIASES, EARLY_LOADS, Equation, LOADED_BIASES, SHORT_ROTATION, SPLIT_DAMPING};
use super::local_error::LocalError;
use crate::physics::problem::Problem;

/// A number that a fit may change: where it starts, its usual size, and how it enters the equation.
#[derive(Clone, Copy)]
pub(super) struct Unknown {
    pub start: f64,
    pub size: f64,
    pub set: fn(&mut Equation, f64),
}

#[derive(Clone)]
pub(super) struct Fit {
    pub equation: Equation,
    /// The root of the sum of squares that is left.
    pub left: f64,
}

pub(super) struct Fitter<'a> {
    pub problem: &'a Problem,
    pub local_errors: Vec<LocalError>,
}

/// No correct integrator has a larger bias. Without a bound, a bias would stand in for a cause.
fn bounds(bias: usize) -> (f64, f64) {
    match bias {
        SHORT_ROTATION => (-0.4, 0.4),
        // A step can take its loads from the past, but not from beyond its own end. Under a spring that looks like damping.
        EARLY_LOADS => (-2.0, 0.6),
        _ => (-2.0, 2.0),
    }
}

impl Fitter<'_> {
    /// The weights that make a restart's errors in angle and in Ω relative to its own motion.
    fn weights(error: &LocalError) -> [f64; 2] {
        let rate = error.path.rate.max(error.restart.angular_speed());
        [1, 2].map(|power| (rate.powi(power) * error.restart.time()).recip())
    }

    /// The same sum as [`Fit::left`], for these sizes in angle and in angular velocity.
    pub fn total(&self, sizes: impl Fn(&LocalError) -> [f64; 2]) -> f64 {
        let squares =
            |error| (0..2).map(|i| (sizes(error)[i] * Self::weights(error)[i]).powi(2)).sum::<f64>();
        self.local_errors.iter().map(squares).sum::<f64>().sqrt()
    }

    fn residuals(&self, equation: &Equation, budget: &mut Budget) -> Option<DVector<f64>> {
        let mut all = Vec::with_capacity(6 * self.local_errors.len());
        for error in &self.local_errors {
            let steps = error.steps as f64 * (equation.rotation_scale.abs() / 2.0).clamp(1.0, 8.0);
            let (gap, [angle_weight, omega_weight]) = (
                equation.follow(self.problem, &error.restart, steps as u64, budget)?.gap,
                Self::weights(error),
            );
            all.extend((gap.rotation * angle_weight).iter().chain(&(gap.omega * omega_weight)));
        }
        Some(DVector::from_vec(all))
    }

    /// The Gauss–Newton method: on the unknowns alone at first, and then on the biases with them.
    pub fn fit(&self, base: &Equation, unknowns: &[Unknown], budget: &mut Budget) -> Option<Fit> {
        let biases = match self.problem.has_loads() {
            true if self.local_errors.iter().any(|error| error.path.decay > 0.0) => BIASES,
            true => SPLIT_DAMPING,
            false => LOADED_BIASES,
        };
        let causes = unknowns.len();
        let size = |index: usize| unknowns.get(index).map_or(1.0, |it| it.size);
        let equation = |x: &DVector<f64>| {
            let mut equation = *base;
            unknowns.iter().zip(x).for_each(|(unknown, &value)| (unknown.set)(&mut equation, value));
            equation.bias[..biases].copy_from_slice(&x.as_slice()[causes..]);
            equation
        };
        let mut x =
            DVector::from_fn(causes + biases, |index, _| unknowns.get(index).map_or(0.0, |it| it.start));
        let mut residuals = self.residuals(&equation(&x), budget)?;
        let mut settled = x.clone();
        for free in [causes, causes, causes + biases, causes + biases].into_iter().filter(|&free| free > 0) {
            let mut jacobian = DMatrix::zeros(residuals.len(), free);
            for index in 0..free {
                let (mut nudged, nudge) = (x.clone(), if index < causes { 1e-5 * size(index) } else { 1e-2 });
                nudged[index] += nudge;
                jacobian
                    .set_column(index, &((self.residuals(&equation(&nudged), budget)? - &residuals) / nudge));
            }
            let range = |index: usize| {
                let (least, most) =
                    index.checked_sub(causes).map_or((f64::NEG_INFINITY, f64::INFINITY), bounds);
                (least - x[index], most - x[index])
            };
            let moved = |jacobian: &DMatrix<f64>, residuals: &DVector<f64>| {
                let mut next = x.clone();
                next.rows_mut(0, free)
                    .zip_apply(&bounded_step(jacobian, residuals, range)?, |x, step| *x += step);
                Some(next)
            };
            let next = moved(&jacobian, &residuals)?;
            let better = self.residuals(&equation(&next), budget).filter(|it| it.norm() < residuals.norm());
            // Where a bias is much like a cause, the cause's value is that with the smaller bias: each unit of
            // bias has a penalty as large as the whole residual.
            let (penalty, rows) = (better.as_ref().unwrap_or(&residuals).norm(), residuals.len());
            let (mut penalised, mut targets) = (
                jacobian.resize_vertically(rows + free, 0.0),
                residuals.clone().resize_vertically(rows + free, 0.0),
            );
            (causes..free).for_each(|index| {
                (penalised[(rows + index, index)], targets[rows + index]) = (penalty, penalty * x[index])
            });
            settled = moved(&penalised, &targets)?;
            if let Some(better) = better {
                (x, residuals) = (next, better);
            }
        }
        Some(Fit { equation: equation(&settled), left: residuals.norm() })
    }
}

/// The step that makes ‖residuals + jacobian · step‖ least. A part that leaves its `range` is held at the end of it.
fn bounded_step(
    jacobian: &DMatrix<f64>,
    residuals: &DVector<f64>,
    range: impl Fn(usize) -> (f64, f64),
) -> Option<DVector<f64>> {
    let (count, normal, downhill) =
        (jacobian.ncols(), jacobian.tr_mul(jacobian), -jacobian.tr_mul(residuals));
    let mut held: Vec<Option<f64>> = (0..count).map(|i| (normal[(i, i)] == 0.0).then_some(0.0)).collect();
    loop {
        let (mut system, mut right) = (normal.clone(), downhill.clone());
        for (i, held) in held.iter().enumerate() {
            // Some biases coincide on some motions, and this keeps the system solvable there.
            system[(i, i)] *= 1.0 + 1e-9;
            if let Some(value) = *held {
                system.row_mut(i).fill(0.0);
                (system[(i, i)], right[i]) = (1.0, value);
            }
        }
        let step = system.lu().solve(&right).filter(|step| step.sum().is_finite())?;
        let within = |i: usize| step[i].clamp(range(i).0, range(i).1);
        let excess = |i: &usize| (step[*i] - within(*i)).abs();
        let outside = (0..count).filter(|i| held[*i].is_none() && excess(i) > 0.0);
        let Some(worst) = outside.max_by(|a, b| excess(a).total_cmp(&excess(b))) else { return Some(step) };
        held[worst] = Some(within(worst));
    }
}
