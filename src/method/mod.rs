//! The methods. The [`Catalogue`] makes one from its name, and the step loop runs it.
//!
//! A method is a backend under a [`scheme`], an [`engine`]'s own step, or a [`rule`] for a gyroscope's
//! samples. Any of them may have a deliberate [`mistake`].

mod catalogue;
pub(crate) mod engine;
pub(crate) mod mistake;
mod prescribed;
pub(crate) mod rule;
pub(crate) mod scheme;
mod simulation;
mod step_loop;

use std::any::TypeId;
use std::fmt;

use crate::backend::Backend;
use crate::base::cancel::Cancellation;
use crate::base::error::{Error, Result};
use crate::method::mistake::Mistake;
use crate::method::scheme::{Bodies, Facts, Invariant, Order};
use crate::physics::body::Body;
use crate::physics::problem::{Initial, Problem, Schedule, Scheduled, Snapshot};

pub use catalogue::Catalogue;
pub(crate) use catalogue::Recipe;
#[cfg(feature = "cli")]
pub(crate) use catalogue::{OPTIONS, PRESET_OPTIONS};
pub use simulation::Simulation;
pub(crate) use step_loop::batch::BLOCK;
pub(crate) use step_loop::{Limited, MAX_CONSTRAINT_DRIFT, Stepper, Stop, StopReason};

/// One way of integrating: a backend, a scheme and options. [`Catalogue::method`] makes one.
#[derive(Clone)]
pub struct Method {
    name: String,
    pub(crate) recipe: Recipe,
    pub(crate) facts: Facts,
    backend: TypeId,
    kernel: catalogue::Kernel,
    /// The loop for prescribed motion. `None` for a method that needs the angular momentum.
    strapdown: Option<step_loop::strapdown::Launch>,
    /// Whether one update of the orientation, once repaired, is of order 2 at a constant angular velocity.
    rotates_to_second_order: bool,
    /// False on a user's backend, where the cost in `facts` is only that of the scheme on the quaternion.
    pub(crate) has_known_cost: bool,
}

impl Method {
    /// The canonical name: lower case, with hyphens, and with the defaults left out.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The declared order on a body with no loads. For a gyroscope's rule, it is the order on angular rates,
    /// if the rule takes those.
    pub fn free_order(&self) -> Order {
        self.unless_mistaken(self.facts.free_order)
    }

    /// The declared order under smooth loads. A few methods have a lower one under damping.
    pub fn loaded_order(&self) -> Order {
        self.unless_mistaken(self.facts.loaded_order)
    }

    /// The declared order under smooth loads that depend on the velocities.
    pub(crate) fn damped_order(&self) -> Order {
        self.unless_mistaken(self.facts.damped_order)
    }

    fn unless_mistaken(&self, order: Order) -> Order {
        if self.recipe.mistake.is_none_or(Mistake::shrinks_with_the_step) { order } else { Order::None }
    }

    /// The same method with this number of substeps, if it can have them.
    pub(crate) fn with_substeps(&self, substeps: u32) -> Option<Self> {
        let mut recipe = Recipe { substeps, ..self.recipe.clone() };
        if let Some(preset) = &mut recipe.preset {
            *preset.tuning.substeps.as_mut()? = substeps;
        }
        Some(Self { name: recipe.spelling(), recipe, ..self.clone() })
    }

    /// Whichever of the declared orders holds on a problem.
    pub(crate) fn order_on(&self, problem: &Problem) -> Order {
        if let Some(facts) = problem.gyro.as_ref().and_then(|gyro| self.rule()?.facts(gyro.sensor())) {
            return self.order_with(facts);
        }
        match problem.schedule.loads() {
            [] => self.free_order(),
            loads if loads.iter().any(|it| it.load.get().depends_on_velocity()) => self.damped_order(),
            _ => self.loaded_order(),
        }
    }

    /// What it conserves on a free body, up to rounding error.
    pub fn conserves(&self) -> &[Invariant] {
        if self.recipe.mistake.is_some() { &[] } else { self.facts.conserves }
    }

    pub(crate) fn has_backend<B: Backend>(&self) -> bool {
        self.backend == TypeId::of::<B>()
    }

    /// False for one that has a user's own backend.
    #[cfg(feature = "cli")]
    pub(crate) fn is_standard(&self) -> bool {
        Catalogue::standard().method(&self.name).is_ok_and(|standard| standard.backend == self.backend)
    }

    /// Whether it is a backend under the default scheme, with no option.
    #[cfg(feature = "figures")]
    pub(crate) fn is_plain(&self) -> bool {
        self.facts.name == catalogue::DEFAULT_SCHEME && self.recipe_without_options().is_some()
    }

    /// Its base and its scheme, if it takes no option.
    #[cfg(feature = "figures")]
    pub(crate) fn recipe_without_options(&self) -> Option<(&'static str, Option<&'static str>)> {
        let Recipe { base, scheme, .. } = self.recipe;
        (self.recipe == Recipe { scheme, ..Recipe::plain(base) }).then_some((base, scheme))
    }

    /// The gap between 1 and the next number in the method's precision.
    pub(crate) fn rounding(&self) -> f64 {
        if self.recipe.single { f64::from(f32::EPSILON) } else { f64::EPSILON }
    }

    /// Refuses a body that the method is not made for.
    fn check_body(&self, body: &Body) -> Result<()> {
        if self.facts.applies_to == Bodies::None {
            return Err(self.needs_prescribed_motion());
        }
        if self.facts.applies_to == Bodies::Planar && !body.planar {
            return Err(Error::input(
                format!("the method `{}` has one angle only, and this body moves in 3D", self.facts.name),
                "use a 3D method, or write the scenario as `Planar(…)`",
            ));
        }
        if self.facts.applies_to == Bodies::AllButRods && body.inertia.locked_axes() == 1 {
            return Err(Error::input(
                format!(
                    "`{self}` stores the angular velocity, so it would solve the wrong equation on a body with one locked axis"
                ),
                "use a method that stores the angular momentum, such as `quaternion+rk4`, or give the rod a thickness",
            ));
        }
        if self.facts.applies_to == Bodies::Unlocked && body.inertia.locked_axes() > 0 {
            let what =
                if body.planar { "a planar body has two locked axes" } else { "this body has a locked axis" };
            return Err(Error::input(
                format!("`{self}` divides by each moment of inertia, and {what}, with a moment of zero"),
                "use `split2`, which takes any body",
            ));
        }
        Ok(())
    }

    /// Refuses a problem that the method, or its mistake, does not apply to.
    pub(crate) fn check(&self, problem: &Problem) -> Result<()> {
        if let Some(gyro) = &problem.gyro {
            return self.check_on(gyro);
        }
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
        self.stepper_from(problem, &problem.start)
    }

    pub(crate) fn stepper_from(&self, problem: &Problem, start: &Initial) -> Stepper {
        let Problem { body, schedule, cancellation, .. } = problem;
        let integrator = match problem.readings() {
            Some(gyro) => {
                let (launch, rule) =
                    self.strapdown.zip(self.rule()).expect("a scenario has checked its methods");
                launch(gyro, &start.orientation, rule, &self.recipe)
            }
            None => (self.kernel.launch)(body, start, &self.recipe),
        };
        Stepper::new(integrator, self.recipe.substeps, self.own_loads(body, schedule), cancellation.clone())
    }

    /// For a body that is stepped with no clock.
    fn stepper_on(&self, body: &Body, start: &Initial, schedule: &Schedule) -> Stepper {
        let integrator = (self.kernel.launch)(body, start, &self.recipe);
        Stepper::new(
            integrator,
            self.recipe.substeps,
            self.own_loads(body, schedule),
            Cancellation::default(),
        )
    }

    pub(crate) fn is_vectorised(&self, problem: &Problem) -> bool {
        let has_own_repair = self.recipe.repair_every == Some(1) && !self.recipe.polar;
        self.kernel.run_block.is_some() && !problem.has_loads() && has_own_repair
    }

    /// Where each of up to [`BLOCK`] starts ends up, or `None` where the method stopped.
    pub(crate) fn run_many(&self, problem: &Problem, starts: &[Initial]) -> Vec<Option<Snapshot>> {
        let Problem { body, clock, .. } = problem;
        if let Some(run_block) = self.kernel.run_block.filter(|_| self.is_vectorised(problem)) {
            return run_block(problem, starts, &self.recipe);
        }
        let alone = |start| {
            let mut stepper = self.stepper_from(problem, start);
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
