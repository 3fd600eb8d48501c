//! The time to reach a given accuracy, against general solvers.

use std::hint::black_box;

use anyhow::{Context, Result, bail, ensure};
use polhode::{Recommendation, Scenario, Settings, State};

use crate::cases::{self, Motion};
use crate::peer::python::Python;
use crate::peer::{Run, angle, dop853};
use crate::table::{Row, Side, Unit};
use crate::timing::{in_turns, quickest, timed};

/// In radians, at the end of the run.
const ACCURACY: f64 = 1e-10;

/// The closed form against heyoka, ode_solvers and SciPy.
pub fn free_body(python: &mut Python) -> Result<Vec<Row>> {
    let (scenario, motion) = cases::long_tumble()?;
    let truth = scenario.true_state(motion.duration)?;
    let row = |name, target, solve: &mut dyn FnMut(f64) -> Result<Run>| -> Result<Row> {
        let tolerance = loosest_tolerance(name, &truth, solve)?;
        let (peer, ours) = in_turns(|| Ok(solve(tolerance)?.seconds), || closed_form(&scenario))?;
        Ok(Row {
            work: format!("`free-b` at {} s, to {ACCURACY:e} rad", motion.duration),
            unit: Unit::Solve,
            peer: Side::new(format!("{name}, tolerance {tolerance:.1e}"), peer),
            ours: Side::new("closed form", ours),
            target,
        })
    };
    Ok(vec![
        row("heyoka", Some(150.0), &mut |tolerance| python.heyoka(&motion, tolerance))?,
        row("ode_solvers Dop853", None, &mut |tolerance| dop853::solve(&motion, tolerance))?,
        row("SciPy DOP853", None, &mut |tolerance| python.scipy(&motion, tolerance))?,
    ])
}

pub fn heavy_top(python: &mut Python) -> Result<Row> {
    let candidates = ["blanes-moan4", "blanes-moan6", "split6", "exp-map+rk4"];
    stepping(python, "load-heavy-top", cases::heavy_top()?, &candidates, Some(1.5))
}

pub fn stepped_free_body(python: &mut Python) -> Result<Row> {
    stepping(python, "free-b", cases::long_tumble()?, &["dmv8", "dmv10", "blanes-moan6", "split6"], None)
}

/// The one of `candidates` that `sweep` recommends, against heyoka.
///
/// `sweep` holds ours to the accuracy all along the run, and heyoka is held to it at the end only.
fn stepping(
    python: &mut Python,
    name: &str,
    (scenario, motion): (Scenario, Motion),
    candidates: &[&str],
    target: Option<f64>,
) -> Result<Row> {
    let truth = scenario.true_state(motion.duration)?;
    let tolerance = loosest_tolerance("heyoka", &truth, &mut |tolerance| python.heyoka(&motion, tolerance))?;

    let candidates = cases::with_methods(scenario.clone(), candidates)?;
    let Recommendation { method, run, .. } = recommend(&candidates)?;
    let chosen = cases::with_methods(scenario, &[&method])?;
    let comparison = polhode::compare(&chosen.clone().with_dt(run.dt)?, &Settings::default())?;
    let error = angle(&comparison.methods[0].last.orientation, &truth.orientation);
    ensure!(error <= ACCURACY, "`{method}` ends {error:.1e} rad from the true state");

    let (peer, ours) =
        in_turns(|| Ok(python.heyoka(&motion, tolerance)?.seconds), || Ok(recommend(&chosen)?.run.seconds))?;
    Ok(Row {
        work: format!("`{name}` over {} s, to {ACCURACY:e} rad", motion.duration),
        unit: Unit::Solve,
        peer: Side::new(format!("heyoka, tolerance {tolerance:.1e}"), peer),
        ours: Side::new(format!("`{method}`, step {:.2e} s", run.dt), ours),
        target,
    })
}

/// The first of four tolerances a decade, from 1e-6 to 1e-16, at which a solver really is accurate.
fn loosest_tolerance(name: &str, truth: &State, solve: &mut dyn FnMut(f64) -> Result<Run>) -> Result<f64> {
    let mut least = f64::INFINITY;
    for tolerance in (24..=64).map(|quarters| 10f64.powf(-f64::from(quarters) / 4.0)) {
        let error = solve(tolerance)?.angle_from(&truth.orientation);
        if error <= ACCURACY {
            eprintln!("  {name} ends {error:.1e} rad from the true state at tolerance {tolerance:.1e}");
            return Ok(tolerance);
        }
        least = least.min(error);
    }
    bail!("at no tolerance is {name} within {ACCURACY:e} rad of the true state; its best is {least:.1e} rad")
}

/// The seconds for one `true_state`, set-up included. One call is too short for the clock.
fn closed_form(scenario: &Scenario) -> Result<f64> {
    const CALLS: u32 = 200;
    let calls = || {
        for _ in 0..CALLS {
            black_box(black_box(scenario).true_state(black_box(scenario.duration()))?);
        }
        Ok(())
    };
    quickest(|| Ok(timed(calls)?.1 / f64::from(CALLS)))
}

fn recommend(scenario: &Scenario) -> Result<Recommendation> {
    let sweep = polhode::sweep(scenario, Some(ACCURACY), &Settings::default())?;
    sweep.recommendation.with_context(|| format!("no method reaches {ACCURACY:e} rad: {:?}", sweep.warnings))
}
