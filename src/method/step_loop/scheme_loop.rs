//! The step loop of a scheme on a backend: step, then repair.
//!
//! The loop is compiled once for each backend and precision. It calls the scheme through a pointer, which
//! costs every scheme the same few nanoseconds.

use nalgebra::Matrix3;

use super::repair::Repairs;
use super::{Integrator, Monitor, Steps, Stop, StopReason};
use crate::backend::Backend;
use crate::base::real::Real;
use crate::method::Recipe;
use crate::method::scheme::{Scheme, Step};
use crate::physics::body::Body;
use crate::physics::dynamics::Stores;
use crate::physics::problem::{Forces, Initial, Snapshot};
use crate::pipeline::{Phase, Pipeline};

pub(in crate::method) type Launch = fn(&Body, &Initial, &Recipe) -> Box<dyn Integrator>;

pub(in crate::method) fn launch<B: Backend, S: Scheme<B>, T: Real>(
    _: &Body,
    start: &Initial,
    recipe: &Recipe,
) -> Box<dyn Integrator> {
    SchemeLoop::boxed(S::step::<T>, S::loads_switched::<T>, S::FACTS.stores, start, recipe)
}

/// [`Scheme::step`], for a scheme whose memory is `M`.
type StepFunction<B, T, M> = fn(&Pipeline<T>, &Phase<B, T>, f64, T, &mut M) -> Step<B, T>;

struct SchemeLoop<B: Backend, T: Real, M> {
    step: StepFunction<B, T, M>,
    loads_switched: fn(&mut M),
    stores: Stores,
    phase: Phase<B, T>,
    checkpoint: Phase<B, T>,
    memory: M,
    repairs: Repairs<T>,
}

impl<B: Backend, T: Real, M: Copy + Default + Send + 'static> SchemeLoop<B, T, M> {
    #[inline(never)]
    fn boxed(
        step: StepFunction<B, T, M>,
        loads_switched: fn(&mut M),
        stores: Stores,
        start: &Initial,
        recipe: &Recipe,
    ) -> Box<dyn Integrator> {
        let phase = Phase::from_snapshot(&start.snapshot(stores));
        let repairs = Repairs::new::<B>(&phase.attitude, recipe);
        Box::new(Self {
            step,
            loads_switched,
            stores,
            phase,
            checkpoint: phase,
            memory: M::default(),
            repairs,
        })
    }
}

impl<B: Backend, T: Real, M: Copy + Send + 'static> Integrator for SchemeLoop<B, T, M> {
    fn advance(&mut self, body: &Body, forces: Option<&Forces>, steps: Steps) -> Result<(), Stop> {
        let (pipeline, h) = (Pipeline::new(body, forces), T::of(steps.h));
        let (mut phase, mut memory, mut repairs) = (self.phase, self.memory, self.repairs);
        for number in steps.numbers() {
            phase = (self.step)(&pipeline, &phase, steps.time(number), h, &mut memory)
                .map_err(|_| steps.stopped(StopReason::Failed))?;
            repairs
                .after_step::<B>(&mut phase.attitude, || steps.time(number + 1))
                .map_err(|reason| steps.stopped(reason))?;
        }
        // A NaN never goes away, so one check at the end finds it.
        if !phase.is_finite() {
            return Err(steps.stopped(StopReason::Diverged));
        }
        (self.phase, self.memory, self.repairs) = (phase, memory, repairs);
        Ok(())
    }

    fn switch_loads(&mut self, body: &Body, impulses: Option<&Forces>, t: f64) {
        (self.loads_switched)(&mut self.memory);
        self.phase = Pipeline::new(body, impulses).after_impulses(self.stores, t, &self.phase);
    }

    fn checkpoint(&mut self) {
        self.checkpoint = self.phase;
    }

    fn rewind(&mut self) {
        self.phase = self.checkpoint;
    }

    fn snapshot(&self) -> Snapshot {
        self.phase.snapshot(self.stores)
    }

    fn matrix(&self) -> Matrix3<f64> {
        B::matrix(&self.phase.attitude).map(T::to_f64)
    }

    fn read_monitor(&mut self) -> Monitor {
        self.repairs.read_monitor::<B>(&self.phase.attitude)
    }

    fn boxed_clone(&self) -> Box<dyn Integrator> {
        Box::new(Self { ..*self })
    }
}
