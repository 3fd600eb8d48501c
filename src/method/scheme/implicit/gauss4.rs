//! The two-stage Gauss–Legendre method, on the matrix and the body's angular velocity.

use nalgebra::{Matrix3, Matrix6, Matrix6x3, Vector3};

use super::solve::{Velocities, solve_stages};
use crate::backend::SkewMatrix;
use crate::base::real::Real;
use crate::method::scheme::{Cost, Facts, Invariant, NoConvergence, Scheme, Step, documented};
use crate::physics::dynamics::Stores;
use crate::pipeline::{Phase, Pipeline};

documented! {
    /// ```text
    /// y = (R, M, p, v),  with R′ = R [Ω]× and M′ = M × Ω + Rᵀτ
    /// solve  Yᵢ = y + h Σⱼ aᵢⱼ y′(t + cⱼ h, Yⱼ),  for i = 1 and 2
    /// y += ½ h (y′₁ + y′₂)
    /// c = (½ − s, ½ + s),  a = [[¼, ¼ − s], [¼ + s, ¼]],  s = √3/6
    /// ```
    ///
    /// It conserves every quadratic invariant, and in these variables the energy, L = R M and RᵀR all are.
    ///
    /// Limits: it solves for twelve unknowns in each step.
    ///
    /// Source: Butcher, 1964.
    pub(crate) struct Gauss4;
}

impl Scheme<SkewMatrix> for Gauss4 {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 12.0, loads: None },
        conserves: &[Invariant::Energy, Invariant::Momentum],
        ..Facts::on_angular_velocity("gauss4", 4, "Gauss–Legendre, implicit; conserves energy and L")
    };

    type Memory<T: Real> = ();

    fn step<T: Real>(
        pipeline: &Pipeline<T>,
        y: &Phase<SkewMatrix, T>,
        t: f64,
        h: T,
        _: &mut (),
    ) -> Step<SkewMatrix, T> {
        let dynamics = &pipeline.dynamics;
        // The stages' R and p follow from their Ω and v, so only those are solved for.
        let rates = |stages: &[Velocities<T>; 2]| {
            let Some(r) = pipeline.forces.and_then(|_| stage_matrices(&y.attitude, stages, h)) else {
                return stages.map(|(omega, _)| (dynamics.gyroscopic_rate(&omega), Vector3::zeros()));
            };
            [0, 1].map(|i| {
                let ((omega, velocity), position) = (stages[i], y.position + weighted(A[i], stages).1 * h);
                // A stage's R is not quite a rotation, so the way from M to the loads' ω matters, at order 4.
                // This is the independent implementation's: L = R M, ω = R J Rᵀ L, and Ω = Rᵀω.
                let momentum = r[i] * dynamics.body_momentum(&omega);
                let seen = r[i].tr_mul(&dynamics.angular_velocity(&r[i], &momentum).world);
                let stage = Phase::<SkewMatrix, T> { attitude: r[i], angular: seen, position, velocity };
                let load = pipeline.loads_or_zero(Stores::OmegaBody, t + C[i] * h.to_f64(), &r[i], &stage);
                (dynamics.euler_rate(&omega, &r[i].tr_mul(&load.torque)), load.acceleration)
            })
        };
        let mean_rates = |stages: &[Velocities<T>; 2]| {
            let rates = rates(stages);
            A.map(|row| weighted(row, &rates))
        };
        let stages =
            solve_stages::<T, 2, 12>(dynamics.body, (y.angular, y.velocity), &y.position, h, &mean_rates)?;
        let r = stage_matrices(&y.attitude, &stages, h).ok_or(NoConvergence)?;
        let (omega_rate, acceleration) = weighted(B, &rates(&stages));
        Ok(Phase {
            attitude: y.attitude
                + (r[0] * stages[0].0.cross_matrix() + r[1] * stages[1].0.cross_matrix()) * (h * T::of(0.5)),
            angular: y.angular + omega_rate * h,
            position: y.position + weighted(B, &stages).1 * h,
            velocity: y.velocity + acceleration * h,
        })
    }
}

const S: f64 = 0.288_675_134_594_812_87;
const A: [[f64; 2]; 2] = [[0.25, 0.25 - S], [0.25 + S, 0.25]];
const B: [f64; 2] = [0.5, 0.5];
const C: [f64; 2] = [0.5 - S, 0.5 + S];

fn weighted<T: Real>(weights: [f64; 2], [first, second]: &[Velocities<T>; 2]) -> Velocities<T> {
    let [a, b] = weights.map(T::of);
    (first.0 * a + second.0 * b, first.1 * a + second.1 * b)
}

/// Rᵢ = R + h Σⱼ aᵢⱼ Rⱼ [Ωⱼ]×. Transposed, that is one linear system for both stages.
fn stage_matrices<T: Real>(r: &Matrix3<T>, stages: &[Velocities<T>; 2], h: T) -> Option<[Matrix3<T>; 2]> {
    let mut system = Matrix6::<T>::identity();
    for (i, j) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let mut block = system.fixed_view_mut::<3, 3>(3 * i, 3 * j);
        block += stages[j].0.cross_matrix() * (h * T::of(A[i][j]));
    }
    let solved = system.lu().solve(&Matrix6x3::from_fn(|row, column| r[(column, row % 3)]))?;
    Some([0, 3].map(|first| solved.fixed_rows::<3>(first).transpose()))
}
