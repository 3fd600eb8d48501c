//! Time stepping, written once for every backend, with one file for each scheme.
//!
//! The symbols are those of [`crate::dynamics`], with h for the step.

mod explicit;
mod facts;
mod gyro_explicit;
mod gyro_forward;
mod gyro_implicit;
mod gyro_midpoint;
mod gyro_off;
mod gyro_rescaled;
mod gyro_rk4;
mod implicit;
mod kick_and_turn;
mod midpoint;
mod no_squish;
mod planar;
mod rk4;
mod runge_kutta;
mod semi_implicit;
mod split2;
mod split4;
mod split6;
mod split_exact;
mod splitting;

use crate::backend::Backend;
use crate::pipeline::{Phase, Pipeline};
use crate::real::Real;

pub(crate) use explicit::Explicit;
pub(crate) use facts::{Bodies, Facts};
pub use facts::{Invariant, Order};
pub(crate) use gyro_explicit::GyroExplicit;
pub(crate) use gyro_forward::GyroForward;
pub(crate) use gyro_implicit::{GyroImplicit, newton_change};
pub(crate) use gyro_midpoint::GyroMidpoint;
pub(crate) use gyro_off::GyroOff;
pub(crate) use gyro_rescaled::{GyroRescaled, rescaled_spin};
pub(crate) use gyro_rk4::GyroRk4;
pub(crate) use implicit::NoConvergence;
pub(crate) use midpoint::Midpoint;
pub(crate) use no_squish::NoSquish;
pub(crate) use planar::{Angle, Planar};
pub(crate) use rk4::Rk4;
pub(crate) use semi_implicit::SemiImplicit;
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

    /// Called where a load starts or stops, or an impulse strikes. Slopes from before such a jump
    /// say nothing of the motion after it, so by default the scheme forgets them.
    fn loads_switched<T: Real>(memory: &mut Self::Memory<T>) {
        *memory = Default::default();
    }
}
