//! A backend with the step loops that were compiled for it.

use std::any::TypeId;

use super::batch::{Components, RunBlock, run_block};
use super::integrator::{Launch, launch};
use super::strapdown::{self, LaunchOnGyro};
use crate::backend::Backend;
use crate::base::real::Real;
use crate::method::mistake::{Mistake, StaleInertia, TransposedInertia, WithWrongRate, WrongFrame};
use crate::method::scheme::{self, Facts, Scheme, SemiImplicit};

/// A backend under each of its schemes.
#[derive(Clone)]
pub(crate) struct Family {
    pub name: &'static str,
    pub summary: &'static str,
    pub schemes: Vec<Entry>,
    /// Each mistake that can be made in a step, with the scheme whose step that is.
    pub(super) mistakes: Vec<(Mistake, &'static str, Launch)>,
    /// On prescribed motion: in `f64`, in `f32`, and under each mistake that can be made in the turn.
    pub(super) on_gyro: [GyroKernel; 2],
    pub(super) wrong_turns: Vec<(Mistake, GyroKernel)>,
    /// The same backend with the polar repair.
    pub polar: Option<Box<Family>>,
}

/// One backend under one scheme.
#[derive(Clone)]
pub(crate) struct Entry {
    pub facts: Facts,
    pub(super) backend: TypeId,
    pub(super) double: Kernel,
    pub(super) single: Kernel,
}

/// The compiled loops for one precision.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernel {
    pub launch: Launch,
    pub run_block: Option<RunBlock>,
}

/// The compiled loop for prescribed motion, which takes any rule.
#[derive(Clone, Copy, Debug)]
pub(super) struct GyroKernel {
    pub launch: LaunchOnGyro,
    pub has_second_order_turn: bool,
}

impl GyroKernel {
    fn new<B: Backend, S: Scheme<B>, T: Real>() -> Self {
        Self { launch: strapdown::launch::<B, S, T>, has_second_order_turn: B::SECOND_ORDER_TURN }
    }
}

impl Entry {
    pub(super) fn new<B: Backend, S: Scheme<B>>() -> Self {
        let kernel = |launch| Kernel { launch, run_block: None };
        Self {
            facts: S::FACTS,
            backend: TypeId::of::<B>(),
            double: kernel(launch::<B, S, f64>),
            single: kernel(launch::<B, S, f32>),
        }
    }

    /// With the loops that step many free bodies at once, too.
    pub(super) fn vectorised<B, S>() -> Self
    where
        B: Backend<State<f64>: Components<f64>, State<f32>: Components<f32>>,
        S: Scheme<B, Memory<f64> = (), Memory<f32> = ()>,
    {
        let mut entry = Self::new::<B, S>();
        entry.double.run_block = Some(run_block::<B, S, f64>);
        entry.single.run_block = Some(run_block::<B, S, f32>);
        entry
    }
}

impl Family {
    pub(super) fn empty<B: Backend>() -> Self {
        Self {
            name: B::NAME,
            summary: B::SUMMARY,
            schemes: Vec::new(),
            mistakes: Vec::new(),
            on_gyro: [GyroKernel::new::<B, SemiImplicit, f64>(), GyroKernel::new::<B, SemiImplicit, f32>()],
            wrong_turns: Vec::new(),
            polar: None,
        }
    }

    /// With the schemes and mistakes that every backend has. Each line costs two step loops for
    /// every backend, users' included, so a scheme that few need goes on those backends alone.
    pub(super) fn new<B: Backend>() -> Self {
        Self::empty::<B>()
            .with_scheme::<B, SemiImplicit>()
            .with_scheme::<B, scheme::Explicit>()
            .with_scheme::<B, scheme::Midpoint>()
            .with_scheme::<B, scheme::Rk4>()
            .with_scheme::<B, scheme::GyroOff>()
            .with_scheme::<B, scheme::GyroExplicit>()
            .with_scheme::<B, scheme::GyroImplicit>()
            .with_scheme::<B, scheme::GyroRescaled>()
            .with_scheme::<B, scheme::GyroMidpoint>()
            .with_scheme::<B, scheme::GyroRk4>()
            .with_wrong_turn::<WithWrongRate<B, WrongFrame>, SemiImplicit>(Mistake::WrongFrame)
            .with_mistake::<B, StaleInertia>(Mistake::StaleInertia)
            .with_mistake::<B, TransposedInertia>(Mistake::TransposedInertia)
    }

    pub(super) fn with_scheme<B: Backend, S: Scheme<B>>(mut self) -> Self {
        self.schemes.push(Entry::new::<B, S>());
        self
    }

    pub(super) fn with_mistake<B: Backend, S: Scheme<B>>(mut self, mistake: Mistake) -> Self {
        self.mistakes.push((mistake, S::FACTS.name, launch::<B, S, f64>));
        self
    }

    /// A mistake in the semi-implicit step that a gyro's filter can make too.
    pub(super) fn with_wrong_turn<B: Backend, S: Scheme<B>>(mut self, mistake: Mistake) -> Self {
        self.wrong_turns.push((mistake, GyroKernel::new::<B, S, f64>()));
        self.with_mistake::<B, S>(mistake)
    }

    /// Adds the loops that step many free bodies at once under a scheme that the family has.
    pub(super) fn vectorised<B, S>(mut self) -> Self
    where
        B: Backend<State<f64>: Components<f64>, State<f32>: Components<f32>>,
        S: Scheme<B, Memory<f64> = (), Memory<f32> = ()>,
    {
        *self.entry_mut::<B, S>() = Entry::vectorised::<B, S>();
        self
    }

    pub(super) fn entry_mut<B: Backend, S: Scheme<B>>(&mut self) -> &mut Entry {
        let entry = self.schemes.iter_mut().find(|entry| entry.facts.name == S::FACTS.name);
        entry.expect("the catalogue adds a scheme before it amends it")
    }

    pub fn scheme(&self, name: &str) -> Option<&Entry> {
        self.schemes.iter().find(|entry| entry.facts.name == name)
    }
}
