//! A method's name into a runnable stepper, from one catalogue.

mod batch;
mod catalogue;
mod integrator;
mod name;
mod preset;
mod simulation;
mod stepper;

use std::fmt;

use crate::body::Body;
use crate::error::{Error, Result};
use crate::problem::{Initial, Keeps, Problem, Schedule, Scheduled, Snapshot};
use crate::scheme::{Facts, Invariant, Order};

pub(crate) use batch::BLOCK;
pub use catalogue::Catalogue;
pub(crate) use integrator::{MOST_DRIFT, Stop, Trouble};
pub(crate) use name::{OPTIONS, Recipe};
pub(crate) use preset::PRESETS;
pub use simulation::Simulation;
pub(crate) use stepper::Stepper;

/// One way of integrating: a backend, a scheme and options. [`Catalogue::method`] makes one.
#[derive(Clone)]
pub struct Method {
    name: String,
    pub(crate) recipe: Recipe,
    pub(crate) facts: Facts,
    kernel: catalogue::Kernel,
}

impl Method {
    /// The canonical name: lower case, with hyphens, and with the defaults left out.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The declared order on a body with no loads.
    pub fn free_order(&self) -> Order {
        if self.recipe.mistake.is_some() { Order::None } else { self.facts.free_order }
    }

    /// The declared order under smooth loads.
    pub fn loaded_order(&self) -> Order {
        if self.recipe.mistake.is_some() { Order::None } else { self.facts.loaded_order }
    }

    /// What it keeps to rounding on a free body.
    pub fn conserves(&self) -> &[Invariant] {
        if self.recipe.mistake.is_some() { &[] } else { self.facts.conserves }
    }

    /// The presets that take exactly these steps, in either precision.
    pub(crate) fn engines(&self) -> Vec<&'static str> {
        let spelling = Recipe { single: false, ..self.recipe.clone() }.spelling();
        PRESETS.iter().filter(|preset| preset.stands_for == spelling).map(|preset| preset.name).collect()
    }

    /// Refuses a body that the method is not made for.
    fn check_body(&self, body: &Body) -> Result<()> {
        if self.facts.name == "planar" && !body.planar {
            return Err(Error::input(
                "the method `planar` has one angle only, and this body moves in 3D",
                "use a 3D method, or write the scenario as `Planar(…)`",
            ));
        }
        if self.facts.keeps != Keeps::Momentum && body.inertia.locked_axes() == 1 {
            return Err(Error::input(
                format!(
                    "`{self}` keeps angular velocity, so it would solve another equation on a body with one locked axis"
                ),
                "use a scheme that keeps momentum, such as `rk4`, or give the rod a thickness",
            ));
        }
        Ok(())
    }

    /// Refuses a problem that the method, or its mistake, does not apply to.
    pub(crate) fn check(&self, problem: &Problem) -> Result<()> {
        self.check_body(&problem.body)?;
        let Some(mistake) = self.recipe.mistake.filter(|mistake| mistake.is_in_loads()) else {
            return Ok(());
        };
        if problem.schedule.loads().iter().any(|it| mistake.rewrite(&it.load, &problem.body).is_some()) {
            return Ok(());
        }
        let about = mistake.describe();
        let message = format!("the mistake `{}` would change nothing in this scenario", about.name);
        Err(Error::input(message, format!("it needs {}", about.needs)))
    }

    fn own_loads(&self, body: &Body, schedule: &Schedule) -> Schedule {
        let Some(mistake) = self.recipe.mistake else { return schedule.clone() };
        let rewritten = |it: &Scheduled| Scheduled {
            load: mistake.rewrite(&it.load, body).unwrap_or_else(|| it.load.clone()),
            timing: it.timing,
        };
        Schedule::new(schedule.loads().iter().map(rewritten).collect())
    }

    pub(crate) fn stepper(&self, problem: &Problem) -> Stepper {
        Stepper::new(self, &problem.body, &problem.start, &problem.schedule)
    }

    pub(crate) fn is_vectorised(&self, problem: &Problem) -> bool {
        self.kernel.run_block.is_some() && problem.is_free() && self.recipe.repair_every == Some(1)
    }

    /// Where each of up to [`BLOCK`] starts ends up, or `None` where the method stopped.
    pub(crate) fn run_many(&self, problem: &Problem, starts: &[Initial]) -> Vec<Option<Snapshot>> {
        let Problem { body, clock, schedule, .. } = problem;
        if let Some(run_block) = self.kernel.run_block.filter(|_| self.is_vectorised(problem)) {
            return run_block(body, starts, clock, self.recipe.substeps);
        }
        let alone = |start| {
            let mut stepper = Stepper::new(self, body, start, schedule);
            stepper.run_to(body, clock, clock.steps()).ok().map(|()| stepper.snapshot())
        };
        starts.iter().map(alone).collect()
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl fmt::Debug for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Method").field(&self.name).finish()
    }
}
