//! ode_solvers' Dop853, on Euler's equations with a quaternion.

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use ode_solvers::{Dop853, OutputType, SVector, System};

use super::Run;
use crate::cases::Motion;
use crate::timing::{quickest, timed};

/// The quaternion (w, x, y, z), then Ω.
type State = SVector<f64, 7>;

struct FreeBody {
    /// (Iy − Iz)/Ix and its cyclic permutations.
    coupling: [f64; 3],
}

impl System<f64, State> for FreeBody {
    fn system(&self, _t: f64, state: &State, rate: &mut State) {
        let ([w, x, y, z, p, q, r], [kx, ky, kz]) = ((*state).into(), self.coupling);
        *rate = State::from([
            -0.5 * (x * p + y * q + z * r),
            0.5 * (w * p + y * r - z * q),
            0.5 * (w * q + z * p - x * r),
            0.5 * (w * r + x * q - y * p),
            kx * q * r,
            ky * r * p,
            kz * p * q,
        ]);
    }
}

pub fn solve(motion: &Motion, tolerance: f64) -> Result<Run> {
    ensure!(motion.weight == 0.0, "Dop853 is given a free body's equations only");
    let once = || timed(|| integrate(black_box(motion), tolerance));
    let (end, _) = once()?;
    Ok(Run { seconds: quickest(|| Ok(once()?.1))?, orientation: [end[0], end[1], end[2], end[3]] })
}

fn integrate(motion: &Motion, tolerance: f64) -> Result<State> {
    let Motion { moments: [ix, iy, iz], start, duration, .. } = *motion;
    let body = FreeBody { coupling: [(iy - iz) / ix, (iz - ix) / iy, (ix - iy) / iz] };
    let mut solver = Dop853::new(body, 0.0, duration, duration, State::from(start), tolerance, tolerance);
    // Dense output would cost three more stages a step, and only the end is wanted.
    solver.set_output(OutputType::Sparse);
    solver.integrate()?;
    solver.y_out().last().copied().context("Dop853 gave no output")
}
