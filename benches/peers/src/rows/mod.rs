//! The comparisons, each with the checks that both sides did the same work.

pub mod accuracy;
pub mod engines;
pub mod scaling;

use anyhow::{Result, ensure};
use polhode::{Measure, Scenario, Settings, SpinMap};
use rayon::ThreadPool;

use crate::timing::quickest;

const BODIES: usize = 4096;

/// A map of a scenario's one method, in which every body reached the end.
fn whole_map(scenario: &Scenario, bodies: usize, pool: &ThreadPool) -> Result<SpinMap> {
    let map = pool.install(|| polhode::map(scenario, bodies, Measure::Orientation, &Settings::default()))?;
    ensure!(map.methods[0].diverged == 0, "`{}` diverged in a map", map.methods[0].method);
    Ok(map)
}

/// The seconds for one body-step in a batch of [`BODIES`].
fn batch_step(scenario: &Scenario, pool: &ThreadPool) -> Result<f64> {
    quickest(|| Ok(whole_map(scenario, BODIES, pool)?.methods[0].body_steps_per_second.recip()))
}
