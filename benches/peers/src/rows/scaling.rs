//! polhode against itself: what batches and threads gain.

use anyhow::Result;

use super::{BODIES, batch_step, whole_map};
use crate::cases;
use crate::table::{Row, Side, Unit};
use crate::timing::{in_turns, pool, quickest, timed};

/// A method in a batch against the same method on one long trajectory.
pub fn batch(method: &str, target: f64) -> Result<Row> {
    const STEPS: u32 = 1_000_000;
    let (scenario, pool) = (cases::free_b(method)?, pool(1)?);
    // One step of many substeps, so that nothing is measured between them.
    let long = cases::free_b(&format!("{method}+substeps={STEPS}"))?;
    let single_step = || {
        let mut simulation = long.simulation(&long.methods()[0])?;
        let (_, seconds) = timed(|| Ok(simulation.step(f64::from(STEPS) * scenario.dt())?))?;
        Ok(seconds / f64::from(STEPS))
    };
    let (single, batched) = in_turns(|| quickest(single_step), || batch_step(&scenario, &pool))?;
    Ok(Row {
        work: format!("`{method}`, one thread"),
        unit: Unit::BodyStep,
        peer: Side::new("one trajectory", single),
        ours: Side::new(format!("batch of {BODIES}"), batched),
        target: Some(target),
    })
}

/// The whole of a `map`, references and statistics included, on two threads against one.
pub fn threads() -> Result<Row> {
    // Enough that waking a thread is no part of the time.
    const DIRECTIONS: usize = 16 * BODIES;
    let (scenario, one, two) = (cases::free_b("quaternion")?, pool(1)?, pool(2)?);
    let body_steps = DIRECTIONS as f64 * f64::from(cases::step_count(&scenario));
    let on = |pool| quickest(|| Ok(timed(|| whole_map(&scenario, DIRECTIONS, pool))?.1 / body_steps));
    let (alone, paired) = in_turns(|| on(&one), || on(&two))?;
    Ok(Row {
        work: format!("`map` of `quaternion`, {DIRECTIONS} directions, whole call"),
        unit: Unit::BodyStep,
        peer: Side::new("one thread", alone),
        ours: Side::new("two threads", paired),
        target: Some(1.8),
    })
}
