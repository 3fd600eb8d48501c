//! Time stepping, written once for every backend, with one file for each scheme.
//!
//! Each scheme's doc comment is also its entry in the manual, so it is written for users, in the
//! symbols that `src/report/symbols.md` defines.

mod adams_bashforth;
mod blanes_moan4;
mod blanes_moan6;
mod buss;
mod cf4;
mod composition;
mod dmv;
mod dmv_series;
mod explicit;
mod facts;
mod gauss4;
mod gyro_ab2;
mod gyro_ab3;
mod gyro_explicit;
mod gyro_forward;
mod gyro_heun;
mod gyro_implicit;
mod gyro_midpoint;
mod gyro_off;
mod gyro_rescaled;
mod gyro_rk2;
mod gyro_rk4;
mod implicit;
mod kick_and_turn;
mod leapfrog;
mod midpoint;
mod no_squish;
mod omelyan;
mod planar;
mod rk4;
mod runge_kutta;
mod semi_implicit;
mod simo_wong;
mod spiral;
mod split2;
mod split4;
mod split6;
mod split_exact;
mod splitting;

use crate::backend::{Backend, Spin};
use crate::pipeline::{Phase, Pipeline};
use crate::real::Real;

pub(crate) use blanes_moan4::BlanesMoan4;
pub(crate) use blanes_moan6::BlanesMoan6;
pub(crate) use buss::Buss;
pub(crate) use cf4::Cf4;
pub(crate) use composition::Composed;
pub(crate) use dmv::Dmv;
pub(crate) use explicit::Explicit;
pub(crate) use facts::{Bodies, Cost, Facts, documented};
pub use facts::{Invariant, Order};
pub(crate) use gauss4::Gauss4;
pub(crate) use gyro_ab2::GyroAb2;
pub(crate) use gyro_ab3::GyroAb3;
pub(crate) use gyro_explicit::GyroExplicit;
pub(crate) use gyro_forward::GyroForward;
pub(crate) use gyro_heun::GyroHeun;
pub(crate) use gyro_implicit::{GyroImplicit, newton_change};
pub(crate) use gyro_midpoint::GyroMidpoint;
pub(crate) use gyro_off::GyroOff;
pub(crate) use gyro_rescaled::{GyroRescaled, rescaled_spin};
pub(crate) use gyro_rk2::GyroRk2;
pub(crate) use gyro_rk4::GyroRk4;
pub(crate) use implicit::NoConvergence;
pub(crate) use kick_and_turn::kick_and_turn;
pub(crate) use leapfrog::Staggered;
pub(crate) use midpoint::Midpoint;
pub(crate) use no_squish::NoSquish;
pub(crate) use omelyan::Omelyan;
pub(crate) use planar::{Angle, Planar};
pub(crate) use rk4::Rk4;
pub(crate) use semi_implicit::SemiImplicit;
pub(crate) use simo_wong::SimoWong;
pub(crate) use spiral::Spiral;
pub(crate) use split_exact::SplitExact;
pub(crate) use split2::Split2;
pub(crate) use split4::Split4;
pub(crate) use split6::Split6;

pub(crate) type Step<B, T> = Result<Phase<B, T>, NoConvergence>;

pub(crate) trait Scheme<B: Backend>: 'static {
    const FACTS: Facts;

    /// What the scheme remembers of earlier steps, such as past slopes; `()` for a one-step scheme.
    /// A run starts with the default.
    type Memory<T: Real>: Copy + Default + Send;

    /// One step of size `h` from the state `y` at time `t`. The caller repairs the result.
    fn step<T: Real>(
        pipeline: &Pipeline<T>,
        y: &Phase<B, T>,
        t: f64,
        h: T,
        memory: &mut Self::Memory<T>,
    ) -> Step<B, T>;

    /// The attitude after a step of `h` that turns it by a given rotation vector, before any repair.
    #[inline(always)]
    fn turned<T: Real>(attitude: &B::State<T>, turn: &Spin<T>, _h: T) -> B::State<T> {
        B::advance(attitude, &B::rate(attitude, turn))
    }

    /// Called where a load starts or stops, or an impulse strikes. Slopes from before such a jump
    /// say nothing of the motion after it, so by default the scheme forgets them.
    fn loads_switched<T: Real>(memory: &mut Self::Memory<T>) {
        *memory = Default::default();
    }
}
