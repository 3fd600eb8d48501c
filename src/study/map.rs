//! Each method's error over every direction of the starting spin.

use nalgebra::{UnitQuaternion, Vector3};
use serde::Serialize;

use super::stopwatch::Stopwatch;
use super::truth::{UNTRUSTED, scales_and_end};
use super::{Caution, Settings};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::parallel::*;
use crate::base::text::count;
use crate::input::scenario::Scenario;
use crate::method::{BLOCK, Method};
use crate::physics::problem::{Initial, Problem, Snapshot};
use crate::physics::rotation::{angle_between, length};

/// The error that a [`map`] shows, at the end of the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Measure {
    /// The angle from the true orientation, in radians.
    Orientation,
    /// The size of the energy error, as a fraction of the peak kinetic energy.
    Energy,
}

/// The results of [`map`]. Serialised, it is what `polhode map --json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SpinMap {
    /// The scenario's name.
    pub name: String,
    /// Reasons to error_estimate the scenario or the results.
    pub warnings: Vec<String>,
    /// How many directions were run.
    pub directions: usize,
    /// Which error is shown.
    pub measure: Measure,
    /// The largest of the references' own errors, estimated, in the same measure.
    pub reference_error: f64,
    /// Each method's results, in the scenario's order.
    pub methods: Vec<MethodMap>,
    #[serde(skip)]
    pub(crate) scenario: Scenario,
}

/// One method over all directions. An error is infinite where the method diverged or failed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MethodMap {
    /// The method's canonical name.
    pub method: String,
    /// The least error.
    pub best: f64,
    /// The middle one.
    pub median: f64,
    /// The greatest.
    pub worst: f64,
    /// The starting Ω, in the body frame, that gave the greatest.
    pub worst_angular_velocity: [f64; 3],
    /// In how many directions it diverged or failed.
    pub diverged: usize,
    /// Over all threads. It counts each body's set-up and measuring, but neither substeps nor the references.
    pub body_steps_per_second: f64,
    /// The error for each of [`SpinMap::spins`].
    #[serde(skip)]
    pub errors: Vec<f64>,
}

/// The end of one direction's true motion.
struct Target {
    orientation: UnitQuaternion<f64>,
    energy: f64,
    energy_scale: f64,
    error_estimate: f64,
}

/// The direction numbered `index` of a Fibonacci lattice, in principal axes. Its z falls with `index`.
pub(crate) fn lattice(index: usize, directions: usize) -> Vector3<f64> {
    let z = 1.0 - (2 * index + 1) as f64 / directions as f64;
    let (sin, cos) = (index as f64 * std::f64::consts::PI * (3.0 - 5f64.sqrt())).sin_cos();
    let radius = ((1.0 - z) * (1.0 + z)).sqrt();
    Vector3::new(radius * cos, radius * sin, z)
}

fn spin(problem: &Problem, index: usize, directions: usize) -> Vector3<f64> {
    problem.body.inertia.axes * lattice(index, directions) * length(problem.start.omega_body.as_slice())
}

impl SpinMap {
    /// Each starting Ω, in the body frame.
    pub fn spins(&self) -> impl ExactSizeIterator<Item = Vector3<f64>> {
        (0..self.directions).map(|index| spin(&self.scenario.problem, index, self.directions))
    }
}

/// Runs each method from evenly spread directions of the starting spin, at the scenario's speed,
/// and judges each run against its own reference. It uses every thread of rayon's current pool.
pub fn map(scenario: &Scenario, directions: usize, measure: Measure, settings: &Settings) -> Result<SpinMap> {
    check(scenario, directions)?;
    settings.allow(scenario.total_steps() * directions as f64, scenario)?;
    let scenario = &settings.watch(scenario)?;
    let (problem, progress) = (&scenario.problem, &*settings.progress);
    // Without a closed form, the references take most of the time.
    let reference_work = if problem.has_closed_form() { 1 } else { 50 };
    progress.plan((directions * (scenario.methods.len() + reference_work)) as u64);
    let start = |index| problem.start.with_spin(&problem.body, spin(problem, index, directions));
    let target = |index| {
        settings.cancellation.check()?;
        progress.advance(reference_work as u64);
        Target::new(&Problem { start: start(index), ..problem.clone() }, measure)
    };
    let targets: Vec<_> = (0..directions)
        .into_par_iter()
        .map(target)
        .collect::<Result<_>>()
        .map_err(|error| error.at(scenario.places.loads.clone()))?;

    let run = |method: &Method| {
        let (mut errors, stopwatch) = (vec![0.0; directions], Stopwatch::start());
        errors.par_chunks_mut(BLOCK).zip(targets.par_chunks(BLOCK)).enumerate().for_each(
            |(block, (errors, targets))| {
                let starts: Vec<Initial> =
                    (0..errors.len()).map(|lane| start(block * BLOCK + lane)).collect();
                for ((error, end), target) in
                    errors.iter_mut().zip(method.run_many(problem, &starts)).zip(targets)
                {
                    *error =
                        end.and_then(|end| target.error(problem, &end, measure)).unwrap_or(f64::INFINITY);
                }
                progress.advance(errors.len() as u64);
            },
        );
        MethodMap::new(method, problem, errors, stopwatch.seconds())
    };
    let methods = scenario.methods.iter().map(run).collect();
    settings.cancellation.check()?;
    let mut warnings = scenario.warnings();
    let untrusted = targets.iter().filter(|target| target.error_estimate > UNTRUSTED).count();
    if untrusted > 0 {
        warnings.push(Caution::TooSensitiveIn(untrusted).to_string());
    }
    Ok(SpinMap {
        name: scenario.name.clone(),
        warnings,
        directions,
        measure,
        reference_error: targets.iter().map(|target| target.error_estimate).fold(0.0, f64::max),
        methods,
        scenario: scenario.clone(),
    })
}

fn check(scenario: &Scenario, directions: usize) -> Result<()> {
    let (Problem { body, start, .. }, places) = (&scenario.problem, &scenario.places);
    if scenario.problem.gyro.is_some() {
        let message = "`map` tries every direction of a body's starting spin, and in prescribed motion the spin is given";
        return Err(Error::input(message, "use `vary` to try other cones and rates").at(places.body.clone()));
    }
    if body.inertia.locked_axes() > 0 {
        let what = if body.planar {
            "a planar body spins about z only"
        } else {
            "this body cannot spin about its locked axes"
        };
        let message = format!("`map` tries every direction of spin, and {what}");
        return Err(
            Error::input(message, "use a 3D body with three non-zero moments").at(places.body.clone())
        );
    }
    if start.omega_body == Vector3::zeros() {
        let message = "`map` turns the starting spin to every direction, and this scenario has none";
        return Err(Error::input(
            message,
            "add `start: (angular_velocity: Body(0, 0, 2))`; only its size counts",
        )
        .at(places.start.clone()));
    }
    let most = limits::DIRECTIONS;
    if !(1..=most).contains(&directions) {
        let message = format!(
            "{} directions are outside the limits of 1 to {}",
            count(directions as f64),
            count(most as f64)
        );
        return Err(Error::limit(message, "change the `directions`"));
    }
    Ok(())
}

impl Target {
    fn new(problem: &Problem, measure: Measure) -> Result<Self> {
        // Loads change the kinetic energy, so its peak has to be looked for.
        let looks = if measure == Measure::Energy && problem.has_loads() { 200 } else { 0 };
        let (scales, end) = scales_and_end(problem, looks)?;
        let error_estimate = end.error_estimate.relative_to(&scales);
        Ok(Self {
            orientation: end.state.orientation,
            energy: end.state.energy,
            energy_scale: scales.energy().unwrap_or(1.0),
            error_estimate: if measure == Measure::Energy {
                error_estimate.energy
            } else {
                error_estimate.orientation
            },
        })
    }

    fn error(&self, problem: &Problem, end: &Snapshot, measure: Measure) -> Option<f64> {
        let state = problem.observe(problem.clock.duration, end);
        state.is_finite().then(|| match measure {
            Measure::Orientation => angle_between(&state.orientation, &self.orientation),
            Measure::Energy => (state.energy - self.energy).abs() / self.energy_scale,
        })
    }
}

impl MethodMap {
    fn new(method: &Method, problem: &Problem, errors: Vec<f64>, seconds: f64) -> Self {
        let (mut sorted, n) = (errors.clone(), errors.len());
        sorted.sort_unstable_by(f64::total_cmp);
        let worst = errors.iter().position(|&error| error == sorted[n - 1]).unwrap_or(0);
        Self {
            method: method.name().to_owned(),
            best: sorted[0],
            median: 0.5 * (sorted[(n - 1) / 2] + sorted[n / 2]),
            worst: sorted[n - 1],
            worst_angular_velocity: spin(problem, worst, n).into(),
            diverged: errors.iter().filter(|error| error.is_infinite()).count(),
            body_steps_per_second: problem.clock.step_count() * n as f64 / seconds,
            errors,
        }
    }
}
