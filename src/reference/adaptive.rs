//! The reference under loads: a library's solver, which shares no stepping code with the methods.

use differential_equations::interpolate::Interpolation;
use differential_equations::methods::{Adaptive as Embedded, ExplicitRungeKutta, Ordinary};
use differential_equations::ode::{ODE, OrdinaryNumericalMethod};
use nalgebra::{Quaternion, Vector3};

use crate::backend::{Backend, QuaternionDerivative};
use crate::dynamics::{Dynamics, Stores};
use crate::error::{Error, ErrorKind, Result};
use crate::load::AnyLoad;
use crate::pipeline::{Phase, Pipeline};
use crate::problem::{Forces, Problem, Snapshot, step_limit};
use crate::text::rounded;

/// The quaternion, L, p and v.
type Packed = [f64; 13];
type Solver = ExplicitRungeKutta<Ordinary, Embedded, f64, Packed, 9, 16, 26>;
type Unpacked = Phase<QuaternionDerivative, f64>;

/// Attempted steps times loads that a solve may always spend: a few seconds' work.
const BUDGET: f64 = 1e6;

pub(super) struct Adaptive<'a> {
    problem: &'a Problem,
    tolerance: f64,
    longest_step: f64,
    equation: Equation<'a>,
    solver: Option<Solver>,
    /// Where the solver has got to.
    t: f64,
    y: Packed,
    /// The next edge, at which the solver starts afresh.
    stretch_end: f64,
    /// The largest ‖ω‖ and ‖v‖ so far, which give L and v their scales.
    peaks: (f64, f64),
    work: f64,
}

struct Equation<'a> {
    problem: &'a Problem,
    forces: Option<Forces>,
}

impl ODE<f64, Packed> for Equation<'_> {
    fn diff(&self, t: f64, y: &Packed, rate: &mut Packed) {
        let (pipeline, y) = (Pipeline::new(&self.problem.body, self.forces.as_ref()), unpack(y));
        let r = QuaternionDerivative::matrix(&y.attitude);
        let load = pipeline.loads(Stores::Momentum, t, &r, &y);
        *rate = pack(&Phase {
            attitude: QuaternionDerivative::rate(
                &y.attitude,
                &pipeline.dynamics.angular_velocity(&r, &y.angular),
            ),
            angular: load.map_or_else(Vector3::zeros, |load| load.torque),
            position: y.velocity,
            velocity: load.map_or_else(Vector3::zeros, |load| load.acceleration),
        });
    }
}

impl<'a> Adaptive<'a> {
    /// A tight solve and a looser one. Their longest steps differ, so they do not err alike.
    pub fn pair(problem: &'a Problem) -> [Self; 2] {
        let mut longest_step = problem.clock.duration / 16.0;
        // In flight nothing warns of the ground, and a long step could pass over a whole bounce.
        if problem.schedule.loads().iter().any(|it| matches!(it.load, AnyLoad::Ground(_))) {
            let limit = step_limit(problem, longest_step).unwrap_or(longest_step);
            longest_step = limit.max(problem.clock.duration / 1e4);
        }
        [Self::new(problem, 3e-15, longest_step), Self::new(problem, 3e-14, 1.3 * longest_step)]
    }

    fn new(problem: &'a Problem, tolerance: f64, longest_step: f64) -> Self {
        Self {
            problem,
            tolerance,
            longest_step,
            equation: Equation { problem, forces: None },
            solver: None,
            t: 0.0,
            y: pack(&Phase::from_snapshot(&problem.start.snapshot(Stores::Momentum))),
            stretch_end: 0.0,
            peaks: (0.0, 0.0),
            work: 0.0,
        }
    }

    pub fn at(&mut self, t: f64) -> Result<Snapshot> {
        while self.t < t {
            if self.t >= self.stretch_end {
                self.restart(t)?;
            }
            self.attempt_step()?;
        }
        let y = match &mut self.solver {
            Some(solver) if t < self.t => solver.interpolate(t.min(solver.t())).map_err(|_| overflow(t))?,
            _ => self.y,
        };
        Ok(unpack(&y).snapshot(Stores::Momentum))
    }

    /// Delivers this moment's instant impulses, and takes up the loads that are on after it.
    fn restart(&mut self, wanted: f64) -> Result<()> {
        let Problem { body, schedule, clock, .. } = self.problem;
        let impulses = schedule.impulses_at(self.t);
        let pipeline = Pipeline::new(body, impulses.as_ref());
        self.y = pack(&pipeline.after_impulses(Stores::Momentum, self.t, &unpack(&self.y)));
        self.equation.forces = schedule.on_from(self.t);
        self.stretch_end = schedule.next_edge(self.t).min(if wanted > clock.duration {
            2.0 * wanted
        } else {
            clock.duration
        });
        self.start_solver(self.longest_step / 64.0)
    }

    fn start_solver(&mut self, h: f64) -> Result<()> {
        let solver = Solver::rkv989e().rtol(self.tolerance).max_steps(usize::MAX).max_rejects(usize::MAX);
        let solver = self.solver.insert(solver.h0(h.min(self.stretch_end - self.t)));
        solver.init(&self.equation, self.t, self.stretch_end, &self.y).map(drop).map_err(|_| self.too_stiff())
    }

    fn attempt_step(&mut self) -> Result<()> {
        self.problem.cancellation.check()?;
        self.spend()?;
        let floors = self.error_floors();
        let Some(solver) = &mut self.solver else { return Ok(()) };
        let left = self.stretch_end - self.t;
        let h = solver.h().min(self.longest_step);
        // The solver takes a sliver of a last step for a breakdown, so what is left is shared evenly.
        let end = if h >= left { self.stretch_end } else { self.t + h.min(0.5 * left) };
        // Taken as a difference, the step leaves no rounding between the state and its time.
        let h = end - self.t;
        solver.atol = floors.into();
        solver.set_h(h);
        if h == 0.0 || solver.step(&self.equation).is_err() {
            return Err(self.too_stiff());
        }
        if !solver.y().iter().sum::<f64>().is_finite() {
            // The solver accepts a trial step that overflowed.
            return if h > 1e-100 { self.start_solver(1e-3 * h) } else { Err(overflow(self.t)) };
        }
        if solver.t() != self.t {
            (self.t, self.y) = (end, *solver.y());
        }
        Ok(())
    }

    /// The error allowed in each component as it passes through zero, in the body's own scales.
    fn error_floors(&mut self) -> Packed {
        let (body, y) = (&self.problem.body, unpack(&self.y));
        let moments = &body.inertia.moments;
        let omega =
            Dynamics::new(body).angular_velocity(&QuaternionDerivative::matrix(&y.attitude), &y.angular).body;
        self.peaks = (self.peaks.0.max(omega.norm()), self.peaks.1.max(y.velocity.norm()));
        let length = body.length_scale();
        let rate = self.peaks.0.max(self.problem.clock.duration.recip());
        let least_moment = moments.iter().copied().find(|&moment| moment > 0.0).unwrap_or(f64::MAX.sqrt());
        let scales = Phase {
            attitude: Quaternion::new(1.0, 1.0, 1.0, 1.0),
            angular: Vector3::repeat((least_moment * rate).max(y.angular.norm())),
            position: Vector3::repeat(length),
            velocity: Vector3::repeat(self.peaks.1.max(length * rate)),
        };
        pack(&scales).map(|scale| scale * self.tolerance)
    }

    /// Gives up early on a solve that is not on course to finish within its budget.
    fn spend(&mut self) -> Result<()> {
        let Problem { clock, schedule, .. } = self.problem;
        let loads = self.equation.forces.as_ref().map_or(0, |forces| forces.loads.len());
        let cost = 1.0 + loads as f64 / 4.0;
        self.work += cost;
        // Someone who asks for many steps is ready to wait for as many of the reference's.
        let budget =
            BUDGET.max(cost * self.problem.step_budget()) + 4.0 * cost * schedule.edges().len() as f64;
        if self.work > 0.25 * BUDGET + budget * (self.t / clock.duration).min(2.0) {
            Err(self.too_stiff())
        } else {
            Ok(())
        }
    }

    fn too_stiff(&self) -> Error {
        let step = self.solver.as_ref().map_or(0.0, |solver| solver.h());
        let message = format!(
            "the reference cannot finish: at t = {} s of {} s the motion needs steps of {} s",
            rounded(self.t, 3),
            rounded(self.problem.clock.duration, 6),
            rounded(step, 2),
        );
        let remedy = "a load is too stiff or the motion too fast for so long a run: lower the stiffness, damping or \
                      spin, or shorten the duration; a smaller `dt` also gives the reference more steps";
        Error::new(ErrorKind::Reference, message, remedy)
    }
}

pub(super) fn overflow(t: f64) -> Error {
    let message =
        format!("the reference cannot finish: the true motion overflows at t = {} s", rounded(t, 3));
    Error::new(ErrorKind::Reference, message, "lower the loads, or shorten the duration")
}

fn pack(y: &Unpacked) -> Packed {
    let (q, l, p, v) = (&y.attitude, &y.angular, &y.position, &y.velocity);
    [q.w, q.i, q.j, q.k, l.x, l.y, l.z, p.x, p.y, p.z, v.x, v.y, v.z]
}

fn unpack(y: &Packed) -> Unpacked {
    let vector = |at: usize| Vector3::new(y[at], y[at + 1], y[at + 2]);
    Phase {
        attitude: Quaternion::from_parts(y[0], vector(1)),
        angular: vector(4),
        position: vector(7),
        velocity: vector(10),
    }
}
