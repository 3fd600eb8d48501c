//! Replays the catalogue to find what reproduces a file.

use nalgebra::Vector3;

use super::trace::{MOST_REPLAYED, Mark, Trace};
use crate::dynamics::Dynamics;
use crate::engine::{ENGINES, Preset, Tuning};
use crate::method::{Catalogue, Method, Recipe};
use crate::mistake::Mistake;
use crate::parallel::*;
use crate::problem::{Clock, Problem};
use crate::rotation::{angle_between, exp};
use crate::scenario::Scenario;
use crate::study::Settings;

const USUAL_SUBSTEPS: [u32; 9] = [1, 2, 3, 4, 5, 6, 8, 10, 16];
/// The size of the nudge that shows how much a motion magnifies rounding.
const NUDGE: f64 = 1e-10;
/// Rounding that has been magnified past this, in radians, could pass for any method.
const MOST_NOISE: f64 = 1e-2;

pub(super) struct Identity {
    /// Each match with its gap, best first.
    pub methods: Vec<(Method, f64)>,
    pub identification: Identification,
}

/// How the search for a method ended.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Identification {
    /// The file is the true motion to this many radians, so any good method would match. With the
    /// time after which the reference cannot tell, if there is one.
    Exact { precision: f64, only_until: Option<f64> },
    /// The row at this time is not at a step's end, so nothing was replayed.
    BetweenSteps { t: f64 },
    /// No row after the start comes within the steps that a replay may take.
    OutOfReach,
    /// The only matches could be down to `f32` rounding.
    WithinF32Rounding,
    /// Every method splits a step where a load switches, and few programs do, so such a time is a hint.
    Unmatched { switch_inside_step: Option<f64> },
    /// With the time at which the replays ended, if the file goes on.
    Matched { only_until: Option<f64> },
}

pub(super) fn identify(
    scenario: &Scenario,
    trace: &Trace,
    trusted_until: Option<f64>,
    catalogue: &Catalogue,
    settings: &Settings,
) -> Identity {
    let nothing = |identification| Identity { methods: Vec::new(), identification };
    if trace.is_exact {
        let precision = trace
            .points
            .iter()
            .filter(|point| trusted_until.is_none_or(|until| point.row.t <= until))
            .map(|point| point.rounding.max(point.truth.error_estimate.orientation))
            .fold(0.0, f64::max);
        return nothing(Identification::Exact { precision, only_until: trusted_until });
    }
    if let Some(mark) = trace.marks.iter().find(|mark| mark.step.is_none()) {
        return nothing(Identification::BetweenSteps { t: mark.t });
    }
    let candidates = candidates(scenario, catalogue);
    let most = (MOST_REPLAYED as u64).min(settings.max_steps / candidates.len().max(1) as u64);
    let marks = &trace.marks[..trace.marks.partition_point(|mark| mark.step <= Some(most))];
    let Some(last) = marks.last().filter(|last| last.step > Some(0)) else {
        return nothing(Identification::OutOfReach);
    };
    let (dt, steps) = (scenario.dt(), last.step.unwrap_or(0));
    let duration = if steps == scenario.problem.clock.steps() && last.t <= scenario.duration() + 0.1 * dt {
        scenario.duration()
    } else {
        steps as f64 * dt
    };
    let problem = Problem { clock: Clock { dt, duration }, ..scenario.problem.clone() };

    let search = |single: bool| -> Vec<(Method, f64)> {
        let first_match = |variants: &Vec<Method>| {
            let mut tried = variants.iter().filter(|method| !(single && method.recipe.single));
            tried.find_map(|method| Some((method.clone(), replay(method, &problem, marks, single)?)))
        };
        candidates.par_iter().filter_map(first_match).collect()
    };
    let mut methods = search(false);
    if methods.is_empty() && trace.precision.may_be_single() {
        // Another program's f32 rounding is not ours, so it is held to the f64 replay, more loosely.
        let as_single = |method: Method| catalogue.method(&format!("{method}+f32")).unwrap_or(method);
        methods = search(true).into_iter().map(|(method, gap)| (as_single(method), gap)).collect();
        // So loose a bound would fit any accurate method. A match must therefore explain most of the
        // file's error, unless the digits show for certain that the program ran in f32.
        let is_certain = |method: &Method| trace.precision.is_surely_single() && method.recipe.substeps == 1;
        let found = methods.len();
        methods.retain(|(method, gap)| *gap < 0.2 * trace.worst || is_certain(method));
        if methods.is_empty() && found > 0 {
            return nothing(Identification::WithinF32Rounding);
        }
    }
    rank(&mut methods, scenario, trace);

    let identification = match methods.len() {
        0 => Identification::Unmatched { switch_inside_step: switch_inside_step(&problem) },
        _ => Identification::Matched { only_until: (marks.len() < trace.rows).then_some(last.t) },
    };
    Identity { methods, identification }
}

/// The first time at which a load switches that is not a step's end.
fn switch_inside_step(problem: &Problem) -> Option<f64> {
    let Clock { dt, duration } = problem.clock;
    let is_inside = |&t: &f64| t < duration && (t / dt - (t / dt).round()).abs() > 1e-6;
    problem.schedule.edges().iter().copied().find(is_inside)
}

/// For each way of stepping, its variants in substeps and precision, the plainest first.
fn candidates(scenario: &Scenario, catalogue: &Catalogue) -> Vec<Vec<Method>> {
    let general = catalogue.known(["planar"]).into_iter().chain(catalogue.methods());
    let mut recipes: Vec<Recipe> =
        general.map(|method| method.recipe).filter(|it| it.preset.is_none()).collect();
    let plain = recipes.clone();
    let drifts = |recipe: &&Recipe| matches!(recipe.base, "quaternion" | "skew-matrix");
    recipes.extend(plain.iter().filter(drifts).map(|recipe| Recipe { repair_every: None, ..recipe.clone() }));
    for mistake in Mistake::ALL {
        recipes.extend(plain.iter().map(|recipe| Recipe { mistake: Some(mistake), ..recipe.clone() }));
    }
    let applies = |recipe: &Recipe| {
        catalogue.method(&recipe.spelling()).ok().filter(|method| method.check(&scenario.problem).is_ok())
    };
    let variants = |recipe: &Recipe| -> Vec<Method> {
        let all = USUAL_SUBSTEPS
            .iter()
            .flat_map(|&substeps| [false, true].map(|single| Recipe { substeps, single, ..recipe.clone() }));
        all.filter_map(|recipe| applies(&recipe)).collect()
    };
    let engine = |preset: Preset| {
        let substeps =
            preset.tuning.substeps.into_iter().flat_map(|own| [own].into_iter().chain(USUAL_SUBSTEPS));
        let substeps = substeps.map(Some).chain(preset.tuning.substeps.is_none().then_some(None));
        let presets =
            substeps.map(|substeps| Preset { tuning: Tuning { substeps, ..preset.tuning }, ..preset });
        let all = presets.flat_map(|preset| [false, true].map(|single| Method::from_preset(preset, single)));
        all.filter(|method| method.check(&scenario.problem).is_ok()).collect()
    };
    let engines = ENGINES.iter().flat_map(|engine| usual_settings(engine.preset())).map(engine);
    let own = scenario.methods.iter().map(|method| vec![method.clone()]);
    recipes
        .iter()
        .filter(|recipe| applies(recipe).is_some())
        .map(variants)
        .chain(engines)
        .chain(own)
        .collect()
}

/// An engine as it comes, and with its damping off or its gyroscopic term switched.
fn usual_settings(preset: Preset) -> Vec<Preset> {
    let mut all = Vec::new();
    for damped in [preset, preset.undamped()] {
        for variant in [damped, damped.with_gyro(!damped.tumbles())] {
            if !all.contains(&variant) {
                all.push(variant);
            }
        }
    }
    all
}

/// Each match with the presets among the matches that take its steps. Those are then no matches of their own.
pub(super) fn with_engines(methods: &[(Method, f64)]) -> Vec<(&Method, f64, Vec<String>)> {
    let steps = |method: &Method| Recipe { single: false, ..method.recipe.clone() }.spelling();
    let home = |preset: &Method| {
        let general = preset.recipe.preset.and_then(|preset| preset.general_method());
        general
            .filter(|name| methods.iter().any(|(it, _)| steps(it) == *name))
            .unwrap_or_else(|| steps(preset))
    };
    let engines = |method: &Method| {
        let presets = methods.iter().map(|(it, _)| it).filter(|it| it.recipe.preset.is_some());
        let mut names: Vec<_> = presets.filter(|it| home(it) == steps(method)).map(steps).collect();
        names.sort_by_key(|name| (name.matches('+').count(), name.clone()));
        names.dedup();
        names
    };
    let own = methods.iter().filter(|(method, _)| home(method) == steps(method));
    own.map(|(method, gap)| (method, *gap, engines(method))).collect()
}

/// The largest gap between the method and the file, if no row's is more than rounding explains.
///
/// A twin from a nudged start shows how much this motion magnifies each step's rounding.
fn replay(method: &Method, problem: &Problem, marks: &[Mark], in_single: bool) -> Option<f64> {
    let (body, start) = (&problem.body, &problem.start);
    let aside = if body.planar { Vector3::z() } else { Vector3::new(0.6, -0.48, 0.64) } * NUDGE;
    let dynamics = Dynamics::new(body);
    // There and back again, which drops any part about a locked axis.
    let free_part = dynamics.body_spin(&dynamics.body_momentum(&aside));
    let mut nudged = start.with_spin(body, start.omega_body + free_part * start.omega_body.norm());
    nudged.orientation = start.orientation * exp(&aside);
    let mut stepper = method.stepper(problem);
    // Our own f32 replay counts only if it is the very same arithmetic.
    let mut twin =
        (!method.recipe.single).then(|| method.stepper(&Problem { start: nudged, ..problem.clone() }));
    let (mut worst, mut magnification) = (0f64, 1f64);
    for mark in marks {
        let step = mark.step?;
        stepper.run_to(body, &problem.clock, step).ok()?;
        let orientation = stepper.snapshot().orientation;
        if let Some(twin) = &mut twin
            && twin.run_to(body, &problem.clock, step).is_ok()
        {
            magnification =
                magnification.max(angle_between(&orientation, &twin.snapshot().orientation) / NUDGE);
        }
        let wander = magnification * (4.0 + (step as f64 * f64::from(method.recipe.substeps)).sqrt());
        let noise = if in_single {
            0.7 * f64::from(f32::EPSILON) * wander
        } else {
            1e-12 + 16.0 * f64::EPSILON * wander
        };
        let gap = angle_between(&orientation, &mark.orientation);
        // Written so that NaN is no match.
        (gap <= mark.rounding + noise.min(MOST_NOISE)).then_some(())?;
        worst = worst.max(gap);
    }
    Some(worst)
}

/// Puts the closest first, and among equals the scenario's own, then the plainest.
fn rank(methods: &mut Vec<(Method, f64)>, scenario: &Scenario, trace: &Trace) {
    let mut seen = std::collections::HashSet::new();
    methods.retain(|(method, _)| seen.insert(method.name().to_owned()));
    let is_listed = |method: &Method| scenario.methods.iter().any(|own| own.recipe == method.recipe);
    // A mistake that changes nothing here is not worth naming.
    if methods.iter().any(|(method, _)| super::findings::is_sound(method)) {
        methods.retain(|(method, _)| method.recipe.mistake.is_none() || is_listed(method));
    }
    // Repair may not change the orientation, but numbers that are no rotation show that there was none.
    let is_unrepaired = |method: &Method| method.recipe.repair_every != Some(1);
    if super::findings::unnormalised(trace).is_some()
        && methods.iter().any(|(method, _)| is_unrepaired(method))
    {
        methods.retain(|(method, _)| is_unrepaired(method));
    }
    let tie = 2.0 * methods.iter().map(|(_, gap)| *gap).fold(f64::INFINITY, f64::min) + 1e-11;
    let key =
        |(method, gap): &(Method, f64)| (gap.max(tie), method.recipe.mistake.is_some(), !is_listed(method));
    methods.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal));
}
