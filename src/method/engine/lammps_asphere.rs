//! LAMMPS's `fix nve/asphere`.

use super::{Engine, EngineScheme, Step, Tuning};
use crate::backend::{Backend, QuaternionDerivative};
use crate::base::real::Real;
use crate::method::scheme::{self, Cost, Facts, Order, Scheme, documented};
use crate::physics::dynamics::Stores;
use crate::pipeline::{Phase, Pipeline};

pub(super) static LAMMPS_ASPHERE: Engine = Engine {
    name: "lammps-asphere",
    verified_against: "LAMMPS of 22 July 2025, fix nve/asphere",
    also_recorded_with: &[],
    floats: "f64",
    is_main: false,
    step: Step::Scheme(EngineScheme::Richardson),
    defaults: Tuning::NONE,
    note: "",
};

documented! {
    /// ```text
    /// L += ½ h τ
    /// q ← unit(2 E(E(q, h/2), h/2) − E(q, h))      E(q, h) = unit(q + ½ h (0, ω) ⊗ q), with ω = R J Rᵀ L
    /// L += ½ h τ                                   with τ recomputed
    /// ```
    pub(crate) struct Richardson;
}

impl Scheme<QuaternionDerivative> for Richardson {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 2.4, loads: Some(2) },
        damped_order: Order::Power(1),
        ..Facts::on_momentum(
            "lammps-asphere",
            2,
            "Velocity Verlet, with Richardson extrapolation of the quaternion's step",
        )
    };

    type Memory<T: Real> = ();

    #[inline(always)]
    fn step<T: Real>(
        pipeline: &Pipeline<T>,
        y: &Phase<QuaternionDerivative, T>,
        t: f64,
        h: T,
        _: &mut (),
    ) -> scheme::Step<QuaternionDerivative, T> {
        let half = h * T::of(0.5);
        let mut y = kicked(pipeline, *y, t, half);
        let two_halves = rotated(pipeline, rotated(pipeline, y, half), half).attitude;
        y.attitude = two_halves * T::of(2.0) - rotated(pipeline, y, h).attitude;
        y.position += y.velocity * h;
        Ok(kicked(pipeline, y, t + h.to_f64(), half))
    }
}

/// E(q, h).
#[inline(always)]
fn rotated<B: Backend, T: Real>(pipeline: &Pipeline<T>, y: Phase<B, T>, h: T) -> Phase<B, T> {
    let omega = pipeline.dynamics.angular_velocity(&B::matrix(&y.attitude), &y.angular);
    Phase { attitude: B::repair(&y.rotated(&omega, h)), ..y }
}

#[inline(always)]
fn kicked<B: Backend, T: Real>(pipeline: &Pipeline<T>, y: Phase<B, T>, t: f64, h: T) -> Phase<B, T> {
    pipeline.loads(Stores::Momentum, t, &B::matrix(&y.attitude), &y).map_or(y, |load| y.kicked(&load, h))
}
