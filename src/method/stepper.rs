//! Walks a method along the clock, splitting steps where a load starts or stops.

use nalgebra::Matrix3;

use super::Method;
use super::integrator::{Integrator, Steps};
use super::upkeep::{Monitor, StopReason};
use crate::base::cancel::Cancellation;
use crate::physics::body::Body;
use crate::physics::gyro::Readings;
use crate::physics::problem::{Clock, Forces, Initial, Schedule, Snapshot};

/// The most substeps that the integrator takes at a time.
const STRIDE: u64 = 4096;

/// Why a method could not go on, and the end of the step in which that happened.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub reason: StopReason,
    pub t: f64,
}

#[derive(Clone)]
pub(crate) struct Stepper {
    integrator: Box<dyn Integrator>,
    substeps: u64,
    stride: u64,
    /// The loads as the method has them, with any mistake.
    schedule: Schedule,
    forces: Option<Forces>,
    /// When `forces` stops being the right set.
    forces_end: f64,
    /// The step that [`run_to`](Self::run_to) has reached.
    index: u64,
    past_evaluations: u64,
    /// The clock of prescribed motion.
    gyro: Option<Box<Readings>>,
    pub(super) cancellation: Cancellation,
}

impl Stepper {
    pub fn new(method: &Method, body: &Body, start: &Initial, schedule: &Schedule) -> Self {
        let integrator = (method.kernel.launch)(body, start, &method.recipe);
        Self::around(integrator, method, method.own_loads(body, schedule))
    }

    /// For a method that has a rule.
    pub fn on_gyro(method: &Method, start: &Initial, gyro: Readings) -> Self {
        let (kernel, rule) = method.on_gyro.zip(method.rule()).expect("a scenario has checked its methods");
        let integrator = (kernel.launch)(gyro.clone(), &start.orientation, rule, &method.recipe);
        Self { gyro: Some(Box::new(gyro)), ..Self::around(integrator, method, Schedule::default()) }
    }

    fn around(integrator: Box<dyn Integrator>, method: &Method, schedule: Schedule) -> Self {
        // An engine makes its own substeps, since it holds the loads over all of them.
        let substeps = if method.recipe.preset.is_some() { 1 } else { u64::from(method.recipe.substeps) };
        Self {
            integrator,
            substeps,
            stride: STRIDE.div_ceil(u64::from(method.recipe.substeps) / substeps),
            schedule,
            forces: None,
            forces_end: f64::NEG_INFINITY,
            index: 0,
            past_evaluations: 0,
            gyro: None,
            cancellation: Cancellation::default(),
        }
    }

    /// Replaces the loads from the next step on.
    pub fn reschedule(&mut self, method: &Method, body: &Body, schedule: &Schedule) {
        self.schedule = method.own_loads(body, schedule);
        self.forces_end = f64::NEG_INFINITY;
    }

    /// Takes the start to be at the end of the step numbered `index`.
    pub fn skip_to(&mut self, index: u64) {
        self.index = index;
    }

    /// Advances to the end of the step numbered `target`.
    pub fn run_to(&mut self, body: &Body, clock: &Clock, target: u64) -> Result<(), Stop> {
        if self.gyro.is_some() {
            return self.feed_to(body, target);
        }
        while self.index < target {
            let t = clock.time(self.index);
            self.refresh(body, t);
            let whole = clock.whole_steps_until(self.forces_end).min(target);
            if whole > self.index {
                let n = self.substeps;
                let steps = Steps {
                    origin: 0.0,
                    h: clock.dt / n as f64,
                    first: self.index * n,
                    count: (whole - self.index) * n,
                };
                self.advance(body, steps)?;
                self.index = whole;
            } else {
                let end = clock.time(self.index + 1);
                self.step(body, t, end, clock.step_size(self.index))?;
                self.index += 1;
            }
        }
        Ok(())
    }

    /// A gyro's steps are counted, and its samples have their times.
    fn feed_to(&mut self, body: &Body, target: u64) -> Result<(), Stop> {
        let (n, count) = (self.substeps, target.saturating_sub(self.index));
        let result =
            self.advance(body, Steps { origin: 0.0, h: 1.0, first: self.index * n, count: count * n });
        self.index += count;
        let mut time = |substep: f64| Some(self.gyro.as_mut()?.sample((substep as u64).div_ceil(n)).t);
        result.map_err(|stop| Stop { t: time(stop.t).unwrap_or(stop.t), ..stop })
    }

    /// One step from `start` to `end`. Its `size` is given too, since their difference is rounded.
    ///
    /// On a stop the state is that at `start`, with none of the step's impulses or substeps in it.
    pub fn step(&mut self, body: &Body, start: f64, end: f64, size: f64) -> Result<(), Stop> {
        self.integrator.checkpoint();
        self.step_in_pieces(body, start, end, size).inspect_err(|_| self.integrator.rewind())
    }

    fn step_in_pieces(&mut self, body: &Body, start: f64, end: f64, size: f64) -> Result<(), Stop> {
        let h = size / self.substeps as f64;
        self.refresh(body, start);
        if end <= self.forces_end {
            return self.advance(body, Steps { origin: start, h, first: 0, count: self.substeps });
        }
        let mut t = start;
        for substep in 1..=self.substeps {
            let (from, until) = (t, if substep == self.substeps { end } else { start + substep as f64 * h });
            loop {
                self.refresh(body, t);
                let next = until.min(self.forces_end);
                let h = if t == from && next == until { h } else { next - t };
                self.advance(body, Steps { origin: t, h, first: 0, count: 1 })?;
                t = next;
                if t >= until {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Takes equal steps under the loads that are on. On a stop, the state is the last good one.
    fn advance(&mut self, body: &Body, steps: Steps) -> Result<(), Stop> {
        let (mut first, end, mut stride) = (steps.first, steps.first + steps.count, self.stride);
        while first < end {
            if self.cancellation.is_requested() {
                return Err(Stop { reason: StopReason::Cancelled, t: steps.time(first) });
            }
            let count = (end - first).min(stride);
            match self.integrator.advance(body, self.forces.as_ref(), Steps { first, count, ..steps }) {
                Ok(()) => first += count,
                Err(reason) if count == 1 => return Err(Stop { reason, t: steps.time(first + 1) }),
                // Go over the stretch again, a step at a time, to find the moment.
                Err(_) => stride = 1,
            }
        }
        Ok(())
    }

    /// On reaching an edge, delivers its instant impulses and finds the loads that are on after it.
    fn refresh(&mut self, body: &Body, t: f64) {
        if t < self.forces_end {
            return;
        }
        self.integrator.switch_loads(body, self.schedule.impulses_at(t).as_ref(), t);
        self.past_evaluations = self.load_evaluations();
        (self.forces, self.forces_end) = (self.schedule.on_from(t), self.schedule.next_edge(t));
    }

    pub fn load_evaluations(&self) -> u64 {
        self.past_evaluations + self.forces.as_ref().map_or(0, |forces| forces.evaluations.get())
    }

    pub fn snapshot(&self) -> Snapshot {
        self.integrator.snapshot()
    }

    /// The matrix as the method uses it, which is not quite a rotation between repairs.
    pub fn matrix(&self) -> Matrix3<f64> {
        self.integrator.matrix()
    }

    pub fn read_monitor(&mut self) -> Monitor {
        self.integrator.read_monitor()
    }
}
