//! The step loop of prescribed motion: a rule's rotation vectors, fed to one backend in one precision.

use std::marker::PhantomData;

use nalgebra::{Matrix3, UnitQuaternion, Vector3};

use super::integrator::{Integrator, Steps};
use super::name::Recipe;
use super::upkeep::{Monitor, StopReason, Upkeep};
use crate::backend::{Backend, Spin};
use crate::base::real::Real;
use crate::method::rule::{Rule, Turn};
use crate::method::scheme::Scheme;
use crate::physics::body::Body;
use crate::physics::gyro::Readings;
use crate::physics::problem::{Forces, Snapshot};

pub(super) type LaunchOnGyro = fn(Readings, &UnitQuaternion<f64>, Rule, &Recipe) -> Box<dyn Integrator>;

/// The backend turns as it does in a step of `S`.
pub(super) fn launch<B: Backend, S: Scheme<B>, T: Real>(
    mut gyro: Readings,
    start: &UnitQuaternion<f64>,
    rule: Rule,
    recipe: &Recipe,
) -> Box<dyn Integrator> {
    let attitude = B::from_rotation::<T>(start);
    Box::new(Strapdown::<B, S, T> {
        upkeep: Upkeep::new::<B>(&attitude, recipe),
        rate: gyro.rate(0),
        reported: attitude,
        attitude,
        substeps: recipe.substeps.into(),
        gyro,
        rule,
        turn: PhantomData,
    })
}

struct Strapdown<B: Backend, S, T: Real> {
    gyro: Readings,
    rule: Rule,
    substeps: u64,
    attitude: B::State<T>,
    /// Inside a group of samples this is ahead of `attitude`.
    reported: B::State<T>,
    rate: Vector3<f64>,
    upkeep: Upkeep<T>,
    turn: PhantomData<fn() -> S>,
}

impl<B: Backend, S: Scheme<B>, T: Real> Strapdown<B, S, T> {
    fn turned(attitude: &B::State<T>, phi: Vector3<T>, h: f64) -> B::State<T> {
        S::turned(attitude, &Spin::from_body(&B::matrix(attitude), phi), T::of(h))
    }
}

impl<B: Backend, S: Scheme<B>, T: Real> Integrator for Strapdown<B, S, T> {
    fn advance(&mut self, _: &Body, _: Option<&Forces>, steps: Steps) -> Result<(), StopReason> {
        let (mut attitude, mut reported, mut upkeep) = (self.attitude, self.reported, self.upkeep);
        let (parts, end) = (self.substeps, steps.first + steps.count);
        for substep in steps.first..end {
            let k = substep / parts + 1;
            let h = self.gyro.interval(k);
            match self.rule.turn::<T>(&mut self.gyro, k) {
                Turn::Made(phi) => {
                    attitude = Self::turned(&attitude, phi / T::of(parts as f64), h / parts as f64);
                    upkeep.after_turn::<B>(&mut attitude, || self.gyro.sample(k).t)?;
                    reported = attitude;
                }
                Turn::Pending(sum) => reported = Self::turned(&attitude, sum, h),
            }
        }
        if !B::matrix(&reported).sum().is_finite() {
            return Err(StopReason::Diverged);
        }
        (self.attitude, self.reported, self.upkeep) = (attitude, reported, upkeep);
        self.rate = self.gyro.rate(end.div_ceil(parts));
        Ok(())
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::turning(B::rotation(&self.reported), self.rate)
    }

    fn matrix(&self) -> Matrix3<f64> {
        B::matrix(&self.reported).map(T::to_f64)
    }

    fn read_monitor(&mut self) -> Monitor {
        self.upkeep.read::<B>(&self.attitude)
    }

    fn boxed_clone(&self) -> Box<dyn Integrator> {
        Box::new(Self { gyro: self.gyro.clone(), ..*self })
    }
}
