//! Many free bodies on one thread: each engine against the preset that reproduces it.

use anyhow::{Result, ensure};
use polhode::nalgebra::UnitQuaternion;
use polhode::{Body, Framed, Method, Simulation, Start};

use super::{BODIES, batch_step, whole_map};
use crate::cases::{self, Crowd, FREE_B_MOMENTS};
use crate::peer::python::{Layout, Python};
use crate::peer::{Run, rapier};
use crate::table::{Row, Side, Unit};
use crate::timing::{in_turns, pool};

/// How far an engine's body may end from the preset's, in radians.
const AGREEMENT: f64 = 1e-9;

/// MuJoCo gets the quickest of these. It runs out of memory compiling 4,096 free joints in one model.
const LAYOUTS: [Layout; 5] = [
    Layout { joint: "ball", bodies_per_model: BODIES },
    Layout { joint: "ball", bodies_per_model: 1024 },
    Layout { joint: "ball", bodies_per_model: 256 },
    Layout { joint: "free", bodies_per_model: 1024 },
    Layout { joint: "free", bodies_per_model: 256 },
];

pub fn against_rapier() -> Result<Row> {
    row("Rapier", "rapier", 20.0, rapier::step)
}

pub fn against_mujoco(python: &mut Python) -> Result<Row> {
    let (preset, mut best) = ("mujoco-euler", (f64::INFINITY, LAYOUTS[0]));
    let crowd = crowd(preset)?;
    for layout in LAYOUTS.repeat(3) {
        let seconds = python.mujoco(&crowd, layout)?.seconds;
        if seconds < best.0 {
            best = (seconds, layout);
        }
    }
    let (_, layout) = best;
    let name = format!("MuJoCo Euler, {} {} joints a model", layout.bodies_per_model, layout.joint);
    row(&name, preset, 15.0, |crowd| python.mujoco(crowd, layout))
}

fn row(engine: &str, preset: &str, target: f64, mut step: impl FnMut(&Crowd) -> Result<Run>) -> Result<Row> {
    let (scenario, crowd, pool) = (cases::free_b(preset)?, crowd(preset)?, pool(1)?);
    let gap = step(&crowd)?.angle_from(&watched_end(&crowd, &scenario.methods()[0])?);
    ensure!(gap <= AGREEMENT, "{engine} ends {gap:.1e} rad from `{preset}`, so they do different work");
    eprintln!("  {engine} ends {gap:.1e} rad from `{preset}`");

    let body_steps = BODIES as f64 * f64::from(crowd.steps);
    let (peer, ours) = in_turns(|| Ok(step(&crowd)?.seconds / body_steps), || batch_step(&scenario, &pool))?;
    Ok(Row {
        work: format!("{BODIES} free bodies, {} steps, one thread", crowd.steps),
        unit: Unit::BodyStep,
        peer: Side::new(engine, peer),
        ours: Side::new(format!("`{preset}`"), ours),
        target: Some(target),
    })
}

/// The very bodies that `map` runs.
fn crowd(preset: &str) -> Result<Crowd> {
    let scenario = cases::free_b(preset)?;
    Ok(Crowd {
        moments: FREE_B_MOMENTS,
        spins: whole_map(&scenario, BODIES, &pool(1)?)?.spins().map(Into::into).collect(),
        dt: scenario.dt(),
        steps: cases::step_count(&scenario),
        // The first and last rotate almost about a principal axis, and hardly tumble.
        watched: BODIES / 3,
    })
}

fn watched_end(crowd: &Crowd, method: &Method) -> Result<UnitQuaternion<f64>> {
    let start = Start::default().angular_velocity(Framed::Body(crowd.spins[crowd.watched].into()));
    let mut simulation = Simulation::new(Body::principal(1.0, crowd.moments.into())?, start, method)?;
    (0..crowd.steps).try_for_each(|_| simulation.step(crowd.dt))?;
    Ok(simulation.state().orientation)
}
